//! Stopping long work from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A flag that asks a search or other long work to finish. Clones share the flag, and it stays raised.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<Flag>);

#[derive(Debug, Default)]
struct Flag {
    is_raised: AtomicBool,
    ask: Option<fn() -> bool>,
}

impl Stop {
    /// A flag that is not raised.
    pub fn new() -> Stop {
        Stop::default()
    }

    /// A flag that is also raised once `ask` says so, for work that no other thread can reach.
    pub fn asking(ask: fn() -> bool) -> Stop {
        Stop(Arc::new(Flag { ask: Some(ask), ..Flag::default() }))
    }

    /// Asks the work to finish.
    pub fn raise(&self) {
        self.0.is_raised.store(true, Ordering::Relaxed);
    }

    /// Whether the work has been asked to finish.
    #[inline]
    pub fn is_raised(&self) -> bool {
        self.0.is_raised.load(Ordering::Relaxed) || self.0.ask.is_some_and(|ask| ask())
    }
}
