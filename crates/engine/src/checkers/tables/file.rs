//! A table on disk: a signature, the format's version, a checksum, and the table's bytes.

use std::io::{self, Read};
use std::path::Path;

use platform::{Disk, Storage};

const SIGNATURE: &[u8; 16] = b"Leapstone table\n";
/// Raise this with any change to the index or an encoding. A file of another version is built again.
const VERSION: u32 = 1;
const HEADER: usize = SIGNATURE.len() + 8;

/// The checksum covers the file's name too, so that one table cannot pass for another.
fn header(path: &Path, table: &[u8]) -> Vec<u8> {
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(path.file_name().unwrap_or_default().as_encoded_bytes());
    checksum.update(table);
    [&SIGNATURE[..], &VERSION.to_le_bytes(), &checksum.finalize().to_le_bytes()].concat()
}

/// `None` if the file is missing, unreadable, damaged or of another version. No more than `longest` bytes are read.
pub(super) fn read(path: &Path, longest: usize) -> Option<Vec<u8>> {
    let (disk, mut found, mut table) = (Disk::default(), [0; HEADER], Vec::new());
    let mut file = disk.open(path).ok()?;
    file.read_exact(&mut found).ok()?;
    let length = usize::try_from(disk.about(path)?.bytes).ok()?.checked_sub(HEADER)?;
    if length > longest {
        return None;
    }
    table.try_reserve_exact(length).ok()?;
    file.read_to_end(&mut table).ok()?;
    (header(path, &table) == found).then_some(table)
}

/// The file appears whole or not at all, so processes can share a folder.
pub(super) fn write(path: &Path, table: &[u8]) -> io::Result<()> {
    let (disk, header) = (Disk::default(), header(path, table));
    disk.make_folder_of(path)?;
    disk.write_with(path, &|file| file.write_all(&header).and_then(|()| file.write_all(table)))
}
