//! Storage in memory. It lasts only as long as the program, unless its owner copies its changes to somewhere that does.

use std::collections::{BTreeMap, BTreeSet};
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
    /// Those that other copies of this storage hold.
    others_locks: Vec<(PathBuf, Sharing)>,
    /// The paths that have changed since [`Memory::take_changes`].
    changed: BTreeSet<PathBuf>,
    /// Each entry's time is its place in this count.
    changes: i64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// `None` for a folder.
    pub bytes: Option<Arc<[u8]>>,
    pub modified: Timestamp,
}

impl Memory {
    /// Each path that has changed since the last call, and what is there now.
    pub fn take_changes(&self) -> Vec<(PathBuf, Option<Entry>)> {
        let Tree { entries, changed, .. } = &mut *self.tree();
        std::mem::take(changed).into_iter().map(|path| (path.clone(), entries.get(&path).cloned())).collect()
    }

    /// Takes in what is at the path elsewhere. That does not count as a change.
    pub fn copy_in(&self, path: &Path, entry: Option<Entry>) {
        let mut tree = self.tree();
        match entry {
            Some(entry) => {
                tree.changes = tree.changes.max(entry.modified.as_second());
                tree.entries.insert(path.to_owned(), entry);
            }
            None => tree.entries.retain(|other, _| !other.starts_with(path)),
        }
    }

    pub fn held_locks(&self) -> Vec<(PathBuf, Sharing)> {
        self.tree().locks.iter().filter_map(|(path, lock)| Some((path.clone(), *lock.upgrade()?))).collect()
    }

    pub fn set_others_locks(&self, locks: Vec<(PathBuf, Sharing)>) {
        self.tree().others_locks = locks;
    }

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
        self.put(path.to_owned(), Entry { bytes, modified });
    }

    fn put(&mut self, path: PathBuf, entry: Entry) {
        self.changed.insert(path.clone());
        self.entries.insert(path, entry);
    }

    /// Takes out whatever is at the path, and under it.
    fn take(&mut self, path: &Path) -> Vec<(PathBuf, Entry)> {
        let taken: Vec<_> = self.entries.extract_if(.., |other, _| other.starts_with(path)).collect();
        self.changed.extend(taken.iter().map(|(path, _)| path.clone()));
        taken
    }

    fn locks_on(&self, path: &Path) -> Vec<Sharing> {
        let own = self.locks.iter().filter_map(|(locked, lock)| Some((locked, *lock.upgrade()?)));
        let others = self.others_locks.iter().map(|(locked, sharing)| (locked, *sharing));
        own.chain(others).filter(|(locked, _)| *locked == path).map(|(_, sharing)| sharing).collect()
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
        let renamed = |path: &Path| to.iter().chain(path.iter().skip(from.iter().count())).collect::<PathBuf>();
        tree.take(from).into_iter().for_each(|(path, entry)| tree.put(renamed(&path), entry));
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        if self.is_folder(path) { Err(ErrorKind::IsADirectory.into()) } else { self.remove_folder(path) }
    }

    fn remove_folder(&self, folder: &Path) -> io::Result<()> {
        self.tree().take(folder);
        Ok(())
    }

    fn lock(&self, path: &Path, sharing: Sharing) -> io::Result<Lock> {
        if !self.is_file(path) {
            self.write(path, &[])?;
        }
        let (lock, mut tree) = (Arc::new(sharing), self.tree());
        tree.locks.retain(|(_, lock)| lock.strong_count() > 0);
        tree.locks.push((path.to_owned(), Arc::downgrade(&lock)));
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

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn a_copy_that_is_given_the_changes_is_the_same() {
        let paths = ["/a", "/b", "/a/one", "/a/two", "/b/one", "/a/c", "/a/c/one"].map(Path::new);
        for seed in 0..50 {
            let (mut dice, memory, copy) =
                (Xoshiro256PlusPlus::seed_from_u64(seed), Memory::default(), Memory::default());
            for step in 0..200u8 {
                let [path, other] = [(); 2].map(|()| *paths.choose(&mut dice).unwrap());
                let _ = match dice.random_range(0..6) {
                    0 => memory.make_folder(path),
                    1 | 2 => memory.write(path, &[step]),
                    3 if !memory.exists(other) && !other.starts_with(path) => memory.rename(path, other),
                    4 => memory.remove_folder(path),
                    _ => memory.lock(path, Sharing::Shared).map(drop),
                };
                if dice.random_bool(0.3) {
                    memory.take_changes().into_iter().for_each(|(path, entry)| copy.copy_in(&path, entry));
                    assert_eq!(copy.tree().entries, memory.tree().entries, "seed {seed}, step {step}");
                }
            }
            assert!(copy.take_changes().is_empty());
        }
    }

    #[test]
    fn a_lock_that_another_copy_holds_keeps_this_one_out() {
        let (one, other, path) = (Memory::default(), Memory::default(), Path::new("/window.lock"));
        let lock = one.lock(path, Sharing::Exclusive).unwrap();
        other.set_others_locks(one.held_locks());
        assert!(other.is_locked(path) && other.try_lock(path).unwrap().is_none());
        drop(lock);
        other.set_others_locks(one.held_locks());
        assert!(!other.is_locked(path));
    }
}
