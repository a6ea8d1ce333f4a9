//! The squares in play: as bits, and as the notation names them.
//!
//! The 50 squares of the large board take bits 0 to 53 from Black's side, with an unused bit after every ten. That
//! makes each diagonal step a shift of 5 or 6 on every row. The small board lies in the middle of the large one, and a
//! board that leaves `a1` unused is held as its mirror image. So every game has the same shifts.

use super::laws::{Laws, Squares};
use crate::{BoardSize, Cell};

/// The bits that any board uses are below this.
pub const BITS: u32 = 54;
/// The two steps that are forward for Dark, then the two that are forward for Pale. Opposite ways differ by 2.
pub const STEPS: [i32; 4] = [5, 6, -5, -6];

/// The board turned half round.
#[inline(always)]
pub const fn turned(squares: u64) -> u64 {
    squares.reverse_bits() >> (u64::BITS - BITS)
}

impl Laws {
    pub const fn size(&self) -> BoardSize {
        BoardSize::square(self.side)
    }

    /// How many squares are in play.
    pub const fn square_count(&self) -> u8 {
        self.side * self.side / 2
    }

    /// How many rows each side's men fill at the start.
    pub const fn rows_of_men(&self) -> u8 {
        self.side / 2 - 1
    }

    pub const fn is_playable(&self, cell: Cell) -> bool {
        self.size().contains(cell) && (cell.file % 2 == cell.rank % 2) == self.plays_on_a1
    }

    /// Games that write letters have numbers too, since some files use them.
    pub const fn number_of(&self, cell: Cell) -> Option<u8> {
        if self.is_playable(cell) {
            Some(self.numbered((self.side - 1 - cell.rank) * (self.side / 2) + cell.file / 2 + 1))
        } else {
            None
        }
    }

    pub const fn cell_of(&self, number: u8) -> Option<Cell> {
        if number == 0 || number > self.square_count() {
            return None;
        }
        let (index, across) = (self.numbered(number) - 1, self.side / 2);
        let rank = self.side - 1 - index / across;
        Some(Cell::new(index % across * 2 + (rank + !self.plays_on_a1 as u8) % 2, rank))
    }

    /// Between this game's numbers and those from White's far left, either way.
    const fn numbered(&self, number: u8) -> u8 {
        if matches!(self.squares, Squares::NumbersFromWhite) { self.square_count() + 1 - number } else { number }
    }

    pub fn bit_of(&self, cell: Cell) -> Option<u32> {
        self.is_playable(cell).then(|| {
            let (row, column) = (self.side - 1 - cell.rank + self.margin(), self.mirrored(cell.file) + self.margin());
            u32::from(11 * row + column) / 2
        })
    }

    #[inline]
    pub(super) const fn cell_of_bit(&self, bit: u32) -> Cell {
        let place = 2 * bit as u8 + 1;
        Cell::new(self.mirrored(place % 11 - self.margin()), self.side - 1 + self.margin() - place / 11)
    }

    #[inline]
    const fn margin(&self) -> u8 {
        (10 - self.side) / 2
    }

    #[inline]
    const fn mirrored(&self, file: u8) -> u8 {
        if self.plays_on_a1 { file } else { self.side - 1 - file }
    }
}
