//! The kinds of file that Leapstone writes where it is told to. A file is replaced only by another of its kind.

use std::io::Read;
use std::path::Path;

use platform::Files;
use serde::{Deserialize, Serialize};

use super::Trouble;

/// Enough for any signature, and for what a drawing program puts before `<svg`.
const HEAD_BYTES: u64 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FileKind {
    Games,
    Page,
    Png,
    Svg,
    Proof,
    Pieces,
    Checkpoint,
    SelfPlay,
    Network,
    Book,
    Backup,
    ClassTable,
}

impl FileKind {
    /// Refuses a file that holds anything else, whatever its name says. One that is missing or blank holds nothing.
    /// Games have no signature, so any file that lacks one passes for them here, and must then be read.
    pub fn check(self, files: &Files, path: &Path) -> Result<(), Trouble> {
        let head = head_of(files, path)?;
        let is_whole = head.len() < HEAD_BYTES as usize;
        if is_whole && is_blank(&head) || FileKind::of(&head) == Some(self) { Ok(()) } else { Err(self.refusal(path)) }
    }

    /// What [`FileKind::of`] makes of the file's first kilobyte.
    pub fn of_file(files: &Files, path: &Path) -> Result<Option<FileKind>, Trouble> {
        Ok(FileKind::of(&head_of(files, path)?))
    }

    pub(super) fn refusal(self, path: &Path) -> Trouble {
        Trouble::OtherKind { path: path.to_owned(), wanted: self }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            FileKind::Games => "a file of checkers or Kōnane games",
            FileKind::Page => "a web page",
            FileKind::Png => "a PNG picture",
            FileKind::Svg => "an SVG picture",
            FileKind::Proof => "a proof",
            FileKind::Pieces => "a proof by pieces",
            FileKind::Checkpoint => "a checkpoint",
            FileKind::SelfPlay => "a file of self-play games",
            FileKind::Network => "a network",
            FileKind::Book => "an opening book",
            FileKind::Backup => "a Leapstone backup",
            FileKind::ClassTable => "a class table from Leapstone",
        }
    }

    /// The kind of a file that starts so. `None` for other markup and for Leapstone's stored data, in which the reader
    /// might well find moves.
    pub fn of(bytes: &[u8]) -> Option<FileKind> {
        let head = bytes.get(..HEAD_BYTES as usize).unwrap_or(bytes);
        let text = encoding_rs::UTF_8.decode(head).0.to_ascii_lowercase();
        let text = text.trim_start();
        let starts = |signature: &str| text.starts_with(signature);
        Some(match () {
            () if head.starts_with(b"\x89PNG") => FileKind::Png,
            () if starts("<!doctype html") || starts("<html") => FileKind::Page,
            () if starts("<") && text.contains("<svg") => FileKind::Svg,
            () if starts("leapstone-proof ") => FileKind::Proof,
            () if starts("leapstone-pieces ") => FileKind::Pieces,
            () if starts("leapstone-checkpoint ") => FileKind::Checkpoint,
            () if starts("leapstone-games ") || starts("leapstone-eleven-man-games ") => FileKind::SelfPlay,
            () if starts("leapstone-network ") => FileKind::Network,
            () if starts("leapstone-book ") => FileKind::Book,
            () if starts("leapstone-backup ") => FileKind::Backup,
            () if starts("name,checkers_rating,") => FileKind::ClassTable,
            () if starts("<?xml") || text.strip_prefix('(').is_some_and(|rest| rest.trim().starts_with("version:")) => {
                return None;
            }
            () => FileKind::Games,
        })
    }
}

/// Opening a pipe would wait for ever, so whatever is no ordinary file is empty here. It is refused when it is written.
fn head_of(files: &Files, path: &Path) -> Result<Vec<u8>, Trouble> {
    let mut head = Vec::new();
    if files.is_file(path) {
        let read = files.open(path).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head));
        read.map_err(|error| Trouble::reading(path, &error))?;
    }
    Ok(head)
}

/// An editor may save an empty file with a byte order mark and a line end.
pub(super) fn is_blank(bytes: &[u8]) -> bool {
    bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes).trim_ascii().is_empty()
}
