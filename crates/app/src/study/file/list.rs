//! The open collection: the games of one file, in a catalogue.

use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use platform::Instant;
use record::{Collection, Library, PositionIndex, Volume};
use rules::key::PositionKey;

use super::{Location, Opened, name_of};
use crate::common::Services;
use crate::jobs::requests::IndexGames;
use crate::study::Catalogue;
use crate::study::indexing::Indexing;

/// Which way to go through the games that are found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Previous,
    Next,
}

/// The games of a file or of pasted text. It is searched and sorted as the [`Catalogue`] that it has.
pub struct GameList {
    name: String,
    path: Option<PathBuf>,
    games: Arc<Collection>,
    as_of: Instant,
    indexing: Indexing,
    catalogue: Catalogue,
}

impl Deref for GameList {
    type Target = Catalogue;

    fn deref(&self) -> &Catalogue {
        &self.catalogue
    }
}

impl DerefMut for GameList {
    fn deref_mut(&mut self) -> &mut Catalogue {
        &mut self.catalogue
    }
}

impl GameList {
    pub(super) fn new(name: String, path: Option<PathBuf>, games: Arc<Collection>) -> GameList {
        let catalogue = Catalogue::of(Library::of([Volume { games: games.clone(), index: None }]));
        GameList { name, path, as_of: Instant::now(), games, indexing: Indexing::default(), catalogue }
    }

    pub(super) fn of_file(path: PathBuf, games: Arc<Collection>) -> GameList {
        GameList::new(name_of(&path), Some(path), games)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name without its extension.
    pub fn title(&self) -> String {
        Path::new(&self.name).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// `None` for pasted games.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn games(&self) -> &Arc<Collection> {
        &self.games
    }

    /// The index of positions, or `None` while that is being made.
    pub fn index(&self) -> Option<&Arc<PositionIndex>> {
        self.indexing.index.as_ref()
    }

    /// The position of a game that starts from one that was set up.
    pub fn problem(&self, index: usize) -> Option<PositionKey> {
        self.index()?.facts(index).problem
    }

    /// The games found that lie this way from one of them, the nearest first. From any other, all lie ahead.
    pub fn beyond(&self, from: Option<usize>, direction: Direction) -> impl Iterator<Item = usize> {
        let found = self.found();
        let place = from.and_then(|from| found.iter().position(|index| *index == from));
        let (earlier, later) = match direction {
            Direction::Previous => (&found[..place.unwrap_or(0)], &[][..]),
            Direction::Next => (&[][..], &found[place.map_or(0, |place| place + 1)..]),
        };
        earlier.iter().rev().chain(later).copied()
    }

    /// Reads a game, to be opened at the position or the ending that is searched for.
    pub fn open(&self, index: usize) -> Option<Opened> {
        let opened = self.location(index).map_or_else(|| self.games.game(index).map(Opened::from), Location::open)?;
        Some(Opened { listed: Some(index), sought: self.sought(), ..opened })
    }

    pub(super) fn location(&self, index: usize) -> Option<Location> {
        Some(Location { path: self.path.clone()?, games: self.games.clone(), index, as_of: self.as_of })
    }

    /// Takes in its file as that has just been written.
    pub(super) fn follow(&mut self, written: &Location) {
        (self.games, self.as_of, self.indexing) = (written.games.clone(), written.as_of, Indexing::default());
        self.catalogue.turn_to(self.as_library());
    }

    pub(super) fn collect_index(&mut self, services: &Services) {
        if self.indexing.advance(services, IndexGames::Collection(self.games.clone())) {
            self.catalogue.take_in_indexed(self.as_library());
        }
    }

    fn as_library(&self) -> Library {
        Library::of([Volume { games: self.games.clone(), index: self.index().cloned() }])
    }
}
