//! A result as it is written, in figures or in words.

use rules::Side;
use rules::notation::is_dash;

use crate::model::GameResult;
use crate::model::escape::{is_line_end, skip_spaces};

/// What a file calls a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Colour {
    Black,
    Red,
    White,
}

impl Colour {
    pub const NAMED: [(&str, Colour); 3] = [("Black", Colour::Black), ("Red", Colour::Red), ("White", Colour::White)];

    pub fn named(word: &str) -> Option<Colour> {
        Colour::NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)).map(|(_, colour)| *colour)
    }

    fn with_initial(letter: &str) -> Option<Colour> {
        Colour::NAMED.iter().find(|(name, _)| name[..1].eq_ignore_ascii_case(letter)).map(|(_, colour)| *colour)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Score {
    /// In figures, where Dark stands for the side whose points come first.
    Plain(GameResult),
    /// `0-0`
    DoubleForfeit,
    /// Which side a colour is depends on who moves first in the file.
    WonBy(Colour),
    ResignedBy(Colour),
}

impl Score {
    /// `*`
    pub const NONE: Score = Score::Plain(GameResult::Unknown);
    pub const DRAW: Score = Score::Plain(GameResult::Draw);
}

/// The result such as `1-0` or `½-½` at the front of the text, and what follows it.
pub(super) fn in_figures(text: &str) -> Option<(Score, &str)> {
    const HALF: u8 = b'h';
    fn points(text: &str) -> Option<(u8, &str)> {
        let half = text.strip_prefix("1/2").or(text.strip_prefix('½')).or(text.strip_prefix("0.5"));
        let (points, rest) = match half {
            Some(rest) => (HALF, rest),
            None => (*text.as_bytes().first().filter(|digit| matches!(digit, b'0'..=b'2'))?, &text[1..]),
        };
        (!rest.starts_with(|next: char| next.is_ascii_digit())).then_some((points, rest))
    }
    let (dark, rest) = points(text)?;
    let (pale, rest) = match skip_spaces(rest).strip_prefix(is_dash).map(skip_spaces) {
        None if dark == HALF && !text.starts_with('0') => (dark, rest),
        second => points(second?)?,
    };
    let score = match &[dark, pale] {
        b"10" | b"20" => Score::Plain(GameResult::Win(Side::Dark)),
        b"01" | b"02" => Score::Plain(GameResult::Win(Side::Pale)),
        b"hh" | b"11" => Score::DRAW,
        b"00" => Score::DoubleForfeit,
        _ => return None,
    };
    Some((score, rest))
}

/// The next word on the line and what follows it, less the dot of an abbreviation.
fn word(text: &str) -> (&str, &str) {
    let text = skip_spaces(text);
    let (word, rest) = text.split_at(text.find(|next: char| !next.is_alphanumeric()).unwrap_or(text.len()));
    (word, if word.len() == 1 { rest.strip_prefix('.').unwrap_or(rest) } else { rest })
}

/// What follows the next word, if it is one of these.
fn past<'a>(text: &'a str, choices: &[&str]) -> Option<&'a str> {
    let (word, rest) = word(text);
    choices.iter().any(|choice| choice.eq_ignore_ascii_case(word)).then_some(rest)
}

/// What follows as many of these words as come next, up to a few.
fn past_any<'a>(text: &'a str, choices: &[&str]) -> &'a str {
    let next = |rest: &&'a str| past(rest, choices).map(|rest| rest.trim_start_matches([':', ',']));
    std::iter::successors(Some(text), next).take(5).last().unwrap_or(text)
}

/// The result such as `WW`, `Drawn` or `Black resigns` at the front of the text, and what follows it.
///
/// It must end its clause: `White wins a man` and `draw offered` are not results.
pub(super) fn in_words(text: &str) -> Option<(Score, &str)> {
    let text = past_any(text, &["and", "result", "the", "game", "is", "was", "a", "agreed"]);
    let (first, rest) = word(text);
    let initials = first.strip_suffix(['W', 'w']).and_then(Colour::with_initial);
    let (score, rest) = if let Some(rest) = past(text, &["draw", "drawn"]) {
        (Score::DRAW, past_any(rest, &["game", "agreed", "by", "agreement", "repetition"]))
    } else if let Some(colour) = initials {
        (Score::WonBy(colour), rest)
    } else {
        let colour = Colour::named(first).or(Colour::with_initial(first))?;
        let won = past(rest, &["wins", "won", "win", "w"]).map(|rest| (Score::WonBy(colour), rest));
        let (score, rest) = won.or_else(|| Some((Score::ResignedBy(colour), past(rest, &["resigns", "resigned"])?)))?;
        (score, past_any(rest, &["on", "time", "by", "forfeit", "resignation"]))
    };
    let next = skip_spaces(rest);
    let goes_on = next.starts_with(|next: char| next.is_lowercase() || matches!(next, ':' | '?' | '\'' | '’'));
    (!goes_on).then(|| (score, rest.trim_start_matches(['.', '!'])))
}

/// The result that loose words after the last move start or end with: `Drawn, as in 1905`, `A fine ending. WW`.
pub(super) fn among_words(text: &str) -> Option<Score> {
    let line = text.split(is_line_end).next().unwrap_or(text);
    let last_clause = |text: &str| {
        let text = text.trim_end_matches(['.', '!']);
        let clause = text.rsplit(|end| matches!(end, '.' | '!' | ',' | ';') || is_line_end(end)).next()?;
        in_words(clause).filter(|(_, rest)| rest.is_empty()).map(|(score, _)| score)
    };
    let verdict = [" by ", " easily"].iter().fold(line, |line, how| line.split(how).next().unwrap_or(line));
    let opening = in_words(verdict.trim_start_matches(|lead: char| !lead.is_alphanumeric()));
    opening.map(|(score, _)| score).or_else(|| last_clause(line)).or_else(|| last_clause(text))
}
