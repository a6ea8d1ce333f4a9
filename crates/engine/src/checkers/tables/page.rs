//! A page of blocks, compressed so that any one of them can be read without unpacking the others.
//!
//! A page is 128 groups, and a group is 64 blocks. Each has a filler, the code of all that it does not store.
//! Numbers are little-endian.
//!
//! - A page: a bit for each group that is stored, the filler, where each of those groups starts (16 bits), the groups.
//! - A group: the filler, a bit for each eight blocks of which any is stored, a byte of bits for each such eight, the
//!   first byte of each stored block, and then their further bytes.
//! - A block: its pattern's place in the dictionary, in one byte or two, or else [`LITERAL`] and the block itself.

use rules::bits::{Bits, scramble};

use super::codes::{Block, Code, all, fits};
use super::patterns::Dictionary;

/// The blocks in a group.
const GROUP: usize = 64;
/// The blocks in a page.
pub(super) const PAGE: usize = 128 * GROUP;
/// The bytes before the groups' starts.
const HEADING: usize = 17;
/// A first byte below this is a whole place in the dictionary.
const SHORT: u8 = 208;
const LITERAL: u8 = u8::MAX;
pub(super) const MOST_PATTERNS: usize = SHORT as usize + (LITERAL - SHORT) as usize * 256;
/// About how many groups a dictionary is learnt from.
const SAMPLE: usize = 40_000;

/// The dictionary for a table of these blocks.
pub(super) fn dictionary_for(blocks: &[Block]) -> Dictionary {
    let one_in = blocks.len().div_ceil(GROUP * SAMPLE) as u64;
    let mut sample = Vec::new();
    for (_, group) in (0..).zip(blocks.chunks(GROUP)).filter(|&(number, _)| scramble(number).is_multiple_of(one_in)) {
        let filler = all(filler_of(group));
        sample.extend(group.iter().filter(|&&block| !fits(filler, block)));
    }
    Dictionary::learn(&sample, MOST_PATTERNS)
}

/// The code that fills the most of the blocks.
pub(super) fn filler_of(blocks: &[Block]) -> Code {
    let filled = |&code: &Code| blocks.iter().map(|&block| u32::from(fits(all(code), block))).sum::<u32>();
    (0..3).max_by_key(filled).unwrap_or(0)
}

/// Nothing if the filler is all that the page holds.
pub(super) fn compress(blocks: &[Block], filler: Code, dictionary: &Dictionary) -> Vec<u8> {
    let (mut stored, mut starts, mut groups) = (0u128, Vec::new(), Vec::new());
    for (number, group) in blocks.chunks(GROUP).enumerate() {
        if !group.iter().all(|&block| fits(all(filler), block)) {
            stored |= 1 << number;
            starts.push(groups.len());
            compress_group(group, dictionary, &mut groups);
        }
    }
    if stored == 0 {
        return Vec::new();
    }
    let first = HEADING + 2 * starts.len();
    let starts = starts.iter().flat_map(|start| ((first + start) as u16).to_le_bytes());
    stored.to_le_bytes().into_iter().chain([filler]).chain(starts).chain(groups).collect()
}

fn compress_group(blocks: &[Block], dictionary: &Dictionary, bytes: &mut Vec<u8>) {
    let filler = filler_of(blocks);
    let stored = blocks.iter().rfold(0, |later, &block| later << 1 | u64::from(!fits(all(filler), block)));
    let eights = stored.to_le_bytes();
    bytes.extend([filler, eights.iter().rfold(0, |later, &eight| later << 1 | u8::from(eight != 0))]);
    bytes.extend(eights.iter().filter(|&&eight| eight != 0));
    let mut at = bytes.len();
    bytes.resize(at + stored.count() as usize, LITERAL);
    stored.for_each(|number| {
        let block = blocks[number as usize];
        match dictionary.find(block).map(|place| (place, place.checked_sub(SHORT.into()))) {
            Some((place, None)) => bytes[at] = place as u8,
            Some((_, Some(beyond))) => {
                bytes[at] = SHORT + (beyond >> 8) as u8;
                bytes.push(beyond as u8);
            }
            None => bytes.extend(block.to_le_bytes()),
        }
        at += 1;
    });
}

/// One of the page's blocks. `None` if the bytes are no page.
pub(super) fn block(page: &[u8], number: usize, patterns: &[Block]) -> Option<Block> {
    let group = Group::of(page, number / GROUP)?;
    let bit = 1 << (number % GROUP);
    if group.stored & bit == 0 {
        return Some(group.filler);
    }
    let (first, earlier) = group.firsts.get(..=(group.stored & (bit - 1)).count() as usize)?.split_last()?;
    let skipped: usize = earlier.iter().map(|&first| further_bytes(first)).sum();
    decode(*first, group.further.get(skipped..)?, patterns)
}

/// Writes out all of the page's blocks. `None` if the bytes are no page.
pub(super) fn expand(page: &[u8], patterns: &[Block], blocks: &mut [Block]) -> Option<()> {
    for (number, blocks) in blocks.chunks_mut(GROUP).enumerate() {
        let Group { filler, mut stored, firsts, mut further } = Group::of(page, number)?;
        blocks.fill(filler);
        for &first in firsts {
            *blocks.get_mut(stored.trailing_zeros() as usize)? = decode(first, further, patterns)?;
            (stored, further) = (stored & (stored - 1), further.get(further_bytes(first)..)?);
        }
    }
    Some(())
}

struct Group<'a> {
    filler: Block,
    /// A bit for each block that is stored.
    stored: u64,
    firsts: &'a [u8],
    further: &'a [u8],
}

impl Group<'_> {
    #[inline(always)]
    fn of(page: &[u8], number: usize) -> Option<Group<'_>> {
        let (groups, bit) = (u128::from_le_bytes(*page.first_chunk()?), 1 << number);
        if groups & bit == 0 {
            return Some(Group { filler: all(page.get(HEADING - 1)? & 3), stored: 0, firsts: &[], further: &[] });
        }
        let start = page.get(HEADING + 2 * (groups & (bit - 1)).count() as usize..)?.first_chunk()?;
        let (&[filler, eights], rest) = page.get(u16::from_le_bytes(*start).into()..)?.split_first_chunk()?;
        let (bits, rest) = rest.split_at_checked(eights.count_ones() as usize)?;
        let (mut stored, mut eights) = (0, eights);
        for &bits in bits {
            stored |= u64::from(bits) << (8 * eights.trailing_zeros());
            eights &= eights - 1;
        }
        let (firsts, further) = rest.split_at_checked(stored.count() as usize)?;
        Some(Group { filler: all(filler & 3), stored, firsts, further })
    }
}

#[inline(always)]
fn further_bytes(first: u8) -> usize {
    usize::from(first >= SHORT) + 3 * usize::from(first == LITERAL)
}

#[inline(always)]
fn decode(first: u8, further: &[u8], patterns: &[Block]) -> Option<Block> {
    let place = match first {
        ..SHORT => first.into(),
        LITERAL => return further.first_chunk().copied().map(Block::from_le_bytes),
        _ => usize::from(SHORT) + usize::from(first - SHORT) * 256 + usize::from(*further.first()?),
    };
    patterns.get(place).copied()
}
