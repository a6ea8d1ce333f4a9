//! What the solver needs to know about a kind of table.

/// The worth of a position to the side to move, while it is being solved: a win above 0, a loss below, and the
/// higher the better.
pub(super) type TableValue = i8;

pub(super) const DRAW: TableValue = 0;
/// Two pieces on one square. It is above every real value, so a move that leads here is never the best.
pub(super) const NO_POSITION: TableValue = TableValue::MAX;

/// What a kind of table stores: the distance to the end (DTM), or only win, draw or loss (WDL).
pub(super) trait Metric {
    type Encoder: Encoder;

    /// Of the tables' files.
    const EXTENSION: &str;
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

/// A table that is being put into its stored form.
pub(super) trait Encoder {
    /// For a table of so many entries.
    fn new(entries: usize) -> Self;

    /// Takes the values from the index `start` on. Each entry comes once, in any order.
    fn write(&mut self, start: usize, run: &[TableValue]);

    fn finish(self) -> Vec<u8>;
}
