//! What books and columns put among the moves: lettered notes, bare positions and results in words.

use super::draft::{Kind, Token};
use super::layout::{LONGEST_LINE, first_line};
use super::notes::{self, Label};
use super::problems::excerpt;
use super::scan::{self, Atom, Tag};
use super::split::Cutter;
use super::{frame, position, score};
use crate::model::escape::skip_spaces;

/// How many lines may stand between a result, or one note, and the next note.
const LINES_BEFORE_NOTE: usize = 20;

impl<'a> Cutter<'a> {
    /// Remembers the last token as a move's label, if it is a comment such as `(A)` after a move of the main line.
    pub fn watch_for_label(&mut self) {
        let Some(last) = self.draft.tokens.last() else { return };
        let is_candidate = self.moves > 0 && last.kind == Kind::Comment && !self.is_nested();
        if let Some(label) = is_candidate.then(|| Label::of(&self.text[last.span()])).flatten() {
            self.labels.retain(|(known, _)| *known != label);
            self.labels.push((label, self.draft.tokens.len() - 1));
        }
    }

    /// Reads a label with no parentheses, if one starts here.
    pub fn bare_label(&mut self, rest: &'a str) -> bool {
        let follows_move = matches!(self.last_kind(), Some(Kind::Move | Kind::Hop | Kind::Mark(_)));
        let is_candidate = follows_move && !self.starts_line(rest) && !self.is_in_prose(rest);
        let Some((letter, after)) = is_candidate.then(|| notes::bare_label(rest)).flatten() else { return false };
        let at = self.offset_of(letter);
        self.push(Kind::Comment, at..at + 1);
        self.advance(after);
        self.watch_for_label();
        true
    }

    /// The place among the labels of the one whose note starts this line.
    fn label_of(&self, line: &str, stands_apart: bool) -> Option<usize> {
        let label = notes::opening(line, stands_apart)?;
        self.labels.iter().position(|(known, _)| *known == label)
    }

    /// Reads a note, if one starts on this line, and puts it in its label's place.
    pub fn note(&mut self, line: &'a str) -> bool {
        let follows_note = self.note_end == self.draft.span.end;
        let stands_apart = follows_note || self.draft.terminator.is_some() || self.follows_blank_line(line);
        let token = self.label_of(line, stands_apart).map(|found| self.labels.remove(found).1);
        if token.is_none() && !(stands_apart && self.moves > 1 && notes::is_plain_note(line)) {
            return false;
        }
        let (note, after) =
            notes::split_note(line, |next| notes::is_plain_note(next) || self.label_of(next, true).is_some());
        let span = self.offset_of(line)..self.offset_of(line) + note.len();
        match token {
            Some(token) => self.draft.tokens[token] = Token::new(Kind::Comment, span),
            None => {
                let message = || {
                    format!(
                        "no move has the label of the note \"{}\", so it is a comment where it stands",
                        excerpt(note)
                    )
                };
                self.draft.problems.warn(span.start, message);
                self.push(Kind::Comment, span);
            }
        }
        self.advance(after);
        self.note_end = self.draft.span.end;
        true
    }

    /// Reads the notes below the result. Any lines above a note, such as a heading, become a comment.
    pub fn notes_after_result(&mut self) {
        while !self.labels.is_empty() {
            let first = scan::skip_blanks(self.rest);
            let lines = std::iter::successors(Some(first), |line| Some(scan::skip_blanks(short_line(line)?.1)));
            let mut lines = lines.take(LINES_BEFORE_NOTE).take_while(|line| !line.is_empty() && !starts_game(line));
            let Some(line) = lines.find(|line| self.label_of(line, true).is_some()) else { return };
            let passed = first[..first.len() - line.len()].trim_end();
            self.push(Kind::Comment, self.offset_of(first)..self.offset_of(first) + passed.len());
            self.note(line);
        }
    }

    /// A letter with no brackets and no note may have been meant as something else.
    pub fn warn_of_lone_letters(&mut self) {
        for span in self.labels.iter().map(|(_, token)| self.draft.tokens[*token].span()) {
            if !self.text[..span.start].ends_with(['(', '{']) {
                let letter = &self.text[span.clone()];
                self.draft
                    .problems
                    .warn(span.start, || format!("\"{letter}\" is not a move, and is kept as a comment"));
            }
        }
    }

    /// Reads a position that starts this line, if one does. Gives `Some(false)` if it starts the next game.
    pub fn bare_position(&mut self, line: &'a str) -> Option<bool> {
        let (value, rest) = position::at_front(line)?;
        let at = self.offset_of(line);
        let next = scan::atom(scan::skip_blanks(rest)).0;
        let starts_game = next == Atom::Number { is_first: true } || self.has_bare_position && !carries_on(rest);
        if self.moves == 0 && self.draft.tag("FEN").is_none() {
            self.draft.tags.push((at, Tag { name: "FEN", value, is_closed: true, rest }));
            self.has_bare_position = true;
            // A position cannot hold the task in `White to play and win`.
            if ["win", "draw"].iter().any(|task| value.to_lowercase().contains(task)) {
                self.push(Kind::Comment, at..self.offset_of(rest));
            }
        } else if starts_game && (self.moves > 0 || self.has_bare_position) {
            return Some(false);
        } else {
            // A diagram of the game so far.
            self.loose(at..self.offset_of(rest));
        }
        self.advance(rest);
        if at == self.draft.span.start {
            self.tags();
        }
        Some(true)
    }

    /// Reads words such as `WW` or `Drawn.` as the terminator, if they stand here and the game ends with them.
    pub fn result_in_words(&mut self, rest: &'a str) -> bool {
        let follows_play = self.moves > 0 && self.last_kind() != Some(Kind::Loose) && !self.is_in_prose(rest);
        let Some((score, after)) = follows_play.then(|| score::in_words(rest)).flatten() else { return false };
        // Books name the players after the result.
        let Some((line, _)) = short_line(after) else { return false };
        let credit = line.split(['{', '[']).next().unwrap_or(line).trim_end();
        let beyond = &after[credit.len()..];
        let next = scan::skip_blanks(beyond);
        let is_play_next = plays_on(next) || matches!(scan::atom(next).0, Atom::Result(_));
        if is_play_next || scan::names_a_move(credit) || scan::names_a_result(credit) {
            return false;
        }
        let at = self.offset_of(rest);
        self.push(Kind::Comment, at..self.offset_of(beyond));
        self.draft.terminator = Some((at, score));
        self.advance(beyond);
        true
    }
}

/// The text's first line and the rest, unless the line is too long to look through.
fn short_line(text: &str) -> Option<(&str, &str)> {
    let length = first_line(text).len();
    (length < LONGEST_LINE).then(|| text.split_at(length))
}

/// Whether the text starts with a move's number that is past the first.
pub(super) fn carries_on(text: &str) -> bool {
    let text = scan::skip_blanks(text);
    let is_first = text.strip_prefix('1').is_some_and(|rest| skip_spaces(rest).starts_with(['.', '…']));
    matches!(scan::atom(text).0, Atom::Number { .. }) && !is_first
}

/// Whether the text starts with play that cannot be the start of a game.
pub(super) fn plays_on(text: &str) -> bool {
    let text = scan::skip_blanks(text);
    match scan::atom(text) {
        (Atom::Move, after) => !frame::opens_some_way(&text[..text.len() - after.len()]),
        _ => carries_on(text),
    }
}

fn starts_game(text: &str) -> bool {
    let starts_play = matches!(scan::atom(text).0, Atom::Move | Atom::Number { .. });
    scan::starts_tag(text) || position::at_front(text).is_some() || starts_play
}
