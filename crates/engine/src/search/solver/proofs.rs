//! The solver's hash tables, shared between threads without locks: who wins each solved position, and the
//! proof numbers of the open ones.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64};

use platform::ram::{allocate, prefetch};

use super::proof_numbers::ProofNumbers;

/// The low bits of an entry: one more than the logarithm of the nodes spent on it, so that 0 is an empty slot.
const WORK_BITS: u32 = 7;
const WORK: u64 = (1 << WORK_BITS) - 1;
/// A result's entry gives up the low byte of its key. With this many buckets, that byte is part of the bucket's
/// number, so no bit of the key goes unchecked.
const FEWEST_BUCKETS: usize = 256;
/// Far fewer positions are left open than are solved.
const SOLVED_PER_OPEN: usize = 8;
const SLOTS_PER_BUCKET: usize = 4;
const VISITED_SLOTS: usize = 1 << 12;

#[derive(Default)]
#[repr(align(32))]
struct Bucket([AtomicU64; SLOTS_PER_BUCKET]);

/// Entries of one word each: the top of the key, `BITS` of data, and the work.
struct HashTable<const BITS: u32>(Vec<Bucket>);

impl<const BITS: u32> HashTable<BITS> {
    const KEY: u64 = u64::MAX << (BITS + WORK_BITS);

    fn with_kilobytes(kilobytes: usize) -> Self {
        HashTable(allocate(1 << (kilobytes * 1024 / size_of::<Bucket>()).max(FEWEST_BUCKETS).ilog2(), FEWEST_BUCKETS))
    }

    fn clear(&self) {
        self.0.iter().flat_map(|bucket| &bucket.0).for_each(|slot| slot.store(0, Relaxed));
    }

    #[inline(always)]
    fn slots(&self, key: u64) -> &[AtomicU64; SLOTS_PER_BUCKET] {
        &self.0[key as usize & (self.0.len() - 1)].0
    }

    #[inline(always)]
    fn get(&self, key: u64) -> Option<u64> {
        let mut found = 0;
        for entry in self.slots(key).iter().map(|slot| slot.load(Relaxed)) {
            found = found.max(if (entry ^ key) & Self::KEY == 0 { entry } else { 0 });
        }
        (found != 0).then_some((found & !Self::KEY) >> WORK_BITS)
    }

    /// Replaces the key's own entry, or else the one that would be cheapest to make again.
    #[inline(always)]
    fn put(&self, key: u64, data: u64, nodes: u64) {
        let (slots, mut work, mut cheapest) = (self.slots(key), u64::from(nodes.max(1).ilog2() + 1), u64::MAX);
        for (entry, place) in slots.iter().map(|slot| slot.load(Relaxed)).zip(0..) {
            let is_own = (entry ^ key) & Self::KEY == 0;
            work = work.max(if is_own { entry & WORK } else { 0 });
            cheapest = cheapest.min(if is_own { place } else { ((entry & WORK) + 1) * 4 + place });
        }
        slots[cheapest as usize % 4].store(key & Self::KEY | data << WORK_BITS | work, Relaxed);
    }

    fn remove(&self, key: u64) {
        let own = self.slots(key).iter().filter(|slot| (slot.load(Relaxed) ^ key) & Self::KEY == 0);
        own.for_each(|slot| slot.store(0, Relaxed));
    }
}

/// A result, as the table has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solved {
    pub key: u64,
    /// Whether the side to move wins.
    pub wins: bool,
    /// The logarithm to base two of the nodes that it took.
    pub log_nodes: u8,
}

pub struct Proofs {
    results: HashTable<1>,
    /// These keep less of the key, which is safe because a wrong number can only slow a proof.
    numbers: HashTable<{ ProofNumbers::PACKED_BITS }>,
    /// How many threads are at work below the positions of each slot.
    visitors: Vec<AtomicU8>,
    /// Whether there may be anything to clear.
    used: AtomicBool,
}

impl Proofs {
    /// Room for results of the largest power of two that is no more than this, and that the system will give.
    pub fn with_kilobytes(kilobytes: usize) -> Proofs {
        Proofs {
            results: HashTable::with_kilobytes(kilobytes),
            numbers: HashTable::with_kilobytes(kilobytes / SOLVED_PER_OPEN),
            visitors: allocate(VISITED_SLOTS, VISITED_SLOTS),
            used: AtomicBool::new(false),
        }
    }

    /// The room for results.
    pub(crate) fn kilobytes(&self) -> usize {
        size_of_val(&*self.results.0) / 1024
    }

    /// How many results there is room for.
    pub(crate) fn capacity(&self) -> u64 {
        (self.results.0.len() * SLOTS_PER_BUCKET) as u64
    }

    /// Keys are well mixed, so the first buckets stand for all.
    pub(crate) fn is_half_full(&self) -> bool {
        let sample = self.results.0[..FEWEST_BUCKETS].iter().flat_map(|bucket| &bucket.0);
        2 * sample.filter(|slot| slot.load(Relaxed) != 0).count() >= FEWEST_BUCKETS * SLOTS_PER_BUCKET
    }

    /// Larger tables with the same results, unless the system will not give the memory. The proof numbers are left
    /// behind: their entries keep too little of the key to be placed again, and they are quick to make from results.
    pub(crate) fn grown_to(&self, kilobytes: usize) -> Option<Proofs> {
        let grown = Some(Proofs::with_kilobytes(kilobytes)).filter(|grown| grown.capacity() > self.capacity())?;
        self.solved().for_each(|solved| grown.restore(solved));
        Some(grown)
    }

    /// Every result in the table.
    pub fn solved(&self) -> impl Iterator<Item = Solved> {
        self.results.0.iter().enumerate().flat_map(|(number, bucket)| {
            bucket.0.iter().map(|slot| slot.load(Relaxed)).filter(|entry| *entry != 0).map(move |entry| Solved {
                key: entry & HashTable::<1>::KEY | (number % FEWEST_BUCKETS) as u64,
                wins: entry >> WORK_BITS & 1 == 1,
                log_nodes: (entry & WORK) as u8 - 1,
            })
        })
    }

    /// Takes in a result from another table.
    pub fn restore(&self, Solved { key, wins, log_nodes }: Solved) {
        self.start_proof();
        self.put_result(key, wins, 2u64.saturating_pow(log_nodes.into()));
    }

    /// To be called before anything is put in.
    pub(super) fn start_proof(&self) {
        self.used.store(true, Relaxed);
    }

    pub fn clear(&self) {
        if self.used.swap(false, Relaxed) {
            self.results.clear();
            self.numbers.clear();
        }
    }

    #[inline(always)]
    pub(super) fn prefetch_result(&self, key: u64) {
        prefetch(self.results.slots(key));
    }

    /// Whether the side to move wins.
    #[inline(always)]
    pub(super) fn result(&self, key: u64) -> Option<bool> {
        self.results.get(key).map(|wins| wins == 1)
    }

    /// Whether any of the positions from `first` on is known to be lost. If none is, those known to be won are
    /// taken out.
    #[inline(always)]
    pub(super) fn transposition_cutoff<T: Copy>(
        &self,
        positions: &mut Vec<T>,
        first: usize,
        key_of: impl Fn(&T) -> u64,
    ) -> bool {
        let (run, mut kept, mut any_lost) = (&mut positions[first..], 0, false);
        for place in 0..run.len() {
            let result = self.result(key_of(&run[place]));
            run[kept] = run[place];
            kept += usize::from(result.is_none());
            any_lost |= result == Some(false);
        }
        positions.truncate(first + kept);
        any_lost
    }

    #[inline(always)]
    pub(super) fn put_result(&self, key: u64, wins: bool, nodes: u64) {
        self.results.put(key, wins.into(), nodes);
    }

    #[inline(always)]
    pub(super) fn prefetch_numbers(&self, key: u64) {
        prefetch(self.numbers.slots(key));
    }

    #[inline(always)]
    pub(super) fn numbers(&self, key: u64) -> Option<ProofNumbers> {
        self.numbers.get(key).map(ProofNumbers::unpack)
    }

    pub(super) fn put_numbers(&self, key: u64, numbers: ProofNumbers, nodes: u64) {
        self.numbers.put(key, numbers.pack(), nodes);
    }

    pub(super) fn remove_numbers(&self, key: u64) {
        self.numbers.remove(key);
    }

    #[inline(always)]
    pub(super) fn visitors(&self, key: u64) -> &AtomicU8 {
        &self.visitors[key as usize % VISITED_SLOTS]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rules::bits::scramble;

    #[test]
    fn a_grown_table_has_the_same_results() {
        let (small, keys) = (Proofs::with_kilobytes(16), || (1..2_000).map(scramble));
        assert!(!small.is_half_full());
        keys().for_each(|key| small.put_result(key, key % 3 == 0, key % 1_000));
        let grown = small.grown_to(64).unwrap();
        assert!(small.is_half_full() && !grown.is_half_full());
        assert!(keys().all(|key| grown.result(key) == small.result(key)));
    }
}
