//! Clearing away what a killed save left in one of the user's own folders.
//!
//! While such a save runs it holds a lock on a note in `saving/`, which says where its unfinished file would be. A
//! note with no lock is that of a save that was killed.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::{UNFINISHED, age_of, atomic};
use crate::Folders;

/// How long a note waits for its folder to come back, as one on a memory stick may.
const PATIENCE: Duration = Duration::from_secs(30 * 24 * 60 * 60);

#[derive(Clone, Debug)]
pub(super) struct Leftovers {
    notes: PathBuf,
}

#[derive(Serialize, Deserialize)]
struct Note {
    folder: PathBuf,
    /// How the names of that process's unfinished files start.
    prefix: String,
}

impl Leftovers {
    pub fn of(folders: &Folders) -> Leftovers {
        Leftovers { notes: folders.data.join("saving") }
    }

    pub fn clear(&self) {
        self.clear_where(|_| true);
    }

    /// Clears the folder of `path`, and notes a save to it until the answer is dropped.
    pub fn note_save(&self, path: &Path) -> io::Result<NamedTempFile> {
        let folder = atomic::destination(path)?.parent().ok_or(ErrorKind::InvalidInput)?.to_owned();
        self.clear_where(|note| note.folder == folder);
        let text = ron::to_string(&Note { folder, prefix: atomic::OWN_PREFIX.clone() }).map_err(io::Error::other)?;
        fs::create_dir_all(&self.notes)?;
        let mut file = NamedTempFile::new_in(&self.notes)?;
        file.as_file().lock()?;
        file.write_all(text.as_bytes())?;
        Ok(file)
    }

    fn clear_where(&self, is_wanted: impl Fn(&Note) -> bool) {
        for path in fs::read_dir(&self.notes).into_iter().flatten().flatten().map(|entry| entry.path()) {
            let Ok(file) = File::open(&path) else { continue };
            // A save that ends removes its note before it lets go of it.
            if file.try_lock_shared().is_err() || !path.exists() {
                continue;
            }
            let note = io::read_to_string(&file).ok().and_then(|text| ron::from_str::<Note>(&text).ok());
            if note.filter(&is_wanted).is_some_and(|note| note.clear().is_ok()) || age_of(&path) > Some(PATIENCE) {
                let _ = atomic::remove(&path);
            }
        }
    }
}

impl Note {
    fn clear(&self) -> io::Result<()> {
        // Whatever a damaged note says, nothing of the user's own is touched.
        let is_leftover = |name: &str| name.starts_with(UNFINISHED) && name.starts_with(&self.prefix);
        fs::read_dir(&self.folder)?
            .flatten()
            .filter(|entry| entry.file_name().to_str().is_some_and(is_leftover))
            .try_for_each(|entry| atomic::remove(&entry.path()))
    }
}
