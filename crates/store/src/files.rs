//! Looking through the store's folders.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::Trouble;

/// What is in the folder, in order of name. One that does not exist yet is empty.
pub(super) fn files_in(folder: &Path, troubles: &mut Vec<Trouble>) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    match fs::read_dir(folder) {
        Ok(entries) => paths.extend(entries.flatten().map(|entry| entry.path())),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
        Err(error) => troubles.push(Trouble::reading(folder, &error)),
    }
    paths.sort();
    paths
}

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found == extension)
}
