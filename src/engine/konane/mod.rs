//! Kōnane, on boards from 4x4 to 20x20.

mod board;
mod fen;
mod knowledge;
mod moves;
mod parts;
mod position;
mod safe_moves;
mod symmetry;

pub(crate) use board::Konane;
pub(crate) use fen::{read_fen, write_fen};
pub(crate) use parts::Part;
pub(crate) use position::{AnyPosition, with_narrowest};
