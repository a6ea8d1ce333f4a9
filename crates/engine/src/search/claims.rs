//! The positions that threads are searching just now, so that the others can take up something else (ABDADA).

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

const SLOTS: usize = 1 << 12;

/// A claim that is lost or left behind only costs time, so there are no locks.
pub struct Claims(Box<[AtomicU64]>);

impl Default for Claims {
    fn default() -> Claims {
        Claims((0..SLOTS).map(|_| AtomicU64::new(0)).collect())
    }
}

impl Claims {
    #[inline(always)]
    fn slot(&self, key: u64) -> &AtomicU64 {
        &self.0[key as usize % SLOTS]
    }

    #[inline(always)]
    pub fn is_claimed(&self, key: u64) -> bool {
        self.slot(key).load(Relaxed) == key
    }

    #[inline(always)]
    pub fn claim(&self, key: u64) {
        self.slot(key).store(key, Relaxed);
    }

    #[inline(always)]
    pub fn release(&self, key: u64) {
        self.slot(key).store(0, Relaxed);
    }
}
