//! The one way that Leapstone stores its own data: `(version: 1, data: ...)` in a ron file.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use platform::Files;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Trouble;

/// Why a file's text is not what it should be.
pub(super) type Fault = ron::error::SpannedError;

/// Something with a file of its own.
pub(crate) trait Stored: Serialize + DeserializeOwned {
    /// Raise it with any change that an older release would misread or drop.
    const VERSION: u32;

    /// Makes the current version from a file of an older one. Only [`from_bytes`] calls it, so the rest of the
    /// program never meets an old form. The default suits a type that has only gained fields with defaults.
    fn upgrade(_version: u32, file: &[u8]) -> Result<Self, Fault> {
        parse(file)
    }
}

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    version: u32,
    data: T,
}

/// Reads the file as the current version, or gives `None` if there is none. A damaged one is set aside.
pub fn load<T: Stored>(files: &Files, path: &Path) -> Result<Option<T>, Trouble> {
    let bytes = match files.read(path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => return Ok(None),
        read => read.map_err(|error| Trouble::reading(path, &error))?,
    };
    from_bytes(&bytes).map(Some).map_err(|unread| match unread {
        Unread::Newer => Trouble::Newer { path: path.to_owned() },
        Unread::Damaged(reason) => set_aside(files, path, reason),
    })
}

pub(super) enum Unread {
    Newer,
    Damaged(String),
}

/// Reads a file's bytes, or a backup's part, as the current version.
pub(super) fn from_bytes<T: Stored>(bytes: &[u8]) -> Result<T, Unread> {
    let read = match version_of(&String::from_utf8_lossy(bytes)) {
        Some(version) if version > u64::from(T::VERSION) => return Err(Unread::Newer),
        Some(version) if version < u64::from(T::VERSION) => T::upgrade(version as u32, bytes),
        _ => parse(bytes),
    };
    read.map_err(|fault| Unread::Damaged(fault.to_string()))
}

/// What the value's file would hold, on one line.
pub(super) fn to_line<T: Stored>(value: &T) -> ron::Result<String> {
    ron::to_string(&Envelope { version: T::VERSION, data: value })
}

/// The data in a file, whatever its version.
pub(super) fn parse<T: DeserializeOwned>(file: &[u8]) -> Result<T, Fault> {
    // Notepad adds a byte order mark.
    let envelope: Envelope<T> = ron::de::from_bytes(file.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(file))?;
    Ok(envelope.data)
}

/// Writes the file, durably and all at once. One that is newer or cannot be read is never replaced.
///
/// After [`Trouble::SetAside`], the value has been saved. After any other trouble it has not.
pub fn save<T: Stored>(files: &Files, path: &Path, value: &T) -> Result<(), Trouble> {
    // Another window or a newer release may have been here since the file was loaded.
    let found = match load::<T>(files, path) {
        Ok(_) => Ok(()),
        Err(set_aside @ Trouble::SetAside { .. }) => Err(set_aside),
        Err(in_the_way) => return Err(in_the_way),
    };
    let style = ron::ser::PrettyConfig::new().new_line("\n");
    let text = ron::ser::to_string_pretty(&Envelope { version: T::VERSION, data: value }, style);
    let written = text.map_err(io::Error::other).and_then(|text| {
        files.make_folder_of(path)?;
        files.write(path, (text + "\n").as_bytes())
    });
    written.map_err(|error| Trouble::writing(path, &error)).and(found)
}

/// Read without ron, because a newer file need not parse.
fn version_of(text: &str) -> Option<u64> {
    let number = text.split_once("version")?.1.trim_start().strip_prefix(':')?.trim_start();
    number.split(|character: char| !character.is_ascii_digit()).next()?.parse().ok()
}

fn set_aside(files: &Files, path: &Path, reason: String) -> Trouble {
    let name = |number: u32| path.with_added_extension(format!("damaged-{number}"));
    let kept_as: PathBuf = (1..u32::MAX).map(name).find(|name| !files.exists(name)).unwrap_or_else(|| name(0));
    match files.rename(path, &kept_as) {
        Ok(()) => Trouble::SetAside { path: path.to_owned(), kept_as, reason },
        Err(_) => Trouble::CannotRead { path: path.to_owned(), reason: format!("it is damaged ({reason})") },
    }
}

/// As [`load`], for a file that need not be there. The default stands in for one that cannot be read.
pub(super) fn load_or_default<T: Stored + Default>(files: &Files, path: &Path, troubles: &mut Vec<Trouble>) -> T {
    load(files, path).map_err(|trouble| troubles.push(trouble)).ok().flatten().unwrap_or_default()
}
