//! Keeping work that nobody waits for out of the way of work that somebody does.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use rules::Stop;

/// What all of a session's workers are doing. Its clones are the same one.
#[derive(Clone, Default)]
pub struct Processor {
    claims: Arc<AtomicUsize>,
    /// Stops the latest idle-time work.
    idle_work: Arc<Mutex<Stop>>,
}

/// The processor is in use for as long as this lives.
pub(super) struct Claim(Arc<AtomicUsize>);

impl Processor {
    pub(crate) fn is_idle(&self) -> bool {
        self.claims.load(Ordering::Relaxed) == 0
    }

    /// Marks the processor as in use, and stops any idle-time work.
    pub(super) fn claim(&self) -> Claim {
        self.claims.fetch_add(1, Ordering::Relaxed);
        self.idle_work.lock().unwrap_or_else(PoisonError::into_inner).raise();
        Claim(self.claims.clone())
    }

    /// Has the next claim raise this stop.
    pub(super) fn lend(&self, stop: &Stop) {
        *self.idle_work.lock().unwrap_or_else(PoisonError::into_inner) = stop.clone();
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}
