//! Setting up a position, piece by piece.

use rules::{Cell, Piece, Position, Rules, Setup, Side};

pub struct SettingUp {
    pub setup: Setup,
    /// What it started as, unless that was in an earlier run.
    start: Option<Setup>,
}

impl From<&Position> for SettingUp {
    fn from(start: &Position) -> SettingUp {
        SettingUp { setup: start.to_setup(), start: Some(start.to_setup()) }
    }
}

impl SettingUp {
    pub(super) fn restored(setup: Setup) -> SettingUp {
        SettingUp { setup, start: None }
    }

    /// Whether any work would be lost with it.
    pub(super) fn is_changed(&self) -> bool {
        self.start.as_ref() != Some(&self.setup)
    }

    /// Puts the piece on the cell, or takes it off if it is there. With no piece, it is the one that fits the cell.
    pub fn toggle(&mut self, cell: Cell, piece: Option<Piece>) {
        let setup = &mut self.setup;
        let fitting = || match setup.pieces.first_key_value() {
            Some((other, stone)) if (other.file + other.rank + cell.file + cell.rank).is_multiple_of(2) => Some(*stone),
            Some((_, stone)) => Some(Piece::man(!stone.side)),
            None => Position::start(setup.rules).piece_at(cell),
        };
        if let Some(piece) = piece.or_else(fitting).filter(|_| setup.rules.is_playable(cell))
            && setup.pieces.insert(cell, piece) == Some(piece)
        {
            setup.pieces.remove(&cell);
        }
    }
}

/// The pieces that a set-up position may be given, under these rules. Where each cell takes only its own colour,
/// there is nothing to choose, and a click just adds or removes the stone.
pub fn palette(rules: Rules) -> Vec<Piece> {
    let start = Position::start(rules);
    let fills_board = start.pieces().count() == rules.size().area();
    let all = Side::BOTH.into_iter().flat_map(|side| [Piece::man(side), Piece::king(side)]);
    all.filter(|_| !fills_board).collect()
}
