//! What both games are played with: sides, cells, pieces and board sizes.

use std::fmt;
use std::ops::{Not, RangeInclusive};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// One of the two players. [`GameKind::first_mover`](crate::GameKind::first_mover) says who begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Side {
    /// Black in both notations.
    Dark,
    /// White in both notations.
    Pale,
}

impl Side {
    /// Both sides.
    pub const BOTH: [Side; 2] = [Side::Dark, Side::Pale];
}

impl Not for Side {
    type Output = Side;

    #[inline]
    fn not(self) -> Side {
        match self {
            Side::Dark => Side::Pale,
            Side::Pale => Side::Dark,
        }
    }
}

/// A place on the board, counted from zero at the bottom left (`a1`), whichever way up it is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cell {
    /// The column, from the left.
    pub file: u8,
    /// The row, from the bottom.
    pub rank: u8,
}

impl Cell {
    /// The cell in this column and row.
    #[inline]
    pub const fn new(file: u8, rank: u8) -> Cell {
        Cell { file, rank }
    }
}

/// Writes the algebraic name, such as `c3`.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", ('a'..='z').nth(self.file.into()).unwrap_or('?'), u16::from(self.rank) + 1)
    }
}

/// A checkers man or king, or a Kōnane stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// Whose it is.
    pub side: Side,
    /// Whether it has been crowned. A stone never is.
    pub king: bool,
}

impl Piece {
    /// An uncrowned man, or a stone.
    #[inline]
    pub const fn man(side: Side) -> Piece {
        Piece { side, king: false }
    }

    /// A crowned man.
    pub const fn king(side: Side) -> Piece {
        Piece { side, king: true }
    }
}

/// A board's width and height, each within [`BoardSize::SIDES`]. Written `14x17`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct BoardSize {
    width: u8,
    height: u8,
}

/// Why a board size was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    /// The text is not two numbers joined by `x`.
    #[error("\"{0}\" is not a board size: write the width and height, as in 8x8")]
    Unreadable(String),
    /// The width or the height is outside [`BoardSize::SIDES`].
    #[error("there is no {0}x{1} board: the width and height run from 4 to 20")]
    OutOfRange(usize, usize),
}

impl BoardSize {
    /// The lengths that a side of the board may have.
    pub const SIDES: RangeInclusive<u8> = 4..=20;
    /// Eight by eight.
    pub const STANDARD: BoardSize = BoardSize { width: 8, height: 8 };

    pub(crate) const fn square(side: u8) -> BoardSize {
        BoardSize { width: side, height: side }
    }

    /// The size, if there is such a board.
    pub fn new(width: usize, height: usize) -> Result<BoardSize, SizeError> {
        let side = |length: usize| u8::try_from(length).ok().filter(|length| Self::SIDES.contains(length));
        match (side(width), side(height)) {
            (Some(width), Some(height)) => Ok(BoardSize { width, height }),
            _ => Err(SizeError::OutOfRange(width, height)),
        }
    }

    /// The number of files.
    #[inline]
    pub const fn width(self) -> u8 {
        self.width
    }

    /// The number of ranks.
    #[inline]
    pub const fn height(self) -> u8 {
        self.height
    }

    /// The number of cells.
    #[inline]
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Whether the cell is on the board.
    #[inline]
    pub const fn contains(self, cell: Cell) -> bool {
        cell.file < self.width && cell.rank < self.height
    }

    /// Every cell, rank by rank from `a1`.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.height).flat_map(move |rank| (0..self.width).map(move |file| Cell { file, rank }))
    }
}

impl Default for BoardSize {
    fn default() -> BoardSize {
        BoardSize::STANDARD
    }
}

impl fmt::Display for BoardSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for BoardSize {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<BoardSize, SizeError> {
        let sides = text.split_once(['x', 'X', '×']);
        match sides.map(|(width, height)| (width.trim().parse(), height.trim().parse())) {
            Some((Ok(width), Ok(height))) => BoardSize::new(width, height),
            _ => Err(SizeError::Unreadable(text.to_owned())),
        }
    }
}

impl TryFrom<String> for BoardSize {
    type Error = SizeError;

    fn try_from(text: String) -> Result<BoardSize, SizeError> {
        text.parse()
    }
}

impl From<BoardSize> for String {
    fn from(size: BoardSize) -> String {
        size.to_string()
    }
}
