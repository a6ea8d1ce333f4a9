//! Making progress in a won ending whose table gives no distances.
//!
//! A conversion is a capture or a man's move. None can be taken back, so a game has only so many, and a winner who
//! always heads for the nearest one that keeps the win must come to the end.

use std::cell::Cell;

use rules::checkers::Position;
use rules::{Side, Stop};

use super::distance::{Distance, WIN_IN_ZERO};
use super::index::{Army, count_and_rank, seen_by};
use super::metric::{DRAW, NO_POSITION, TableValue};
use super::slice::{Kings, Slice, Workspace};
use super::solver::filled;
use super::{Tables, results};

/// The distances to a conversion (DTZ) of the positions that differ from one only in the turn and where the kings are.
pub(crate) struct Conversions {
    men: [u64; 2],
    armies: [Army; 2],
    /// How many placements each side's kings have.
    placements: [usize; 2],
    values: Vec<TableValue>,
}

impl Conversions {
    /// `tables` must be those of the position's ending. `None` if it is stopped, memory is short, or a
    /// table cannot be read.
    pub fn around(position: &Position, tables: &Tables, stop: &Stop) -> Option<Conversions> {
        let (built_in, results) = (tables.built_in(stop)?, tables.optional());
        let is_whole = Cell::new(true);
        let converted = |after: &Position| {
            let value = results::value_of(&results.set, &built_in, after);
            is_whole.set(is_whole.get() && value.is_some());
            value.map_or(DRAW, TableValue::signum) * WIN_IN_ZERO
        };
        let (men, armies) = men_and_armies(position);
        let kings = Side::BOTH.map(|side| Kings::new(side, armies[side as usize]));
        let placements = kings.each_ref().map(Kings::placements);
        let mut values = filled(NO_POSITION, 2 * placements[0] * placements[1]).ok()?;
        Slice { men, kings: &kings, values: &mut values, workspace: &mut Workspace::default(), stop }
            .solve::<Distance>(|_| None, &converted);
        (is_whole.get() && !stop.is_raised()).then_some(Conversions { men, armies, placements, values })
    }

    /// How good the position is for the side to move. The least is a loss with the nearest conversion. `None` for a
    /// position with other men, or another number of kings.
    pub fn value(&self, position: &Position) -> Option<TableValue> {
        if men_and_armies(position) != (self.men, self.armies) {
            return None;
        }
        let [dark, pale] =
            Side::BOTH.map(|side| count_and_rank(seen_by(side, position.pieces_of(side) & position.kings)).1);
        Some(self.values[(position.turn as usize * self.placements[0] + dark) * self.placements[1] + pale])
    }
}

fn men_and_armies(position: &Position) -> ([u64; 2], [Army; 2]) {
    (Side::BOTH.map(|side| position.pieces_of(side) & !position.kings), Side::BOTH.map(|side| Army::of(position, side)))
}
