//! A move as everything above the engine sees it: a path of cells, and the cells it captures.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Cell, GameKind};

/// A move that was legal in the position that gave it. It displays in its game's notation.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Move {
    game: GameKind,
    crowns: bool,
    hops: u8,
    captures: u8,
    path: [Cell; Move::MOST_HOPS + 1],
    captured: [Cell; Move::MOST_HOPS],
}

impl Move {
    /// The room in a move, which is enough to take all of a side's pieces on the large draughts board.
    pub(crate) const MOST_HOPS: usize = 20;

    /// A move with no hops yet, which as it stands is a removal.
    #[inline]
    pub(crate) fn starting_at(game: GameKind, from: Cell, crowns: bool) -> Move {
        let mut started =
            Move { game, crowns, hops: 0, captures: 0, path: Default::default(), captured: Default::default() };
        started.path[0] = from;
        started
    }

    /// Takes the piece on to `landing`, capturing the one on `jumped` if there is one.
    #[inline]
    pub(crate) fn add_hop(&mut self, jumped: Option<Cell>, landing: Cell) {
        self.hops += 1;
        self.path[usize::from(self.hops)] = landing;
        if let Some(jumped) = jumped {
            self.captured[usize::from(self.captures)] = jumped;
            self.captures += 1;
        }
    }

    /// The move with each of its cells replaced by its image.
    pub(crate) fn map_cells(mut self, image: impl Fn(Cell) -> Cell) -> Move {
        let cells = self.path[..=self.hops.into()].iter_mut().chain(&mut self.captured[..self.captures.into()]);
        cells.for_each(|cell| *cell = image(*cell));
        self
    }

    /// The start, then each landing. A Kōnane removal has the one cell.
    #[inline]
    pub fn path(&self) -> &[Cell] {
        &self.path[..=self.hops.into()]
    }

    /// Where the piece starts.
    #[inline]
    pub fn from(&self) -> Cell {
        self.path[0]
    }

    /// Where the piece ends.
    #[inline]
    pub fn to(&self) -> Cell {
        self.path[usize::from(self.hops)]
    }

    /// The cells of the enemy pieces jumped, one for each hop, in order. None for a step or a removal.
    #[inline]
    pub fn captured(&self) -> impl Iterator<Item = Cell> + '_ {
        self.captured[..self.captures.into()].iter().copied()
    }

    /// Whether it jumps at least one enemy piece.
    #[inline]
    pub fn is_capture(&self) -> bool {
        self.captures > 0
    }

    /// Whether it lifts the mover's own stone off the board, to open a game of Kōnane.
    pub fn is_removal(&self) -> bool {
        self.hops == 0
    }

    /// Whether it makes a man a king.
    pub fn crowns(&self) -> bool {
        self.crowns
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |cell: &Cell| self.game.cell_name(*cell);
        let text = match self.game.laws() {
            _ if self.is_removal() => name(&self.from()),
            Some(laws) if self.is_capture() => self.path().iter().map(name).collect::<Vec<_>>().join(laws.capture_sign),
            _ => format!("{}-{}", name(&self.from()), name(&self.to())),
        };
        f.pad(&text)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The moves in their notation, apart by spaces.
pub fn join(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}
