//! The transposition table: positions already searched, shared between threads without locks.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU64, AtomicUsize};

use platform::ram::{allocate, prefetch};

use crate::score::Value;

/// What a search learned about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TtEntry {
    pub value: Value,
    /// The true value is no less than `value`.
    pub is_lower_bound: bool,
    /// The true value is no more than `value`.
    pub is_upper_bound: bool,
    pub depth: u8,
    /// The static evaluation, to save working it out again.
    pub estimate: Value,
    /// The best move's place in the generator's order.
    pub best: Option<u16>,
}

impl TtEntry {
    #[inline(always)]
    fn pack(self, age: u8) -> u64 {
        u64::from(self.value as u16)
            | u64::from(self.estimate as u16) << 16
            | u64::from(self.best.map_or(0, |index| index + 1) & 0x3FFF) << 32
            | u64::from(self.is_lower_bound) << 46
            | u64::from(self.is_upper_bound) << 47
            | u64::from(self.depth) << 48
            | u64::from(age) << 56
    }

    #[inline(always)]
    fn unpack(data: u64) -> TtEntry {
        TtEntry {
            value: (data as i16).into(),
            estimate: ((data >> 16) as i16).into(),
            best: ((data >> 32) as u16 & 0x3FFF).checked_sub(1),
            is_lower_bound: data >> 46 & 1 == 1,
            is_upper_bound: data >> 47 & 1 == 1,
            depth: (data >> 48) as u8,
        }
    }
}

/// Lockless hashing: the key is stored XORed with the data, so a slot that two threads wrote at once matches no key.
#[derive(Default)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

#[derive(Default)]
#[repr(align(64))]
struct Bucket([Slot; 4]);

pub struct TranspositionTable {
    buckets: Vec<Bucket>,
    /// One less than the number of buckets in use.
    mask: AtomicUsize,
    /// The greatest mask since the table was last cleared.
    widest: AtomicUsize,
    age: AtomicU8,
}

impl TranspositionTable {
    pub fn with_kilobytes(kilobytes: usize) -> TranspositionTable {
        let buckets: Vec<Bucket> = allocate((kilobytes * 1024 / size_of::<Bucket>()).next_power_of_two(), 1);
        let mask = buckets.len() - 1;
        TranspositionTable {
            buckets,
            mask: AtomicUsize::new(mask),
            widest: AtomicUsize::new(mask),
            age: AtomicU8::new(0),
        }
    }

    pub fn clear(&self) {
        let widest = self.widest.swap(self.mask.load(Relaxed), Relaxed);
        for slot in self.buckets[..=widest].iter().flat_map(|bucket| &bucket.0) {
            slot.check.store(0, Relaxed);
            slot.data.store(0, Relaxed);
        }
        self.age.store(0, Relaxed);
    }

    /// Makes what is stored so far the first to be replaced. A short search keeps to a part of the table, which
    /// stays in the processor's cache.
    pub fn start_search(&self, expected_nodes: u64) {
        const NODES_PER_BUCKET: u64 = 4;
        const FEWEST_BUCKETS: u64 = 1 << 14;
        let wanted = (expected_nodes / NODES_PER_BUCKET).max(FEWEST_BUCKETS).min(self.buckets.len() as u64);
        self.mask.store((wanted as usize).next_power_of_two() - 1, Relaxed);
        self.widest.fetch_max(self.mask.load(Relaxed), Relaxed);
        self.age.fetch_add(1, Relaxed);
    }

    #[inline(always)]
    fn bucket(&self, key: u64) -> &Bucket {
        &self.buckets[key as usize & self.mask.load(Relaxed)]
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, key: u64) {
        prefetch(self.bucket(key));
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<TtEntry> {
        for slot in &self.bucket(key).0 {
            let data = slot.data.load(Relaxed);
            if slot.check.load(Relaxed) ^ data == key {
                return Some(TtEntry::unpack(data));
            }
        }
        None
    }

    #[inline(always)]
    pub fn put(&self, key: u64, entry: TtEntry) {
        let age = self.age.load(Relaxed);
        let worth_keeping = |slot: &&Slot| {
            let data = slot.data.load(Relaxed);
            let staleness = i32::from(age.wrapping_sub((data >> 56) as u8));
            if slot.check.load(Relaxed) ^ data == key {
                i32::MIN
            } else {
                i32::from((data >> 48) as u8) - 4 * staleness
            }
        };
        if let Some(slot) = self.bucket(key).0.iter().min_by_key(worth_keeping) {
            let data = entry.pack(age);
            slot.check.store(key ^ data, Relaxed);
            slot.data.store(data, Relaxed);
        }
    }
}
