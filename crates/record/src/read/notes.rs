//! Lettered notes, as columns and books print them: `14-18(A)` among the moves, and `A - ...` below.

use rules::notation::is_dash;

use super::layout::is_only_play;
use super::scan::{self, Atom};
use crate::model::escape::skip_spaces;

/// The letter or number that ties a note to its move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Label {
    Letter(u8),
    Number(u8),
}

impl Label {
    /// The label that is the whole of this text.
    pub fn of(text: &str) -> Option<Label> {
        match past_keyword(text).unwrap_or(text).as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => Some(Label::Letter(letter.to_ascii_uppercase())),
            digits => str::from_utf8(digits).ok()?.parse().ok().map(Label::Number),
        }
    }
}

fn past_keyword(text: &str) -> Option<&str> {
    let past = |word: &str| text.split_at_checked(word.len()).filter(|(lead, _)| lead.eq_ignore_ascii_case(word));
    ["Note ", "Variation ", "Var. ", "Var "].into_iter().find_map(past).map(|(_, rest)| rest)
}

fn split_label(text: &str) -> Option<(Label, &str)> {
    let (label, rest) = text.split_at(text.find(|end: char| !end.is_alphanumeric()).unwrap_or(text.len()));
    Some((Label::of(label)?, rest))
}

/// The text from a letter that stands after a move with no parentheses (`A`, `---A` or `[A]`), and what follows it.
pub(super) fn bare_label(text: &str) -> Option<(&str, &str)> {
    let letter = text.strip_prefix('[').unwrap_or_else(|| skip_spaces(text.trim_start_matches(is_dash)));
    let (label, rest) = split_label(letter)?;
    let rest = if text.starts_with('[') { rest.strip_prefix(']')? } else { rest };
    // Not `A quiet move`, `I'd`, `B: 11-15`, or the initial of a name.
    let next = skip_spaces(rest);
    let starts_words = next.starts_with(|first: char| first.is_alphabetic() || ":.'’".contains(first));
    let is_play_next = scan::atom(next).0 == Atom::Move
        || super::score::in_words(next).is_some()
        || next.strip_prefix('.').is_some_and(|after| !skip_spaces(after).starts_with(char::is_alphabetic));
    (matches!(label, Label::Letter(_)) && (is_play_next || !starts_words)).then_some((letter, rest))
}

/// The label of the note that this line would start.
///
/// `(A) 23x14` and `A 23x14` may only be a list of moves that was wrapped before a label. So they need some words,
/// or to stand apart from the moves.
pub(super) fn opening(line: &str, stands_apart: bool) -> Option<Label> {
    let inside = line.strip_prefix(['(', '[']);
    let named = past_keyword(inside.unwrap_or(line));
    let (label, rest) = split_label(named.or(inside).unwrap_or(line))?;
    let rest = skip_spaces(rest);
    let is_grounded =
        || stands_apart || scan::split_line(rest).0.contains(|letter: char| letter.is_lowercase() && letter != 'x');
    let opens = match label {
        _ if named.is_some() => true,
        _ if inside.is_some() => rest.starts_with([')', ']']) && is_grounded(),
        Label::Number(_) => false,
        Label::Letter(_) if rest.starts_with(|sign| is_dash(sign) || ".:)".contains(sign)) => true,
        Label::Letter(_) => (rest.starts_with(char::is_uppercase) || scan::atom(rest).0 == Atom::Move) && is_grounded(),
    };
    opens.then_some(label)
}

/// Whether the line starts `A - `, which is a note even if no move has that label.
pub(super) fn is_plain_note(line: &str) -> bool {
    line.strip_prefix(|letter: char| letter.is_ascii_uppercase()).is_some_and(|rest| {
        let dash = skip_spaces(rest);
        // Not `A-frame`.
        dash.strip_prefix(is_dash)
            .is_some_and(|after| dash.len() < rest.len() || !after.starts_with(char::is_lowercase))
    })
}

/// Splits the text where the note that starts it ends: at a blank line, a tag, another note, or the game's next move.
pub(super) fn split_note(text: &str, starts_note: impl Fn(&str) -> bool) -> (&str, &str) {
    let (mut line, mut rest) = scan::split_line(text);
    loop {
        let next = scan::skip_blanks(rest);
        let is_numbered = matches!(scan::atom(next).0, Atom::Number { .. });
        let resumes = line.trim_end().ends_with(['.', '!']) && (is_numbered || is_only_play(scan::split_line(next).0));
        if next.is_empty()
            || scan::starts_with_blank_line(rest)
            || resumes
            || scan::starts_tag(next)
            || starts_note(next)
        {
            return text.split_at(text[..text.len() - rest.len()].trim_end().len());
        }
        (line, rest) = scan::split_line(next);
    }
}
