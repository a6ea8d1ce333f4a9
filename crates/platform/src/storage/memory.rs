//! Storage that lasts only as long as the program.

use std::collections::BTreeMap;
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use jiff::Timestamp;

use super::{About, Fill, Kind, Lock, Sharing, Storage};

/// It starts with only a root folder. Its users are taken to take turns, so a lock is never waited for.
#[derive(Debug, Default)]
pub struct Memory(Mutex<Tree>);

#[derive(Debug, Default)]
struct Tree {
    entries: BTreeMap<PathBuf, Entry>,
    locks: Vec<(PathBuf, Weak<Sharing>)>,
    /// Each entry's time is its place in this count.
    changes: i64,
}

#[derive(Debug)]
struct Entry {
    /// `None` for a folder.
    bytes: Option<Arc<[u8]>>,
    modified: Timestamp,
}

impl Memory {
    fn tree(&self) -> MutexGuard<'_, Tree> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn expect_folder(&self, folder: &Path) -> io::Result<()> {
        match self.about(folder).ok_or(ErrorKind::NotFound)?.kind {
            Kind::Folder => Ok(()),
            _ => Err(ErrorKind::NotADirectory.into()),
        }
    }

    /// Refuses a path that a file cannot have.
    fn expect_room(&self, path: &Path) -> io::Result<()> {
        if self.is_folder(path) {
            return Err(ErrorKind::IsADirectory.into());
        }
        path.parent().map_or(Ok(()), |folder| self.expect_folder(folder))
    }
}

impl Tree {
    fn insert(&mut self, path: &Path, bytes: Option<Arc<[u8]>>) {
        self.changes += 1;
        let modified = Timestamp::from_second(self.changes).unwrap_or_default();
        self.entries.insert(path.to_owned(), Entry { bytes, modified });
    }

    fn locks_on(&mut self, path: &Path) -> Vec<Sharing> {
        self.locks.retain(|(_, lock)| lock.strong_count() > 0);
        self.locks.iter().filter(|(locked, _)| locked == path).filter_map(|(_, lock)| Some(*lock.upgrade()?)).collect()
    }
}

impl Storage for Memory {
    fn about(&self, path: &Path) -> Option<About> {
        let (tree, root) = (self.tree(), Entry { bytes: None, modified: Timestamp::UNIX_EPOCH });
        let Entry { bytes, modified } = if path.parent().is_none() { &root } else { tree.entries.get(path)? };
        let (kind, bytes) = bytes.as_ref().map_or((Kind::Folder, 0), |bytes| (Kind::File, bytes.len() as u64));
        Some(About { kind, bytes, modified: *modified })
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        let bytes = self.tree().entries.get(path).ok_or(ErrorKind::NotFound)?.bytes.clone();
        Ok(Box::new(Cursor::new(bytes.ok_or(ErrorKind::IsADirectory)?)))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.expect_folder(folder)?;
        Ok(self.tree().entries.keys().filter(|path| path.parent() == Some(folder)).cloned().collect())
    }

    fn make_folder(&self, folder: &Path) -> io::Result<()> {
        if !self.exists(folder) {
            self.make_folder_of(folder)?;
            self.tree().insert(folder, None);
        }
        self.expect_folder(folder)
    }

    fn write_with(&self, path: &Path, fill: Fill) -> io::Result<()> {
        let mut bytes = Vec::new();
        self.expect_room(path).and_then(|()| fill(&mut bytes))?;
        self.tree().insert(path, Some(bytes.into()));
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.about(from).ok_or(ErrorKind::NotFound)?;
        self.expect_room(to)?;
        let mut tree = self.tree();
        let moved: Vec<_> = tree.entries.extract_if(.., |path, _| path.starts_with(from)).collect();
        let renamed = |path: &Path| to.iter().chain(path.iter().skip(from.iter().count())).collect::<PathBuf>();
        tree.entries.extend(moved.into_iter().map(|(path, entry)| (renamed(&path), entry)));
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        if self.is_folder(path) { Err(ErrorKind::IsADirectory.into()) } else { self.remove_folder(path) }
    }

    fn remove_folder(&self, folder: &Path) -> io::Result<()> {
        self.tree().entries.retain(|path, _| !path.starts_with(folder));
        Ok(())
    }

    fn lock(&self, path: &Path, sharing: Sharing) -> io::Result<Lock> {
        self.write(path, &[])?;
        let lock = Arc::new(sharing);
        self.tree().locks.push((path.to_owned(), Arc::downgrade(&lock)));
        Ok(Box::new(lock))
    }

    fn try_lock(&self, path: &Path) -> io::Result<Option<Lock>> {
        let is_free = self.tree().locks_on(path).is_empty();
        is_free.then(|| self.lock(path, Sharing::Exclusive)).transpose()
    }

    fn is_locked(&self, path: &Path) -> bool {
        self.tree().locks_on(path).contains(&Sharing::Exclusive)
    }
}
