//! The games in progress.
//!
//! Each window saves to files of its own, `playing/WINDOW.GAME.ron`, and holds a lock on `playing/WINDOW.lock` while
//! it lives. A window that opens takes over the files of those that are gone. A game leaves `playing` only once it is
//! safe in My games, so at every instant it is in one or the other.
//!
//! The window's draft of the game in Study is `studying/WINDOW.ron`, under the same lock.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use platform::folders::{Folders, UNFINISHED};
use rules::GameKind;

use super::files::{files_in, has_extension};
use super::{Draft, Kept, MyGames, SavedGame, Trouble, atomic, load, save};

/// A half-written file or an idle lock this old is no living window's work.
const LITTER_AGE: Duration = Duration::from_secs(60 * 60);

/// One window's game in play of each kind.
#[derive(Debug)]
pub(crate) struct Autosave {
    folder: PathBuf,
    drafts: PathBuf,
    my_games: MyGames,
    window: String,
    /// Taken before the window's first file is written.
    lock: Option<File>,
    current: BTreeMap<GameKind, Held>,
    /// Replaced games, until they are safe in My games.
    leaving: Vec<Held>,
    /// Unfinished games that leave My games once they are safe here.
    resumed: Vec<Kept>,
}

#[derive(Debug)]
struct Held {
    game: SavedGame,
    path: PathBuf,
    /// Whether its file has it as it now is.
    is_written: bool,
}

impl Autosave {
    /// Takes over the latest game of each kind that no open window has. Any others like it go into My games.
    pub fn open(folders: &Folders) -> (Autosave, Vec<Trouble>) {
        let mut autosave = Autosave {
            folder: folders.data.join("playing"),
            drafts: folders.data.join("studying"),
            my_games: MyGames::of(folders),
            window: format!("{:016x}", rand::random::<u64>()),
            lock: None,
            current: BTreeMap::new(),
            leaving: Vec::new(),
            resumed: Vec::new(),
        };
        let mut troubles = Vec::new();
        let mut files = files_in(&autosave.folder, &mut troubles);
        files.retain(|path| has_extension(path, "ron"));
        // File times are coarse, so of two saved at once the later game wins, by the id in its name.
        let id_of = |path: &Path| path.with_extension("").extension().map(ToOwned::to_owned);
        files.sort_by_cached_key(|path| (last_written(path), id_of(path)));
        for path in files {
            troubles.extend(autosave.take_over(path).err());
        }
        troubles.extend(autosave.file_away());
        let tables = folders.tables();
        for folder in [&autosave.folder, &autosave.drafts, autosave.my_games.folder(), &folders.settings, &tables] {
            for litter in files_in(folder, &mut Vec::new()).iter().filter(|path| is_litter(path, &autosave.folder)) {
                let _ = atomic::remove(litter);
            }
        }
        (autosave, troubles)
    }

    /// The game to carry on with.
    pub fn current(&self, kind: GameKind) -> Option<&SavedGame> {
        self.current.get(&kind).map(|held| &held.game)
    }

    /// Makes this the game in play of its kind. At the next flush, it goes into My games if it has just ended, and so
    /// does a game that it replaces.
    pub fn set(&mut self, game: &SavedGame) {
        let path = self.path_of(game);
        let mut held = Held { game: SavedGame { kept: false, ..game.clone() }, path, is_written: false };
        match self.current.remove(&game.record.game()) {
            Some(before) if before.game.id == game.id && before.game.ending == game.ending => {
                held.game.kept = before.game.kept
            }
            // A result that has yet to reach My games still goes there.
            Some(before) if before.game.id == game.id && (before.game.kept || before.game.ending.is_none()) => {}
            before => self.leaving.extend(before),
        }
        self.current.insert(game.record.game(), held);
    }

    /// Makes a game from My games the one in play. An unfinished one moves out of My games.
    pub fn resume(&mut self, kept: &Kept, game: &SavedGame) {
        if game.ending.is_some() {
            // The game in play may be another line under the same id.
            self.leaving.extend(self.current.remove(&game.record.game()));
        } else {
            self.resumed.push(kept.clone());
        }
        self.set(game);
    }

    /// The games that no file has as they now are.
    pub fn owed(&self) -> impl Iterator<Item = &SavedGame> {
        self.leaving.iter().chain(self.current.values()).filter(|held| !held.is_written).map(|held| &held.game)
    }

    pub fn is_owing(&self) -> bool {
        self.owed().next().is_some()
    }

    /// Writes the games that have changed, and sees to My games. Whatever fails is tried again at the next call.
    #[must_use = "the user must hear of a game that was not saved"]
    pub fn flush(&mut self) -> Vec<Trouble> {
        let mut troubles = Vec::new();
        let mut current = std::mem::take(&mut self.current);
        for held in current.values_mut() {
            let has_just_been_kept = held.game.ending.is_some()
                && !held.game.kept
                && is_saved(self.my_games.keep(&held.game), &mut troubles);
            held.game.kept |= has_just_been_kept;
            if has_just_been_kept || !held.is_written {
                let locked = self.hold_lock().map_err(|error| Trouble::writing(&held.path, &error));
                held.is_written = is_saved(locked.and_then(|()| save(&held.path, &held.game)), &mut troubles);
            }
        }
        self.current = current;
        troubles.extend(self.file_away());
        if !self.is_owing() {
            troubles.extend(self.resumed.drain(..).filter_map(|kept| self.my_games.forget(&kept).err()));
        }
        troubles
    }

    /// Takes over the latest draft that no open window has. Any others wait for later windows.
    pub fn take_draft(&mut self, troubles: &mut Vec<Trouble>) -> Option<Draft> {
        let mut files = files_in(&self.drafts, troubles);
        let owner = |path: &Path| self.folder.join(path.file_name().unwrap_or_default()).with_extension("lock");
        files.retain(|path| has_extension(path, "ron") && !is_locked(&owner(path)));
        files.sort_by_cached_key(|path| last_written(path));
        files.into_iter().rev().find_map(|found| {
            let draft = load::<Draft>(&found).map_err(|trouble| troubles.push(trouble)).ok()??;
            let moved = self.hold_lock().and_then(|()| atomic::rename(&found, &self.draft_path()));
            // If it is gone, another window got there first. If it cannot be moved, it comes back all the same.
            (moved.is_ok() || found.exists()).then_some(draft)
        })
    }

    /// Saves this window's draft, or removes it if there is none.
    pub fn save_draft(&mut self, draft: Option<&Draft>) -> Result<(), Trouble> {
        let path = self.draft_path();
        match draft {
            Some(draft) => {
                self.hold_lock().map_err(|error| Trouble::writing(&path, &error)).and_then(|()| save(&path, draft))
            }
            None if path.exists() => atomic::remove(&path).map_err(|error| Trouble::deleting(&path, &error)),
            None => Ok(()),
        }
    }

    fn draft_path(&self) -> PathBuf {
        self.drafts.join(format!("{}.ron", self.window))
    }

    fn path_of(&self, game: &SavedGame) -> PathBuf {
        self.folder.join(format!("{}.{}-{}.ron", self.window, game.record.game(), game.id))
    }

    fn lock_path(&self) -> PathBuf {
        self.folder.join(format!("{}.lock", self.window))
    }

    fn hold_lock(&mut self) -> io::Result<()> {
        let path = self.lock_path();
        if self.lock.is_none() || !path.exists() {
            atomic::make_folder_of(&path)?;
            let file = File::create(&path)?;
            // Where the file system has no locks, another window may copy a game in progress, but loses none.
            let _ = file.try_lock();
            self.lock = Some(file);
        }
        Ok(())
    }

    fn take_over(&mut self, found: PathBuf) -> Result<(), Trouble> {
        let owner = found.with_extension("").with_extension("lock");
        if is_locked(&owner) {
            return Ok(());
        }
        let Some(game) = load::<SavedGame>(&found)? else { return Ok(()) };
        let own = self.path_of(&game);
        // Without locks, two windows may each have left their own version of one game.
        let moved = (!own.exists()).then(|| self.hold_lock().and_then(|()| atomic::rename(&found, &own)));
        let path = match moved {
            Some(Ok(())) => own,
            // Another window that is opening got there first.
            _ if !found.exists() => return Ok(()),
            // The game comes back even from a read-only folder. Saving it will tell of that.
            _ => found,
        };
        let _ = atomic::remove(&owner);
        self.leaving.extend(self.current.insert(game.record.game(), Held { game, path, is_written: true }));
        Ok(())
    }

    /// Moves the replaced games into My games.
    fn file_away(&mut self) -> Vec<Trouble> {
        let mut troubles = Vec::new();
        self.leaving.retain(|held| {
            let safe = held.game.kept || is_saved(self.my_games.keep(&held.game), &mut troubles);
            if safe && self.current.values().all(|current| current.path != held.path) {
                // If it stays, a later window files it again, to the same name.
                let _ = atomic::remove(&held.path);
            }
            !safe
        });
        troubles
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        if self.lock.take().is_some() {
            let _ = atomic::remove(&self.lock_path());
        }
    }
}

fn is_saved(saved: Result<(), Trouble>, troubles: &mut Vec<Trouble>) -> bool {
    let is_saved = matches!(saved, Ok(()) | Err(Trouble::SetAside { .. }));
    troubles.extend(saved.err());
    is_saved
}

fn last_written(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).ok()?.modified().ok()
}

/// Asks for a shared lock, so that two windows that ask at once do not take each other for the owner.
fn is_locked(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// Whether a killed window left the file behind, and it holds nothing of use.
fn is_litter(path: &Path, playing: &Path) -> bool {
    let is_unfinished = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(UNFINISHED));
    let is_idle_lock = path.starts_with(playing) && has_extension(path, "lock") && !is_locked(path);
    let age = || last_written(path)?.elapsed().ok();
    (is_unfinished || is_idle_lock) && age().is_some_and(|age| age > LITTER_AGE)
}
