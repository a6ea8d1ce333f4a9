//! One window's side of the user's folders. What it is given is owed to the disk until it has been written.

use std::collections::BTreeMap;
use std::fs::File;
use std::io;
use std::path::Path;

use platform::folders::Folders;
use rules::GameKind;

use super::autosave::Autosave;
use super::progress::Progress;
use super::reviews::Reviews;
use super::settings::Settings;
use super::{Draft, Kept, Leftovers, MyGames, SavedGame, Stored, Trouble, atomic, load, save, save_games};

pub(super) const SETTINGS: &str = "settings.ron";
const PROGRESS: &str = "progress.ron";
const SHARED_LOCK: &str = "shared.lock";

/// What the folders held when the window opened.
#[derive(Debug, Default)]
pub struct Found {
    pub settings: Settings,
    pub games: BTreeMap<GameKind, SavedGame>,
    pub draft: Option<Draft>,
    pub progress: Progress,
    pub troubles: Vec<Trouble>,
}

#[derive(Debug)]
pub struct Keeper {
    folders: Folders,
    autosave: Autosave,
    /// This window's settings as it last wrote them, and as they are now.
    written_settings: Settings,
    settings: Settings,
    owed_progress: Option<Progress>,
    owed_draft: Option<DraftChange>,
    /// Keeps other windows from removing the player.
    pub(super) player_lock: Option<File>,
}

#[derive(Debug)]
enum DraftChange {
    Write(Box<Draft>),
    Remove,
}

impl Keeper {
    pub fn open(folders: Folders) -> (Keeper, Found) {
        let (mut autosave, mut troubles) = Autosave::open(&folders);
        let settings: Settings = load_or_default(&folders.settings.join(SETTINGS), &mut troubles);
        let progress = Progress::read(&folders, &mut troubles);
        let draft = autosave.take_draft(&mut troubles);
        let games = GameKind::ALL.iter().filter_map(|kind| Some((*kind, autosave.current(*kind)?.clone()))).collect();
        let keeper = Keeper {
            folders,
            autosave,
            written_settings: settings.clone(),
            settings: settings.clone(),
            owed_progress: None,
            owed_draft: None,
            player_lock: None,
        };
        (keeper, Found { settings, games, draft, progress, troubles })
    }

    pub fn my_games(&self) -> MyGames {
        MyGames::of(&self.folders)
    }

    pub fn reviews(&self) -> Reviews {
        Reviews::of(&self.folders)
    }

    pub fn leftovers(&self) -> Leftovers {
        Leftovers::of(&self.folders)
    }

    pub fn set_game(&mut self, game: &SavedGame) {
        self.autosave.set(game);
    }

    /// `game` is the one that [`Kept::resumed`] gave.
    pub fn resume(&mut self, kept: &Kept, game: &SavedGame) {
        self.autosave.resume(kept, game);
    }

    pub fn set_settings(&mut self, settings: Settings) {
        self.settings = settings;
    }

    pub fn set_draft(&mut self, draft: Option<Draft>) {
        self.owed_draft = Some(draft.map_or(DraftChange::Remove, |draft| DraftChange::Write(Box::new(draft))));
    }

    pub fn add_progress(&mut self, news: &Progress) {
        self.owed_progress.get_or_insert_default().merge(news);
    }

    /// Whether something has yet to be written.
    pub fn is_owing(&self) -> bool {
        self.autosave.is_owing()
            || self.settings != self.written_settings
            || self.owed_progress.is_some()
            || self.owed_draft.is_some()
    }

    /// Writes all that is owed. Whatever fails stays owed.
    #[must_use = "the user must hear of what was not saved"]
    pub fn flush(&mut self) -> Vec<Trouble> {
        let mut troubles = self.autosave.flush();
        let lock = self.folders.data.join(SHARED_LOCK);
        if self.settings != self.written_settings {
            let changed = |stored: Option<Settings>| match stored {
                Some(stored) => stored.with_changes(&self.written_settings, &self.settings),
                None => self.settings.clone(),
            };
            if update(&self.folders.settings.join(SETTINGS), &lock, changed, &mut troubles) {
                self.written_settings = self.settings.clone();
            }
        }
        self.owed_progress.take_if(|news| {
            let merged = |stored: Option<Progress>| {
                let mut progress = stored.unwrap_or_default();
                progress.merge(news);
                progress
            };
            update(&self.folders.data.join(PROGRESS), &lock, merged, &mut troubles)
        });
        self.owed_draft.take_if(|change| Trouble::is_settled(self.autosave.save_draft(change.draft()), &mut troubles));
        troubles
    }

    /// Writes what is owed to another place: the games to `path`, and the settings and progress to files beside it.
    /// It is all still owed to its own place, which may yet come back.
    pub fn rescue(&self, path: &Path) -> Result<(), Trouble> {
        let games: Vec<_> = self.autosave.owed().map(SavedGame::to_record).collect();
        if !games.is_empty() {
            save_games(path, &games)?;
        }
        if self.settings != self.written_settings {
            save(&path.with_extension(SETTINGS), &self.settings)?;
        }
        if let Some(news) = &self.owed_progress {
            let mut progress = Progress::read(&self.folders, &mut Vec::new());
            progress.merge(news);
            save(&path.with_extension(PROGRESS), &progress)?;
        }
        Ok(())
    }
}

impl Progress {
    pub fn read(folders: &Folders, troubles: &mut Vec<Trouble>) -> Progress {
        load_or_default(&folders.data.join(PROGRESS), troubles)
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

fn load_or_default<T: Stored + Default>(path: &Path, troubles: &mut Vec<Trouble>) -> T {
    load(path).map_err(|trouble| troubles.push(trouble)).ok().flatten().unwrap_or_default()
}

/// Changes a file that all windows share, starting from what it holds now. Says whether that is done with.
fn update<T: Stored>(
    path: &Path,
    lock: &Path,
    change: impl FnOnce(Option<T>) -> T,
    troubles: &mut Vec<Trouble>,
) -> bool {
    // Where no lock is to be had, the save is still tried, and reports what is wrong.
    let _turn = wait_for_turn(lock);
    let stored = match load(path) {
        Ok(stored) => stored,
        Err(set_aside @ Trouble::SetAside { .. }) => {
            troubles.push(set_aside);
            None
        }
        Err(in_the_way) => return Trouble::is_settled(Err(in_the_way), troubles),
    };
    Trouble::is_settled(save(path, &change(stored)), troubles)
}

/// Windows take turns at the files that they share, or one could write over what another has just added.
fn wait_for_turn(lock: &Path) -> io::Result<File> {
    atomic::make_folder_of(lock)?;
    let file = File::create(lock)?;
    file.lock().map(|()| file)
}
