//! A position that stands in a text with no FEN tag round it.

use super::scan::{self, Atom};
use super::score::Colour;
use crate::model::escape::{is_blank, skip_spaces};

/// No position is written in more bytes.
pub(crate) const LONGEST_POSITION: usize = 2000;

/// What people put round a position.
pub(crate) fn is_quote(character: char) -> bool {
    "\"'`“”‘’".contains(character)
}

/// The text past a label such as `FEN:`.
pub(crate) fn unlabelled(text: &str) -> &str {
    let past = |label: &str| text.split_at_checked(label.len()).filter(|(lead, _)| lead.eq_ignore_ascii_case(label));
    let rest = ["FEN", "Position", "Setup"].into_iter().find_map(past).map_or(text, |(_, rest)| rest);
    rest.trim_start_matches(|lead| lead == ':' || is_blank(lead) || is_quote(lead))
}

/// The position of either game at the front of the text, even a faulty one, and what follows it.
pub(crate) fn at_front(text: &str) -> Option<(&str, &str)> {
    let text = unlabelled(text);
    let glance = &text[..text.floor_char_boundary(LONGEST_POSITION)];
    let length = checkers_length(glance).or_else(|| konane_length(glance)).or_else(|| Some(in_words(glance)?.1))?;
    let (position, rest) = text.split_at(length);
    Some((position, rest.trim_start_matches(is_quote)))
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|end| is_blank(end) || is_quote(end)).unwrap_or(text.len()))
}

/// `W:W18,K22:B5,K9`, which may have blanks after its commas and colons.
fn checkers_length(text: &str) -> Option<usize> {
    let is_side = |letter| matches!(letter, 'B' | 'W' | 'b' | 'w');
    let lists = skip_spaces(text.strip_prefix(|turn| is_side(turn) || turn == '?')?).strip_prefix(':')?;
    let first_square = skip_spaces(lists).strip_prefix(is_side)?;
    let mut rest = skip_spaces(first_square);
    loop {
        let (word, after) = split_word(rest);
        let next = scan::skip_blanks(after);
        let awaits_list = word.ends_with(is_side) && word.len() <= 2 || word.ends_with([',', ':']);
        if word.is_empty() || !awaits_list && !next.starts_with([',', ':']) {
            let length = text.len() - after.len();
            let is_lists = !text[..length]
                .contains(|letter: char| letter.is_alphabetic() && !"abcdefghkwABCDEFGHKW".contains(letter));
            return (is_lists && text[..length].matches(':').count() > 1).then_some(length);
        }
        rest = next;
    }
}

/// `bwbw/w..b/bwbw/wbwb b`
fn konane_length(text: &str) -> Option<usize> {
    let after_rows = text.trim_start_matches(|cell| "bwBW./…".contains(cell));
    let rows = &text[..text.len() - after_rows.len()];
    let (turn, rest) = split_word(skip_spaces(after_rows));
    (rows.matches('/').count() > 2 && matches!(turn, "b" | "w" | "B" | "W")).then_some(text.len() - rest.len())
}

/// A position as books give it, `Black: 5, king on 9. White: 18, K22. White to play.`, as FEN and with its length.
///
/// It must say whose turn it is, which also tells it from a score such as `Black 3, White 2`.
pub(super) fn in_words(text: &str) -> Option<(String, usize)> {
    let (mut lists, mut turn, mut length) = ([String::new(), String::new()], None, 0);
    let (mut rest, mut is_white, mut are_kings) = (text, None, false);
    loop {
        let (word, after) = rest.split_at(rest.find(|end: char| !end.is_alphanumeric()).unwrap_or(rest.len()));
        let square = word.trim_matches(['K', 'k']);
        let (atom, after_atom) = scan::atom(rest);
        // `1. 11-15` is the first move, but `1.` before a word ends a list of squares.
        let next = scan::atom(skip_spaces(after_atom)).0;
        if atom == Atom::Move && square == word && !scan::is_spaced(&rest[..rest.len() - after_atom.len()])
            || matches!(atom, Atom::Number { .. }) && matches!(next, Atom::Move | Atom::Number { .. })
        {
            break;
        }
        match (Colour::named(word), is_white) {
            (Some(colour), _) => (is_white, are_kings) = (Some(colour == Colour::White), false),
            (None, None) => return None,
            (None, Some(white)) if square.parse::<u8>().is_ok() => {
                let crown = if are_kings || square != word { "K" } else { "" };
                lists[usize::from(white)] += &format!("{crown}{square},");
            }
            _ => match word.to_ascii_lowercase().as_str() {
                "k" | "king" | "kings" => are_kings = true,
                "man" | "men" => are_kings = false,
                "play" | "plays" | "move" | "moves" => turn = is_white,
                "on" | "at" | "and" | "a" | "to" | "pieces" | "win" | "wins" | "draw" | "draws" => {}
                _ => break,
            },
        }
        length = text.len() - after.strip_prefix('.').unwrap_or(after).len();
        rest = after.trim_start_matches(|gap: char| is_blank(gap) || ",.:;-–—".contains(gap));
    }
    let turn = if turn? { 'W' } else { 'B' };
    let [black, white] = lists;
    (!black.is_empty() && !white.is_empty()).then(|| (format!("{turn}:W{white}:B{black}"), length))
}
