//! A move as someone wrote it, before any position gives it a meaning.

use std::fmt;
use std::str::FromStr;

use super::{Cell, GameKind, Move};

const MOST_SQUARES: usize = Move::MOST_HOPS + 1;

/// A square as written. It need not be on any board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WrittenSquare {
    /// `22`
    Number(u8),
    /// `c3`
    Named(Cell),
}

impl WrittenSquare {
    pub fn cell(self, game: GameKind) -> Option<Cell> {
        match self {
            WrittenSquare::Number(number) => game.laws()?.cell_of(number),
            WrittenSquare::Named(cell) => Some(cell),
        }
    }

    /// Splits a square off the front of the text.
    pub fn take(text: &str) -> Option<(WrittenSquare, &str)> {
        let letter =
            text.bytes().next().map(|byte| byte.to_ascii_lowercase()).filter(|byte| (b'a'..=b't').contains(byte));
        let text = &text[usize::from(letter.is_some())..];
        let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let number: u8 = digits.parse().ok()?;
        let square = match letter {
            Some(letter) => WrittenSquare::Named(Cell::new(letter - b'a', number.checked_sub(1)?)),
            None => WrittenSquare::Number(number),
        };
        Some((square, rest))
    }
}

impl fmt::Display for WrittenSquare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            WrittenSquare::Number(number) => number.fmt(f),
            WrittenSquare::Named(cell) => cell.fmt(f),
        }
    }
}

/// The squares of a written move: `11-15`, `22x15x8`, `22x8`, `8 11`, `c3:e5`, `a3b4`, `d5`.
///
/// The separators carry no meaning, because real files mix them up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveText {
    length: u8,
    says_capture: bool,
    squares: [WrittenSquare; MOST_SQUARES],
}

/// Why a written move could not be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    /// The text is not in any game's notation.
    #[error("\"{0}\" is not a move")]
    NotAMove(String),
    /// No legal move has these squares.
    #[error("{text} is illegal here: {reason}")]
    Illegal {
        /// The move as written.
        text: String,
        /// What is wrong with it, in words.
        reason: String,
    },
    /// A short capture fits more than one route.
    #[error("{text} is ambiguous here: write one of {}", super::moves::join(routes))]
    Ambiguous {
        /// The move as written.
        text: String,
        /// The moves that it could be.
        routes: Vec<Move>,
    },
}

impl MoveText {
    pub fn squares(&self) -> &[WrittenSquare] {
        &self.squares[..usize::from(self.length)]
    }

    /// Whether the move starts and ends as written, and passes any squares written between, in order.
    pub(crate) fn fits(&self, candidate: &Move, game: GameKind) -> bool {
        let same = |square: &WrittenSquare, cell: &Cell| square.cell(game) == Some(*cell);
        match (self.squares(), candidate.path()) {
            ([square], [cell]) => same(square, cell),
            ([first, between @ .., last], [from, landings @ .., to]) => {
                let mut landings = landings.iter();
                same(first, from)
                    && same(last, to)
                    && between.iter().all(|square| landings.any(|cell| same(square, cell)))
            }
            _ => false,
        }
    }

    fn read(text: &str) -> Option<MoveText> {
        let mut written =
            MoveText { length: 0, says_capture: false, squares: [WrittenSquare::Number(0); MOST_SQUARES] };
        let mut rest = text.trim();
        loop {
            let (square, after) = WrittenSquare::take(rest)?;
            *written.squares.get_mut(usize::from(written.length))? = square;
            written.length += 1;
            let named = matches!(square, WrittenSquare::Named(_));
            if after.is_empty() {
                return (named || written.length > 1).then_some(written);
            }
            let spaced = after.trim_start();
            let capture = spaced.strip_prefix(['x', 'X', ':', '×']);
            written.says_capture |= capture.is_some();
            // `11-15 23-19` is two moves, so a space parts squares only where nothing else does.
            let is_bare = || named && spaced == after || !text.contains(is_separator);
            let dash = spaced.strip_prefix(is_dash).or(spaced.strip_prefix("to "));
            rest = capture.or(dash).or_else(|| is_bare().then_some(spaced))?.trim_start();
        }
    }
}

/// The hyphen, and what word processors turn it into.
pub fn is_dash(character: char) -> bool {
    matches!(character, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

/// What may stand between the squares of a move.
pub fn is_separator(character: char) -> bool {
    is_dash(character) || matches!(character, 'x' | 'X' | ':' | '×')
}

impl FromStr for MoveText {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<MoveText, MoveError> {
        MoveText::read(text).ok_or_else(|| MoveError::NotAMove(text.to_owned()))
    }
}

impl fmt::Display for MoveText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let squares: Vec<String> = self.squares().iter().map(WrittenSquare::to_string).collect();
        f.pad(&squares.join(if self.says_capture { "x" } else { "-" }))
    }
}
