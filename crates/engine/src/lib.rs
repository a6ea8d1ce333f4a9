//! The computer's play: the search, the networks, the endgame tables, the books, the solver and the ladder. It must
//! never know of records, players or the window.

pub mod book;
pub mod checkers;
mod draughts;
pub mod konane;
pub mod network;
pub mod oracle_source;
mod play;
mod report;
pub mod score;
pub mod search;

pub use checkers::tables::{BuildError, BuildProgress, TableCheck, TableFault, Tables};
pub use play::ladder::{self, Rung};
pub use play::{Character, Engine, Level, Opponent, is_ending, network_shape, nodes_to_prove};
pub use report::{Limits, Line, Report, Solution, nodes_on_board};
pub use score::{Score, Verdict};
#[cfg(test)]
mod tests;
