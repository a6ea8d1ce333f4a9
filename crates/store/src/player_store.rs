//! One window's side of a player's folders. What it is given is owed to the disk until it has been written.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use club::Log;
use platform::{Files, Folders, Lock, Sharing};
use rules::GameKind;
use serde::{Deserialize, Serialize};

use super::analysis::{Analyses, KeptAnalysis};
use super::autosave::Autosave;
use super::journal::{Entry, Journal};
use super::progress::Progress;
use super::reviews::{Findings, Reviews};
use super::roster::name_in;
use super::settings::Settings;
use super::{
    Bin, ClubFile, DeletedGame, Draft, Kept, MyGames, Profile, SavedGame, Shelf, Stored, Trouble, load,
    load_or_default, save, save_games,
};

pub(super) const SETTINGS: &str = "settings.ron";
/// Settings that were changed from something else, so that a restore can tell a chosen default from an untouched one.
const FORMER_SETTINGS: &str = "former-settings.ron";
const PROGRESS: &str = "progress.ron";
const SHARED_LOCK: &str = "shared.lock";

/// What the folders held when the window opened.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Found {
    pub settings: Settings,
    pub games: BTreeMap<GameKind, SavedGame>,
    pub draft: Option<Draft>,
    pub progress: Progress,
    pub bin: Bin,
    pub deleted: Vec<DeletedGame>,
    pub troubles: Vec<Trouble>,
}

/// Something new for the store.
#[derive(Debug, Serialize, Deserialize)]
pub enum Change {
    /// The game in play of its kind.
    Game(SavedGame),
    /// A game from My games goes back on the board, as [`Kept::resumed`] gave it.
    Resume(Kept, SavedGame),
    /// A restored game goes from My games onto the board, if [`SavedGame::gives_way_to`] says that it may.
    TakeUp(Kept),
    /// A game is deleted from My games, or brought back.
    Move(Shelf, Kept),
    Settings(Settings),
    Draft(Option<Draft>),
    /// A restored draft that Study has no room for. A later window opens it.
    WaitingDraft(Draft),
    /// The file takes in whichever of these events it lacks.
    Progress(Progress),
    /// The club's file takes in whichever of these events it lacks.
    Club(Log),
    Review(Findings),
    Preparation(Vec<Entry>),
    Analysis(KeptAnalysis),
    /// A file has left the library, so any copy that was kept of it can go.
    Unlisted(PathBuf),
    /// Writes what is owed to another place: the games to this file, and the settings and progress to files beside it.
    /// It is all still owed to its own place, which may yet come back.
    Rescue(PathBuf),
}

#[derive(Debug)]
pub struct PlayerStore {
    pub(super) files: Files,
    pub(super) folders: Folders,
    pub(super) autosave: Autosave,
    pub journal: Journal,
    /// This window's settings as it last wrote them, and as they are now.
    pub(super) written_settings: Settings,
    pub(super) settings: Settings,
    pub(super) owed_progress: Option<Progress>,
    pub(super) owed_draft: Option<DraftChange>,
    pub club: ClubFile,
    pub(super) owed_club: Option<Log>,
    /// Keeps other windows from removing the player.
    _player_lock: Option<Lock>,
}

#[derive(Debug)]
pub(super) enum DraftChange {
    Write(Box<Draft>),
    Remove,
}

impl PlayerStore {
    pub fn open(files: &Files, player: &Profile) -> Result<(PlayerStore, Found), Trouble> {
        let (player_lock, folders) = (player.hold(files)?, &player.folders);
        let (mut autosave, mut troubles) = Autosave::open(files, folders);
        let settings: Settings = load_or_default(files, &folders.settings.join(SETTINGS), &mut troubles);
        let progress = Progress::read(files, folders, &mut troubles);
        let draft = autosave.take_draft(&mut troubles);
        let bin = Bin::of(folders);
        let deleted = bin.list(files, &mut troubles);
        let games = GameKind::ALL.iter().filter_map(|kind| Some((*kind, autosave.current(*kind)?.clone()))).collect();
        let store = PlayerStore {
            files: files.clone(),
            folders: folders.clone(),
            autosave,
            journal: Journal::of(files, folders),
            written_settings: settings.clone(),
            settings: settings.clone(),
            owed_progress: None,
            owed_draft: None,
            club: ClubFile::of(files, player),
            owed_club: None,
            _player_lock: player_lock,
        };
        Ok((store, Found { settings, games, draft, progress, bin, deleted, troubles }))
    }

    pub fn my_games(&self) -> MyGames {
        MyGames::of(&self.files, &self.folders)
    }

    pub fn reviews(&self) -> Reviews {
        Reviews::of(&self.files, &self.folders)
    }

    pub fn analyses(&self) -> Analyses {
        Analyses::of(&self.files, &self.folders)
    }

    /// Most changes are only owed, until [`PlayerStore::flush`].
    pub fn apply(&mut self, change: Change) -> Result<(), Trouble> {
        match change {
            Change::Game(game) => self.autosave.set(&game),
            Change::Resume(kept, game) => self.autosave.resume(&kept, &game),
            Change::TakeUp(kept) => self.autosave.take_up(&kept),
            Change::Move(shelf, kept) => self.my_games().move_to(shelf, &kept)?,
            Change::Settings(settings) => self.settings = settings,
            Change::Draft(draft) => {
                self.owed_draft = Some(draft.map_or(DraftChange::Remove, |draft| DraftChange::Write(Box::new(draft))));
            }
            Change::WaitingDraft(draft) => self.autosave.add_waiting_draft(&draft)?,
            Change::Progress(news) => self.owed_progress.get_or_insert_default().merge(&news),
            Change::Club(news) => _ = self.owed_club.get_or_insert_default().merge(&news),
            // If it cannot be saved, the game is only reviewed again at the next launch.
            Change::Review(findings) => _ = self.reviews().keep(&findings),
            Change::Preparation(entries) => self.journal.add(entries),
            // If it cannot be saved, the position is only analysed again.
            Change::Analysis(analysis) => _ = self.analyses().keep(&analysis),
            Change::Unlisted(path) => self.journal.discard_copy(&path),
            Change::Rescue(path) => self.rescue(&path)?,
        }
        Ok(())
    }

    /// Whether something has yet to be written.
    pub fn is_owing(&self) -> bool {
        self.autosave.is_owing()
            || self.settings != self.written_settings
            || self.owed_progress.is_some()
            || self.owed_club.is_some()
            || self.owed_draft.is_some()
            || self.journal.owed().is_some()
    }

    /// Writes all that is owed. Whatever fails stays owed.
    #[must_use = "the user must hear of what was not saved"]
    pub fn flush(&mut self) -> Vec<Trouble> {
        let mut troubles = self.autosave.flush();
        self.journal.flush(&mut troubles);
        let lock = self.folders.data.join(SHARED_LOCK);
        if self.settings != self.written_settings {
            let changed = |stored: Option<Settings>| match stored {
                Some(stored) => stored.with_changes(&self.written_settings, &self.settings),
                None => self.settings.clone(),
            };
            if update(&self.files, &self.folders.settings.join(SETTINGS), &lock, changed, &mut troubles) {
                self.note_former_settings();
                self.written_settings = self.settings.clone();
            }
        }
        self.owed_progress.take_if(|news| {
            let merged = |stored: Option<Progress>| {
                let mut progress = stored.unwrap_or_default();
                progress.merge(news);
                progress
            };
            update(&self.files, &self.folders.data.join(PROGRESS), &lock, merged, &mut troubles)
        });
        self.owed_club.take_if(|news| self.club.take_in(news, &mut troubles));
        self.owed_draft.take_if(|change| Trouble::is_settled(self.autosave.save_draft(change.draft()), &mut troubles));
        troubles
    }

    pub(super) fn owed_draft(&self) -> Option<&Draft> {
        self.owed_draft.as_ref()?.draft()
    }

    pub(super) fn former_settings(&self) -> Settings {
        load_or_default(&self.files, &self.folders.settings.join(FORMER_SETTINGS), &mut Vec::new())
    }

    fn note_former_settings(&self) {
        let (known, given_up) = (self.former_settings(), self.written_settings.given_up_for(&self.settings));
        let former = given_up.with_changes(&Settings::default(), &known);
        if former != known {
            // If it cannot be saved, a restore may bring one such setting back.
            let _ = save(&self.files, &self.folders.settings.join(FORMER_SETTINGS), &former);
        }
    }

    fn rescue(&self, path: &Path) -> Result<(), Trouble> {
        let owner = name_in(&self.files, &self.folders, &mut Vec::new());
        let games: Vec<_> =
            self.autosave.owed().map(|game| SavedGame { owner: owner.clone(), ..game.clone() }.to_record()).collect();
        if !games.is_empty() {
            save_games(&self.files, path, &games)?;
        }
        if self.settings != self.written_settings {
            save(&self.files, &path.with_extension(SETTINGS), &self.settings)?;
        }
        if let Some(news) = &self.owed_progress {
            let mut progress = Progress::read(&self.files, &self.folders, &mut Vec::new());
            progress.merge(news);
            save(&self.files, &path.with_extension(PROGRESS), &progress)?;
        }
        if let Some(page) = self.journal.owed() {
            save(&self.files, &path.with_extension("preparation.ron"), page)?;
        }
        self.owed_club.iter().try_for_each(|log| save(&self.files, &path.with_extension("club.ron"), log))
    }
}

impl Progress {
    pub fn read(files: &Files, folders: &Folders, troubles: &mut Vec<Trouble>) -> Progress {
        load_or_default(files, &folders.data.join(PROGRESS), troubles)
    }
}

impl DraftChange {
    fn draft(&self) -> Option<&Draft> {
        match self {
            DraftChange::Write(draft) => Some(draft),
            DraftChange::Remove => None,
        }
    }
}

/// Changes a file that all windows share, starting from what it holds now. Says whether that is done with.
pub(super) fn update<T: Stored>(
    files: &Files,
    path: &Path,
    lock: &Path,
    change: impl FnOnce(Option<T>) -> T,
    troubles: &mut Vec<Trouble>,
) -> bool {
    // Windows take turns, or one could write over what another has just added. Where no lock is to be had, the save
    // is still tried, and reports what is wrong.
    let _turn = files.make_folder_of(lock).and_then(|()| files.lock(lock, Sharing::Exclusive));
    let stored = match load(files, path) {
        Ok(stored) => stored,
        Err(set_aside @ Trouble::SetAside { .. }) => {
            troubles.push(set_aside);
            None
        }
        Err(in_the_way) => return Trouble::is_settled(Err(in_the_way), troubles),
    };
    Trouble::is_settled(save(files, path, &change(stored)), troubles)
}
