//! How much memory the transposition table gets.

use std::num::NonZeroU16;

use serde::{Deserialize, Serialize};

use super::Budget;

/// Enough for half a second of search, and small enough to stay mostly in the processor's cache.
pub(super) const USUAL_KILOBYTES: usize = 16 * 1024;
/// More than this would take the window past its budget of memory.
const MOST_AUTOMATIC_KILOBYTES: usize = 64 * 1024;
/// About every other node is stored, in 16 bytes.
const NODES_PER_KILOBYTE: u64 = 128;

/// The size of the transposition table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum HashSize {
    /// Larger for a longer think time.
    #[default]
    Automatic,
    /// The largest power of two that is no more than this.
    Megabytes(NonZeroU16),
}

impl HashSize {
    /// The size for the next search, in a table that now has `present`. An automatic table does not shrink for a short
    /// search, since that would lose what it holds.
    pub(super) fn kilobytes(self, present: usize, budget: &Budget) -> usize {
        let wanted = match self {
            HashSize::Megabytes(megabytes) => usize::from(megabytes.get()) * 1024,
            HashSize::Automatic => {
                let for_time = if budget.is_timed() { budget.nodes_left() / NODES_PER_KILOBYTE } else { 0 };
                for_time.max(present as u64).clamp(USUAL_KILOBYTES as u64, MOST_AUTOMATIC_KILOBYTES as u64) as usize
            }
        };
        1 << wanted.ilog2()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::Limits;
    use rules::Stop;

    #[test]
    fn the_size_follows_the_setting_or_else_the_think_time() {
        let megabytes = |size: HashSize, present: usize, limits| {
            size.kilobytes(present * 1024, &Budget::new(limits, &Stop::new())) / 1024
        };
        let (timed, set) = (|seconds| Limits::NONE.time(Duration::from_secs(seconds)), NonZeroU16::new(100).unwrap());
        assert_eq!(megabytes(HashSize::Automatic, 16, timed(0)), 16);
        assert_eq!(megabytes(HashSize::Automatic, 16, timed(600)), 64);
        assert_eq!(megabytes(HashSize::Automatic, 16, Limits::NONE), 16);
        assert_eq!(megabytes(HashSize::Automatic, 32, timed(0)), 32);
        assert_eq!(megabytes(HashSize::Automatic, 1024, timed(0)), 64);
        assert_eq!(megabytes(HashSize::Megabytes(set), 16, timed(0)), 64);
        assert_eq!(megabytes(HashSize::Megabytes(NonZeroU16::MIN), 16, timed(600)), 1);
    }
}
