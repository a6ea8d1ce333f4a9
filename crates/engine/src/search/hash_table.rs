//! A table of one-word entries that threads share without locks. It keeps those that took the most work.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use platform::ram::{allocate, prefetch};

/// The low bits of an entry: one more than the logarithm of the nodes spent on it, so that 0 is an empty slot.
const WORK_BITS: u32 = 7;
const WORK: u64 = (1 << WORK_BITS) - 1;
/// With one bit of data, an entry gives up the low byte of its key. With this many buckets, that byte is part of the
/// bucket's number, so no bit of the key goes unchecked.
const FEWEST_BUCKETS: usize = 256;
const SLOTS_PER_BUCKET: usize = 4;

#[derive(Default)]
#[repr(align(32))]
struct Bucket([AtomicU64; SLOTS_PER_BUCKET]);

/// Entries of one word each: the top of the key, `BITS` of data, and the work.
pub struct HashTable<const BITS: u32>(Vec<Bucket>);

impl<const BITS: u32> HashTable<BITS> {
    const KEY: u64 = u64::MAX << (BITS + WORK_BITS);

    /// The largest power of two that is no more than this, and that the system will give.
    pub fn with_kilobytes(kilobytes: usize) -> Self {
        HashTable(allocate(1 << (kilobytes * 1024 / size_of::<Bucket>()).max(FEWEST_BUCKETS).ilog2(), FEWEST_BUCKETS))
    }

    pub fn kilobytes(&self) -> usize {
        size_of_val(&*self.0) / 1024
    }

    /// How many entries there is room for.
    pub fn capacity(&self) -> u64 {
        (self.0.len() * SLOTS_PER_BUCKET) as u64
    }

    /// Keys are well mixed, so the first buckets stand for all.
    pub fn is_half_full(&self) -> bool {
        let sample = self.0[..FEWEST_BUCKETS].iter().flat_map(|bucket| &bucket.0);
        2 * sample.filter(|slot| slot.load(Relaxed) != 0).count() >= FEWEST_BUCKETS * SLOTS_PER_BUCKET
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        prefetch(self.slots(key));
    }

    pub fn clear(&self) {
        self.0.iter().flat_map(|bucket| &bucket.0).for_each(|slot| slot.store(0, Relaxed));
    }

    #[inline(always)]
    fn slots(&self, key: u64) -> &[AtomicU64; SLOTS_PER_BUCKET] {
        &self.0[key as usize & (self.0.len() - 1)].0
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<u64> {
        let mut found = 0;
        for entry in self.slots(key).iter().map(|slot| slot.load(Relaxed)) {
            found = found.max(if (entry ^ key) & Self::KEY == 0 { entry } else { 0 });
        }
        (found != 0).then_some((found & !Self::KEY) >> WORK_BITS)
    }

    /// Replaces the key's own entry, or else the one that would be cheapest to make again.
    #[inline(always)]
    pub fn put(&self, key: u64, data: u64, nodes: u64) {
        let (slots, mut work, mut cheapest) = (self.slots(key), u64::from(nodes.max(1).ilog2() + 1), u64::MAX);
        for (entry, place) in slots.iter().map(|slot| slot.load(Relaxed)).zip(0..) {
            let is_own = (entry ^ key) & Self::KEY == 0;
            work = work.max(if is_own { entry & WORK } else { 0 });
            cheapest = cheapest.min(if is_own { place } else { ((entry & WORK) + 1) * 4 + place });
        }
        slots[cheapest as usize % 4].store(key & Self::KEY | data << WORK_BITS | work, Relaxed);
    }

    pub fn remove(&self, key: u64) {
        let own = self.slots(key).iter().filter(|slot| (slot.load(Relaxed) ^ key) & Self::KEY == 0);
        own.for_each(|slot| slot.store(0, Relaxed));
    }
}

impl HashTable<1> {
    /// Each entry's whole key, its bit, and the logarithm to base two of its nodes.
    pub fn entries(&self) -> impl Iterator<Item = (u64, bool, u8)> {
        self.0.iter().enumerate().flat_map(|(number, bucket)| {
            bucket.0.iter().map(|slot| slot.load(Relaxed)).filter(|entry| *entry != 0).map(move |entry| {
                let key = entry & Self::KEY | (number % FEWEST_BUCKETS) as u64;
                (key, entry >> WORK_BITS & 1 == 1, (entry & WORK) as u8 - 1)
            })
        })
    }
}
