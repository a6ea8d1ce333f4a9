//! The built-in tables, which give the distance to the end of the game in a byte for each position.

use std::io;

use rules::bits::Bits;
use rules::checkers::Position;

use super::file::{self, Folder};
use super::index::{Army, Material};
use super::metric::{DRAW, Encoder, Metric, TableValue};
use super::set::{BuildOptions, Table, TableSet};
use super::{BuildError, solver};

/// Raise this with any change to the index or the values. A file of another version is built again.
const VERSION: u32 = 1;
/// Every position of up to this many pieces is built in.
pub(super) const BUILT_IN_PIECES: u8 = 4;
const THREE_KINGS_V_TWO: Material = Material { mover: Army { kings: 3, men: 0 }, enemy: Army { kings: 2, men: 0 } };
/// A win in `plies` has this value less `plies`, and a loss the opposite. The longest win here takes 109.
pub(super) const WIN_IN_ZERO: TableValue = 126;

/// The result for the side to move, and the plies to the end with best play by both and no 40-move rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Distance {
    Win(u8),
    Loss(u8),
    Draw,
}

impl Metric for Distance {
    type Encoder = Vec<u8>;

    const COUNTS_PLIES: bool = true;

    #[inline(always)]
    fn back(after: TableValue) -> TableValue {
        TableValue::from(after > DRAW) - TableValue::from(after < DRAW) - after
    }

    #[inline(always)]
    fn level(value: TableValue) -> usize {
        (WIN_IN_ZERO - value.abs()) as usize
    }

    #[inline(always)]
    fn with_capture(value: TableValue) -> TableValue {
        value
    }
}

impl Encoder for Vec<u8> {
    fn new(entries: usize) -> Result<Vec<u8>, BuildError> {
        solver::filled(0, entries)
    }

    fn write(&mut self, start: usize, run: &[TableValue]) {
        self[start..].iter_mut().zip(run).for_each(|(byte, value)| *byte = value.cast_unsigned());
    }
}

impl Table for Vec<u8> {
    const EXTENSION: &str = "distances";

    fn open(folder: &Folder, name: &str, entries: usize) -> Option<Vec<u8>> {
        folder.read(name, VERSION, entries)
    }

    fn save(&self, folder: &Folder, name: &str) -> io::Result<()> {
        folder.write(name, &[&file::header(name, VERSION, self), self])
    }
}

/// Every position of up to 4 pieces, and 3 kings against 2.
#[derive(Clone, Default)]
pub(crate) struct DistanceTables {
    pub(super) set: TableSet<Vec<u8>>,
}

impl DistanceTables {
    /// In the order of solving.
    pub(super) fn materials() -> Vec<Material> {
        (2..=BUILT_IN_PIECES).flat_map(Material::all_of).chain([THREE_KINGS_V_TWO]).collect()
    }

    pub(super) fn load_or_solve(materials: &[Material], options: &BuildOptions) -> Result<DistanceTables, BuildError> {
        let mut tables = DistanceTables::default();
        tables.complete(materials, options).map(|()| tables)
    }

    pub(super) fn complete(&mut self, materials: &[Material], options: &BuildOptions) -> Result<(), BuildError> {
        let solve = |set: &TableSet<Vec<u8>>, material, on_entries: &mut dyn FnMut(u64)| {
            let earlier = |position: &Position| value_of(set, position).expect("materials are solved in order");
            solver::solve::<Distance>(material, &earlier, options, on_entries)
        };
        self.set.complete(materials, options, solve, &mut |_| {})
    }

    /// `None` for a position outside the tables.
    #[inline]
    pub fn probe(&self, position: &Position) -> Option<Distance> {
        let pieces = position.occupied().count();
        let only_kings = position.kings == position.occupied();
        if pieces > u32::from(BUILT_IN_PIECES) + u32::from(only_kings) {
            return None;
        }
        let value = value_of(&self.set, position)?;
        Some(match value {
            DRAW => Distance::Draw,
            1.. => Distance::Win(Distance::level(value) as u8),
            _ => Distance::Loss(Distance::level(value) as u8),
        })
    }
}

#[inline(always)]
pub(super) fn value_of(set: &TableSet<Vec<u8>>, position: &Position) -> Option<TableValue> {
    if position.mover == 0 {
        Some(-WIN_IN_ZERO)
    } else if position.enemy == 0 {
        // So few pieces cannot block one another, and any move ends the game.
        Some(WIN_IN_ZERO - 1)
    } else {
        let (bytes, index) = set.find(position)?;
        Some(bytes.get(index)?.cast_signed())
    }
}
