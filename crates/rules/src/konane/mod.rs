//! Kōnane, on boards from 4x4 to 20x20.

pub mod board;
mod fen;
pub mod jumps;
pub mod moves;
pub mod position;
mod safe_moves;
mod symmetry;

pub use board::Konane;
pub(crate) use fen::{read_fen, write_fen};
pub use position::{AnyPosition, Position};
