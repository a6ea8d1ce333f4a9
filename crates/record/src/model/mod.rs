//! One game in memory, and how it is written. Reading builds on this.

mod annotation;
mod checkerboard;
mod edit;
pub(super) mod escape;
mod margins;
pub(super) mod tags;
mod tree;
mod write;

pub use annotation::{GameResult, Mark};
pub use edit::EditError;
pub(super) use edit::append;
pub(super) use margins::{Margins, margin_text};
pub use tree::{NodeId, Record};

/// How deep variations may lie inside one another.
pub const MAX_NESTING: usize = 200;
/// The most plies in any one line of a game, counted from its start.
pub const MAX_PLIES: usize = 10_000;
