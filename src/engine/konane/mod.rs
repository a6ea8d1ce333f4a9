//! Kōnane, on boards from 4x4 to 20x20.

mod board;
mod fen;
mod inputs;
mod jumps;
mod knowledge;
mod moves;
mod parts;
mod position;
mod safe_moves;
mod symmetry;
mod values;

pub(crate) use board::Konane;
pub(crate) use fen::{read_fen, write_fen};
pub(crate) use parts::Part;
#[cfg(test)]
pub(crate) use parts::{Allowance, PartTable};
pub(crate) use position::{AnyPosition, Position, with_narrowest};
