//! The games of a file, and one game's place among them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use crate::engine::GameKind;
use crate::record::{Collection, Game, Record, Search};
use crate::session::common::sentence;
use crate::store::{self, Trouble};

/// No more of one game's problems are spelled out.
const PROBLEMS_TOLD: usize = 3;

/// The games of a file or of pasted text, and a search among them.
pub struct GameList {
    name: String,
    path: Option<PathBuf>,
    games: Arc<Collection>,
    as_of: Instant,
    kind: GameKind,
    search: Search,
    found: Vec<usize>,
}

impl GameList {
    pub(super) fn new(name: String, path: Option<PathBuf>, games: Collection) -> GameList {
        let kind = games.game(0).and_then(|first| first.record).map_or(GameKind::Checkers, |record| record.game());
        GameList {
            name,
            path,
            as_of: Instant::now(),
            kind,
            found: (0..games.count()).collect(),
            games: Arc::new(games),
            search: Search::default(),
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn games(&self) -> &Arc<Collection> {
        &self.games
    }

    /// That of the first game, whose names for the sides head the list.
    pub fn kind(&self) -> GameKind {
        self.kind
    }

    pub fn search(&self) -> &Search {
        &self.search
    }

    /// The indices of the games that the search finds.
    pub fn found(&self) -> &[usize] {
        &self.found
    }

    pub fn set_search(&mut self, search: Search) {
        if search != self.search {
            (self.found, self.search) = (self.games.search(&search), search);
        }
    }

    /// Takes in a game that has just been saved, if it is in this file.
    pub(super) fn follow_save(&mut self, saved: &Place) {
        if self.path.as_ref() == Some(&saved.path) {
            (self.found, self.games, self.as_of) = (saved.games.search(&self.search), saved.games.clone(), saved.as_of);
        }
    }

    pub fn open(&self, index: usize) -> Option<Opened> {
        match self.path.clone() {
            Some(path) => Place { path, games: self.games.clone(), index, as_of: self.as_of }.open(),
            None => self.games.game(index).map(Opened::from),
        }
    }
}

/// A game's place in a file.
#[derive(Clone, Debug)]
pub(super) struct Place {
    pub path: PathBuf,
    pub games: Arc<Collection>,
    pub index: usize,
    /// When the file was known to hold these games.
    pub as_of: Instant,
}

impl Place {
    /// Writes the game into its place, and returns that place in the file as it now is.
    pub fn save(self, record: &Record) -> Result<Place, Trouble> {
        let games = Arc::new(store::save_back(&self.path, &self.games, self.index, record)?);
        Ok(Place { games, as_of: Instant::now(), ..self })
    }

    pub fn open(self) -> Option<Opened> {
        let game = self.games.game(self.index)?;
        // Writing a faulty game back would drop the part of it that could not be read.
        Some(Opened { place: (!game.is_faulty()).then_some(self), ..Opened::from(game) })
    }
}

/// A game that has been read, and is not yet in Study.
#[derive(Clone, Debug)]
pub struct Opened {
    pub(super) record: Option<Record>,
    pub(super) place: Option<Place>,
    pub(super) warning: Option<String>,
}

impl From<Game> for Opened {
    fn from(Game { record, problems, .. }: Game) -> Opened {
        let mut told: Vec<String> = problems.iter().take(PROBLEMS_TOLD).map(sentence).collect();
        told.extend(
            (problems.len() > PROBLEMS_TOLD).then(|| format!("There are {} more.", problems.len() - PROBLEMS_TOLD)),
        );
        Opened { record, place: None, warning: (!told.is_empty()).then(|| told.join(" ")) }
    }
}

pub(super) fn is_same_file(one: &Path, other: &Path) -> bool {
    matches!((one.canonicalize(), other.canonicalize()), (Ok(one), Ok(other)) if one == other)
}

pub(super) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
