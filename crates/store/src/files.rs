//! Looking through the store's folders.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use platform::Files;

use super::{Stored, Trouble, load};

/// What is in the folder, in order of name. One that does not exist yet is empty.
pub(super) fn files_in(files: &Files, folder: &Path, troubles: &mut Vec<Trouble>) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    match files.list(folder) {
        Ok(found) => paths = found,
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
        Err(error) => troubles.push(Trouble::reading(folder, &error)),
    }
    paths.sort();
    paths
}

/// All that is stored in the folder and can be read, in order of name.
pub(super) fn load_all<T: Stored>(files: &Files, folder: &Path, troubles: &mut Vec<Trouble>) -> Vec<T> {
    let paths = files_in(files, folder, troubles).into_iter().filter(|path| has_extension(path, "ron"));
    paths.filter_map(|path| load(files, &path).map_err(|trouble| troubles.push(trouble)).ok()?).collect()
}

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found == extension)
}

/// Moves a file or a folder, into a folder that need not exist yet.
pub(super) fn move_to(files: &Files, from: &Path, to: &Path) -> Result<(), Trouble> {
    files.make_folder_of(to).and_then(|()| files.rename(from, to)).map_err(|error| Trouble::moving(from, &error))
}
