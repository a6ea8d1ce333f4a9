//! The player's own clear mistakes, as cards that come back until they are known.

use jiff::{SignedDuration, Timestamp};

use crate::coach::Cause;
use crate::coach::exercise::{Exercise, Goal};
use crate::engine::key::PositionKey;
use crate::engine::mirror::Mirror;
use crate::engine::position::Task;
use crate::engine::{Move, Position};
use crate::store::GameId;
use crate::store::progress::Attempt;
use crate::store::reviews::{Findings, Mistake};

/// The wait after the first, second and third clean solutions in a row. After the fourth a card is known. Each is a
/// little under whole days, so that a card solved one evening is ready earlier on another.
const WAITS: [SignedDuration; 3] = [days(1), days(4), days(14)];
const WAIT_AFTER_A_MISS: SignedDuration = SignedDuration::from_mins(10);
/// A mistake that takes more plies than this to see is not a clear one.
const CLEAR_SIGHT: usize = 8;

const fn days(days: i64) -> SignedDuration {
    SignedDuration::from_hours(24 * days - 6)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Card {
    pub id: PositionKey,
    pub game: GameId,
    pub position: Position,
    pub played: Move,
    pub cause: Cause,
    best: Move,
}

/// Where a card stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Schedule {
    Learning { due: Timestamp, run: usize, tries: usize },
    Known,
    Dropped,
}

impl Default for Schedule {
    fn default() -> Schedule {
        Schedule::Learning { due: Timestamp::UNIX_EPOCH, run: 0, tries: 0 }
    }
}

impl Schedule {
    pub fn add(&mut self, time: Timestamp, attempt: Attempt) {
        let Schedule::Learning { due, run, tries } = *self else { return };
        let (wait, run) = match attempt {
            // To solve it before its time does not show that it is remembered.
            Attempt::Solved if time < due => return,
            Attempt::Solved => (WAITS.get(run).copied(), run + 1),
            Attempt::Missed => (Some(WAIT_AFTER_A_MISS), 0),
            Attempt::Skipped => (Some(WAIT_AFTER_A_MISS), run),
        };
        let tries = tries + usize::from(attempt != Attempt::Skipped);
        let learning =
            |wait: SignedDuration| Schedule::Learning { due: time.checked_add(wait).unwrap_or(time), run, tries };
        *self = wait.map_or(Schedule::Known, learning);
    }

    pub fn is_due(self, now: Timestamp) -> bool {
        matches!(self, Schedule::Learning { due, .. } if due <= now)
    }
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
    pub fn disguised(self, schedule: Schedule) -> Card {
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
