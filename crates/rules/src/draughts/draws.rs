//! When a game of draughts is drawn.

use std::ops::RangeInclusive;

use crate::material::{Force, Material};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Draws {
    /// A position is a draw when it stands for this many times.
    pub repetitions: u8,
    /// So many moves each, with no capture and no man moved, are a draw.
    pub quiet_moves: u8,
    pub endings: &'static [EndingLimit],
}

impl Draws {
    pub(super) const fn after(quiet_moves: u8, endings: &'static [EndingLimit]) -> Draws {
        Draws { repetitions: 3, quiet_moves, endings }
    }

    #[inline]
    pub const fn quiet_plies(self) -> usize {
        2 * self.quiet_moves as usize
    }
}

/// An ending in which both sides have a king, and the moves that each gets to win it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum EndingLimit {
    /// So many kings, with any men, against a lone king.
    KingsAgainstOne { kings: RangeInclusive<u8>, moves: u8 },
    /// Up to so many pieces against a lone king.
    AgainstOneKing { most: u8, moves: u8 },
    /// So many pieces on the board. A capture or a crowning starts the count again.
    SameMaterial { pieces: RangeInclusive<u8>, moves: u8 },
}

impl EndingLimit {
    pub const fn moves(&self) -> u8 {
        let (EndingLimit::KingsAgainstOne { moves, .. }
        | EndingLimit::AgainstOneKing { moves, .. }
        | EndingLimit::SameMaterial { moves, .. }) = self;
        *moves
    }

    /// Whether the count that runs with the material `now` was running with the material `then`.
    pub(crate) fn counts(&self, then: Material, now: Material) -> bool {
        let size = |force: Force| force.men + force.kings;
        let [weak, strong] = if size(then.forces[0]) < size(then.forces[1]) { then } else { then.reversed() }.forces;
        weak.kings > 0
            && strong.kings > 0
            && match self {
                EndingLimit::KingsAgainstOne { kings, .. } => size(weak) == 1 && kings.contains(&strong.kings),
                EndingLimit::AgainstOneKing { most, .. } => size(weak) == 1 && size(strong) <= *most,
                EndingLimit::SameMaterial { pieces, .. } => {
                    then == now && pieces.contains(&(size(weak) + size(strong)))
                }
            }
    }
}
