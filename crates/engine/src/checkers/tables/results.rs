//! The tables of 5 and 6 pieces, which give only win, draw or loss.

use rules::bits::Bits;
use rules::checkers::Position;

use super::BuildError;
use super::distance::{self, BUILT_IN_PIECES, DistanceTables};
use super::index::Material;
use super::metric::{Encoder, Metric, NO_POSITION, TableValue};
use super::packed::{self, Packer};
use super::set::{BuildOptions, TableSet};

const WIN: TableValue = 2;
const LOSS: TableValue = -2;
/// The bit of a value that will never be looked up, which [`NO_POSITION`] has too.
const LEFT_OUT: TableValue = 1;

/// The result for the side to move, with best play by both and no 40-move rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Wdl {
    Loss,
    Draw,
    Win,
}

impl Metric for Wdl {
    type Encoder = Packer;

    const EXTENSION: &str = "results";
    const COUNTS_PLIES: bool = false;

    #[inline(always)]
    fn back(after: TableValue) -> TableValue {
        -(after & !LEFT_OUT).min(WIN)
    }

    #[inline(always)]
    fn level(_: TableValue) -> usize {
        0
    }

    #[inline(always)]
    fn with_capture(value: TableValue) -> TableValue {
        value | LEFT_OUT
    }
}

impl Encoder for Packer {
    fn new(entries: usize) -> Packer {
        Packer::with_length(entries)
    }

    fn write(&mut self, start: usize, run: &[TableValue]) {
        self.put(start, run, |value| if value & LEFT_OUT == 0 { ((value - LOSS) >> 1) as u8 } else { packed::ANY });
    }

    fn finish(self) -> Vec<u8> {
        self.into_bytes()
    }
}

/// Positions of 5 up to [`ResultTables::pieces`] pieces where the side to move has no capture: all of them, or those
/// that one ending can reach.
#[derive(Clone, Default)]
pub(crate) struct ResultTables {
    pub(super) set: TableSet<Wdl>,
    pub(super) pieces: u8,
}

impl ResultTables {
    /// The most pieces in a position that these tables hold: 5 or 6, or 0 if there are no tables.
    #[inline]
    pub fn pieces(&self) -> u32 {
        self.pieces.into()
    }

    /// `None` where the side to move has a capture, a side has no piece, or the position's table is not here.
    #[inline]
    pub fn probe(&self, position: &Position) -> Option<Wdl> {
        let too_many = position.occupied().count() > self.pieces();
        if too_many || position.mover == 0 || position.enemy == 0 || position.jumpers() != 0 {
            return None;
        }
        [Wdl::Loss, Wdl::Draw, Wdl::Win].get(usize::from(code_of(&self.set, position)?)).copied()
    }

    pub(super) fn load_or_solve(
        &mut self,
        materials: &[Material],
        built_in: &DistanceTables,
        options: &BuildOptions,
        on_entries: &mut dyn FnMut(u64),
    ) -> Result<(), BuildError> {
        self.set.complete(materials, options, |set, position| value_of(set, built_in, position), on_entries)
    }
}

#[inline(always)]
fn code_of(set: &TableSet<Wdl>, position: &Position) -> Option<u8> {
    let (bytes, index) = set.find(position)?;
    packed::get(bytes, index)
}

/// Plays out any captures until it reaches positions that are stored, none of which may have more than 6 pieces.
pub(super) fn value_of(set: &TableSet<Wdl>, built_in: &DistanceTables, position: &Position) -> Option<TableValue> {
    if position.mover == 0 {
        return Some(LOSS);
    }
    if position.occupied().count() <= BUILT_IN_PIECES.into() {
        return Some(distance::value_of(&built_in.set, position)?.signum() * WIN);
    }
    if position.jumpers() == 0 {
        return Some(code_of(set, position)?.cast_signed() * 2 + LOSS);
    }
    let mut least = Some(NO_POSITION);
    position.generate(&mut |capture| least = least.min(value_of(set, built_in, &position.play(capture))));
    least.map(Wdl::back)
}
