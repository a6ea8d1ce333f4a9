//! The player's own clear mistakes, as cards that come back until they are known.

use coach::Cause;
use coach::exercise::{Exercise, Goal};
use rules::key::PositionKey;
use rules::mirror::Mirror;
use rules::position::Task;
use rules::{Move, Position};
use store::GameId;
use store::reviews::{Findings, Mistake};

use crate::career::Schedule;

/// A mistake that takes more plies than this to see is not a clear one.
const CLEAR_SIGHT: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Card {
    pub id: PositionKey,
    pub game: GameId,
    pub position: Position,
    pub played: Move,
    pub cause: Cause,
    best: Move,
}

impl Card {
    pub fn of(findings: &Findings, mistake: &Mistake) -> Option<Card> {
        let position = Position::parse(findings.rules, &mistake.position).ok()?;
        mistake.sight.filter(|sight| *sight <= CLEAR_SIGHT && position.task() != Task::Remove)?;
        Some(Card {
            id: position.stable_key(),
            game: findings.game,
            position,
            played: position.parse_move(&mistake.played).ok()?,
            cause: Cause::named(mistake.cause.as_ref()?)?,
            best: position.parse_move(&mistake.best).ok()?,
        })
    }

    /// The card as it is next shown: first as it was played, and then under each mirror in turn, so that the idea is
    /// learnt and not the picture.
    pub(crate) fn disguised(self, schedule: Schedule) -> Card {
        let tries = if let Schedule::Learning { tries, .. } = schedule { tries } else { 0 };
        let mirrors: Vec<Mirror> = Mirror::with_swaps(self.position.rules()).collect();
        let mirror = mirrors[tries % mirrors.len()];
        let [played, best] = [self.played, self.best].map(|step| mirror.step(step, &self.position));
        Card { position: mirror.position(&self.position), played, best, ..self }
    }

    pub fn exercise(&self) -> Exercise {
        let goal = Goal::Better { played: self.played, best: self.best };
        Exercise { foil: Some(self.played), ..Exercise::new(self.position, goal) }
    }
}
