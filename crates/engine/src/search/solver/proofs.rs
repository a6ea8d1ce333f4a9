//! The solver's hash tables, shared between threads without locks: who wins each solved position, and the
//! proof numbers of the open ones.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};

use platform::ram::allocate;

use super::proof_numbers::ProofNumbers;
use crate::search::HashTable;

/// Far fewer positions are left open than are solved.
const SOLVED_PER_OPEN: usize = 8;
const VISITED_SLOTS: usize = 1 << 12;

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
        self.results.kilobytes()
    }

    /// How many results there is room for.
    pub(crate) fn capacity(&self) -> u64 {
        self.results.capacity()
    }

    pub(crate) fn is_half_full(&self) -> bool {
        self.results.is_half_full()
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
        self.results.entries().map(|(key, wins, log_nodes)| Solved { key, wins, log_nodes })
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
        self.results.prefetch(key);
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
        self.numbers.prefetch(key);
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
