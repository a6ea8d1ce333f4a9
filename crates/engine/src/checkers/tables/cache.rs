//! What the process keeps of the compressed tables: the blocks that it read last, and the pages that they came from.
//!
//! Blocks and pages go by serial numbers that no two tables share, so nothing here is ever out of date.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use platform::ram;

use super::codes::Block;

/// The logarithms of the numbers of slots. The pages of all the tables of up to 6 pieces have one each.
const BLOCK_BITS: u32 = if ram::IS_SCARCE { 16 } else { 19 };
const PAGE_BITS: u32 = if ram::IS_SCARCE { 11 } else { 16 };
const MOST_BYTES: usize = 128 << 20;

pub(super) static CACHE: LazyLock<Cache> = LazyLock::new(|| Cache::holding(MOST_BYTES));

pub(super) struct Cache {
    /// Each has a block, and above it the part of its serial number that the slot does not give. Being one word, it
    /// needs no lock, and most probes end here.
    blocks: Vec<AtomicU64>,
    pages: Vec<Mutex<Page>>,
    bytes: AtomicUsize,
    most_bytes: usize,
    /// The slot that is emptied next when there are too many bytes.
    hand: AtomicUsize,
    next_page: AtomicU64,
}

#[derive(Default)]
struct Page {
    serial: u64,
    bytes: Box<[u8]>,
}

impl Cache {
    /// For so many bytes of pages.
    pub fn holding(most_bytes: usize) -> Cache {
        Cache {
            blocks: ram::allocate(1 << BLOCK_BITS, 1 << BLOCK_BITS),
            pages: ram::allocate(1 << PAGE_BITS, 1 << PAGE_BITS),
            bytes: AtomicUsize::new(0),
            most_bytes,
            hand: AtomicUsize::new(0),
            // An empty slot must not pass for a low serial number.
            next_page: AtomicU64::new(1 << BLOCK_BITS),
        }
    }

    /// The first of so many new serial numbers for pages.
    pub fn number_pages(&self, count: usize) -> u64 {
        self.next_page.fetch_add(count as u64, Relaxed)
    }

    /// The block, from `read` if it is not here.
    #[inline(always)]
    pub fn block(&self, serial: u64, read: impl FnOnce() -> Option<Block>) -> Option<Block> {
        let tag = serial >> BLOCK_BITS;
        let slot = &self.blocks[serial.wrapping_add(tag.wrapping_mul(0x9E37_79B9)) as usize % (1 << BLOCK_BITS)];
        let held = slot.load(Relaxed);
        if held >> 32 == tag {
            return Some(held as Block);
        }
        read().inspect(|&block| slot.store(tag << 32 | u64::from(block), Relaxed))
    }

    /// What `look` finds in the page, which comes from `read` if it is not here.
    pub fn in_page<T>(
        &self,
        serial: u64,
        read: impl FnOnce() -> Option<Vec<u8>>,
        look: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Option<T> {
        let mut page = self.page(serial as usize);
        if page.serial == serial {
            return look(&page.bytes);
        }
        self.replace(&mut page, Page { serial, bytes: read()?.into() });
        let found = look(&page.bytes);
        drop(page);
        while self.bytes() > self.most_bytes {
            self.replace(&mut self.page(self.hand.fetch_add(1, Relaxed)), Page::default());
        }
        found
    }

    /// Of the pages that are here.
    pub fn bytes(&self) -> usize {
        self.bytes.load(Relaxed)
    }

    fn page(&self, slot: usize) -> MutexGuard<'_, Page> {
        self.pages[slot % (1 << PAGE_BITS)].lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn replace(&self, old: &mut Page, new: Page) {
        self.bytes.fetch_add(new.bytes.len().wrapping_sub(old.bytes.len()), Relaxed);
        *old = new;
    }
}
