//! A table on disk: a signature, the format's version, a checksum, and the table's bytes.

use std::io::{self, Read};
use std::path::PathBuf;

use platform::{Files, Kind};

const SIGNATURE: &[u8; 16] = b"Leapstone table\n";
pub(super) const HEADER: usize = SIGNATURE.len() + 8;

/// Where tables are kept.
#[derive(Clone, Debug)]
pub(super) struct Folder {
    pub files: Files,
    pub path: PathBuf,
}

impl Folder {
    pub fn has(&self, name: &str) -> bool {
        self.files.is_file(&self.path.join(name))
    }

    pub fn length_of(&self, name: &str) -> Option<usize> {
        self.files.about(&self.path.join(name)).filter(|about| about.kind == Kind::File)?.bytes.try_into().ok()
    }

    /// A table of this length, all of which the checksum covers. `None` if the file is missing, unreadable, damaged or
    /// of another version.
    pub fn read(&self, name: &str, version: u32, length: usize) -> Option<Vec<u8>> {
        if self.length_of(name)? != HEADER + length {
            return None;
        }
        let (mut file, mut found, mut table) = (self.files.open(&self.path.join(name)).ok()?, [0; HEADER], Vec::new());
        file.read_exact(&mut found).ok()?;
        table.try_reserve_exact(length).ok()?;
        file.read_to_end(&mut table).ok()?;
        (header(name, version, &table) == found).then_some(table)
    }

    /// The file appears whole or not at all, so processes can share a folder.
    pub fn write(&self, name: &str, parts: &[&[u8]]) -> io::Result<()> {
        self.files.make_folder(&self.path)?;
        self.files.write_with(&self.path.join(name), &|file| parts.iter().try_for_each(|part| file.write_all(part)))
    }
}

/// The checksum covers the file's name too, so that one table cannot pass for another.
pub(super) fn header(name: &str, version: u32, covered: &[u8]) -> Vec<u8> {
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(name.as_bytes());
    checksum.update(covered);
    [&SIGNATURE[..], &version.to_le_bytes(), &checksum.finalize().to_le_bytes()].concat()
}
