//! The signs that a whole file is of another kind of game.

use super::ReadError;
use super::read::Evidence;

/// In a file of fewer games, a fault after the first move of each side is more likely a slip than a sign.
const FEW_GAMES: usize = 3;

/// A count of a file's games by what each tells of it.
#[derive(Default)]
pub(super) struct Census {
    /// The first other kind that a game's tags or squares name.
    kind: Option<String>,
    ours: usize,
    /// Of another kind, or with an illegal first move by either side.
    foreign: usize,
    /// Illegal a move or two later.
    failing_early: usize,
    /// Illegal after a start from the far side of the board.
    failing_turned: usize,
}

impl Census {
    pub fn count(&mut self, evidence: Evidence) {
        match evidence {
            Evidence::Ours => self.ours += 1,
            Evidence::Nothing => {}
            Evidence::FailsAfter(0 | 1) => self.foreign += 1,
            Evidence::FailsAfter(_) => self.failing_early += 1,
            Evidence::FailsTurned => self.failing_turned += 1,
            Evidence::OtherKind(kind) => {
                self.foreign += 1;
                self.kind.get_or_insert(kind);
            }
        }
    }

    /// Refuses a file with none of our games in it. Otherwise gives any doubt about it, in words.
    pub fn verdict(self, games: usize) -> Result<Option<String>, ReadError> {
        let kind = match self.kind {
            _ if games == 0 => return Err(ReadError::NoGames),
            Some(kind) if self.ours == 0 && self.failing_early < self.foreign => {
                return Err(ReadError::OtherKind(kind));
            }
            Some(kind) => format!("another game, {kind}"),
            None => "another kind of draughts, or another game".into(),
        };
        let failing = self.foreign + self.failing_turned + if games < FEW_GAMES { 0 } else { self.failing_early };
        let which = match (games, self.failing_turned) {
            (1, 0) => "its game is illegal from the first moves".into(),
            (1, _) => "its game starts from White's side of the board and has an illegal move".into(),
            (_, 0) => format!("{failing} of its {games} games cannot be played from their first moves"),
            _ => format!("{failing} of its {games} games cannot be played by the rules of English draughts"),
        };
        // Many games of Russian or Czech draughts happen to break none of our rules.
        let is_another_kind = 2 * failing > games || self.failing_turned >= FEW_GAMES && 4 * failing > games;
        Ok(is_another_kind.then(|| format!("{which}, so it looks like {kind}")))
    }
}
