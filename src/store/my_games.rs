//! My games: a folder with a file for each game that has ended or been left. Windows never share a file to write.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::{Players, SavedGame, Trouble, atomic, load, save};
use crate::engine::{GameKind, Opponent};
use crate::folders::Folders;

#[derive(Clone, Debug)]
pub(crate) struct MyGames {
    folder: PathBuf,
}

/// A game in My games. To reopen or export it, take `game.to_record()`.
#[derive(Clone, Debug)]
pub(crate) struct Kept {
    pub game: SavedGame,
    path: PathBuf,
}

/// The user's finished games against one opponent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Standing {
    pub opponent: Opponent,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl Kept {
    /// The game to put back on the board. A finished one keeps its id, so that its result counts once.
    pub fn resumed(&self) -> SavedGame {
        if self.game.ending.is_some() { self.game.clone() } else { self.game.forked() }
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
        for path in files_in(&self.folder, &mut troubles).into_iter().filter(|path| has_extension(path, "ron")) {
            match load(&path) {
                Ok(game) => games.extend(game.map(|game| Kept { game, path })),
                Err(trouble) => troubles.push(trouble),
            }
        }
        games.sort_by_key(|kept| std::cmp::Reverse(kept.game.id));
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
        // Taking back the end of a game and then leaving it does not undo its result.
        let has_ended = || matches!(load::<SavedGame>(&path), Ok(Some(SavedGame { ending: Some(_), .. })));
        if game.record.is_empty() || game.ending.is_none() && path.exists() && has_ended() {
            return Ok(());
        }
        save(&path, game)
    }
}

/// The user's record in one game against each opponent met, the most lately met first.
pub(crate) fn standings(games: &[Kept], kind: GameKind) -> Vec<Standing> {
    let mut standings: Vec<Standing> = Vec::new();
    for game in games.iter().map(|kept| &kept.game).filter(|game| game.record.game() == kind) {
        let (Players::Computer { opponent, side }, Some(ending)) = (game.players, game.ending) else { continue };
        let index = standings.iter().position(|standing| standing.opponent == opponent).unwrap_or_else(|| {
            standings.push(Standing { opponent, wins: 0, draws: 0, losses: 0 });
            standings.len() - 1
        });
        match ending.winner() {
            Some(winner) if winner == side => standings[index].wins += 1,
            Some(_) => standings[index].losses += 1,
            None => standings[index].draws += 1,
        }
    }
    standings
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
