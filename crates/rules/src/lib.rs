//! The rules of checkers, its kin and Kōnane: positions, moves, notation and history. It must never search, touch a file or read
//! a clock.

mod ballots;
pub mod bits;
mod board;
pub mod checkers;
pub mod draughts;
mod fen;
pub mod game;
pub mod history;
pub mod key;
pub mod konane;
pub mod material;
pub mod mirror;
pub mod moves;
pub mod notation;
pub mod position;
pub mod processor;
mod rules;
mod setup;
mod side_names;
mod stop;

pub use ballots::{Ballot, MOST_MEN_OFF, eleven_man_ballots, start_at_odds};
pub use board::{BoardSize, Cell, Piece, Side, SizeError};
pub use draughts::{HouseRule, HouseRules, Laws, National};
pub use history::{History, Outcome};
pub use material::Material;
pub use moves::Move;
pub use notation::MoveError;
pub use position::Position;
pub use rules::{Features, GameKind, PerGame, Removal, Rules, UnknownChoice};
pub use setup::{PositionError, Setup};
pub use side_names::SideNames;
pub use stop::Stop;
