//! What the solver needs to know about a kind of table.

use rules::checkers::Position;

use super::BuildError;

/// The worth of a position to the side to move, while it is being solved: a win above 0, a loss below, and the
/// higher the better.
pub(super) type TableValue = i8;

pub(super) const DRAW: TableValue = 0;
/// Two pieces on one square. It is above every real value, so a move that leads here is never the best.
pub(super) const NO_POSITION: TableValue = TableValue::MAX;

/// What a kind of table stores: the distance to the end (DTM), or only win, draw or loss (WDL).
pub(super) trait Metric {
    type Encoder: Encoder;

    /// Whether one win can be better than another.
    const COUNTS_PLIES: bool;

    /// The value of a move, from that of the position it leads to. [`NO_POSITION`] stands for no move, and gives a
    /// loss.
    fn back(after: TableValue) -> TableValue;

    /// Wins and losses are passed back to their predecessors in this order, lowest first.
    fn level(value: TableValue) -> usize;

    /// The value as it is kept for a position where the mover must capture.
    fn with_capture(value: TableValue) -> TableValue;
}

/// The values of the positions that moves out of a slice lead to.
pub(super) trait Earlier {
    fn value(&self, position: &Position) -> TableValue;

    /// As [`Earlier::value`], but only for positions that differ from the example in no more than where Pale's kings
    /// are. That may be quicker.
    #[inline(always)]
    fn wherever_pale_kings(&self, _example: Position) -> impl Fn(&Position) -> TableValue {
        |position| self.value(position)
    }
}

impl<F: Fn(&Position) -> TableValue> Earlier for F {
    #[inline(always)]
    fn value(&self, position: &Position) -> TableValue {
        self(position)
    }
}

/// A table that the solver is filling.
pub(super) trait Encoder: Sized {
    /// For a table of so many entries.
    fn new(entries: usize) -> Result<Self, BuildError>;

    /// Takes the values from the index `start` on. Each entry comes once, in any order.
    fn write(&mut self, start: usize, run: &[TableValue]);
}
