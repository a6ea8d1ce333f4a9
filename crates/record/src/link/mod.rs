//! Links, which carry a game, a puzzle or homework in their fragment, so that no server sees it.
//!
//! A code is `leapstone1-` and then base 32: two bytes of length, one of [`Kind`], the contents as postcard writes them,
//! and a CRC-32 of all that. Letters and digits alone survive every messenger, and the length tells where a code ends
//! when mail has wrapped it. People keep links, so what a version means never changes.

mod bits;
mod game;
mod in_text;

use std::fmt;
use std::ops::Range;

use data_encoding::BASE32_NOPAD_NOCASE as BASE32;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::game::{Exchange, GameLink, Token};
pub(crate) use self::in_text::with_links_as_games;

const MARK: &str = "leapstone";
const VERSION: u32 = 1;
/// The length, the kind and the checksum.
const FRAME_BYTES: usize = 7;
/// The address of the site, which links lead to. A build with none gives bare codes.
pub const SITE: Option<&str> = option_env!("LEAPSTONE_SITE");

/// What a link holds. Its place here is its byte in a code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// A [`GameLink`].
    Game,
    /// A [`GameLink`] of a puzzle's position.
    Puzzle,
    Homework,
    /// How some homework went.
    Report,
}

/// Why a link cannot be read. It displays as a clause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error("the link is cut short, so ask for the whole of it again")]
    CutShort,
    #[error("the link has been damaged on its way, so ask for it again")]
    Damaged,
    #[error("the link is from a newer version of Leapstone, so update this one first")]
    Newer,
    #[error("the link is illegal: {0}")]
    Illegal(String),
    #[error("the link holds homework, not a game")]
    NotAGame,
}

/// What a link holds, checked to be whole. It displays as the code to paste.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    pub kind: Kind,
    contents: Vec<u8>,
}

impl Code {
    /// The contents must come to less than 64 KB, or the code will read as damaged.
    pub fn seal(kind: Kind, contents: &impl Serialize) -> Code {
        Code { kind, contents: postcard::to_stdvec(contents).unwrap_or_default() }
    }

    pub fn open<T: DeserializeOwned>(&self) -> Result<T, LinkError> {
        postcard::from_bytes(&self.contents).map_err(|_| LinkError::Damaged)
    }

    /// The link to this site, or with none the code alone.
    pub fn link(&self, site: Option<&str>) -> String {
        match site.and_then(|site| site.trim().split('#').next()).filter(|site| !site.is_empty()) {
            Some(site) => format!("{site}#{self}"),
            None => self.to_string(),
        }
    }

    /// The link in a text that has just one, and no game written out beside it.
    pub fn alone_in(text: &str) -> Option<Result<Code, LinkError>> {
        let mut found = in_text::links(text);
        let (_, first) = found.next().filter(|_| !text.lines().any(in_text::is_tag_line))?;
        // A messenger's preview repeats the link.
        found.all(|(_, other)| other == first).then_some(first)
    }

    /// The first code in the text, and where it stands.
    fn first_in(text: &str) -> Option<(Range<usize>, Result<Code, LinkError>)> {
        let is_mark = |window: &[u8]| window.eq_ignore_ascii_case(MARK.as_bytes());
        let marks = text.as_bytes().windows(MARK.len()).enumerate().filter(|(_, window)| is_mark(window));
        marks.map(|(start, _)| start).find_map(|start| {
            let after = &text[start + MARK.len()..];
            let digits = after.bytes().take_while(u8::is_ascii_digit).count();
            let (version, body) = (after[..digits].parse::<u32>().ok()?, after[digits..].strip_prefix('-')?);
            let (length, code) = if version == VERSION { read(body) } else { (0, Err(LinkError::Newer)) };
            Some((start..text.len() - body.len() + length, code))
        })
    }
}

/// Reads the code at the front of the text, and says how much of the text it took.
fn read(text: &str) -> (usize, Result<Code, LinkError>) {
    // Mail wraps a long line, and marks the lines that it quotes.
    let signs = text.char_indices().filter(|(_, sign)| !sign.is_whitespace() && !matches!(sign, '>' | '\u{200b}'));
    let letters = signs.take_while(|(_, sign)| sign.is_ascii_alphanumeric());
    let decoded = |count: usize| {
        let (places, letters): (Vec<usize>, String) = letters.clone().take(count).unzip();
        let bytes = BASE32.decode(letters.as_bytes()).ok().filter(|_| places.len() == count)?;
        Some((places.last()? + 1, bytes))
    };
    let wanted = decoded(8).map(|(_, head)| BASE32.encode_len(u16::from_be_bytes([head[0], head[1]]).into()));
    let whole = wanted.and_then(decoded).and_then(|(length, bytes)| {
        let (checked, sum) = bytes.split_last_chunk()?;
        let (_, [kind, contents @ ..]) = checked.split_at_checked(2)? else { return None };
        let kind = postcard::from_bytes(&[*kind]).map_err(|_| LinkError::Newer);
        (crc32fast::hash(checked).to_be_bytes() == *sum)
            .then(|| (length, kind.map(|kind| Code { kind, contents: contents.to_vec() })))
    });
    let unbroken = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    let is_short = unbroken < wanted.unwrap_or(8);
    whole.unwrap_or((unbroken, Err(if is_short { LinkError::CutShort } else { LinkError::Damaged })))
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let length = (self.contents.len() + FRAME_BYTES) as u16;
        let mut bytes = [&length.to_be_bytes()[..], &[self.kind as u8], &self.contents].concat();
        bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
        write!(f, "{MARK}{VERSION}-{}", BASE32.encode(&bytes).to_ascii_lowercase())
    }
}
