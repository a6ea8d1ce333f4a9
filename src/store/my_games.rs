//! My games: a folder with a file for each game that has ended or been left. Windows never share a file to write.

use std::fs;
use std::io::ErrorKind;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use super::saved_game::Packed;
use super::{Aid, SavedGame, Summary, Trouble, atomic, load, save};
use crate::folders::Folders;

/// Fewer files than this are not worth a thread of their own.
const LEAST_SHARE: usize = 500;

#[derive(Clone, Debug)]
pub(crate) struct MyGames {
    folder: PathBuf,
}

/// A game in My games.
#[derive(Clone, Debug)]
pub(crate) struct Kept {
    packed: Arc<Packed>,
    path: PathBuf,
}

impl Kept {
    /// A game that has just ended, and is on its way to the disk. It has no file to delete.
    pub fn on_its_way(game: &SavedGame) -> Kept {
        Kept { packed: Arc::new(game.into()), path: PathBuf::new() }
    }

    pub fn summary(&self) -> &Summary {
        &self.packed.summary
    }

    /// The whole game, from memory. It was checked when it was listed, so there is no reason for this to fail.
    pub fn game(&self) -> Option<SavedGame> {
        self.packed.unpack()
    }

    /// The game to put back on the board. A finished one keeps its id, so that its result counts once.
    pub fn resumed(&self) -> Option<SavedGame> {
        self.game().map(|game| if game.ending.is_some() { game } else { game.forked() })
    }
}

impl MyGames {
    pub fn of(folders: &Folders) -> MyGames {
        MyGames { folder: folders.data.join("games") }
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    /// Every game as it is on disk now, the newest first, and the trouble with any that could not be read.
    pub fn list(&self) -> (Vec<Kept>, Vec<Trouble>) {
        let (mut games, mut troubles) = (Vec::new(), Vec::new());
        let mut paths = files_in(&self.folder, &mut troubles);
        paths.retain(|path| has_extension(path, "ron"));
        let read = |paths: &[PathBuf]| -> Vec<Result<Option<Kept>, Trouble>> {
            let kept =
                |path: &PathBuf| Ok(load(path)?.map(|packed| Kept { packed: Arc::new(packed), path: path.clone() }));
            paths.iter().map(kept).collect()
        };
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        thread::scope(|scope| {
            let shares = paths.chunks(paths.len().div_ceil(cores).max(LEAST_SHARE));
            let readers: Vec<_> = shares.map(|share| scope.spawn(move || read(share))).collect();
            for outcome in readers.into_iter().flat_map(|reader| reader.join().unwrap_or_default()) {
                outcome.map_or_else(|trouble| troubles.push(trouble), |kept| games.extend(kept));
            }
        });
        games.sort_by_key(|kept| std::cmp::Reverse(kept.summary().id));
        (games, troubles)
    }

    pub fn delete(&self, kept: &Kept) -> Result<(), Trouble> {
        atomic::remove(&kept.path).map_err(|error| Trouble::deleting(&kept.path, &error))
    }

    /// Adds a game, unless it has no moves. Adding the same moves of the same game again changes nothing but its notes.
    pub(super) fn keep(&self, game: &SavedGame) -> Result<(), Trouble> {
        let mut moves = crc32fast::Hasher::new();
        for played in game.record.main_line().filter_map(|at| game.record.played(at)) {
            moves.update(format!("{played} ").as_bytes());
        }
        let path = self.folder.join(format!("{}-{}-{:08x}.ron", game.record.game(), game.id, moves.finalize()));
        // Taking back the end of a game does not undo its result, nor stop it from counting.
        let stands = |stored: SavedGame| stored.ending.is_some() && (game.ending.is_none() || stored.aid == Aid::None);
        if game.record.is_empty()
            || (game.ending.is_none() || game.aid != Aid::None) && load(&path).ok().flatten().is_some_and(stands)
        {
            return Ok(());
        }
        save(&path, game)
    }
}

/// What is in the folder, in order of name. One that does not exist yet is empty.
pub(super) fn files_in(folder: &Path, troubles: &mut Vec<Trouble>) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    match fs::read_dir(folder) {
        Ok(entries) => paths.extend(entries.flatten().map(|entry| entry.path())),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
        Err(error) => troubles.push(Trouble::reading(folder, &error)),
    }
    paths.sort();
    paths
}

pub(super) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found == extension)
}
