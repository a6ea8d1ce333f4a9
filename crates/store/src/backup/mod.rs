//! Back up and Restore: one file holds all that is a player's, and restoring merges it with what is there.

mod format;
mod games;
mod restore;
mod words;

use std::path::Path;
use std::sync::Arc;

use club::Log;
use jiff::civil::Date;
use platform::{Files, Folders};
use serde::{Deserialize, Serialize};

pub(crate) use self::games::Stage;
pub use self::restore::Restored;
use crate::analysis::{Analyses, KeptAnalysis};
use crate::autosave::{drafts_in, games_in_play};
use crate::journal::Entries;
use crate::player_store::SETTINGS;
use crate::progress::Progress;
use crate::reviews::{Findings, Reviews};
use crate::roster::name_in;
use crate::saved_game::Packed;
use crate::settings::Settings;
use crate::user_files::read_file;
use crate::{
    ClubFile, Draft, FileKind, MyGames, Name, PlayerStore, SavedGame, Shelf, Trouble, load_or_default, save_bytes,
};

/// All that is one player's. Its file has nothing that belongs to the device, but where the library's files are.
#[derive(Debug, Default)]
pub struct Backup {
    pub(crate) name: Option<Name>,
    pub(crate) settings: Settings,
    pub(crate) progress: Progress,
    pub(crate) games: Vec<(Place, Arc<Packed>)>,
    pub(crate) reviews: Vec<Findings>,
    pub(crate) drafts: Vec<Draft>,
    pub(crate) preparation: Entries,
    pub(crate) analyses: Vec<KeptAnalysis>,
    pub(crate) club: Log,
    /// What kept any of the player's files out of it.
    troubles: Vec<Trouble>,
}

/// Where a game was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Board,
    Shelf(Shelf),
}

/// What a backup has taken. It displays as whole sentences.
#[derive(Debug, Serialize, Deserialize)]
pub struct BackedUp {
    games: usize,
    exercises: usize,
    has_preparation: bool,
    has_club: bool,
    /// What kept any of the player's files out of it.
    pub troubles: Vec<Trouble>,
}

impl Backup {
    pub const EXTENSION: &str = "leapstone";

    /// A name that every system allows, such as `Maren-2027-01-15.leapstone`.
    pub fn file_name(player: Option<&Name>, date: Date) -> String {
        let words = player.into_iter().flat_map(|name| name.as_str().split(|letter: char| !letter.is_alphanumeric()));
        let stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
        format!("{}-{date}.{}", if stem.is_empty() { "backup" } else { &stem }, Backup::EXTENSION)
    }

    /// What the player's folders hold.
    pub fn of(files: &Files, folders: &Folders) -> Backup {
        Backup::with_unsaved(files, folders, &[])
    }

    /// `unsaved` stand in for the files of the same games in play.
    fn with_unsaved(files: &Files, folders: &Folders, unsaved: &[SavedGame]) -> Backup {
        let (listing, mut troubles) = MyGames::of(files, folders).list();
        let in_play = games_in_play(files, folders, unsaved, &mut troubles);
        let in_play = in_play.iter().map(|game| {
            (if game.ending.is_some() { Place::Shelf(Shelf::Listed) } else { Place::Board }, Arc::new(game.into()))
        });
        let shelved = listing.shelved().map(|(shelf, kept)| (Place::Shelf(shelf), kept.packed.clone()));
        Backup {
            games: in_play.chain(shelved).collect(),
            name: name_in(files, folders, &mut Vec::new()),
            settings: load_or_default(files, &folders.settings.join(SETTINGS), &mut troubles),
            progress: Progress::read(files, folders, &mut troubles),
            reviews: Reviews::of(files, folders).list(&mut troubles),
            drafts: drafts_in(files, folders, &mut troubles),
            preparation: Entries::read(files, folders, &mut troubles),
            analyses: Analyses::of(files, folders).list(&mut troubles),
            club: Log::default(),
            troubles,
        }
    }

    /// Only the first player's backup has the club, so that a pupil's does not take the whole class home.
    pub fn with_club(mut self, file: &ClubFile, player: &Folders) -> Backup {
        if file.is_in(player) {
            self.club = file.read(&mut self.troubles);
        }
        self
    }

    /// It reads and checks the whole file, and changes nothing.
    pub fn read(files: &Files, path: &Path) -> Result<Backup, Trouble> {
        let refusal = |reason: String| Trouble::CannotRestore { path: path.to_owned(), reason };
        let bytes = match FileKind::of_file(files, path)? {
            Some(FileKind::Backup) => read_file(files, path).map_err(|fault| refusal(fault.to_string()))?,
            _ if files.exists(path) => Vec::new(),
            _ => return Err(Trouble::reading(path, &std::io::ErrorKind::NotFound.into())),
        };
        format::read(&bytes).map_err(|fault| refusal(fault.to_string()))
    }

    /// It replaces no file but another backup.
    pub fn save(self, files: &Files, path: &Path) -> Result<BackedUp, Trouble> {
        let refusal = |reason: String| Trouble::CannotWrite { path: path.to_owned(), reason };
        let text = format::write(&self).map_err(|fault| refusal(fault.to_string()))?;
        if text.len() as u64 > record::MAX_FILE_BYTES {
            return Err(refusal(record::ReadError::TooLarge.to_string()));
        }
        save_bytes(files, path, FileKind::Backup, text.as_bytes())?;
        let exercises = self.progress.exercises_beyond(&Progress::default());
        let (has_preparation, has_club) = (!self.preparation.0.is_empty(), !self.club.is_empty());
        Ok(BackedUp { games: self.games.len(), exercises, has_preparation, has_club, troubles: self.troubles })
    }

    fn is_unused(&self) -> bool {
        self.games.is_empty()
            && self.progress == Progress::default()
            && self.drafts.is_empty()
            && self.preparation.0.is_empty()
            && self.troubles.is_empty()
    }
}

impl PlayerStore {
    /// What the player's folders hold, with all that is still owed to them.
    pub fn backup(&self) -> Backup {
        let unsaved: Vec<_> = self.autosave.owed().cloned().collect();
        let mut backup =
            Backup::with_unsaved(&self.files, &self.folders, &unsaved).with_club(&self.club, &self.folders);
        self.owed_club.iter().filter(|_| self.club.is_in(&self.folders)).for_each(|news| _ = backup.club.merge(news));
        backup.settings = backup.settings.with_changes(&self.written_settings, &self.settings);
        self.owed_progress.iter().for_each(|news| backup.progress.merge(news));
        backup.preparation.merge(self.journal.owed().into_iter().flat_map(|page| page.0.clone()));
        backup.drafts.splice(..0, self.owed_draft().cloned());
        backup
    }
}
