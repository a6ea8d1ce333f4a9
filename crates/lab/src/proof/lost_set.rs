//! A set of positions that are lost for one side, which threads share without locks. It holds the stones themselves,
//! so no two positions can be taken for one.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use platform::ram::{allocate, prefetch};
use rules::bits::scramble;

use super::Stones;

/// A board with no stones is never worth listing, so it stands for an empty slot.
const EMPTY: Stones = 0;

pub(super) struct LostSet(Vec<AtomicU64>);

impl LostSet {
    pub const POSITIONS_PER_MEGABYTE: usize = (1 << 20) / size_of::<Stones>() / 3 * 2;

    /// For about so many positions, or for as many as the system will give the memory for, down to `fewest`.
    pub fn with_capacity(positions: usize, fewest: usize) -> LostSet {
        // Halving never goes below half of what it is told is the least.
        LostSet(allocate(positions.max(2 * fewest) / 2 * 3 + 3, 3 * fewest + 3))
    }

    pub fn of(positions: &[&[Stones]]) -> LostSet {
        let set = LostSet::with_capacity(0, positions.iter().map(|part| part.len()).sum());
        positions.iter().copied().flatten().for_each(|stones| set.insert(*stones));
        set
    }

    /// The positions that it can take. Fuller than this, a look-up is slow.
    pub fn capacity(&self) -> usize {
        self.0.len() / 3 * 2
    }

    #[inline(always)]
    fn home(&self, stones: Stones) -> usize {
        ((u128::from(scramble(stones)) * self.0.len() as u128) >> u64::BITS) as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, stones: Stones) {
        prefetch(&self.0[self.home(stones)]);
    }

    /// The slot that has the position or would take it, and what is there.
    #[inline(always)]
    fn find(&self, stones: Stones) -> (&AtomicU64, Stones) {
        let mut place = self.home(stones);
        loop {
            let found = self.0[place].load(Relaxed);
            if found == stones || found == EMPTY {
                return (&self.0[place], found);
            }
            place = if place + 1 == self.0.len() { 0 } else { place + 1 };
        }
    }

    #[inline(always)]
    pub fn contains(&self, stones: Stones) -> bool {
        self.find(stones).1 != EMPTY
    }

    pub fn insert(&self, stones: Stones) {
        while let (slot, EMPTY) = self.find(stones)
            && slot.compare_exchange(EMPTY, stones, Relaxed, Relaxed).is_err()
        {}
    }

    fn iter(&self) -> impl Iterator<Item = Stones> {
        self.0.iter().map(|slot| slot.load(Relaxed)).filter(|stones| *stones != EMPTY)
    }

    /// Makes room by dropping the positions with the fewest stones, which are the quickest to prove again. Returns
    /// how many are left.
    pub fn thin_out(&mut self) -> usize {
        let mut counts = [0; Stones::BITS as usize + 1];
        self.iter().for_each(|stones| counts[stones.count_ones() as usize] += 1);
        let fits = |fewest: &usize| counts[*fewest..].iter().sum::<usize>() <= self.capacity() / 4;
        let fewest = (0..counts.len()).find(fits).unwrap_or(counts.len());
        let kept: Vec<Stones> = self.iter().filter(|stones| stones.count_ones() as usize >= fewest).collect();
        self.0.iter_mut().for_each(|slot| *slot.get_mut() = EMPTY);
        kept.iter().for_each(|stones| self.insert(*stones));
        kept.len()
    }
}
