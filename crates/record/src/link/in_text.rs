//! Links among other text: in a message, in a list, or between the games of a file.

use std::fmt::Write;
use std::ops::Range;

use super::{Code, GameLink, LinkError};
use crate::{MAX_FILE_BYTES, ReadError};

/// Every link with its address, but for those in a tag or a comment, which are only mentioned.
pub(super) fn links(text: &str) -> impl Iterator<Item = (Range<usize>, Result<Code, LinkError>)> {
    let (mut from, mut is_in_comment, mut line_start) = (0, false, 0);
    std::iter::from_fn(move || {
        loop {
            let (span, code) = Code::first_in(&text[from..])?;
            let (before, end) = (&text[from..from + span.start], from + span.end);
            is_in_comment = before.rfind(['{', '}']).map_or(is_in_comment, |at| before[at..].starts_with('{'));
            line_start = before.rfind(['\n', '\r']).map_or(line_start, |at| from + at + 1);
            let start = from + before.trim_end_matches(|sign: char| !sign.is_whitespace()).len();
            from = end;
            if !is_in_comment && !is_tag_line(&text[line_start..]) && !text[line_start..].starts_with('%') {
                return Some((start..end, code));
            }
        }
    })
}

pub(super) fn is_tag_line(line: &str) -> bool {
    let tag = line.trim_start_matches(['\u{feff}', ' ', '\t']).strip_prefix('[');
    tag.is_some_and(|tag| tag.trim_start_matches(char::is_alphanumeric).trim_start_matches(' ').starts_with('"'))
}

/// The text with each link written out as a game. The words round a link stay, as lines that the reader passes over.
pub fn with_links_as_games(text: String) -> Result<String, ReadError> {
    let (mut written, mut from) = (String::new(), 0);
    for (span, code) in links(&text) {
        let game = code.and_then(|code| GameLink::open(&code));
        let game =
            game.map_err(|fault| ReadError::Link { line: text[..span.start].matches('\n').count() + 1, fault })?;
        write_between(&mut written, &text[from..span.start]);
        // Writing to a string cannot fail.
        let _ = write!(written, "\n{}\n", game.to_record());
        from = span.end;
        if written.len() as u64 > MAX_FILE_BYTES {
            return Err(ReadError::TooLarge);
        }
    }
    if from == 0 {
        return Ok(text);
    }
    write_between(&mut written, &text[from..]);
    Ok(written)
}

/// Games that are written out stay as they are, and a message's words do not read as moves.
fn write_between(written: &mut String, text: &str) {
    let has_games = text.lines().any(is_tag_line);
    for line in text.split(['\n', '\r']).filter(|line| has_games || line.contains(char::is_alphanumeric)) {
        written.extend([if has_games { "" } else { "% " }, line, "\n"]);
    }
}
