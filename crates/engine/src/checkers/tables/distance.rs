//! The built-in tables, which give the distance to the end of the game in a byte for each position.

use rules::bits::Bits;
use rules::checkers::Position;

use super::BuildError;
use super::index::{Army, Material};
use super::metric::{DRAW, Encoder, Metric, TableValue};
use super::set::{BuildOptions, TableSet};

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

    const EXTENSION: &str = "distances";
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
    fn new(entries: usize) -> Vec<u8> {
        vec![0; entries]
    }

    fn write(&mut self, start: usize, run: &[TableValue]) {
        self[start..].iter_mut().zip(run).for_each(|(byte, value)| *byte = value.cast_unsigned());
    }

    fn finish(self) -> Vec<u8> {
        self
    }
}

/// Every position of up to 4 pieces, and 3 kings against 2.
#[derive(Default)]
pub(crate) struct DistanceTables {
    pub(super) set: TableSet<Distance>,
}

impl DistanceTables {
    /// In the order of solving.
    pub(super) fn materials() -> Vec<Material> {
        (2..=BUILT_IN_PIECES).flat_map(Material::all_of).chain([THREE_KINGS_V_TWO]).collect()
    }

    pub(super) fn load_or_solve(materials: &[Material], options: &BuildOptions) -> Result<DistanceTables, BuildError> {
        let mut set = TableSet::default();
        set.complete(materials, options, value_of, &mut |_| {})?;
        Ok(DistanceTables { set })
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
pub(super) fn value_of(set: &TableSet<Distance>, position: &Position) -> Option<TableValue> {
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
