//! The 32 dark squares as bits.
//!
//! Squares 1 to 32 take bits 0 to 34, with an unused bit after every eight. The gaps make each diagonal step the
//! same shift on every row (4 or 5 bits), and catch the steps that would leave the board at its sides.

use crate::{Cell, Side};

/// Every square.
pub const BOARD: u64 = unpack(u32::MAX);
/// The two steps towards square 32, which are forward for Dark.
pub const DOWN: [i32; 2] = [4, 5];
/// The two steps towards square 1, which are forward for Pale.
pub const UP: [i32; 2] = [-4, -5];

/// The row on which the side's men are crowned.
#[inline]
pub const fn crowning_row(side: Side) -> u64 {
    match side {
        Side::Dark => unpack(0xF000_0000),
        Side::Pale => unpack(0xF),
    }
}

/// From a set with square `n` at bit `n - 1`.
#[inline]
pub const fn unpack(packed: u32) -> u64 {
    let packed = packed as u64;
    packed & 0xFF | (packed & 0xFF00) << 1 | (packed & 0xFF_0000) << 2 | (packed & 0xFF00_0000) << 3
}

/// To a set with square `n` at bit `n - 1`. Reversing that set's bits turns the board half round.
#[inline]
pub const fn pack(squares: u64) -> u32 {
    (squares & 0xFF | squares >> 1 & 0xFF00 | squares >> 2 & 0xFF_0000 | squares >> 3 & 0xFF00_0000) as u32
}

/// The cell of square 1 to 32.
#[inline]
pub const fn cell_of(number: u8) -> Option<Cell> {
    match number {
        1..=32 => Some(cell_of_index(number - 1)),
        _ => None,
    }
}

/// The number of a dark square.
#[inline]
pub const fn number_of(cell: Cell) -> Option<u8> {
    if cell.file < 8 && cell.rank < 8 && cell.file % 2 == cell.rank % 2 {
        Some((7 - cell.rank) * 4 + cell.file / 2 + 1)
    } else {
        None
    }
}

pub fn bit_of(cell: Cell) -> Option<u64> {
    number_of(cell).map(|number| unpack(1 << (number - 1)))
}

#[inline]
pub(super) const fn cell_of_bit(bit: u32) -> Cell {
    cell_of_index((bit - bit / 9) as u8)
}

#[inline]
const fn cell_of_index(index: u8) -> Cell {
    let rank = 7 - index / 4;
    Cell::new(index % 4 * 2 + rank % 2, rank)
}
