//! A table on disk: a signature, the format's version, a checksum, and the table's bytes.

use std::io::{self, Read};
use std::path::PathBuf;

use platform::Files;

const SIGNATURE: &[u8; 16] = b"Leapstone table\n";
/// Raise this with any change to the index or an encoding. A file of another version is built again.
const VERSION: u32 = 1;
const HEADER: usize = SIGNATURE.len() + 8;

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

    /// `None` if the file is missing, unreadable, damaged or of another version. No more than `longest` bytes are read.
    pub fn read(&self, name: &str, longest: usize) -> Option<Vec<u8>> {
        let (path, mut found, mut table) = (self.path.join(name), [0; HEADER], Vec::new());
        let mut file = self.files.open(&path).ok()?;
        file.read_exact(&mut found).ok()?;
        let length = usize::try_from(self.files.about(&path)?.bytes).ok()?.checked_sub(HEADER)?;
        if length > longest {
            return None;
        }
        table.try_reserve_exact(length).ok()?;
        file.read_to_end(&mut table).ok()?;
        (header(name, &table) == found).then_some(table)
    }

    /// The file appears whole or not at all, so processes can share a folder.
    pub fn write(&self, name: &str, table: &[u8]) -> io::Result<()> {
        let header = header(name, table);
        self.files.make_folder(&self.path)?;
        self.files
            .write_with(&self.path.join(name), &|file| file.write_all(&header).and_then(|()| file.write_all(table)))
    }
}

/// The checksum covers the file's name too, so that one table cannot pass for another.
fn header(name: &str, table: &[u8]) -> Vec<u8> {
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(name.as_bytes());
    checksum.update(table);
    [&SIGNATURE[..], &VERSION.to_le_bytes(), &checksum.finalize().to_le_bytes()].concat()
}
