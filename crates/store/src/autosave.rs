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

use super::files::{files_in, has_extension, load_all};
use super::{Draft, Kept, MyGames, SavedGame, Trouble, load, save};

/// An idle lock this old is no living window's.
const LITTER_AGE: SignedDuration = SignedDuration::from_hours(1);
const PLAYING: &str = "playing";
const STUDYING: &str = "studying";
/// How the name of a restored draft starts, while it waits behind the player's own.
const WAITING: &str = "waiting-";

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
    /// Its copy in My games, which goes once it is written.
    taken_from: Option<Kept>,
}

impl Autosave {
    /// Takes over the latest game of each kind that no open window has. Any others like it go into My games.
    pub fn open(files: &Files, folders: &Folders) -> (Autosave, Vec<Trouble>) {
        let mut autosave = Autosave {
            files: files.clone(),
            folder: folders.data.join(PLAYING),
            drafts: folders.data.join(STUDYING),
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
        let mut held =
            Held { game: SavedGame { kept: false, ..game.clone() }, path, is_written: false, taken_from: None };
        match self.current.remove(&game.record.game()) {
            // A game by link goes into My games at every change.
            Some(before) if game.players.token().is_some() && before.game.id == game.id => {}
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

    /// Makes a restored game the one in play, under its own id, if the one that is there gives way to it.
    pub fn take_up(&mut self, kept: &Kept) {
        let kind = kept.summary().rules.game();
        let has_room = |game: &SavedGame| self.current(kind).is_none_or(|own| own.gives_way_to(game));
        let Some(game) = kept.game().filter(has_room) else { return };
        let (path, is_finished) = (self.path_of(&game), game.ending.is_some());
        let taken_from = (!is_finished).then(|| kept.clone());
        let held = Held { game: SavedGame { kept: is_finished, ..game }, path, is_written: false, taken_from };
        if let Some(mut before) = self.current.insert(kind, held) {
            // It has nothing for My games, so only its file is to go.
            (before.game.kept, before.is_written) = (true, true);
            self.leaving.push(before);
        }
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
            let has_just_been_kept = (held.game.ending.is_some() || held.game.players.token().is_some())
                && !held.game.kept
                && is_saved(self.my_games.keep(&held.game), &mut troubles);
            held.game.kept |= has_just_been_kept;
            if has_just_been_kept || !held.is_written {
                let locked = self.hold_lock().map_err(|error| Trouble::writing(&held.path, &error));
                held.is_written =
                    is_saved(locked.and_then(|()| save(&self.files, &held.path, &held.game)), &mut troubles);
            }
            let copy = held.taken_from.take_if(|_| held.is_written);
            troubles.extend(copy.and_then(|kept| self.my_games.forget(&kept).err()));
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
        let is_waiting = |path: &Path| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with(WAITING));
        drafts.sort_by_cached_key(|path| (!is_waiting(path), self.last_written(path)));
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

    pub fn has_draft(&self) -> bool {
        self.files.exists(&self.draft_path())
    }

    /// Leaves a draft for a later window that finds no other.
    pub fn add_waiting_draft(&self, draft: &Draft) -> Result<(), Trouble> {
        save(&self.files, &self.drafts.join(format!("{WAITING}{:016x}.ron", rand::random::<u64>())), draft)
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
        self.leaving
            .extend(self.current.insert(game.record.game(), Held { game, path, is_written: true, taken_from: None }));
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

/// The games of all windows that are worth keeping, and not yet in My games. `unsaved` stand in for their files.
pub(super) fn games_in_play(
    files: &Files,
    folders: &Folders,
    unsaved: &[SavedGame],
    troubles: &mut Vec<Trouble>,
) -> Vec<SavedGame> {
    let mut games: Vec<SavedGame> = load_all(files, &folders.data.join(PLAYING), troubles);
    games.retain(|game| unsaved.iter().all(|newer| newer.id != game.id));
    games.extend_from_slice(unsaved);
    games.retain(|game| !game.kept && if game.ending.is_some() { !game.record.is_empty() } else { game.has_begun() });
    games
}

/// The drafts of all windows.
pub(super) fn drafts_in(files: &Files, folders: &Folders, troubles: &mut Vec<Trouble>) -> Vec<Draft> {
    load_all(files, &folders.data.join(STUDYING), troubles)
}

fn is_saved(saved: Result<(), Trouble>, troubles: &mut Vec<Trouble>) -> bool {
    let is_saved = matches!(saved, Ok(()) | Err(Trouble::SetAside { .. }));
    troubles.extend(saved.err());
    is_saved
}
