//! From a [`Setup`] to a position, by way of its game's notation and checks.

use super::{Inner, Position};
use crate::draughts::Draughts;
use crate::{Cell, Laws, Piece, PositionError, Rules, Setup, Side, checkers, fen, konane};

impl Setup {
    /// Reads the game's position notation. A Kōnane position brings its own size, whatever `rules` says.
    pub fn parse(rules: Rules, text: &str) -> Result<Setup, PositionError> {
        match rules {
            Rules::Konane { removal, .. } => konane::read_fen(text, removal),
            _ => fen::read_fen(rules, rules.game().laws().unwrap_or(&Laws::AMERICAN), text),
        }
    }

    /// Crowns the men that stand on their crowning row, which old problem books leave plain. Returns their cells.
    pub fn crown_stranded_men(&mut self) -> Vec<Cell> {
        let rules = self.rules;
        let stranded = self.pieces.iter_mut().filter(|(cell, piece)| is_stranded(rules, **cell, **piece));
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
        self.rules.game().laws().map_or(Ok(()), |laws| self.check_pieces(laws)).map_err(PositionError::Impossible)?;
        Ok(Position(match self.rules {
            Rules::Checkers => Inner::Checkers(checkers::Position::from_setup(self)),
            Rules::Konane { size, removal } => Inner::Konane(konane::AnyPosition::from_setup(self, size, removal)?),
            rules => Inner::Draughts(Draughts::of(rules), Draughts::of(rules).arrange(self)),
        }))
    }

    fn check_pieces(&self, laws: &Laws) -> Result<(), String> {
        let (game, most) = (self.rules.game(), usize::from(laws.rows_of_men() * laws.side / 2));
        if let Some((cell, _)) = self.pieces.iter().find(|(cell, piece)| is_stranded(self.rules, **cell, **piece)) {
            return Err(format!("the man on {} has reached the far row, so it must be a king", game.cell_name(*cell)));
        }
        for side in Side::BOTH {
            let count = self.pieces.values().filter(|piece| piece.side == side).count();
            if count > most {
                return Err(format!("{} has {count} pieces, and a side has at most {most}", game.side_name(side)));
            }
        }
        if self.pieces.is_empty() { Err("the board has no pieces".into()) } else { Ok(()) }
    }
}

/// Whether the piece is a man on the row where it would have been crowned.
fn is_stranded(rules: Rules, cell: Cell, piece: Piece) -> bool {
    let far_row = if piece.side == Side::Dark { 0 } else { rules.size().height() - 1 };
    rules.game().features().has_kings && !piece.king && cell.rank == far_row && rules.is_playable(cell)
}
