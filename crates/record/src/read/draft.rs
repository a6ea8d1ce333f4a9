//! A game as written: its tags and tokens, before any move is given a meaning.

use std::ops::Range;

use rules::Rules;

use super::boundary::Boundary;
use super::layout::Semicolon;
use super::problems::Problems;
use super::scan::Tag;
use super::score::Score;
use crate::model::Mark;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Move,
    /// A further jump of the move before it, written as a move of its own: the second of `11x18 18x27`.
    Hop,
    /// Digits alone: a move's number with no dot, a move with no dash, or neither.
    Figure,
    Mark(Mark),
    /// Its span is what stands inside the braces or parentheses.
    Comment,
    /// Words or symbols outside any brackets.
    Loose,
    /// Its span is the position.
    Setup,
    /// It spans the parentheses, and this many of the tokens after it are inside them.
    Variation(u32),
}

/// Small, because one game may fill the file. A text within the size limit has offsets that fit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    start: u32,
    end: u32,
}

impl Token {
    pub fn new(kind: Kind, span: Range<usize>) -> Token {
        Token { kind, start: span.start as u32, end: span.end as u32 }
    }

    pub fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The tokens of one line of play, each with those inside it (if it is a variation) and those after it.
pub(super) fn along(mut tokens: &[Token]) -> impl Iterator<Item = (Token, &[Token], &[Token])> {
    std::iter::from_fn(move || {
        let (token, rest) = tokens.split_first()?;
        let inside = if let Kind::Variation(length) = token.kind { length as usize } else { 0 };
        let (inside, after) = rest.split_at_checked(inside)?;
        tokens = after;
        Some((*token, inside, after))
    })
}

#[derive(Debug, Default)]
pub(super) struct Draft<'a> {
    /// From its first tag or move to its last token.
    pub span: Range<usize>,
    /// Each with its offset. A position on a line of its own is here as a FEN tag.
    pub tags: Vec<(usize, Tag<'a>)>,
    pub tokens: Vec<Token>,
    /// The result after the moves, with its offset.
    pub terminator: Option<(usize, Score)>,
    /// What it is taken to mean by `;`, once it has one among its moves.
    pub semicolon: Option<Semicolon>,
    /// Where another game may start, if it was cut short there.
    pub boundary: Option<Boundary>,
    /// What it is played by unless it says otherwise. `None` is American checkers.
    pub assumed: Option<Rules>,
    pub problems: Problems,
}

impl<'a> Draft<'a> {
    /// A tag's offset and value. One that is left empty is as good as none.
    pub fn tag(&self, name: &str) -> Option<(usize, &'a str)> {
        let named = self.tags.iter().filter(|(_, tag)| tag.name.eq_ignore_ascii_case(name));
        named.map(|(at, tag)| (*at, tag.value.trim())).find(|(_, value)| !is_unknown(value))
    }

    /// The game's first move as written, with its offset.
    pub fn first_move<'t>(&self, text: &'t str) -> Option<(usize, &'t str)> {
        let span = self.tokens.iter().find(|token| token.kind == Kind::Move)?.span();
        Some((span.start, &text[span]))
    }
}

/// Whether a tag's value says nothing.
pub(super) fn is_unknown(value: &str) -> bool {
    matches!(value.trim(), "" | "?")
}
