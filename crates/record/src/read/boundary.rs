//! Where a game with no result may give way to one with no tags. The layout suggests it, and the rules settle it.

use super::layout::{first_line, has_words, starts_with_row};
use super::problems::Problems;
use super::scan::{self, Atom};
use super::split::{self, Cutter};
use super::{Attempt, Evidence, book, frame, notes, position, prose, score};
use crate::model::escape::is_line_end;

/// How many lines a game's title may have.
const LONGEST_TITLE: usize = 6;
/// What books put above moves that belong to the game before them.
const SECTIONS: [&str; 6] = ["var", "variation", "variations", "note", "notes", "analysis"];

/// A line of moves that could open a game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Boundary {
    /// The offset of the moves.
    pub at: usize,
    sign: Sign,
}

/// What sets the moves apart from those above, the weakest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sign {
    NewLine,
    NewParagraph,
    /// A title after a blank line.
    Title,
    /// The moves are numbered from 1 again.
    FirstNumber,
}

impl Boundary {
    /// Whether a game starts here, given the readings of the moves `above`, those `below`, and the two `joined`.
    /// If both ways are legal, it adds a warning to `doubts`.
    pub fn parts(self, above: &Attempt, below: &Attempt, joined: &Attempt, doubts: &mut Problems) -> bool {
        let (as_new, as_sequel) = (below.plies(), joined.plies().saturating_sub(above.plies()));
        let is_a_game = below.evidence == Evidence::Ours && as_new > 1;
        let parts = match self.sign {
            Sign::FirstNumber => true,
            Sign::Title => as_new >= as_sequel,
            // Moves that a sentence names are no fault, and are no plain game either.
            _ => is_a_game && (joined.problems.has_fault() || below.problems.is_empty()) && as_new > as_sequel,
        };
        if as_new == as_sequel && !below.problems.has_fault() && !joined.problems.has_fault() {
            if parts {
                let message = || "these moves are read as the next game, but could also carry this one on".into();
                doubts.warn(self.at, message);
            } else if is_a_game && self.sign == Sign::NewParagraph {
                let message = || "these moves are read as part of this game, but could also start another".into();
                doubts.warn(self.at, message);
            }
        }
        parts
    }
}

impl Cutter<'_> {
    /// The boundary at this line, or just below the title that it starts.
    pub fn boundary(&self, line: &str) -> Option<Boundary> {
        let (is_apart, mut play) = (self.follows_blank_line(line), line);
        for _ in 0..LONGEST_TITLE {
            let below = &play[first_line(play).len()..];
            // Words that stand nearer to the moves above are about those.
            if !is_title(play) || !is_apart && scan::starts_with_blank_line(below) {
                break;
            }
            play = scan::skip_blanks(below);
        }
        if book::plays_on(play) || !play.starts_with(|first: char| first.is_alphanumeric() || "([".contains(first)) {
            return None;
        }
        let has_title = play.len() < line.len();
        let above = self.text[self.draft.span.clone()].rsplit(is_line_end).next()?;
        let is_after_prose = self.is_in_prose(&self.text[self.text.floor_char_boundary(self.draft.span.end - 1)..]);
        let is_in_sentence = is_after_prose && !is_apart && !above.ends_with(['.', '!', '?']);
        if (is_in_sentence || leads_on(above)) && !(is_apart && has_title) || has_words(first_line(play)) {
            return None;
        }
        let sign = match self.number_of(play) {
            Some("1") => Sign::FirstNumber,
            Some(_) => return None,
            None if is_apart && has_title => Sign::Title,
            None if starts_with_row(play) => return None,
            None if is_apart || has_title || is_after_prose => Sign::NewParagraph,
            None => Sign::NewLine,
        };
        // A line of one move and its reply is how most games are typed.
        let fewest = if sign == Sign::NewLine { 3 } else { 1 };
        (self.opening_plies(first_line(play)) >= fewest).then_some(Boundary { at: self.offset_of(play), sign })
    }

    /// The digits of the move's number that starts the text. They are empty for `1...` or a label.
    fn number_of<'t>(&self, text: &'t str) -> Option<&'t str> {
        let digits = scan::split_digits(text.trim_start_matches(['(', '['])).0;
        match scan::atom(text).0 {
            _ if text.starts_with(['(', '[']) => Some(if self.has_bracketed_numbers() { digits } else { "" }),
            Atom::Number { is_first: false } => Some(""),
            Atom::Number { .. } | Atom::Figure if digits.len() < 3 => Some(digits),
            _ => None,
        }
    }

    /// How many of a line's moves are legal as a game of their own, on a board that lies as this game's does.
    fn opening_plies(&self, line: &str) -> usize {
        let mut draft = split::draft_at(line, 0, self.draft.assumed, None, split::NO_BOUNDARY);
        let is_turned = |first: Option<(usize, &str)>| first.is_some_and(|(_, first)| !frame::opens_as_written(first));
        let may_be_turned = || self.draft.tag("FEN").is_none() && is_turned(self.draft.first_move(self.text));
        if is_turned(draft.first_move(line)) && !may_be_turned() { 0 } else { Attempt::at(line, &mut draft).plies() }
    }
}

fn words(line: &str) -> impl Iterator<Item = String> {
    line.split(|gap: char| !gap.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// Whether the line is like `Game 2`, `Second game` or `Ann v Bo`, whatever it ends with.
fn names_a_game(line: &str) -> bool {
    let is_name = |(place, word): (usize, String)| match word.as_str() {
        "game" => place == 0 || words(line).count() == 2,
        word => matches!(word, "v" | "vs" | "versus"),
    };
    words(line).enumerate().any(is_name)
}

/// Whether the line makes the moves below it part of this game or of its notes: `Variation 2`, `Better is`.
fn leads_on(line: &str) -> bool {
    let line = line.trim_end();
    words(line).next().is_some_and(|first| SECTIONS.contains(&first.as_str())) && words(line).count() < 3
        || line.ends_with(':') && !names_a_game(line)
        || prose::awaits_moves(&line.to_lowercase())
}

/// Whether the text's first line could be part of a title: it is no sentence, note, position, result or play.
fn is_title(text: &str) -> bool {
    let line = first_line(text).trim_end();
    let starts_words = line.starts_with(char::is_alphabetic) && !scan::names_a_short_move(line);
    let is_rule = || !line.is_empty() && line.chars().all(|sign| "-=_~— ".contains(sign));
    (starts_words || is_rule())
        && (!line.ends_with(['.', '!', '?']) || names_a_game(line))
        && !leads_on(line)
        && !notes::is_plain_note(line)
        && score::among_words(line).is_none()
        && position::at_front(text).is_none()
}
