//! Time, as the modes see it. They never read a clock, so tests can run hours in an instant.

use std::time::Duration;

use store::settings::Settings;

/// One chance to collect answers and start work.
#[derive(Clone, Copy)]
pub struct Tick<'a> {
    /// Counted from any fixed moment.
    pub now: Duration,
    pub settings: &'a Settings,
    /// Whether the mode that is ticked is the one on show.
    pub is_shown: bool,
}

/// The shorter of two waits, where `None` is no need to be ticked again.
pub fn sooner(one: Option<Duration>, other: Option<Duration>) -> Option<Duration> {
    one.into_iter().chain(other).min()
}

/// A pause that starts when it is first asked about.
#[derive(Default)]
pub struct Pause {
    due: Option<Duration>,
}

impl Pause {
    /// The time still to wait. Once that is none, the next call starts a new pause.
    pub fn left(&mut self, now: Duration, length: Duration) -> Option<Duration> {
        self.due = Some(self.due.unwrap_or(now + length)).filter(|due| *due > now);
        self.due.map(|due| due - now)
    }
}
