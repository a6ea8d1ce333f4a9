//! The games in progress.
//!
//! Each window saves to files of its own, `playing/WINDOW.GAME.ron`, and holds a lock on `playing/WINDOW.lock` while
//! it lives. A window that opens takes over the files of those that are gone. A game leaves `playing` only once it is
//! safe in My games, so at every instant it is in one or the other.
//!
//! The window's draft of the game in Study is `studying/WINDOW.ron`, under the same lock.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use jiff::{SignedDuration, Timestamp};
use platform::{Files, Folders, Lock, Sharing};
use rules::GameKind;

use super::files::{files_in, has_extension};
use super::{Draft, Kept, MyGames, SavedGame, Trouble, load, save};

/// An idle lock this old is no living window's.
const LITTER_AGE: SignedDuration = SignedDuration::from_hours(1);

/// One window's game in play of each kind.
#[derive(Debug)]
pub(crate) struct Autosave {
    files: Files,
    folder: PathBuf,
    drafts: PathBuf,
    my_games: MyGames,
    window: String,
    /// Taken before the window's first file is written.
    lock: Option<Lock>,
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
    pub fn open(files: &Files, folders: &Folders) -> (Autosave, Vec<Trouble>) {
        let mut autosave = Autosave {
            files: files.clone(),
            folder: folders.data.join("playing"),
            drafts: folders.data.join("studying"),
            my_games: MyGames::of(files, folders),
            window: format!("{:016x}", rand::random::<u64>()),
            lock: None,
            current: BTreeMap::new(),
            leaving: Vec::new(),
            resumed: Vec::new(),
        };
        let mut troubles = Vec::new();
        let found = files_in(files, &autosave.folder, &mut troubles);
        let (locks, mut games): (Vec<_>, Vec<_>) = found.into_iter().partition(|path| has_extension(path, "lock"));
        games.retain(|path| has_extension(path, "ron"));
        // File times are coarse, so of two saved at once the later game wins, by the id in its name.
        let id_of = |path: &Path| path.with_extension("").extension().map(ToOwned::to_owned);
        games.sort_by_cached_key(|path| (autosave.last_written(path), id_of(path)));
        for path in games {
            troubles.extend(autosave.take_over(path).err());
        }
        troubles.extend(autosave.file_away());
        for folder in
            [&autosave.folder, &autosave.drafts, autosave.my_games.folder(), &folders.settings, &folders.tables()]
        {
            files.sweep(folder);
        }
        let is_old = |lock: &Path| {
            autosave.last_written(lock).is_some_and(|time| Timestamp::now().duration_since(time) > LITTER_AGE)
        };
        locks.iter().filter(|lock| is_old(lock) && !files.is_locked(lock)).for_each(|lock| _ = files.remove(lock));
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
                held.is_written =
                    is_saved(locked.and_then(|()| save(&self.files, &held.path, &held.game)), &mut troubles);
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
        let mut drafts = files_in(&self.files, &self.drafts, troubles);
        let owner = |path: &Path| self.folder.join(path.file_name().unwrap_or_default()).with_extension("lock");
        drafts.retain(|path| has_extension(path, "ron") && !self.files.is_locked(&owner(path)));
        drafts.sort_by_cached_key(|path| self.last_written(path));
        drafts.into_iter().rev().find_map(|found| {
            let draft = load::<Draft>(&self.files, &found).map_err(|trouble| troubles.push(trouble)).ok()??;
            let moved = self.hold_lock().and_then(|()| self.files.rename(&found, &self.draft_path()));
            // If it is gone, another window got there first. If it cannot be moved, it comes back all the same.
            (moved.is_ok() || self.files.exists(&found)).then_some(draft)
        })
    }

    /// Saves this window's draft, or removes it if there is none.
    pub fn save_draft(&mut self, draft: Option<&Draft>) -> Result<(), Trouble> {
        let path = self.draft_path();
        match draft {
            Some(draft) => self
                .hold_lock()
                .map_err(|error| Trouble::writing(&path, &error))
                .and_then(|()| save(&self.files, &path, draft)),
            None if self.files.exists(&path) => {
                self.files.remove(&path).map_err(|error| Trouble::deleting(&path, &error))
            }
            None => Ok(()),
        }
    }

    fn last_written(&self, path: &Path) -> Option<Timestamp> {
        Some(self.files.about(path)?.modified)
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
        if self.lock.is_none() || !self.files.exists(&path) {
            self.files.make_folder_of(&path)?;
            // Where there are no locks, another window may copy a game in progress, but loses none.
            self.lock = Some(self.files.lock(&path, Sharing::Exclusive)?);
        }
        Ok(())
    }

    fn take_over(&mut self, found: PathBuf) -> Result<(), Trouble> {
        let owner = found.with_extension("").with_extension("lock");
        if self.files.is_locked(&owner) {
            return Ok(());
        }
        let Some(game) = load::<SavedGame>(&self.files, &found)? else { return Ok(()) };
        let own = self.path_of(&game);
        // Without locks, two windows may each have left their own version of one game.
        let moved = (!self.files.exists(&own)).then(|| self.hold_lock().and_then(|()| self.files.rename(&found, &own)));
        let path = match moved {
            Some(Ok(())) => own,
            // Another window that is opening got there first.
            _ if !self.files.exists(&found) => return Ok(()),
            // The game comes back even from a read-only folder. Saving it will tell of that.
            _ => found,
        };
        let _ = self.files.remove(&owner);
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
                let _ = self.files.remove(&held.path);
            }
            !safe
        });
        troubles
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        if self.lock.take().is_some() {
            let _ = self.files.remove(&self.lock_path());
        }
    }
}

fn is_saved(saved: Result<(), Trouble>, troubles: &mut Vec<Trouble>) -> bool {
    let is_saved = matches!(saved, Ok(()) | Err(Trouble::SetAside { .. }));
    troubles.extend(saved.err());
    is_saved
}
