//! Choosing a table's dictionary: the patterns that fit the most of its blocks.
//!
//! About half of a block's codes are never read, so one pattern fits many different blocks.

use std::cmp::Reverse;

use super::codes::{ANY, BLOCK, Block};

/// Patterns, the most useful first.
pub(super) struct Dictionary {
    pub patterns: Vec<Block>,
    /// For each 64 patterns, each byte of a block and each value of that byte, a bit for each pattern that fits it.
    fitting: Vec<[[u64; 256]; 4]>,
}

impl Dictionary {
    /// At most so many patterns, from a sample of the blocks that they are for.
    pub fn learn(sample: &[Block], most: usize) -> Dictionary {
        let mut candidates: Vec<Block> = sample.iter().map(|&block| filled_in(block)).collect();
        candidates.sort_unstable();
        let counted = candidates.chunk_by(Block::eq).map(|same| (same[0], same.len()));
        let mut dictionary = Dictionary::of_commonest(counted, 2 * most);
        // A pattern's worth is the blocks that no better one fits, which is known only by trying.
        for _ in 0..2 {
            let mut uses = vec![0; dictionary.patterns.len()];
            sample.iter().filter_map(|&block| dictionary.find(block)).for_each(|place| uses[place] += 1);
            dictionary = Dictionary::of_commonest(dictionary.patterns.into_iter().zip(uses), most);
        }
        dictionary
    }

    fn of_commonest(counted: impl Iterator<Item = (Block, usize)>, most: usize) -> Dictionary {
        let mut order: Vec<_> =
            counted.filter(|&(_, count)| count > 1).map(|(it, count)| (Reverse(count), it)).collect();
        order.sort_unstable();
        let patterns: Vec<Block> = order.into_iter().take(most).map(|(_, pattern)| pattern).collect();
        let mut fitting = vec![[[0; 256]; 4]; patterns.len().div_ceil(64)];
        for (place, pattern) in patterns.iter().enumerate() {
            for (by_value, byte) in fitting[place / 64].iter_mut().zip(pattern.to_le_bytes()) {
                for unread in 0..16 {
                    let any: u8 = (0..4).map(|code| ((unread >> code & 1) * ANY) << (2 * code)).sum();
                    by_value[usize::from(byte | any)] |= 1 << (place % 64);
                }
            }
        }
        Dictionary { patterns, fitting }
    }

    /// The place of the first pattern that fits the block.
    pub fn find(&self, block: Block) -> Option<usize> {
        let [a, b, c, d] = block.to_le_bytes().map(usize::from);
        self.fitting.iter().enumerate().find_map(|(word, fitting)| {
            let found = fitting[0][a] & fitting[1][b] & fitting[2][c] & fitting[3][d];
            (found != 0).then(|| word * 64 + found.trailing_zeros() as usize)
        })
    }
}

/// The block with each [`ANY`] made the same as the code before it, or else the one after.
fn filled_in(block: Block) -> Block {
    let known = |place: usize| Some(block >> (2 * place) & 3).filter(|&code| code != ANY.into());
    let mut last = (0..BLOCK).find_map(known).unwrap_or(0);
    (0..BLOCK).fold(0, |pattern, place| {
        last = known(place).unwrap_or(last);
        pattern | last << (2 * place)
    })
}
