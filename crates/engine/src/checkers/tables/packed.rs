//! A long list of the codes 0, 1 and 2, made smaller in a way that leaves any one of them two reads away.
//!
//! Sixteen codes make a block, and 32 blocks a group. The bytes start with a directory of two little-endian words
//! for each group. The first has a bit for each block that is stored. The second has the code that fills the other
//! blocks in its low two bits, and above them the number of the word where the group's stored blocks start.

/// Stands for a code that will never be read.
pub(super) const ANY: u8 = 3;

const BLOCK: usize = 16;
const GROUP: usize = 32 * BLOCK;
const PAGE: usize = 32 * GROUP;
/// The lower bit of each code in a block.
const LOW_BITS: u32 = 0x5555_5555;

#[inline(always)]
pub(super) fn get(bytes: &[u8], index: usize) -> Option<u8> {
    let word = |number: usize| bytes.as_chunks().0.get(number).copied().map(u32::from_le_bytes);
    let (stored, start_and_filler) = (word(index / GROUP * 2)?, word(index / GROUP * 2 + 1)?);
    let block = 1 << (index % GROUP / BLOCK);
    if stored & block == 0 {
        return Some(start_and_filler as u8 & 3);
    }
    let codes = word(((start_and_filler >> 2) + (stored & (block - 1)).count_ones()) as usize)?;
    Some((codes >> (index % BLOCK * 2)) as u8 & 3)
}

/// Takes the codes in any order, and packs each page of them as soon as it is full, so that few are ever held unpacked.
pub(super) struct Packer {
    bytes: Vec<u8>,
    pages: Vec<Page>,
}

struct Page {
    /// Empty before its first code, and once it is packed.
    blocks: Vec<u32>,
    codes_to_come: usize,
}

impl Packer {
    pub fn with_length(codes: usize) -> Packer {
        let page = |start: usize| Page { blocks: Vec::new(), codes_to_come: PAGE.min(codes - start) };
        Packer { bytes: vec![0; codes.div_ceil(GROUP) * 8], pages: (0..codes).step_by(PAGE).map(page).collect() }
    }

    /// Sets the codes from the index `start` on. None may be set twice.
    pub fn put<T: Copy>(&mut self, mut start: usize, mut items: &[T], code: impl Fn(T) -> u8) {
        while !items.is_empty() {
            let (now, later) = items.split_at(items.len().min(PAGE - start % PAGE));
            let page = &mut self.pages[start / PAGE];
            if page.blocks.is_empty() {
                page.blocks = vec![LOW_BITS * u32::from(ANY); page.codes_to_come.next_multiple_of(GROUP) / BLOCK];
            }
            for (index, &item) in (start % PAGE..).zip(now) {
                page.blocks[index / BLOCK] ^= u32::from(code(item) ^ ANY) << (index % BLOCK * 2);
            }
            page.codes_to_come -= now.len();
            if page.codes_to_come == 0 {
                let (blocks, first) = (std::mem::take(&mut page.blocks), start / PAGE * (PAGE / GROUP));
                (first..).zip(blocks.chunks(GROUP / BLOCK)).for_each(|(group, blocks)| self.pack(group, blocks));
            }
            (start, items) = (start + now.len(), later);
        }
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        self.bytes.shrink_to_fit();
        self.bytes
    }

    fn pack(&mut self, group: usize, blocks: &[u32]) {
        let differs = |block: u32, filler: u32| {
            let any = (block & block >> 1 & LOW_BITS) * 3;
            (block ^ (filler * LOW_BITS)) & !any != 0
        };
        let cost = |&filler: &u32| blocks.iter().filter(|&&block| differs(block, filler)).count();
        let filler = (0..3).min_by_key(cost).unwrap_or(0);
        let (start, mut stored) = (self.bytes.len() as u64 / 4, 0);
        for (number, &block) in blocks.iter().enumerate().filter(|&(_, &block)| differs(block, filler)) {
            stored |= 1 << number;
            self.bytes.extend(block.to_le_bytes());
        }
        let heading = (start << 2 | u64::from(filler)) << 32 | stored;
        self.bytes[group * 8..][..8].copy_from_slice(&heading.to_le_bytes());
    }
}
