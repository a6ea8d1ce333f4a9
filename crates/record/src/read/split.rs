//! Cutting a text into games, and a game into tokens. No move is given a meaning here.

use std::ops::Range;

use rules::Rules;

use super::draft::{Draft, Kind, Token};
use super::layout::{Semicolon, first_line};
use super::notes::Label;
use super::problems::excerpt;
use super::scan::{self, Atom};
use super::{book, header, preamble, written};
use crate::model::escape::{is_blank, is_line_end, skip_spaces};
use crate::model::{MAX_NESTING, Mark};

/// More boundaries than any game has.
pub(super) const NO_BOUNDARY: usize = usize::MAX;

/// The game that starts at this offset, which [`preamble`] found. Unless it is given, the game shows what `;` means.
/// It runs on past this many boundaries, and ends at the next.
pub(super) fn draft_at(
    text: &str,
    start: usize,
    assumed: Option<Rules>,
    semicolon: Option<Semicolon>,
    boundaries: usize,
) -> Draft<'_> {
    let draft = Draft { span: start..start, assumed, semicolon, tokens: Vec::with_capacity(128), ..Draft::default() };
    let mut cutter = Cutter { text, rest: &text[start..], draft, boundaries, ..Cutter::default() };
    for (line, tag) in header::heading(cutter.rest) {
        cutter.draft.tags.push((cutter.offset_of(line), tag));
        cutter.advance(tag.rest);
    }
    cutter.tags();
    header::translate(&mut cutter.draft);
    cutter.body();
    cutter.draft
}

/// `header` reads the tags, and `book` what only books and columns write.
#[derive(Default)]
pub(super) struct Cutter<'a> {
    pub text: &'a str,
    pub rest: &'a str,
    pub draft: Draft<'a>,
    open: Vec<Parenthesis>,
    /// How many moves the main line has so far, outside lines of prose.
    pub moves: usize,
    /// The offset at which the last line that started with a word ends.
    prose_until: usize,
    /// The last move, while only comments and marks have come since.
    last_move: Option<&'a str>,
    /// The labels that await their notes, each with its place among the tokens.
    pub labels: Vec<(Label, usize)>,
    /// Where the last note ended.
    pub note_end: usize,
    pub has_bare_position: bool,
    numbering: Numbering,
    /// How many more boundaries the game runs on past, and the offset of the last.
    boundaries: usize,
    last_boundary: usize,
}

/// How a game numbers its moves. Its first number shows it, for those that could be something else.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Numbering {
    #[default]
    Usual,
    /// `(1) 11-15`, which is otherwise a label.
    Bracketed,
    /// `1 11 15`, which otherwise starts with a square.
    Bare,
}

struct Parenthesis {
    /// Its place among the tokens.
    token: usize,
    start: usize,
    has_steps: bool,
}

impl<'a> Cutter<'a> {
    pub fn offset_of(&self, rest: &str) -> usize {
        self.text.len() - rest.len()
    }

    /// Takes all before `rest` into the game.
    pub fn advance(&mut self, rest: &'a str) {
        self.rest = rest;
        self.draft.span.end = self.offset_of(rest);
    }

    pub fn push(&mut self, kind: Kind, span: Range<usize>) {
        self.draft.tokens.push(Token::new(kind, span));
    }

    /// The blanks between what has been taken and `rest`.
    fn gap(&self, rest: &str) -> &'a str {
        &self.rest[..self.rest.len() - rest.len()]
    }

    pub fn follows_blank_line(&self, rest: &str) -> bool {
        scan::line_ends(self.gap(rest)) > 1
    }

    pub fn starts_line(&self, rest: &str) -> bool {
        self.gap(rest).contains(is_line_end) || self.offset_of(rest) == self.draft.span.start
    }

    pub fn is_nested(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn is_in_prose(&self, rest: &str) -> bool {
        self.offset_of(rest) < self.prose_until
    }

    pub fn last_kind(&self) -> Option<Kind> {
        self.draft.tokens.last().map(|token| token.kind)
    }

    pub fn has_bracketed_numbers(&self) -> bool {
        self.numbering == Numbering::Bracketed
    }

    /// Whether the text starts with the number of the pair of moves that comes next.
    fn starts_with_next_number(&self, text: &str) -> bool {
        self.moves.is_multiple_of(2) && scan::split_digits(text).0.parse() == Ok(self.moves / 2 + 1)
    }

    /// Whether a `;` stands here and starts a comment. The first that follows a move settles what the others mean.
    fn is_semicolon_comment(&mut self, rest: &str) -> bool {
        let Some(look) = Semicolon::at_front(rest).filter(|_| !self.is_nested()) else { return false };
        if self.starts_line(rest) || self.moves == 0 && look == Semicolon::StartsComment {
            return look == Semicolon::StartsComment || self.draft.semicolon != Some(Semicolon::PartsMoves);
        }
        if self.is_in_prose(rest) || self.last_kind() == Some(Kind::Loose) {
            return false;
        }
        if self.draft.semicolon.is_none() {
            let line = first_line(rest);
            let below = scan::skip_blanks(&rest[line.len()..]);
            let resumes_below = self.starts_with_next_number(below) && book::carries_on(below);
            self.draft.semicolon = Some(if resumes_below { Semicolon::StartsComment } else { look });
            let stands_alone = !self.gap(rest).is_empty() && !line[1..].contains(';');
            if self.draft.semicolon == Some(Semicolon::PartsMoves) && stands_alone && scan::names_a_move(line) {
                let message = || format!("\"{}\" has no words, so its moves are played", excerpt(line));
                self.draft.problems.warn(self.offset_of(rest), message);
            }
        }
        self.draft.semicolon == Some(Semicolon::StartsComment)
    }

    /// Reads a comment of any sort, if one starts here.
    pub fn comment(&mut self, rest: &'a str) -> bool {
        let start = self.offset_of(rest) + 1;
        if rest.starts_with('%') || self.is_semicolon_comment(rest) {
            let (line, after) = scan::split_line(rest);
            let words = line.trim_start_matches(|lead| matches!(lead, '%' | ';') || is_blank(lead));
            let from = self.offset_of(after) - words.len();
            self.push(Kind::Comment, from..from + words.trim_end_matches(is_blank).len());
            if rest.starts_with(';') && scan::names_a_move(words) {
                let message = || format!("\"{}\" is a comment, so its moves are not played", excerpt(line));
                self.draft.problems.warn(start, message);
            }
            self.advance(after);
        } else if let Some(inside) = rest.strip_prefix('{') {
            let (comment, rest) = scan::comment(inside).unwrap_or_else(|length| {
                self.draft.problems.fault(start, || "a comment is opened with { and never closed".into());
                inside.split_at(inside[..length].trim_end_matches(is_blank).len())
            });
            self.push(Kind::Comment, start..start + comment.len());
            self.watch_for_label();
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
            if !rest.starts_with('{') || self.starts_line(rest) || !self.comment(rest) {
                break;
            }
        }
        if self.draft.terminator.is_some() {
            self.notes_after_result();
        }
        self.warn_of_lone_letters();
    }

    /// Reads one token, or gives `false` at the end of the game.
    fn token(&mut self) -> bool {
        let rest = scan::skip_blanks(self.rest);
        let at = self.offset_of(rest);
        if !rest.starts_with(|first: char| first.is_ascii_digit()) && !self.is_nested() && self.starts_line(rest) {
            if self.note(rest) {
                return true;
            }
            if let Some(goes_on) = self.bare_position(rest) {
                return goes_on;
            }
            if let [_, .., (_, last)] = header::heading(rest)[..]
                && self.moves > 0
                && !book::plays_on(last.rest)
            {
                return false;
            }
        }
        let may_end = self.boundaries != NO_BOUNDARY && self.moves > 1 && at > self.last_boundary && !self.is_nested();
        if let Some(boundary) = (may_end && self.starts_line(rest)).then(|| self.boundary(rest)).flatten() {
            if self.boundaries == 0 {
                self.draft.boundary = Some(boundary);
                return false;
            }
            (self.boundaries, self.last_boundary) = (self.boundaries - 1, boundary.at);
        }
        match rest.as_bytes().first() {
            None => return false,
            Some(b'[') if scan::tag(rest).is_some() || self.starts_unquoted_game(rest) => return false,
            Some(b'%' | b'{') => return self.comment(rest),
            Some(b';') if self.comment(rest) => {}
            Some(b'(') if self.move_number(rest).is_none() => self.open(at, &rest[1..]),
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

    /// A move's number that only the game's way of numbering tells from something else, and what follows it.
    fn move_number(&mut self, rest: &'a str) -> Option<(Atom, &'a str)> {
        let (numbering, found) = match scan::bracketed_number(rest) {
            Some(found) => (Numbering::Bracketed, found),
            None if self.moves > 0 && self.numbering != Numbering::Bare => return None,
            None => {
                // From a set-up position, the first move may be `1 5`.
                scan::spaced_move(rest, skip_spaces)
                    .filter(|_| self.starts_with_next_number(rest) && self.draft.tag("FEN").is_none())?;
                (Numbering::Bare, (Atom::Number { is_first: self.moves == 0 }, scan::split_digits(rest).1))
            }
        };
        if self.moves == 0 && !self.is_nested() {
            self.numbering = numbering;
        }
        (self.numbering == numbering).then_some(found)
    }

    fn atom(&mut self, rest: &'a str) -> bool {
        let (atom, mut after) = self.move_number(rest).unwrap_or_else(|| scan::atom(rest));
        let span = self.offset_of(rest)..self.offset_of(after);
        let nested = self.is_nested();
        let is_glued = rest.len() == self.rest.len();
        let ends_move = |token: &Token| matches!(token.kind, Kind::Move | Kind::Hop) && token.span().end == span.start;
        match atom {
            Atom::Move if self.last_kind() == Some(Kind::Loose) && self.is_pair_in_prose(rest, span.clone()) => {
                self.loose(span)
            }
            Atom::Move | Atom::BrokenMove => self.step(Kind::Move, span),
            Atom::Mark(mark) => self.push(Kind::Mark(mark), span),
            Atom::Result(_) if is_glued && rest.starts_with('*') && self.draft.tokens.last().is_some_and(ends_move) => {
                self.push(Kind::Mark(Mark::ONLY_MOVE), span);
            }
            // `1.` after a blank line starts the next of a list of games with no tags and no results.
            Atom::Number { is_first: true } if !nested && self.moves > 1 && self.follows_blank_line(rest) => {
                return false;
            }
            Atom::Number { is_first: true } if !nested && self.moves > 1 && self.starts_line(rest) => {
                let message = || "the moves are numbered from 1 again, but are not read as another game".into();
                self.draft.problems.warn(span.start, message);
            }
            Atom::Result(score) if !nested && !self.is_score_in_prose(rest, after) => {
                self.draft.terminator = Some((span.start, score));
            }
            // `in 1905.` or `2217.` ends a sentence, and is no move's number.
            Atom::Number { .. } if !nested && self.ends_sentence(rest, after) => match self.last_kind() {
                Some(Kind::Loose) => self.loose(span),
                _ => self.figure(span.start..span.end - 1),
            },
            Atom::Number { .. } => {}
            // `1) 11-15`
            Atom::Figure if !nested && after.starts_with(')') => after = &after[1..],
            // `3 ... 18-15`
            Atom::Figure if skip_spaces(after).starts_with(['.', '…']) && !after.starts_with('.') => {}
            Atom::Figure if !nested && self.is_figure_in_prose(rest, after) => self.words(rest, span),
            // A list such as `11 15 23 19` may be wrapped in the middle of a move.
            Atom::Figure
                if self.last_move.is_some_and(scan::is_spaced)
                    && let Some(end) = scan::spaced_move(rest, scan::skip_blanks) =>
            {
                after = end;
                self.step(Kind::Move, span.start..self.offset_of(end));
            }
            Atom::Figure => self.figure(span),
            Atom::Punctuation if !nested || rest.starts_with('>') => {}
            Atom::Word | Atom::Punctuation if nested => {
                self.make_prose(rest);
                return true;
            }
            Atom::Word | Atom::Symbol if !nested && (self.result_in_words(rest) || self.bare_label(rest)) => {
                return true;
            }
            Atom::Word => self.words(rest, span),
            _ => self.loose(span),
        }
        self.advance(after);
        true
    }

    /// Whether the dotted number from `rest` to `after` has no move after it, and is in prose or could be a move.
    fn ends_sentence(&self, rest: &str, after: &str) -> bool {
        let digits = rest[..rest.len() - after.len()].strip_suffix('.').filter(|digits| digits.parse::<u32>().is_ok());
        let follows_words = self.last_kind() == Some(Kind::Loose) && !self.starts_line(rest);
        let next = || if follows_words { skip_spaces(after) } else { scan::skip_blanks(after) };
        digits.is_some_and(|digits| follows_words || digits.len() > 2)
            && !matches!(scan::atom(next()).0, Atom::Move | Atom::Figure | Atom::Number { .. })
    }

    /// As in `played in 1915`, or a line that starts `1915 was`.
    fn is_figure_in_prose(&self, rest: &str, after: &str) -> bool {
        match self.starts_line(rest) {
            true => {
                scan::atom(skip_spaces(after)).0 == Atom::Word && skip_spaces(after).starts_with(char::is_lowercase)
            }
            false => self.last_kind() == Some(Kind::Loose) && scan::atom(skip_spaces(after)).0 != Atom::Move,
        }
    }

    /// As in `see games 4 8`, unless the game writes its moves so.
    fn is_pair_in_prose(&self, rest: &str, span: Range<usize>) -> bool {
        let has_dashes = || self.draft.first_move(self.text).is_some_and(|(_, first)| !scan::is_spaced(first));
        scan::is_spaced(&self.text[span]) && !self.starts_line(rest) && self.moves > 0 && has_dashes()
    }

    /// As in `Black leads 2-0 now`.
    fn is_score_in_prose(&self, rest: &str, after: &str) -> bool {
        let next = skip_spaces(after.trim_start_matches([',', ';']));
        let goes_on = next.starts_with(char::is_alphabetic) || book::carries_on(after.trim_start_matches(['.', '!']));
        self.last_kind() == Some(Kind::Loose) && !self.starts_line(rest) && goes_on
    }

    fn step(&mut self, kind: Kind, span: Range<usize>) {
        let written = &self.text[span.clone()];
        let last_move = std::mem::replace(&mut self.last_move, (kind == Kind::Move).then_some(written));
        let is_hop = last_move.is_some_and(|last| written::are_hops(last, written));
        match self.open.last_mut() {
            Some(parenthesis) => parenthesis.has_steps = true,
            None => self.moves += usize::from(span.start >= self.prose_until),
        }
        self.push(if is_hop { Kind::Hop } else { kind }, span);
    }

    fn figure(&mut self, span: Range<usize>) {
        // One too long for a move's number may be a move.
        if span.len() > 2 {
            self.last_move = None;
            self.moves += usize::from(!self.is_nested() && span.start >= self.prose_until);
        }
        self.push(Kind::Figure, span);
    }

    fn words(&mut self, rest: &str, span: Range<usize>) {
        if self.starts_line(rest) {
            self.prose_until = self.offset_of(scan::split_line(rest).1);
        }
        self.loose(span);
    }

    /// Adds to the loose text before it, or starts some.
    pub fn loose(&mut self, span: Range<usize>) {
        self.last_move = None;
        // The token before must not lie in a variation that has closed since, nor above a note or a position.
        let joins = |last: &Token| {
            last.kind == Kind::Loose
                && !self.text[last.span().end..span.start].contains(|sign: char| sign == ')' || sign.is_alphabetic())
        };
        let start = self.draft.tokens.pop_if(|last| joins(last)).map_or(span.start, |last| last.span().start);
        self.push(Kind::Loose, start..span.end);
    }

    fn open(&mut self, at: usize, inside: &'a str) {
        if let Some((mark, rest)) =
            scan::strength(inside).and_then(|(mark, rest)| Some((mark, rest.strip_prefix(')')?)))
        {
            self.push(Kind::Mark(mark), at..self.offset_of(rest));
            return self.advance(rest);
        }
        self.last_move = None;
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
        self.last_move = None;
        if has_steps {
            self.draft.tokens[token] = Token::new(Kind::Variation(inside as u32), start..end);
        } else if inside > 0 && self.draft.tokens[token + 1..].iter().all(|token| token.kind == Kind::Comment) {
            self.draft.tokens.remove(token);
        } else {
            self.draft.tokens.truncate(token);
            self.push(Kind::Comment, start + 1..end - usize::from(self.text[start..end].ends_with(')')));
            self.watch_for_label();
        }
    }

    /// Makes the innermost parenthesis a comment, because it holds words. `rest` is the part not yet read.
    fn make_prose(&mut self, rest: &'a str) {
        let Some(Parenthesis { token, start, .. }) = self.open.pop() else { return };
        let (prose, after) = scan::prose(rest).unwrap_or_else(|length| {
            self.draft.problems.fault(start, || "a remark is opened with ( and never closed".into());
            rest.split_at(rest[..length].trim_end_matches(is_blank).len())
        });
        self.draft.tokens.truncate(token);
        self.push(Kind::Comment, start + 1..self.offset_of(rest) + prose.len());
        self.last_move = None;
        self.watch_for_label();
        self.advance(after);
    }
}
