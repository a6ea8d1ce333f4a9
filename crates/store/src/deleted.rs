//! The games that have been deleted from the user's own files: a folder with a file for each, until it is put back.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use platform::{Files, Folders};
use record::{Collection, Removed};
use serde::{Deserialize, Serialize};

use super::files::load_all;
use super::user_files::{delete_game, restore_game};
use super::{Stored, Trouble, save};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DeletedGame {
    /// The file that it was in.
    pub path: PathBuf,
    pub game: Removed,
    /// In microseconds since 1970.
    deleted: i64,
}

impl Stored for DeletedGame {
    const VERSION: u32 = 1;
}

impl DeletedGame {
    pub fn new(path: PathBuf, game: Removed, now: Timestamp) -> DeletedGame {
        DeletedGame { path, game, deleted: now.as_microsecond() }
    }
}

/// The default has no folder, and keeps nothing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Bin(Option<PathBuf>);

impl Bin {
    pub(super) fn of(folders: &Folders) -> Bin {
        Bin(Some(folders.data.join("deleted")))
    }

    /// The latest last.
    pub(super) fn list(&self, files: &Files, troubles: &mut Vec<Trouble>) -> Vec<DeletedGame> {
        self.0.iter().flat_map(|folder| load_all(files, folder, troubles)).collect()
    }

    /// Takes the game out of the file that `opened` was read from, once it is safe here. Returns the file as it then is.
    pub fn delete(&self, files: &Files, opened: &Collection, game: &DeletedGame) -> Result<Collection, Trouble> {
        self.entry_of(game).map_or(Ok(()), |entry| save(files, &entry, game))?;
        delete_game(files, &game.path, opened, game.game.index()).inspect_err(|_| self.forget(files, game))
    }

    /// Puts the game back. Returns the file as it then is, and the game's index.
    pub fn restore(&self, files: &Files, game: &DeletedGame) -> Result<(Collection, usize), Trouble> {
        restore_game(files, &game.path, &game.game).inspect(|_| self.forget(files, game))
    }

    fn forget(&self, files: &Files, game: &DeletedGame) {
        // If it stays, it is only offered again.
        self.entry_of(game).into_iter().for_each(|entry| _ = files.remove(&entry));
    }

    fn entry_of(&self, game: &DeletedGame) -> Option<PathBuf> {
        self.0.as_deref().map(|folder: &Path| folder.join(format!("{:020}.ron", game.deleted)))
    }
}
