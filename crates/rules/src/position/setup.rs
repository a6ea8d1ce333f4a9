//! From a [`Setup`] to a position, by way of its game's notation and checks.

use super::{Inner, Position};
use crate::{Cell, PositionError, Rules, Setup, checkers, konane};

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
        let crowning = self.rules.game().features().has_kings;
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
            Rules::Checkers => checkers::Position::from_setup(self).map(Inner::Checkers).map(Position),
            Rules::Konane { size, removal } => {
                konane::AnyPosition::from_setup(self, size, removal).map(Inner::Konane).map(Position)
            }
        }
    }
}
