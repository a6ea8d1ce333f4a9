//! Pieces on a board that nobody has checked yet.

use std::collections::BTreeMap;

use super::{Cell, GameKind, Piece, Position, Rules, Side, SizeError, checkers, konane};

/// An arrangement of pieces, which [`Setup::check`] turns into a [`Position`] or refuses.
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
    /// A checkers position names a square past 32, as larger kinds of draughts do.
    #[error("there is no square {0}: they run from 1 to 32")]
    NoSuchSquare(u8),
    /// The rows of a Kōnane position make a board too small or too large.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// No game can reach these pieces.
    #[error("{0}")]
    Impossible(String),
}

impl Setup {
    /// Reads the game's position notation. A Kōnane position brings its own size, whatever `rules` says.
    pub fn parse(rules: Rules, text: &str) -> Result<Setup, PositionError> {
        match rules {
            Rules::Checkers => checkers::read_fen(text),
            Rules::Konane { removal, .. } => konane::read_fen(text, removal),
        }
    }

    /// Crowns the men that stand on their crowning row, which old problem books leave plain. Returns their cells.
    pub fn crown_stranded_men(&mut self) -> Vec<Cell> {
        let crowning = self.rules.game() == GameKind::Checkers;
        let stranded =
            self.pieces.iter_mut().filter(|(cell, piece)| crowning && checkers::is_stranded(**cell, **piece));
        stranded
            .map(|(cell, piece)| {
                piece.king = true;
                *cell
            })
            .collect()
    }

    /// The position, or the reason why there can be none.
    pub fn check(&self) -> Result<Position, PositionError> {
        if let Some(cell) = self.pieces.keys().find(|cell| !self.rules.is_playable(**cell)) {
            return Err(PositionError::Impossible(format!("no piece can stand on {cell}")));
        }
        match self.rules {
            Rules::Checkers => checkers::Position::from_setup(self).map(Position::from),
            Rules::Konane { size, removal } => konane::AnyPosition::from_setup(self, size, removal).map(Position::from),
        }
    }
}
