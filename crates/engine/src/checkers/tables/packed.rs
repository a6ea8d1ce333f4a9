//! A long list of the codes 0, 1 and 2, made smaller in a way that leaves any one of them two reads away.
//!
//! Sixteen codes make a block, and 32 blocks a group. The bytes start with a directory of two little-endian words
//! for each group. The first has a bit for each block that is stored. The second has the code that fills the other
//! blocks in its low two bits, and above them the number of the word where the group's stored blocks start.

/// Stands for a code that will never be read.
pub(super) const ANY: u8 = 3;

const BLOCK: usize = 16;
const GROUP: usize = 32 * BLOCK;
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

/// The bytes of a draft, which has two bits for each code and is a whole number of groups. With every bit set, all its
/// codes are [`ANY`].
pub(super) fn draft_length(codes: usize) -> usize {
    codes.next_multiple_of(GROUP) / 4
}

/// Replaces an [`ANY`] in a draft.
#[inline(always)]
pub(super) fn set(draft: &mut [u8], index: usize, code: u8) {
    draft[index / 4] ^= (code ^ ANY) << (index % 4 * 2);
}

pub(super) fn pack(draft: &[u8]) -> Vec<u8> {
    let groups = draft.as_chunks::<4>().0.as_chunks::<{ GROUP / BLOCK }>().0;
    let mut bytes = vec![0; groups.len() * 8];
    for (place, group) in groups.iter().enumerate() {
        let blocks = group.map(u32::from_le_bytes);
        let differs = |block: u32, filler: u32| {
            let any = (block & block >> 1 & LOW_BITS) * 3;
            (block ^ (filler * LOW_BITS)) & !any != 0
        };
        let cost = |&filler: &u32| blocks.iter().filter(|&&block| differs(block, filler)).count();
        let filler = (0..3).min_by_key(cost).unwrap_or(0);
        let (start, mut stored) = (bytes.len() as u64 / 4, 0);
        for (number, &block) in blocks.iter().enumerate().filter(|&(_, &block)| differs(block, filler)) {
            stored |= 1 << number;
            bytes.extend(block.to_le_bytes());
        }
        let heading = (start << 2 | u64::from(filler)) << 32 | stored;
        bytes[place * 8..][..8].copy_from_slice(&heading.to_le_bytes());
    }
    bytes.shrink_to_fit();
    bytes
}
