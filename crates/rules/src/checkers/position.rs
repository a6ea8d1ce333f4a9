//! A checkers position in three bitboards.

use super::moves::Move;
use super::squares::{BOARD, bit_of, crowning_row, unpack};
use crate::{Cell, Piece, Setup, Side};

/// The sets are laid out as [`super::squares`] describes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The pieces of the side to move.
    pub mover: u64,
    /// The pieces of the other side.
    pub enemy: u64,
    /// The kings of both.
    pub kings: u64,
    pub turn: Side,
}

impl Position {
    pub const START: Position =
        Position { mover: unpack(0xFFF), enemy: unpack(0xFFF0_0000), kings: 0, turn: Side::Dark };

    /// The set-up must have been checked.
    pub(crate) fn from_setup(setup: &Setup) -> Position {
        let mut position = Position { mover: 0, enemy: 0, kings: 0, turn: setup.turn };
        for (&cell, &piece) in &setup.pieces {
            let bit = bit_of(cell).unwrap_or(0);
            *(if piece.side == setup.turn { &mut position.mover } else { &mut position.enemy }) |= bit;
            position.kings |= if piece.king { bit } else { 0 };
        }
        position
    }

    #[inline(always)]
    pub fn occupied(&self) -> u64 {
        self.mover | self.enemy
    }

    #[inline(always)]
    pub fn gaps(&self) -> u64 {
        BOARD & !self.occupied()
    }

    #[inline(always)]
    pub fn pieces_of(&self, side: Side) -> u64 {
        if side == self.turn { self.mover } else { self.enemy }
    }

    /// The position with the other side to move.
    #[inline(always)]
    pub fn passed(&self) -> Position {
        Position { mover: self.enemy, enemy: self.mover, kings: self.kings, turn: !self.turn }
    }

    pub fn piece_at(&self, cell: Cell) -> Option<Piece> {
        let bit = bit_of(cell)?;
        let side = Side::BOTH.into_iter().find(|side| self.pieces_of(*side) & bit != 0)?;
        Some(Piece { side, king: self.kings & bit != 0 })
    }

    /// The position after a legal move.
    #[inline(always)]
    pub fn play(&self, chosen: Move) -> Position {
        let (from, to) = (1 << chosen.from(), 1 << chosen.to());
        // No man can step onto its own back row, so either end row crowns whatever lands there.
        let ends = crowning_row(Side::Dark) | crowning_row(Side::Pale);
        let landed_king = if self.kings & from != 0 { to } else { to & ends };
        Position {
            mover: self.enemy ^ chosen.captured(),
            enemy: self.mover ^ from ^ to,
            kings: self.kings & !(from | chosen.captured()) | landed_king,
            turn: !self.turn,
        }
    }
}
