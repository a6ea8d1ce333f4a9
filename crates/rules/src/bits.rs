//! Sets of cells, one bit each, in as many words as the board needs.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// A bitboard. Shifts are by less than 64.
pub trait Bits:
    Copy
    + Eq
    + Hash
    + Debug
    + Default
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + 'static
{
    const WORDS: usize;

    /// The set whose 64-bit words, lowest first, are these.
    fn from_words(word: impl Fn(usize) -> u64) -> Self;

    fn word(self, index: usize) -> u64;

    /// The set of one bit.
    #[inline(always)]
    fn bit(index: u32) -> Self {
        Self::from_words(|word| if Self::WORDS == 1 || index as usize / 64 == word { 1 << (index % 64) } else { 0 })
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::default()
    }

    #[inline(always)]
    fn has(self, index: u32) -> bool {
        self.word(index as usize / 64) >> (index % 64) & 1 == 1
    }

    #[inline(always)]
    fn count(self) -> u32 {
        (0..Self::WORDS).map(|index| self.word(index).count_ones()).sum()
    }

    /// The set of the lowest bit alone.
    #[inline(always)]
    fn lowest(self) -> Self {
        let first = (0..Self::WORDS).find(|index| self.word(*index) != 0);
        Self::from_words(
            |index| if Some(index) == first { self.word(index) & self.word(index).wrapping_neg() } else { 0 },
        )
    }

    /// Visits the index of each bit, lowest first.
    #[inline(always)]
    fn for_each(self, mut visit: impl FnMut(u32)) {
        for index in 0..Self::WORDS {
            let mut word = self.word(index);
            while word != 0 {
                visit(index as u32 * 64 + word.trailing_zeros());
                word &= word - 1;
            }
        }
    }

    /// Every bit moved up by `offset`, or down if that is negative.
    #[inline(always)]
    fn shifted(self, offset: i32) -> Self {
        if offset >= 0 { self << offset.unsigned_abs() } else { self >> offset.unsigned_abs() }
    }

    /// This set in another width, which must have room for it.
    fn resized<Other: Bits>(self) -> Other {
        Other::from_words(|index| if index < Self::WORDS { self.word(index) } else { 0 })
    }
}

impl Bits for u64 {
    const WORDS: usize = 1;

    #[inline(always)]
    fn from_words(word: impl Fn(usize) -> u64) -> u64 {
        word(0)
    }

    #[inline(always)]
    fn word(self, _index: usize) -> u64 {
        self
    }
}

impl Bits for u128 {
    const WORDS: usize = 2;

    #[inline(always)]
    fn from_words(word: impl Fn(usize) -> u64) -> u128 {
        u128::from(word(0)) | u128::from(word(1)) << 64
    }

    #[inline(always)]
    fn word(self, index: usize) -> u64 {
        (self >> (64 * index)) as u64
    }
}

/// Room for the 400 cells of the largest board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Wide([u64; 7]);

impl Bits for Wide {
    const WORDS: usize = 7;

    #[inline(always)]
    fn from_words(word: impl Fn(usize) -> u64) -> Wide {
        Wide(std::array::from_fn(word))
    }

    #[inline(always)]
    fn word(self, index: usize) -> u64 {
        self.0[index]
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }
}

macro_rules! word_by_word {
    ($operator:ident, $method:ident) => {
        impl $operator for Wide {
            type Output = Wide;

            #[inline(always)]
            fn $method(self, other: Wide) -> Wide {
                Wide::from_words(|index| self.0[index].$method(other.0[index]))
            }
        }
    };
}

word_by_word!(BitAnd, bitand);
word_by_word!(BitOr, bitor);
word_by_word!(BitXor, bitxor);

impl Not for Wide {
    type Output = Wide;

    #[inline(always)]
    fn not(self) -> Wide {
        Wide::from_words(|index| !self.0[index])
    }
}

impl Shl<u32> for Wide {
    type Output = Wide;

    #[inline(always)]
    fn shl(self, by: u32) -> Wide {
        // Two shifts, so that `by == 0` does not shift a word by its whole width.
        let carry = |index: usize| if index == 0 { 0 } else { self.0[index - 1] >> 1 >> (63 - by) };
        Wide::from_words(|index| self.0[index] << by | carry(index))
    }
}

impl Shr<u32> for Wide {
    type Output = Wide;

    #[inline(always)]
    fn shr(self, by: u32) -> Wide {
        let carry = |index: usize| self.0.get(index + 1).map_or(0, |above| above << 1 << (63 - by));
        Wide::from_words(|index| self.0[index] >> by | carry(index))
    }
}

/// Scrambles a word, one to one, so that every bit of the result depends on every bit given.
#[inline(always)]
pub fn scramble(word: u64) -> u64 {
    let word = (word ^ word >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let word = (word ^ word >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    word ^ word >> 32
}
