//! A move as everything above the engine sees it: a path of cells, and the cells it captures.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Cell, GameKind};

/// Nine hops and their start: the longest chain in checkers, and along a Kōnane board's 20 cells.
const LONGEST_PATH: usize = 10;

/// A move that was legal in the position that gave it. It displays in its game's notation.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Move {
    game: GameKind,
    crowns: bool,
    length: u8,
    cells: [Cell; LONGEST_PATH],
}

impl Move {
    pub(super) fn new(game: GameKind, from: Cell, landings: impl Iterator<Item = Cell>, crowns: bool) -> Move {
        let mut described = Move { game, crowns, length: 1, cells: [from; LONGEST_PATH] };
        for (slot, landing) in described.cells[1..].iter_mut().zip(landings) {
            *slot = landing;
            described.length += 1;
        }
        described
    }

    /// The start, then each landing. A Kōnane removal has the one cell.
    pub fn path(&self) -> &[Cell] {
        &self.cells[..usize::from(self.length)]
    }

    /// Where the piece starts.
    pub fn from(&self) -> Cell {
        self.cells[0]
    }

    /// Where the piece ends.
    pub fn to(&self) -> Cell {
        self.cells[usize::from(self.length) - 1]
    }

    /// The cells of the enemy pieces jumped, one for each hop, in order. None for a step or a removal.
    pub fn captured(&self) -> impl Iterator<Item = Cell> + '_ {
        self.path()
            .windows(2)
            .filter(|hop| hop[0].file.abs_diff(hop[1].file) == 2 || hop[0].rank.abs_diff(hop[1].rank) == 2)
            .map(|hop| Cell::new(hop[0].file.midpoint(hop[1].file), hop[0].rank.midpoint(hop[1].rank)))
    }

    /// Whether it jumps at least one enemy piece.
    pub fn is_capture(&self) -> bool {
        self.captured().next().is_some()
    }

    /// Whether it lifts the mover's own stone off the board, to open a game of Kōnane.
    pub fn is_removal(&self) -> bool {
        self.length == 1
    }

    /// Whether it makes a man a king.
    pub fn crowns(&self) -> bool {
        self.crowns
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |cell: &Cell| self.game.cell_name(*cell);
        let text = match self.game {
            _ if self.is_removal() => name(&self.from()),
            GameKind::Checkers if self.is_capture() => self.path().iter().map(name).collect::<Vec<_>>().join("x"),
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
