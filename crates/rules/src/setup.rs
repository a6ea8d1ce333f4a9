//! Pieces on a board that nobody has checked yet.

use std::collections::BTreeMap;

use super::{Cell, Piece, Rules, Side, SizeError};

/// An arrangement of pieces, which [`Setup::check`] turns into a [`Position`](crate::Position) or refuses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The game and the board.
    pub rules: Rules,
    /// The side to move.
    pub turn: Side,
    /// What stands where.
    pub pieces: BTreeMap<Cell, Piece>,
}

/// Why a position was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PositionError {
    /// The text is not in the game's notation.
    #[error("{0}")]
    Unreadable(String),
    /// It names a square that only a larger board has.
    #[error("there is no square {number}: they run from 1 to {count}")]
    NoSuchSquare {
        /// The square.
        number: u8,
        /// How many the board has.
        count: u8,
    },
    /// The rows of a Kōnane position make a board too small or too large.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// No game can reach these pieces.
    #[error("{0}")]
    Impossible(String),
}
