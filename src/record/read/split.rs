//! Cutting a text into games, and a game into tokens. No move is given a meaning here.

use std::ops::Range;

use super::preamble;
use super::problems::{Problems, excerpt};
use super::scan::{self, Atom, Tag};
use crate::record::model::escape::{is_blank, is_line_end};
use crate::record::model::tags::ROSTER;
use crate::record::model::{GameResult, MAX_NESTING, Mark};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Move,
    Mark(Mark),
    /// Its span is what stands inside the braces or parentheses.
    Comment,
    /// Words outside any.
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
    pub fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A game as written.
#[derive(Debug, Default)]
pub(super) struct Draft<'a> {
    /// From its first tag or move to its last token.
    pub span: Range<usize>,
    /// Each with its offset.
    pub tags: Vec<(usize, Tag<'a>)>,
    pub tokens: Vec<Token>,
    pub terminator: Option<GameResult>,
    pub problems: Problems,
}

impl<'a> Draft<'a> {
    /// A tag's offset and value. One that is left empty is as good as none.
    pub fn tag(&self, name: &str) -> Option<(usize, &'a str)> {
        let named = self.tags.iter().filter(|(_, tag)| tag.name.eq_ignore_ascii_case(name));
        named.map(|(at, tag)| (*at, tag.value.trim())).find(|(_, value)| !matches!(*value, "" | "?"))
    }
}

/// The game that starts at this offset, which [`preamble`] found.
pub(super) fn draft_at(text: &str, start: usize) -> Draft<'_> {
    let draft = Draft { span: start..start, tokens: Vec::with_capacity(128), ..Draft::default() };
    let mut cutter = Cutter { text, rest: &text[start..], draft, open: Vec::new(), moves: 0 };
    cutter.tags();
    cutter.body();
    cutter.draft
}

struct Cutter<'a> {
    text: &'a str,
    rest: &'a str,
    draft: Draft<'a>,
    open: Vec<Parenthesis>,
    /// In the main line so far.
    moves: usize,
}

struct Parenthesis {
    /// Its place among the tokens.
    token: usize,
    start: usize,
    has_steps: bool,
}

impl<'a> Cutter<'a> {
    fn offset_of(&self, rest: &str) -> usize {
        self.text.len() - rest.len()
    }

    /// Takes all before `rest` into the game.
    fn advance(&mut self, rest: &'a str) {
        self.rest = rest;
        self.draft.span.end = self.offset_of(rest);
    }

    fn push(&mut self, kind: Kind, span: Range<usize>) {
        self.draft.tokens.push(Token { kind, start: span.start as u32, end: span.end as u32 });
    }

    fn follows_blank_line(&self, rest: &str) -> bool {
        scan::line_ends(&self.text[self.offset_of(self.rest)..self.offset_of(rest)]) > 1
    }

    /// Reads the tags and any comments among them. Where a game has only tags, one that comes again starts the next.
    fn tags(&mut self) {
        const ONCE: [&str; 2] = ["Result", "FEN"];
        // The tags seen since the last blank line and before it, as bits, and the state at that line.
        let (mut seen, mut seen_before_gap, mut gap) = (0_u8, 0_u8, None);
        loop {
            let rest = scan::skip_blanks(self.rest);
            let at = self.offset_of(rest);
            let Some(tag) = scan::tag(rest).or_else(|| scan::unquoted_tag(rest).filter(|tag| !tag.value.is_empty()))
            else {
                if self.comment(rest) { continue } else { break }
            };
            if self.follows_blank_line(rest) {
                (seen_before_gap, gap) = (seen, Some((self.rest, self.draft.tags.len(), self.draft.tokens.len())));
            }
            let once = ROSTER.iter().chain(&ONCE).position(|name| name.eq_ignore_ascii_case(tag.name));
            let bit = once.map_or(0, |index| 1 << index);
            if let Some((rest, tags, tokens)) = gap.filter(|_| seen_before_gap & bit != 0) {
                self.draft.tags.truncate(tags);
                self.draft.tokens.truncate(tokens);
                self.advance(rest);
                break;
            }
            // With no blank line to go by, any other tag may simply be given twice.
            if seen & bit != 0 && ["Event", "FEN"].iter().any(|name| name.eq_ignore_ascii_case(tag.name)) {
                break;
            }
            seen |= bit;
            if !tag.is_closed {
                self.draft.problems.warn(at, || format!("the {} tag is not closed", excerpt(tag.name)));
            }
            self.draft.tags.push((at, tag));
            self.advance(tag.rest);
        }
    }

    /// Reads a comment of either sort, if one starts here.
    fn comment(&mut self, rest: &'a str) -> bool {
        let start = self.offset_of(rest) + 1;
        if rest.starts_with('%') {
            self.advance(scan::split_line(rest).1);
        } else if let Some(inside) = rest.strip_prefix('{') {
            let (comment, rest) = scan::comment(inside).unwrap_or_else(|length| {
                self.draft.problems.fault(start, || "a comment is opened with { and never closed".into());
                inside.split_at(inside[..length].trim_end_matches(is_blank).len())
            });
            self.push(Kind::Comment, start..start + comment.len());
            self.advance(rest);
        } else {
            return false;
        }
        true
    }

    fn body(&mut self) {
        while self.draft.terminator.is_none() && self.token() {}
        while let Some(unclosed) = self.open.last() {
            self.draft.problems.fault(unclosed.start, || "a variation is opened with ( and never closed".into());
            self.close(self.draft.span.end);
        }
        // A comment on the result belongs to this game, and one on a later line to whatever comes next.
        loop {
            let rest = scan::skip_blanks(self.rest);
            let gap = &self.rest[..self.rest.len() - rest.len()];
            if !rest.starts_with('{') || gap.contains(is_line_end) || !self.comment(rest) {
                break;
            }
        }
    }

    /// Reads one token, or gives `false` at the end of the game.
    fn token(&mut self) -> bool {
        let rest = scan::skip_blanks(self.rest);
        let at = self.offset_of(rest);
        match rest.as_bytes().first() {
            None => return false,
            Some(b'[') if scan::tag(rest).is_some() || self.starts_unquoted_game(rest) => return false,
            Some(b'%' | b'{') => return self.comment(rest),
            Some(b'(') => self.open(at, &rest[1..]),
            Some(b')') => {
                if self.open.is_empty() {
                    self.draft.problems.warn(at, || "a ) closes nothing, and is passed over".into());
                }
                self.close(at + 1);
                self.advance(&rest[1..]);
            }
            Some(b'/') if let Some((position, after)) = scan::setup(rest) => {
                let start = position.as_ptr().addr() - self.text.as_ptr().addr();
                self.step(Kind::Setup, start..start + position.len());
                self.advance(after);
            }
            _ => return self.atom(rest),
        }
        true
    }

    fn starts_unquoted_game(&self, rest: &str) -> bool {
        self.follows_blank_line(rest) && preamble::starts_with_unquoted_tag(rest)
    }

    fn atom(&mut self, rest: &'a str) -> bool {
        let (atom, mut after) = scan::atom(rest);
        let span = self.offset_of(rest)..self.offset_of(after);
        let nested = !self.open.is_empty();
        let is_glued = rest.len() == self.rest.len();
        let last = self.draft.tokens.last().map(|token| (token.kind, token.span().end));
        match atom {
            Atom::Move | Atom::BrokenMove => self.step(Kind::Move, span),
            Atom::Mark(mark) => self.push(Kind::Mark(mark), span),
            Atom::Result(_) if is_glued && rest.starts_with('*') && last == Some((Kind::Move, span.start)) => {
                self.push(Kind::Mark(Mark::ONLY_MOVE), span);
            }
            // A list of games with no tags and no results.
            Atom::Number { is_first: true } if !nested && self.moves > 1 && self.follows_blank_line(rest) => {
                return false;
            }
            Atom::Result(result) if !nested && !self.is_score_in_prose(rest, after) => {
                self.draft.terminator = Some(result);
            }
            // `1) 11-15`
            Atom::Figure if !nested => after = after.strip_prefix(')').unwrap_or(after),
            Atom::Number { .. } | Atom::Figure => {}
            Atom::Punctuation if !nested || rest.starts_with('>') => {}
            Atom::Word | Atom::Punctuation if nested => {
                self.make_prose(rest);
                return true;
            }
            _ => self.loose(span, atom == Atom::Word),
        }
        self.advance(after);
        true
    }

    /// As in `Black leads 2-0 now`.
    fn is_score_in_prose(&self, rest: &str, after: &str) -> bool {
        let on_one_line = |from: &str, to: &str| !from[..from.len() - to.len()].contains(is_line_end);
        let next = scan::skip_blanks(after);
        self.draft.tokens.last().is_some_and(|token| token.kind == Kind::Loose)
            && on_one_line(self.rest, rest)
            && on_one_line(after, next)
            && next.starts_with(char::is_alphabetic)
    }

    fn step(&mut self, kind: Kind, span: Range<usize>) {
        self.push(kind, span);
        match self.open.last_mut() {
            Some(parenthesis) => parenthesis.has_steps = true,
            None => self.moves += 1,
        }
    }

    fn loose(&mut self, span: Range<usize>, is_word: bool) {
        // The token before must not lie in a variation that has closed since.
        let joins =
            |last: &&mut Token| last.kind == Kind::Loose && !self.text[last.span().end..span.start].contains(')');
        if let Some(last) = self.draft.tokens.last_mut().filter(joins) {
            last.end = span.end as u32;
            return;
        }
        if is_word {
            let word = &self.text[span.clone()];
            self.draft
                .problems
                .warn(span.start, || format!("\"{}\" is not a move, and is kept as a comment", excerpt(word)));
        }
        self.push(Kind::Loose, span);
    }

    fn open(&mut self, at: usize, inside: &'a str) {
        if let Some((mark, rest)) =
            scan::strength(inside).and_then(|(mark, rest)| Some((mark, rest.strip_prefix(')')?)))
        {
            self.push(Kind::Mark(mark), at..self.offset_of(rest));
            return self.advance(rest);
        }
        self.open.push(Parenthesis { token: self.draft.tokens.len(), start: at, has_steps: false });
        self.push(Kind::Variation(0), at..at);
        self.advance(inside);
        if self.open.len() > MAX_NESTING {
            let message = || format!("variations lie more than {MAX_NESTING} deep, which is the limit");
            self.draft.problems.fault(at, message);
            self.make_prose(inside);
        }
    }

    /// Closes the innermost parenthesis just before this offset.
    fn close(&mut self, end: usize) {
        let Some(Parenthesis { token, start, has_steps }) = self.open.pop() else { return };
        let inside = self.draft.tokens.len() - token - 1;
        if has_steps {
            self.draft.tokens[token] =
                Token { kind: Kind::Variation(inside as u32), start: start as u32, end: end as u32 };
        } else if inside > 0 && self.draft.tokens[token + 1..].iter().all(|token| token.kind == Kind::Comment) {
            self.draft.tokens.remove(token);
        } else {
            self.draft.tokens.truncate(token);
            self.push(Kind::Comment, start + 1..end - usize::from(self.text[start..end].ends_with(')')));
        }
    }

    /// The innermost parenthesis turns out to hold prose, which goes on at `rest`.
    fn make_prose(&mut self, rest: &'a str) {
        let Some(Parenthesis { token, start, .. }) = self.open.pop() else { return };
        let (prose, after) = scan::prose(rest).unwrap_or_else(|length| {
            self.draft.problems.fault(start, || "a remark is opened with ( and never closed".into());
            rest.split_at(rest[..length].trim_end_matches(is_blank).len())
        });
        self.draft.tokens.truncate(token);
        self.push(Kind::Comment, start + 1..self.offset_of(rest) + prose.len());
        self.advance(after);
    }
}
