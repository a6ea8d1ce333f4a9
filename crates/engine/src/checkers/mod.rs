//! What the engine knows of checkers.

mod endgames;
mod forcing;
mod inputs;
mod knowledge;
pub(crate) mod tables;

pub(crate) use endgames::Endgames;
pub use endgames::TableScope;
pub use forcing::{can_force_kings, can_force_lead, playable_eleven_man_ballots};
