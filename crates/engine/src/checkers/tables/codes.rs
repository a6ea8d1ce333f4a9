//! A table of results with two bits for each entry, as the solver writes and reads it.

use super::BuildError;
use super::solver::filled;

/// 0 for a loss, 1 for a draw, 2 for a win, or [`ANY`].
pub(super) type Code = u8;
/// Sixteen codes, the first in the lowest bits.
pub(super) type Block = u32;

/// Stands for a code that will never be read, and may come back from a file as any other.
pub(super) const ANY: Code = 3;
/// The codes in a block.
pub(super) const BLOCK: usize = 16;
/// The lower bit of each code in a block.
const LOW_BITS: Block = 0x5555_5555;

/// The block that has nothing but this code.
#[inline(always)]
pub(super) fn all(code: Code) -> Block {
    Block::from(code) * LOW_BITS
}

/// Whether the pattern has the block's codes wherever they matter.
#[inline(always)]
pub(super) fn fits(pattern: Block, block: Block) -> bool {
    let any = (block & block >> 1 & LOW_BITS) * 3;
    (block ^ pattern) & !any == 0
}

/// A table of codes, in whatever form.
pub(super) trait Blocks {
    /// `None` if it cannot be read.
    fn block(&self, number: usize) -> Option<Block>;

    #[inline(always)]
    fn code(&self, index: usize) -> Option<Code> {
        Some((self.block(index / BLOCK)? >> (index % BLOCK * 2)) as Code & 3)
    }
}

pub(super) struct Codes(pub Vec<Block>);

impl Codes {
    /// So many of [`ANY`].
    pub fn with_length(codes: usize) -> Result<Codes, BuildError> {
        filled(all(ANY), codes.div_ceil(BLOCK)).map(Codes)
    }

    /// Sets the codes from the index `start` on. None may be set twice.
    pub fn put<T: Copy>(&mut self, start: usize, items: &[T], code: impl Fn(T) -> Code) {
        let change = |items: &[T]| items.iter().rfold(0, |later, &item| later << 2 | Block::from(code(item) ^ ANY));
        let (head, rest) = items.split_at(items.len().min(BLOCK - start % BLOCK));
        let (whole, tail) = rest.as_chunks::<BLOCK>();
        let changes = whole.iter().map(|items| change(items)).chain([change(tail)]);
        self.0[start / BLOCK] ^= change(head) << (start % BLOCK * 2);
        self.0[start / BLOCK + 1..].iter_mut().zip(changes).for_each(|(block, change)| *block ^= change);
    }
}

impl Blocks for Codes {
    #[inline(always)]
    fn block(&self, number: usize) -> Option<Block> {
        self.0.get(number).copied()
    }
}
