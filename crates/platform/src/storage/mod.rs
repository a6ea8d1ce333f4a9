//! Files and folders, wherever they are kept.

mod disk;
mod memory;

use std::any::Any;
use std::fmt::Debug;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;

pub use self::disk::Disk;
pub use self::memory::{Entry, Memory};

/// A storage that several threads share.
pub type Files = Arc<dyn Storage>;
/// Writes a file's contents. It may be asked to more than once.
pub type Fill<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;
/// A lock is held until this is dropped, or its process ends.
pub type Lock = Box<dyn Any + Send + Sync>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    /// A pipe or a device.
    Other,
}

#[derive(Clone, Copy, Debug)]
pub struct About {
    pub kind: Kind,
    pub bytes: u64,
    pub modified: Timestamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sharing {
    Exclusive,
    Shared,
}

/// Every change is made whole or not at all, and lasts once it has returned.
pub trait Storage: Debug + Send + Sync {
    fn about(&self, path: &Path) -> Option<About>;

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>>;

    /// What is in the folder, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// Makes the folder and any above it, if they are missing.
    fn make_folder(&self, folder: &Path) -> io::Result<()>;

    /// Makes or replaces a file, in a folder that exists.
    fn write_with(&self, path: &Path, fill: Fill) -> io::Result<()>;

    /// Moves a file or a folder, into a folder that exists.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    /// Removes the file, if there is one.
    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Removes the folder and all that is in it.
    fn remove_folder(&self, folder: &Path) -> io::Result<()>;

    /// Makes the file if it is missing, and waits for a lock on it. Where there are no locks, nothing is kept out.
    fn lock(&self, path: &Path, sharing: Sharing) -> io::Result<Lock>;

    /// An exclusive lock, or `None` if any other is held.
    fn try_lock(&self, path: &Path) -> io::Result<Option<Lock>>;

    /// Whether the file has an exclusive lock on it.
    fn is_locked(&self, path: &Path) -> bool;

    /// Whether the paths lead to one file, by whatever links.
    fn is_same_file(&self, one: &Path, other: &Path) -> bool {
        one == other
    }

    /// Clears away what writes that were killed long ago have left in the folder.
    fn sweep(&self, _folder: &Path) {}

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.open(path)?.read_to_end(&mut bytes).map(|_| bytes)
    }

    /// So many bytes from `start` on, or an error if the file ends sooner. The error is `Unsupported` where a file can
    /// only be read whole.
    fn read_part(&self, _path: &Path, _start: u64, _length: usize) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::Unsupported.into())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.write_with(path, &|file| file.write_all(bytes))
    }

    fn make_folder_of(&self, path: &Path) -> io::Result<()> {
        path.parent().map_or(Ok(()), |folder| self.make_folder(folder))
    }

    fn exists(&self, path: &Path) -> bool {
        self.about(path).is_some()
    }

    fn is_file(&self, path: &Path) -> bool {
        self.about(path).is_some_and(|about| about.kind == Kind::File)
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.about(path).is_some_and(|about| about.kind == Kind::Folder)
    }
}
