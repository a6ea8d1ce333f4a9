//! The computer's own file system.

mod atomic;
mod calls;
mod leftovers;
#[cfg(test)]
mod tests;

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::Duration;

use self::leftovers::Leftovers;
use super::{About, Fill, Kind, Lock, Sharing, Storage};
use crate::Folders;

/// How the name of a file that is still being written starts.
const UNFINISHED: &str = ".leapstone-saving-";
/// An unfinished file this old is no living process's work.
const LITTER_AGE: Duration = Duration::from_secs(60 * 60);

/// The default takes no note of its writes.
#[derive(Debug, Default)]
pub struct Disk {
    own: Option<Folders>,
}

impl Disk {
    /// One that notes, in these folders, each write outside them, so that [`Disk::clear_leftovers`] can find it.
    pub fn noting_writes(own: Folders) -> Disk {
        Disk { own: Some(own) }
    }

    /// Clears away what killed writes have left in the user's other folders. One may be on a server that does not
    /// answer, so nothing should wait for this.
    pub fn clear_leftovers(&self) {
        self.own.iter().for_each(|own| Leftovers::of(own).clear());
    }
}

impl Storage for Disk {
    fn about(&self, path: &Path) -> Option<About> {
        let found = fs::metadata(path).ok()?;
        let kind = if found.is_dir() {
            Kind::Folder
        } else if found.is_file() {
            Kind::File
        } else {
            Kind::Other
        };
        let modified = found.modified().ok().and_then(|time| time.try_into().ok()).unwrap_or_default();
        Some(About { kind, bytes: found.len(), modified })
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(File::open(path)?))
    }

    fn read_part(&self, path: &Path, start: u64, length: usize) -> io::Result<Vec<u8>> {
        let (mut file, mut bytes) = (File::open(path)?, vec![0; length]);
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(&mut bytes).map(|()| bytes)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        Ok(fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect())
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        atomic::make_folder(folder)
    }

    fn write_with(&self, path: &Path, fill: Fill) -> io::Result<()> {
        let noting = self.own.as_ref().filter(|own| !path.starts_with(&own.data) && !path.starts_with(&own.settings));
        // With no note, the write can still go ahead.
        let _note = noting.map(|own| Leftovers::of(own).note_save(path));
        atomic::write(path, fill)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        atomic::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        atomic::remove(path)
    }

    fn remove_folder(&self, folder: &Path) -> io::Result<()> {
        fs::remove_dir_all(folder)
    }

    fn lock(&self, path: &Path, sharing: Sharing) -> io::Result<Lock> {
        let file = File::options().read(true).write(true).create(true).truncate(true).open(path)?;
        let _ = if sharing == Sharing::Shared { file.lock_shared() } else { file.lock() };
        Ok(Box::new(file))
    }

    fn try_lock(&self, path: &Path) -> io::Result<Option<Lock>> {
        let file = File::create(path)?;
        Ok(if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) { None } else { Some(Box::new(file)) })
    }

    /// It asks for a shared lock, so that two windows that ask at once do not take each other for the owner.
    fn is_locked(&self, path: &Path) -> bool {
        File::open(path).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    fn is_same_file(&self, one: &Path, other: &Path) -> bool {
        one == other || matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
    }

    fn sweep(&self, folder: &Path) {
        for path in self.list(folder).unwrap_or_default() {
            let is_unfinished = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(UNFINISHED));
            if is_unfinished && age_of(&path) > Some(LITTER_AGE) {
                let _ = atomic::remove(&path);
            }
        }
    }
}

fn age_of(path: &Path) -> Option<Duration> {
    fs::metadata(path).ok()?.modified().ok()?.elapsed().ok()
}
