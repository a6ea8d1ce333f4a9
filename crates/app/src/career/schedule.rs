//! When a card of one of the player's own mistakes comes back.

use jiff::{SignedDuration, Timestamp};
use store::progress::Attempt;

/// The wait after the first, second and third clean solutions in a row. After the fourth a card is known. Each is a
/// little under whole days, so that a card solved one evening is ready earlier on another.
const WAITS: [SignedDuration; 3] = [days(1), days(4), days(14)];
const WAIT_AFTER_A_MISS: SignedDuration = SignedDuration::from_mins(10);

const fn days(days: i64) -> SignedDuration {
    SignedDuration::from_hours(24 * days - 6)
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
