//! The first line of the lab's binary files: a signature that names the format and its version, then a value in RON.

use std::io::{self, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;

pub(super) fn write(out: &mut impl Write, signature: &str, value: &impl Serialize) -> io::Result<()> {
    writeln!(out, "{signature} {}", ron::to_string(value).map_err(io::Error::other)?)
}

/// The value, and the rest of the file.
pub(super) fn read<'a, T: DeserializeOwned>(file: &'a [u8], signature: &str) -> Option<(T, &'a [u8])> {
    let (line, body) = file.split_at(file.iter().position(|byte| *byte == b'\n')? + 1);
    Some((ron::from_str(str::from_utf8(line).ok()?.strip_prefix(signature)?.strip_prefix(' ')?).ok()?, body))
}
