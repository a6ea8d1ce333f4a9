//! My games: a folder with a file for each game that has ended or been left. Windows never share a file to write.
//!
//! A game that is deleted moves to the folder `bin` inside it.
//!
//! A game by link is here from its first move, in one file, even while it is on the board. A link is often opened in a
//! new window, which has to find its game.

use std::cell::LazyCell;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;

use platform::{Files, Folders};
use rules::{GameKind, Side};
use serde::{Deserialize, Serialize};

use super::files::{files_in, has_extension, move_to};
use super::roster::name_in;
use super::saved_game::Packed;
use super::{Aid, Name, PlayerId, Players, Roster, SavedGame, ScoreAgainst, Seats, Summary, Trouble, load, save};

/// Fewer files than this are not worth a thread of their own.
const LEAST_SHARE: usize = 500;

#[derive(Clone, Debug)]
pub struct MyGames {
    files: Files,
    folder: PathBuf,
    owner: Folders,
}

/// Where a game is in My games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Shelf {
    Listed,
    Bin,
}

/// My games as they were on disk, the newest first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Listing {
    pub games: Vec<Kept>,
    pub deleted: Vec<Kept>,
}

impl Listing {
    pub fn ever_played(&self) -> impl Iterator<Item = &Summary> {
        self.games.iter().chain(&self.deleted).map(Kept::summary)
    }

    pub(super) fn shelved(&self) -> impl Iterator<Item = (Shelf, &Kept)> {
        let listed = self.games.iter().map(|kept| (Shelf::Listed, kept));
        listed.chain(self.deleted.iter().map(|kept| (Shelf::Bin, kept)))
    }
}

/// A game in My games.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Kept {
    pub(super) packed: Arc<Packed>,
    path: PathBuf,
    owner: Option<Name>,
}

impl Kept {
    /// A game that has just ended, and is on its way to the disk. It has no file to delete.
    pub fn on_its_way(game: &SavedGame) -> Kept {
        Kept { packed: Arc::new(game.into()), path: PathBuf::new(), owner: game.owner.clone() }
    }

    pub fn summary(&self) -> &Summary {
        &self.packed.summary
    }

    pub fn name_at(&self, side: Side) -> Option<&str> {
        self.packed.seats()?[side].name()
    }

    /// The name of the person whom its owner played.
    pub fn partner(&self) -> Option<&str> {
        self.name_at(!self.summary().you?)
    }

    /// The whole game, from memory. It was checked when it was listed, so there is no reason for this to fail.
    pub fn game(&self) -> Option<SavedGame> {
        self.packed.unpack().map(|game| SavedGame { owner: self.owner.clone(), ..game })
    }

    /// The game to put back on the board. A finished one keeps its id, so that its result counts once.
    pub fn resumed(&self, seed: u64) -> Option<SavedGame> {
        self.game()
            .map(|game| if game.ending.is_some() || game.players.token().is_some() { game } else { game.forked(seed) })
    }
}

impl MyGames {
    pub fn of(files: &Files, folders: &Folders) -> MyGames {
        MyGames { files: files.clone(), folder: folders.data.join("games"), owner: folders.clone() }
    }

    pub(super) fn folder(&self) -> &Path {
        &self.folder
    }

    /// Every game as it is on disk now, and the trouble with any that could not be read.
    pub fn list(&self) -> (Listing, Vec<Trouble>) {
        let mut troubles = Vec::new();
        let owner = name_in(&self.files, &self.owner, &mut troubles);
        let mut shelves = [Shelf::Listed, Shelf::Bin].map(|shelf| self.read(shelf, owner.as_ref(), &mut troubles));
        let roster = LazyCell::new(|| self.roster());
        let is_seated =
            |kept: &&mut Kept| kept.summary().players == Players::TwoPeople && kept.packed.seats().is_some();
        for kept in shelves.iter_mut().flatten().filter(is_seated) {
            Arc::make_mut(&mut kept.packed).follow(&Vec::from_iter(roster.all()));
        }
        let [games, deleted] = shelves;
        (Listing { games, deleted }, troubles)
    }

    /// The score between those who have these seats, and the side of the one whose score it is. `you` is the owner's
    /// side in a game by link.
    pub fn score(&self, kind: GameKind, seats: &Seats, you: Option<Side>) -> Option<(Side, ScoreAgainst)> {
        let (side, games) = you.map(|you| (you, self.clone())).or_else(|| self.seated(seats).into_iter().next())?;
        let scores = games.list().0.scores(kind);
        Some((side, scores.into_iter().find(|score| Some(score.name.as_str()) == seats[!side].name())?))
    }

    /// The My games of each named player at these seats.
    fn seated(&self, seats: &Seats) -> Vec<(Side, MyGames)> {
        let roster = self.roster();
        let all = Vec::from_iter(roster.all());
        let games_of = |side| Some((side, MyGames::of(&self.files, &seats[side].find_among(&all)?.folders)));
        Side::BOTH.into_iter().filter_map(games_of).collect()
    }

    /// Any trouble with it is told when the players are listed.
    fn roster(&self) -> Roster {
        Roster::read(&self.files, &Folders::under(PlayerId::with_home(&self.owner).1), &mut Vec::new())
    }

    fn read(&self, shelf: Shelf, owner: Option<&Name>, troubles: &mut Vec<Trouble>) -> Vec<Kept> {
        let (mut games, mut paths) = (Vec::new(), files_in(&self.files, &self.folder_of(shelf), troubles));
        paths.retain(|path| has_extension(path, "ron"));
        let read = |paths: &[PathBuf]| -> Vec<Result<Option<Kept>, Trouble>> {
            let kept = |path: &PathBuf| {
                Ok(load(&self.files, path)?.map(|packed| Kept {
                    packed: Arc::new(packed),
                    path: path.clone(),
                    owner: owner.cloned(),
                }))
            };
            paths.iter().map(kept).collect()
        };
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        thread::scope(|scope| {
            let mut shares = paths.chunks(paths.len().div_ceil(cores).max(LEAST_SHARE));
            let own = shares.next().unwrap_or_default();
            let readers: Vec<_> = shares.map(|share| scope.spawn(move || read(share))).collect();
            for outcome in
                read(own).into_iter().chain(readers.into_iter().flat_map(|reader| reader.join().unwrap_or_default()))
            {
                outcome.map_or_else(|trouble| troubles.push(trouble), |kept| games.extend(kept));
            }
        });
        games.sort_by_key(|kept| std::cmp::Reverse(kept.summary().id));
        games
    }

    /// Deletes a game, or brings it back. One of the same name that is there already stays too.
    pub fn move_to(&self, shelf: Shelf, kept: &Kept) -> Result<(), Trouble> {
        let mut path = self.folder_of(shelf).join(kept.path.file_name().unwrap_or_default());
        while self.files.exists(&path) {
            path.set_extension("again.ron");
        }
        // If it is gone, another window got there first.
        move_to(&self.files, &kept.path, &path)
            .or_else(|trouble| if self.files.exists(&kept.path) { Err(trouble) } else { Ok(()) })
    }

    fn folder_of(&self, shelf: Shelf) -> PathBuf {
        match shelf {
            Shelf::Listed => self.folder.clone(),
            Shelf::Bin => self.folder.join("bin"),
        }
    }

    fn path_of(&self, shelf: Shelf, game: &Summary, line: &str) -> PathBuf {
        let by_moves = || format!("{}-{:08x}", game.id, crc32fast::hash(line.as_bytes()));
        let name = game.players.token().map_or_else(by_moves, |token| format!("link-{token}"));
        self.folder_of(shelf).join(format!("{}-{name}.ron", game.rules.game()))
    }

    /// Adds a game with these moves, and then lets go of any earlier copies of it.
    pub(super) fn replace(
        &self,
        earlier: &[Kept],
        shelf: Shelf,
        packed: Arc<Packed>,
        line: &str,
    ) -> Result<Kept, Trouble> {
        let path = self.path_of(shelf, &packed.summary, line);
        save(&self.files, &path, &*packed)?;
        earlier.iter().filter(|kept| kept.path != path).try_for_each(|kept| self.forget(kept))?;
        Ok(Kept { packed, path, owner: None })
    }

    /// Lets go of a game that is safe elsewhere, unless it is by link.
    pub(super) fn forget(&self, kept: &Kept) -> Result<(), Trouble> {
        if kept.summary().players.token().is_some() {
            return Ok(());
        }
        self.files.remove(&kept.path).map_err(|error| Trouble::deleting(&kept.path, &error))
    }

    /// A finished game between named players goes to each of them, whoever has the window. Any other stays here.
    pub(super) fn keep(&self, game: &SavedGame) -> Result<(), Trouble> {
        let is_shared = game.players == Players::TwoPeople && game.ending.is_some();
        let seated = if is_shared { self.seated(&game.seats) } else { Vec::new() };
        if seated.is_empty() {
            return self.add(game);
        }
        seated.into_iter().try_for_each(|(side, games)| {
            let mut copy = game.clone();
            copy.seats.own = Some(side);
            games.add(&copy)
        })
    }

    /// Adds a game, unless it has no moves. Adding the same moves of the same game again changes nothing but its notes.
    fn add(&self, game: &SavedGame) -> Result<(), Trouble> {
        let path = self.path_of(Shelf::Listed, &game.summary(), &game.line());
        if game.players.token().is_some() {
            // A window that was left open knows less than one in which a later link was opened.
            let stored: Option<SavedGame> = load(&self.files, &path).ok().flatten();
            let is_news =
                stored.map_or(game.has_begun(), |stored| stored.progress_by_link() <= game.progress_by_link());
            return if is_news { save(&self.files, &path, game) } else { Ok(()) };
        }
        // Taking back the end of a game does not undo its result, nor stop it from counting.
        let stands = |stored: SavedGame| stored.ending.is_some() && (game.ending.is_none() || stored.aid == Aid::None);
        if game.record.is_empty()
            || (game.ending.is_none() || game.aid != Aid::None)
                && load(&self.files, &path).ok().flatten().is_some_and(stands)
        {
            return Ok(());
        }
        save(&self.files, &path, game)
    }
}
