//! Checking built tables against themselves: a position's result must follow from those one move on.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};
use rules::bits::Bits;
use rules::checkers::squares::{crowning_row, unpack};
use rules::checkers::{Checkers, Position};
use rules::game::Game;
use rules::{Side, Stop};

use super::compressed::Compressed;
use super::index::Material;
use super::metric::{Metric, NO_POSITION};
use super::results::value_of;
use super::set::{Table, TableSet};
use super::{Tables, Wdl};

/// What [`Tables::check`] found in one table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableCheck {
    /// The name of its file.
    pub name: String,
    /// What was wrong with it, if anything.
    pub fault: Option<TableFault>,
}

/// Why a table fails [`Tables::check`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TableFault {
    /// There is no file.
    #[error("not built")]
    Missing,
    /// The file fails a checksum, or is of another version.
    #[error("damaged or out of date")]
    Damaged,
    /// A table that its moves lead to is missing or damaged.
    #[error("its successors cannot be read")]
    NoSuccessors,
    /// So many of the sampled results do not follow from their successors.
    #[error("{0} wrong")]
    Wrong(u32),
}

impl Tables {
    /// Checks each table of results of just so many pieces in the folder: all of its checksums, and `samples` random
    /// positions with no capture to make. Nothing is built but the built-in set.
    pub fn check(&self, pieces: u8, samples: u32, seed: u64) -> impl Iterator<Item = TableCheck> {
        let (folder, mut set) = (self.library().folder(), TableSet::<Compressed>::default());
        for material in Material::optional() {
            set.load(folder, material);
        }
        let (built_in, mut random) = (self.built_in(&Stop::new()), Xoshiro256PlusPlus::seed_from_u64(seed));
        let mut fault_of = move |turn: Material| {
            if !set.get(turn).is_some_and(Compressed::is_sound) {
                let has_file = folder.is_some_and(|folder| folder.has(&Compressed::file_name(turn)));
                return Some(if has_file { TableFault::Damaged } else { TableFault::Missing });
            }
            let value = |position: &Position| value_of(&set, built_in.as_deref()?, position);
            let is_wrong = |position: Position| {
                let mut replies = Checkers.moves(&position).into_iter().map(|step| value(&position.play(step)));
                let least = replies.try_fold(NO_POSITION, |least, reply| Some(least.min(reply?)))?;
                Some(u32::from(value(&position)? != Wdl::back(least)))
            };
            let positions = std::iter::repeat_with(|| random_position(turn, &mut random));
            match positions.filter(|position| position.jumpers() == 0).take(samples as usize).map(is_wrong).sum() {
                Some(0) => None,
                Some(wrong) => Some(TableFault::Wrong(wrong)),
                None => Some(TableFault::NoSuccessors),
            }
        };
        let turns = Material::optional().filter(move |material| material.pieces() == pieces).flat_map(Material::turns);
        turns.map(move |turn| TableCheck { name: Compressed::file_name(turn), fault: fault_of(turn) })
    }
}

pub(super) fn random_position(material: Material, random: &mut impl Rng) -> Position {
    let turn = Side::BOTH[random.random_range(0..2)];
    let mut taken = 0;
    let mut place = |count: u8, barred: u64| {
        let before = taken;
        while (taken ^ before).count() < count.into() {
            taken |= unpack(1 << random.random_range(0..32)) & !barred;
        }
        taken ^ before
    };
    let men = [place(material.mover.men, crowning_row(turn)), place(material.enemy.men, crowning_row(!turn))];
    let kings = [place(material.mover.kings, 0), place(material.enemy.kings, 0)];
    Position { mover: men[0] | kings[0], enemy: men[1] | kings[1], kings: kings[0] | kings[1], turn }
}
