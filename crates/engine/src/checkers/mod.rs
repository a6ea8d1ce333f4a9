//! What the engine knows of checkers.

mod endgames;
mod forcing;
mod inputs;
mod knowledge;
pub mod tables;

pub use endgames::{Endgames, TableScope};
pub use forcing::{can_force_lead, playable_eleven_man_ballots};
