//! Any text inside a tag or a comment, and back.
//!
//! PDN has no way to put `}` in a comment or a new line in a tag. Those are written as HTML writes them (`&#125;`),
//! which keeps the file within the standard for other programs.

use std::borrow::Cow;

/// The character of a reference such as `&#125;` at the front of the text, and the reference's length.
fn reference(text: &str) -> Option<(char, usize)> {
    let rest = text.strip_prefix("&#")?;
    let (digits, rest) = rest.split_at(rest.bytes().take(7).take_while(u8::is_ascii_digit).count());
    rest.starts_with(';').then_some((char::from_u32(digits.parse().ok()?)?, digits.len() + 3))
}

pub(super) fn reference_to(character: char) -> String {
    format!("&#{};", u32::from(character))
}

/// What ends a line in one editor or another.
pub(crate) fn is_line_end(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

/// Writes a character, as a reference if it must be or if it would be read as the start of one.
fn push(out: &mut String, character: char, from_here: &str, must_escape: bool) {
    let unprintable = (character.is_control() || is_line_end(character)) && !matches!(character, '\n' | '\t');
    if must_escape || unprintable || reference(from_here).is_some() {
        out.push_str(&reference_to(character));
    } else {
        out.push(character);
    }
}

/// The text in braces.
pub(crate) fn write_comment(text: &str) -> String {
    let mut out = String::from('{');
    let mut starts_line = false;
    for (index, character) in text.char_indices() {
        // Readers take a line that starts with a tag for the next game.
        push(&mut out, character, &text[index..], character == '}' || character == '[' && starts_line);
        starts_line = character == '\n' || starts_line && is_blank(character);
    }
    out + "}"
}

/// A line of text as a `%` line.
pub(super) fn write_line(text: &str) -> String {
    let mut out = String::from(if text.is_empty() { "%" } else { "% " });
    text.char_indices().for_each(|(index, character)| push(&mut out, character, &text[index..], false));
    out
}

/// A position in mid-game. A slash would end PDN's token for it, so those between Kōnane's rows are references.
pub(super) fn write_setup(position: &str) -> String {
    format!("/FEN \"{}\"/", position.replace('/', &reference_to('/')))
}

/// Spaces of every width, and the invisible characters that editors leave behind.
pub fn is_blank(character: char) -> bool {
    character.is_whitespace()
        || character.is_control()
        || matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// The text past any blanks on its first line.
pub(crate) fn skip_spaces(text: &str) -> &str {
    // This runs several times a move, and nearly always meets one plain space or none.
    let text = if let [b' ', ..] = text.as_bytes() { &text[1..] } else { text };
    if text.as_bytes().first().is_some_and(u8::is_ascii_graphic) {
        return text;
    }
    text.trim_start_matches(|character| is_blank(character) && !is_line_end(character))
}

/// The text in quotes.
pub(crate) fn write_value(text: &str) -> String {
    let mut out = String::from('"');
    for (index, character) in text.char_indices() {
        let from_here = &text[index..];
        // Any other backslash is left single, as in the paths that real files hold.
        let reads_as_escape = from_here == "\\" || from_here.starts_with("\\\\") || from_here.starts_with("\\\"");
        if character == '"' || reads_as_escape {
            out.push('\\');
        }
        push(&mut out, character, from_here, character == '\n');
    }
    out + "\""
}

/// The text that stood in braces.
pub(crate) fn read_comment(written: &str) -> Cow<'_, str> {
    read(written, '\n', |_| None)
}

/// The text that stood in quotes. A value that was wrapped onto another line is joined again.
pub(crate) fn read_value(written: &str) -> Cow<'_, str> {
    read(written, ' ', |rest| Some((rest.strip_prefix('\\')?.chars().next().filter(|c| matches!(c, '\\' | '"'))?, 2)))
}

fn read(written: &str, line_end: char, escape: impl Fn(&str) -> Option<(char, usize)>) -> Cow<'_, str> {
    if !written.contains(|character| matches!(character, '&' | '\\') || is_line_end(character)) {
        return Cow::Borrowed(written);
    }
    let (mut text, mut rest) = (String::with_capacity(written.len()), written);
    while let Some(first) = rest.chars().next() {
        let plain = (if is_line_end(first) { line_end } else { first }, first.len_utf8());
        let windows = ["\r\n", "\r\r\n"].iter().find(|end| rest.starts_with(**end)).map(|end| (line_end, end.len()));
        let (character, length) = reference(rest).or_else(|| escape(rest)).or(windows).unwrap_or(plain);
        text.push(character);
        rest = &rest[length..];
    }
    Cow::Owned(text)
}
