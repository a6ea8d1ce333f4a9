//! What the engine knows of Kōnane.

mod inputs;
mod knowledge;
mod parts;
mod proved;
mod values;

#[cfg(test)]
pub(crate) use parts::{Allowance, PartTable, wins_by_sum};
pub use parts::{Part, counted_parts};
pub(crate) use proved::has_proved_move;
pub use proved::{proved_score, proved_wins};
