//! A Kōnane board's geometry: cell `(file, rank)` is bit `rank * width + file`.

use crate::bits::Bits;
use crate::{BoardSize, Cell, Removal, Side};

/// What fixes a board's masks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub size: BoardSize,
    pub removal: Removal,
    /// The colour of `a1`. A stone never leaves its colour's cells.
    pub corner: Side,
}

impl Layout {
    /// The usual way round: Black on the centre cell, or on the top left one of several.
    pub fn standard(size: BoardSize, removal: Removal) -> Layout {
        Layout::with_stone(size, removal, Cell::new((size.width() - 1) / 2, size.height() / 2), Side::Dark)
    }

    /// The way round that has this side on this cell.
    pub fn with_stone(size: BoardSize, removal: Removal, cell: Cell, side: Side) -> Layout {
        // `a1` and the cell either share a colour or not, so `colour_of` works as well from the cell back to `a1`.
        Layout { size, removal, corner: Layout { size, removal, corner: side }.colour_of(cell) }
    }

    #[inline]
    pub fn colour_of(self, cell: Cell) -> Side {
        if cell.file % 2 == cell.rank % 2 { self.corner } else { !self.corner }
    }

    #[inline]
    pub fn bit_of(self, cell: Cell) -> u32 {
        u32::from(cell.rank) * u32::from(self.size.width()) + u32::from(cell.file)
    }

    #[inline]
    pub fn cell_of(self, bit: u32) -> Cell {
        let width = u32::from(self.size.width());
        Cell::new((bit % width) as u8, (bit / width) as u8)
    }

    pub(crate) fn cells_where<B: Bits>(self, wanted: impl Fn(Cell) -> bool) -> B {
        self.size.cells().filter(|cell| wanted(*cell)).fold(B::default(), |set, cell| set | B::bit(self.bit_of(cell)))
    }

    /// The cells from which Black may lift the first stone.
    fn openings<B: Bits>(self) -> B {
        let (right, top) = (self.size.width() - 1, self.size.height() - 1);
        let is_black = |cell: Cell| self.colour_of(cell) == Side::Dark;
        let off_centre = |cell: Cell| (2 * cell.file).abs_diff(right) + (2 * cell.rank).abs_diff(top);
        let nearest = self.size.cells().filter(|cell| is_black(*cell)).map(off_centre).min();
        self.cells_where(|cell| {
            let central = Some(off_centre(cell)) == nearest;
            let corner = [0, right].contains(&cell.file) && [0, top].contains(&cell.rank);
            is_black(cell)
                && match self.removal {
                    Removal::Centre => central,
                    Removal::CentreOrCorner => central || corner,
                    Removal::Any => true,
                }
        })
    }
}

/// The rules of Kōnane on one board, whose cells fit in `B`.
#[derive(Clone, Debug)]
pub struct Konane<B> {
    pub layout: Layout,
    pub all: B,
    /// The cells of each [`Side`].
    pub colours: [B; 2],
    /// The cells with a neighbour to the east, and to the west.
    inland: [B; 2],
    pub(super) openings: B,
}

/// East, west, north and south, as indices into [`Konane::steps`]. `way ^ 1` is the opposite way, and
/// `way ^ 2` and `way ^ 3` are the two across it.
pub const WAYS: [usize; 4] = [0, 1, 2, 3];

impl<B: Bits> Konane<B> {
    pub fn new(layout: Layout) -> Konane<B> {
        Konane {
            layout,
            all: layout.cells_where(|_| true),
            colours: Side::BOTH.map(|side| layout.cells_where(|cell| layout.colour_of(cell) == side)),
            inland: [layout.size.width() - 1, 0].map(|edge| layout.cells_where(|cell| cell.file != edge)),
            openings: layout.openings(),
        }
    }

    /// The change of bit for one cell's move each way.
    #[inline(always)]
    pub(super) fn steps(&self) -> [i32; 4] {
        let row = i32::from(self.layout.size.width());
        [1, -1, row, -row]
    }

    /// The cells whose neighbour that way is in the set. Northward and southward, cells past the top edge may be
    /// among them.
    #[inline(always)]
    pub fn before(&self, set: B, way: usize) -> B {
        let row = u32::from(self.layout.size.width());
        match way {
            0 => set >> 1 & self.inland[0],
            1 => set << 1 & self.inland[1],
            2 => set >> row,
            _ => set << row,
        }
    }

    /// The cells next to any of the set.
    #[inline(always)]
    pub fn beside(&self, set: B) -> B {
        (self.before(set, 0) | self.before(set, 1) | self.before(set, 2) | self.before(set, 3)) & self.all
    }
}
