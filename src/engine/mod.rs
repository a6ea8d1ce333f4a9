//! The rules of both games, and the computer's play.
//!
//! A [`Position`] knows its game and its legal moves. A [`History`] adds what the drawing rules need, and an
//! [`Engine`] plays, analyses or solves either game.
//!
//! ```
//! use leapstone::engine::{Engine, History, Level, Limits, Opponent, Position, Rules, Stop, Verdict};
//!
//! let mut game = History::new(Position::start(Rules::Checkers));
//! game.play_text("11-15")?;
//!
//! let (mut engine, stop, seed) = (Engine::new(), Stop::new(), 7);
//! let reply = engine.choose(&game, Opponent::Level(Level::Keen), seed, &stop).ok_or("the game is over")?;
//! game.play(reply.moves[0])?;
//!
//! let first_position = Position::parse(Rules::Checkers, "W:WK19,K23:B12,K28")?;
//! let solution = engine.solve(&first_position, Limits::NONE, &stop).ok_or("not proved")?;
//! assert!(matches!(solution.score.verdict(), Verdict::Win { .. }));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod bits;
mod board;
pub(crate) mod book;
pub(crate) mod checkers;
pub(crate) mod game_rules;
pub(crate) mod history;
pub(crate) mod key;
pub(crate) mod konane;
pub(crate) mod material;
pub(crate) mod mirror;
pub(crate) mod moves;
pub(crate) mod network;
pub(crate) mod notation;
pub(crate) mod oracle_source;
mod play;
pub(crate) mod position;
mod processor;
mod report;
mod rules;
pub(crate) mod score;
pub(crate) mod search;
mod setup;
mod side_names;
mod stop;

pub use board::{BoardSize, Cell, Piece, Side, SizeError};
pub use checkers::Ballot;
pub use checkers::tables::{BuildError, BuildProgress, Tables};
pub use history::{History, Outcome};
pub(crate) use material::Material;
pub use moves::Move;
pub use notation::MoveError;
pub(crate) use play::ladder::{self, Rung};
pub use play::{Engine, Level, Opponent};
pub use position::Position;
pub use report::{Limits, Line, Report, Solution};
pub use rules::{GameKind, Removal, Rules, UnknownChoice};
pub use score::{Score, Verdict};
pub use setup::{PositionError, Setup};
pub(crate) use side_names::SideNames;
pub use stop::Stop;
#[cfg(test)]
mod tests;
