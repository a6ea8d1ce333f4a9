//! The smallest pieces of PDN, each recognised at the front of a text. Nothing here knows what came before.

use rules::notation::{is_dash, is_separator};

use super::score::{self, Score};
use crate::model::Mark;
use crate::model::escape::{is_blank, is_line_end, skip_spaces};
use crate::model::tags::is_name_byte;

/// How many lines a tag's value may be wrapped onto.
const MOST_VALUE_LINES: usize = 4;
/// `[ Name = "` is never longer. The bound keeps a failed look ahead cheap.
const LONGEST_TAG_OPENING: usize = 256;

/// Something that is neither a bracket, a tag nor a comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Atom {
    Move,
    /// It starts as a move does, and is not one: `22-`.
    BrokenMove,
    /// `12.`, or `12...` for Pale.
    Number {
        is_first: bool,
    },
    /// Digits alone, or `11.15`: a move number with no dot, a move with no dash, or a figure in prose.
    Figure,
    Result(Score),
    Mark(Mark),
    /// An evaluation such as `+-` or `=`.
    Symbol,
    Punctuation,
    Word,
}

pub(super) fn skip_blanks(text: &str) -> &str {
    let text = text.trim_ascii_start();
    if text.as_bytes().first().is_some_and(u8::is_ascii_graphic) { text } else { text.trim_start_matches(is_blank) }
}

/// The text up to its first line end, and the rest from there.
pub(super) fn split_line(text: &str) -> (&str, &str) {
    let plain = text.bytes().take_while(|byte| (b' '..=b'~').contains(byte)).count();
    text.split_at(text[plain..].find(is_line_end).map_or(text.len(), |end| plain + end))
}

/// How many lines end in the text.
pub(super) fn line_ends(text: &str) -> usize {
    let bytes = text.as_bytes();
    let lone_return = |at: usize| !matches!(bytes[at + 1..], [b'\n', ..] | [b'\r', b'\n', ..]);
    bytes.iter().filter(|byte| **byte == b'\n').count()
        + text.match_indices('\r').filter(|(at, _)| lone_return(*at)).count()
        + if text.is_ascii() { 0 } else { text.matches(|end: char| !end.is_ascii() && is_line_end(end)).count() }
}

/// Whether the blanks at the front of the text hold an empty line.
pub(crate) fn starts_with_blank_line(text: &str) -> bool {
    line_ends(&text[..text.len() - skip_blanks(text).len()]) > 1
}

pub(super) fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// The atom at the front of a text that starts with no blank, and what follows it.
pub(super) fn atom(text: &str) -> (Atom, &str) {
    let run = |of: fn(char) -> bool| text.trim_start_matches(of);
    let found = match text.chars().next() {
        Some('0'..='9' | '½') => {
            score::in_figures(text).map(|(score, rest)| (Atom::Result(score), rest)).or_else(|| numbered(text))
        }
        Some('a'..='t' | 'A'..='T') => named_move(text).map(|rest| (Atom::Move, rest)),
        Some('*') => Some((Atom::Result(Score::NONE), &text[1..])),
        Some('!' | '?') => strength(text).map(|(mark, rest)| (Atom::Mark(mark), rest)),
        Some('$') => {
            let (digits, rest) = split_digits(&text[1..]);
            digits.parse().ok().map(|number| (Atom::Mark(Mark(number)), rest))
        }
        Some('.' | '…') => Some((Atom::Number { is_first: false }, run(|dot| matches!(dot, '.' | '…')))),
        // A quoted mail starts its lines with `>`.
        Some(',' | ';' | '>' | '|') => Some((Atom::Punctuation, &text[1..])),
        Some(sign) if is_symbol(sign) => {
            Some((Atom::Symbol, text[sign.len_utf8()..].trim_start_matches(is_symbol_part)))
        }
        _ => None,
    };
    found.unwrap_or_else(|| (Atom::Word, after_word(text)))
}

fn is_symbol(character: char) -> bool {
    is_dash(character) || matches!(character, '+' | '=' | '±' | '∓' | '∞' | '⩲' | '⩱' | '#' | '~')
}

fn is_symbol_part(character: char) -> bool {
    is_symbol(character) || character == '/'
}

/// Skips at least one character.
fn after_word(text: &str) -> &str {
    let mut characters = text.chars();
    characters.next();
    characters.as_str().trim_start_matches(|next| !is_blank(next) && !matches!(next, '(' | ')' | '{' | '['))
}

/// `!?` and the like. Of a longer run, the first two count.
pub(super) fn strength(text: &str) -> Option<(Mark, &str)> {
    let rest = text.trim_start_matches(['!', '?']);
    let symbol = &text[..(text.len() - rest.len()).min(2)];
    Some((Mark::SYMBOLIC.into_iter().find(|mark| mark.symbol() == Some(symbol))?, rest))
}

/// The atoms of a text, in order, each as it is written.
fn atoms(mut text: &str) -> impl Iterator<Item = (Atom, &str)> {
    std::iter::from_fn(move || {
        let next = Some(skip_blanks(text)).filter(|next| !next.is_empty())?;
        let (atom, after) = atom(next);
        text = after;
        Some((atom, &next[..next.len() - after.len()]))
    })
}

pub(super) fn names_a_move(text: &str) -> bool {
    atoms(text).any(|(atom, written)| atom == Atom::Move && !is_spaced(written))
}

/// As [`names_a_move`], but passes over what is long enough to be a date, such as `1923-24`.
pub(super) fn names_a_short_move(text: &str) -> bool {
    atoms(text).any(|(atom, written)| atom == Atom::Move && !is_spaced(written) && written.len() <= "11-15".len())
}

/// Whether a move is written as `8 11`. Among words, that is more likely two figures.
pub(super) fn is_spaced(written: &str) -> bool {
    written.contains(is_blank) && !written.contains(is_separator)
}

pub(super) fn names_a_result(text: &str) -> bool {
    atoms(text).any(|(atom, _)| matches!(atom, Atom::Result(_)))
}

/// A move by numbered squares, or a move's number.
fn numbered(text: &str) -> Option<(Atom, &str)> {
    let (digits, mut rest) = split_digits(text);
    let mut squares = usize::from(!digits.is_empty());
    while let Some(separated) = skip_spaces(rest).strip_prefix(is_separator) {
        let is_joined = rest.starts_with(is_separator);
        // After a whole move, a dash on its own is punctuation: `11-15 - 23-19`.
        if squares > 1 && !is_joined && skip_spaces(rest).starts_with(is_dash) && starts_move(skip_blanks(separated)) {
            break;
        }
        match split_digits(skip_blanks(separated)) {
            ("", _) if squares == 1 && is_joined && !separated.starts_with(char::is_alphabetic) => {
                return Some((Atom::BrokenMove, separated));
            }
            ("", _) => break,
            (_, after) => (squares, rest) = (squares + 1, after),
        }
    }
    let undotted = rest.trim_start_matches(['.', '…']);
    match (squares, &rest[..rest.len() - undotted.len()]) {
        (2.., _) => Some((Atom::Move, rest)),
        (1, "") if rest.starts_with(char::is_alphabetic) || rest.starts_with('%') => None,
        (1, "") => Some(spaced_move(text, skip_spaces).map_or((Atom::Figure, rest), |after| (Atom::Move, after))),
        (1, ".")
            if let Some((_, after)) = lone_square(undotted)
                && spaced_move(undotted, skip_spaces).is_none() =>
        {
            Some((Atom::Figure, after))
        }
        (1, dots) => {
            let is_first = digits == "1" && dots == "." && !skip_spaces(undotted).starts_with(['.', '…']);
            Some((Atom::Number { is_first }, undotted))
        }
        _ => None,
    }
}

/// One or two digits that start neither a move, a move's number nor a result, and what follows them.
fn lone_square(text: &str) -> Option<(u8, &str)> {
    let (digits, rest) = Some(split_digits(text)).filter(|(digits, _)| (1..=2).contains(&digits.len()))?;
    let is_number =
        rest.starts_with('.') && rest.trim_start_matches(['.', ' ']).starts_with(|next: char| next.is_ascii_digit());
    let goes_on = is_number || skip_spaces(rest).starts_with(is_separator) || rest.starts_with('/');
    Some((digits.parse().ok().filter(|_| !goes_on)?, rest))
}

/// What follows a move whose squares are parted only by what `skip` passes: `8 11`, `8 to 11`, or a lone `22 15 8`.
pub(super) fn spaced_move(text: &str, skip: fn(&str) -> &str) -> Option<&str> {
    let square = |text| lone_square(text).filter(|(number, _)| (1..=32).contains(number));
    let past_to = |text| str::strip_prefix(text, "to ").map_or(text, skip);
    let (from, rest) = square(text)?;
    let (to, rest) = square(past_to(skip(rest)))?;
    let is_jump = |from: u8, to: u8| matches!(from.abs_diff(to), 7 | 9);
    let third = square(skip_spaces(rest)).filter(|(last, _)| is_jump(from, to) && is_jump(to, *last));
    Some(third.filter(|(_, after)| square(past_to(skip_spaces(after))).is_none()).map_or(rest, |(_, after)| after))
}

/// `(12)` or `[12]` before a move, and what follows it. It may be that move's number, or the label of a note.
pub(super) fn bracketed_number(text: &str) -> Option<(Atom, &str)> {
    let [b'(' | b'[', ..] = text.as_bytes() else { return None };
    let (digits, rest) = split_digits(&text[1..]);
    let rest = rest.trim_start_matches('.').strip_prefix([')', ']']).filter(|_| !digits.is_empty())?;
    let leads_move = matches!(atom(skip_blanks(rest)).0, Atom::Move | Atom::Figure | Atom::Number { .. });
    leads_move.then_some((Atom::Number { is_first: digits == "1" }, rest))
}

fn starts_move(text: &str) -> bool {
    split_digits(text).1.starts_with(is_separator)
}

/// What follows a move by named squares: `d5`, `b5-d5`, `a3b4`.
fn named_move(text: &str) -> Option<&str> {
    fn square(text: &str) -> Option<&str> {
        let (digits, rest) = split_digits(text.strip_prefix(|file| matches!(file, 'a'..='t' | 'A'..='T'))?);
        (1..=2).contains(&digits.len()).then_some(rest)
    }
    let mut rest = square(text)?;
    let mut whole = None;
    loop {
        whole = Some(rest).filter(|rest| !rest.starts_with(char::is_alphanumeric)).or(whole);
        match square(skip_spaces(rest).strip_prefix(is_separator).map_or(rest, skip_blanks)) {
            Some(after) => rest = after,
            None => return whole,
        }
    }
}

/// `[Name "value"]`, as written.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tag<'a> {
    pub name: &'a str,
    pub value: &'a str,
    pub is_closed: bool,
    pub rest: &'a str,
}

fn is_quote(character: char) -> bool {
    matches!(character, '"' | '“' | '”' | '„' | '«' | '»')
}

fn is_apostrophe(character: char) -> bool {
    matches!(character, '\'' | '‘' | '’')
}

/// A tag's name, and what follows it.
fn tag_name(text: &str) -> Option<(&str, &str)> {
    let text = skip_spaces(text.strip_prefix('[')?);
    let (name, rest) = text.split_at(text.bytes().take_while(|byte| is_name_byte(*byte)).count());
    name.starts_with(|initial: char| initial.is_ascii_alphabetic()).then_some((name, skip_blanks(rest)))
}

/// Whether a tag with a quoted value starts here.
pub(super) fn starts_tag(text: &str) -> bool {
    let opening = &text[..text.floor_char_boundary(LONGEST_TAG_OPENING)];
    tag_name(opening).is_some_and(|(_, rest)| rest.starts_with(is_quote) || rest.starts_with(is_apostrophe))
}

/// A tag with a quoted value. It ends at a quote before a bracket, so quotes inside need no escape.
pub(super) fn tag(text: &str) -> Option<Tag<'_>> {
    let (name, rest) = tag_name(text)?;
    let closes = if rest.starts_with(is_apostrophe) { is_apostrophe } else { is_quote };
    let inside = rest.strip_prefix(closes)?;
    // A value that opens with a straight quote prefers a straight one to close it, so that it may hold curly ones.
    let is_plain = rest.starts_with('"');
    let (mut escaped, mut lines, mut second_best) = (false, 1, None);
    for (at, character) in inside.char_indices() {
        let after = &inside[at + character.len_utf8()..];
        if let Some(rest) = closes(character).then(|| skip_spaces(after).strip_prefix(']')).flatten() {
            let closed = Tag { name, value: &inside[..at], is_closed: true, rest };
            if !escaped && (character == '"' || !is_plain) {
                return Some(closed);
            }
            // As in `[Site "C:\games\"]`.
            second_best = Some(closed);
        } else if is_line_end(character) {
            lines += usize::from(!after.starts_with('\n'));
            if second_best.is_some() || lines > MOST_VALUE_LINES || skip_spaces(after).starts_with('[') {
                break;
            }
        }
        escaped = !escaped && character == '\\';
    }
    second_best.or_else(|| {
        let (line, rest) = split_line(inside);
        let value = line.trim_end_matches(|last| last == ']' || closes(last) || is_blank(last));
        Some(Tag { name, value, is_closed: false, rest })
    })
}

/// A tag typed with no quotes: `[Round 3]`.
pub(super) fn unquoted_tag(text: &str) -> Option<Tag<'_>> {
    let (name, inside) = tag_name(text)?;
    let (value, rest) = inside.split_at(inside.find(|end| matches!(end, '[' | ']') || is_line_end(end))?);
    Some(Tag { name, value: value.trim_end(), is_closed: true, rest: rest.strip_prefix(']')? })
}

/// The position in `/FEN "..."/`, and what follows.
pub(super) fn setup(text: &str) -> Option<(&str, &str)> {
    let (keyword, rest) = skip_spaces(text.strip_prefix('/')?).split_at_checked(3)?;
    let inside = skip_blanks(keyword.eq_ignore_ascii_case("FEN").then_some(rest)?).strip_prefix(is_quote)?;
    let (position, rest) = inside.split_once(is_quote)?;
    Some((position, skip_spaces(rest).strip_prefix('/')?))
}

/// Whether the character ends a line and a tag starts the next: the sign of a new game, however broken the last.
fn ends_game(character: char, after: &str) -> bool {
    is_line_end(character) && starts_tag(skip_spaces(after))
}

/// Splits the text after `{` at its `}`, or gives `Err` with the length that an unclosed comment is taken to have.
pub(super) fn comment(inside: &str) -> Result<(&str, &str), usize> {
    let mut next_game = None;
    for (at, found) in inside.match_indices(|character| matches!(character, '{' | '}') || is_line_end(character)) {
        let after = &inside[at + found.len()..];
        match found {
            "}" => return Ok((&inside[..at], after)),
            // A comment may quote a tag. If another comment opens after that, the next `}` is that one's.
            "{" if next_game.is_some() => break,
            _ if found.chars().any(|character| ends_game(character, after)) => next_game = next_game.or(Some(at)),
            _ => {}
        }
    }
    Err(next_game.unwrap_or(inside.len()))
}

/// Splits prose at the `)` that closes the parenthesis it stands in, or gives `Err` as [`comment`] does.
pub(super) fn prose(inside: &str) -> Result<(&str, &str), usize> {
    let (mut depth, mut in_comment) = (0_usize, false);
    for (at, character) in inside.char_indices() {
        let after = &inside[at + character.len_utf8()..];
        match character {
            '{' | '}' => in_comment = character == '{',
            ')' if !in_comment && depth == 0 => return Ok((&inside[..at], after)),
            ')' if !in_comment => depth -= 1,
            '(' if !in_comment => depth += 1,
            _ if ends_game(character, after) => return Err(at),
            _ => {}
        }
    }
    Err(inside.len())
}
