//! A file's bytes as text, and back in the same encoding.

use std::borrow::Cow;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use serde::{Deserialize, Serialize};

use super::ReadError;

/// How many bytes at the start of a file are looked at to tell what it is.
const SAMPLE: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    pub const WINDOWS_1252: Encoding = Encoding(WINDOWS_1252);

    /// A byte order mark stays in the text, where it counts as a blank, so that saving puts it back.
    pub fn decode(bytes: Vec<u8>) -> Result<(String, Encoding), ReadError> {
        let marked = encoding_rs::Encoding::for_bom(&bytes).map(|(encoding, _)| encoding);
        let (text, encoding) = match marked.or_else(|| unmarked_utf16(&bytes)).filter(|found| *found != UTF_8) {
            Some(utf16) => (utf16.decode_without_bom_handling(&bytes).0.into(), utf16),
            None => String::from_utf8(bytes).map_or_else(|bad| decode_lines(bad.as_bytes()), |text| (text, UTF_8)),
        };
        if is_plain_text(&text) { Ok((text, Encoding(encoding))) } else { Err(ReadError::NotText) }
    }

    /// What Windows-1252 lacks is written as a reference such as `&#333;`, which the reader understands.
    pub fn encode(self, text: &str) -> Cow<'_, [u8]> {
        // `encoding_rs` does not write UTF-16.
        match self.0 {
            order if order == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            order if order == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            other => other.encode(text).0,
        }
    }
}

/// PDN is mostly ASCII, so in UTF-16 most pairs of bytes hold one zero, and its place gives the byte order.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let pairs = bytes.as_chunks::<2>().0.iter().take(SAMPLE);
    let zeros = |at: usize| pairs.clone().filter(|pair| pair[at] == 0 && pair[1 - at] != 0).count();
    [UTF_16BE, UTF_16LE]
        .into_iter()
        .zip([0, 1].map(zeros))
        .find(|(_, zeros)| 2 * zeros > pairs.len())
        .map(|both| both.0)
}

/// Each line as UTF-8 or else as Windows-1252, because collections are pasted together from files in both.
/// One that holds both is saved as UTF-8.
fn decode_lines(bytes: &[u8]) -> (String, &'static encoding_rs::Encoding) {
    let (mark, bytes) = bytes.split_at(encoding_rs::Encoding::for_bom(bytes).map_or(0, |(_, length)| length));
    let lines = std::iter::once(mark).chain(bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r')));
    let has_utf8 = lines.clone().any(|line| !line.is_ascii() && str::from_utf8(line).is_ok());
    let decode =
        |line| str::from_utf8(line).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(line).0, Into::into);
    (lines.map(decode).collect(), if has_utf8 { UTF_8 } else { WINDOWS_1252 })
}

/// A picture or a word processor's file is refused by name, where reading it would give a heap of faults.
fn is_plain_text(text: &str) -> bool {
    // A crash can pad a text file's end with zeros, and DOS closes one with a control character.
    let sample = text.trim_end_matches(['\0', '\u{1a}']).bytes().take(SAMPLE);
    let controls = sample.clone().filter(|byte| *byte < b' ' && !byte.is_ascii_whitespace()).count();
    let is_document = ["{\\rtf", "%PDF-", "PK\u{3}\u{4}"].iter().any(|magic| text.starts_with(magic));
    !is_document && controls <= 2 + sample.count() / 20
}
