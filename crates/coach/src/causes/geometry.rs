//! Checkers: where a square lies on its board.

use rules::{Cell, Move, Position, Side};

/// The ways along the diagonals, by file and rank.
pub(super) const WAYS: [[i8; 2]; 4] = [[-1, -1], [-1, 1], [1, -1], [1, 1]];

#[derive(Clone, Copy)]
pub(crate) struct Board {
    /// The last rank, and the last file.
    last: u8,
}

impl Board {
    pub fn of(position: &Position) -> Board {
        Board { last: position.rules().size().height() - 1 }
    }

    /// How many rows the cell is from the side's back row.
    pub fn advance(self, cell: Cell, side: Side) -> u8 {
        if side == Side::Pale { cell.rank } else { self.last.saturating_sub(cell.rank) }
    }

    /// How many rows the cell is beyond the last row of the side's own half.
    pub fn depth(self, cell: Cell, side: Side) -> i8 {
        self.advance(cell, side) as i8 - (self.last / 2) as i8
    }

    /// Whether the cell is in the other side's half.
    pub fn is_forward(self, cell: Cell, side: Side) -> bool {
        self.depth(cell, side) > 0
    }

    pub fn is_home(self, cell: Cell, side: Side) -> bool {
        self.advance(cell, side) == 0
    }

    pub fn is_on_side(self, cell: Cell) -> bool {
        [0, self.last].contains(&cell.file)
    }

    /// In half squares, across the board and along it.
    pub fn off_centre(self, cell: Cell) -> [u8; 2] {
        [cell.file, cell.rank].map(|place| (2 * place).abs_diff(self.last))
    }

    /// The four middle squares: in American checkers, 14, 15, 18 and 19.
    pub fn is_central(self, cell: Cell) -> bool {
        matches!(self.off_centre(cell), [..=3, 1])
    }

    /// The steps from the cell to a double corner. Those are the squares in play that have a side on a corner square.
    pub fn off_double_corner(self, cell: Cell) -> u8 {
        let last = self.last;
        let beside_corners = [[0, 1], [0, last - 1], [last, 1], [last, last - 1]].into_iter();
        let beside_corners = beside_corners.flat_map(|[one, other]| [Cell::new(one, other), Cell::new(other, one)]);
        let is_in_play = |other: &Cell| (other.file + other.rank) % 2 == (cell.file + cell.rank) % 2;
        beside_corners.filter(is_in_play).map(|corner| distance(corner, cell)).min().unwrap_or(0)
    }

    pub fn next(self, cell: Cell, [across, along]: [i8; 2]) -> Option<Cell> {
        let moved = |place: u8, by: i8| place.checked_add_signed(by).filter(|place| *place <= self.last);
        Some(Cell::new(moved(cell.file, across)?, moved(cell.rank, along)?))
    }

    /// The squares that the side's man could step to.
    pub fn ahead(self, cell: Cell, side: Side) -> impl Iterator<Item = Cell> {
        let along = if side == Side::Pale { 1 } else { -1 };
        [-1, 1].into_iter().filter_map(move |across| self.next(cell, [across, along]))
    }

    /// The square right behind one, as it is seen from another on its diagonal.
    pub fn beyond(self, from: Cell, over: Cell) -> Option<Cell> {
        self.next(over, [over.file.cmp(&from.file) as i8, over.rank.cmp(&from.rank) as i8])
    }

    /// The square that the jump needs, behind the first piece that it takes. A flying king may land further on.
    pub fn gap_for(self, jump: Move) -> Option<Cell> {
        self.beyond(jump.from(), jump.captured().next()?)
    }
}

pub(super) fn distance(one: Cell, other: Cell) -> u8 {
    one.file.abs_diff(other.file).max(one.rank.abs_diff(other.rank))
}
