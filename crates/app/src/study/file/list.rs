//! The open collection: its games, a search among them, and their order.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use platform::Instant;
use record::{Collection, PositionIndex, Search, Sought, Summary, sort_key};
use rules::GameKind;
use rules::key::PositionKey;

use super::{Location, Opened, name_of};
use crate::common::{RESULTS, Services};
use crate::jobs::requests::IndexGames;
use crate::study::indexing::Indexing;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Column {
    #[default]
    Number,
    Dark,
    Pale,
    Event,
    Date,
    Opening,
    Result,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sort {
    pub column: Column,
    pub is_reversed: bool,
}

/// Which way to go through the games that are found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Previous,
    Next,
}

/// The games of a file or of pasted text.
pub struct GameList {
    name: String,
    path: Option<PathBuf>,
    games: Arc<Collection>,
    as_of: Instant,
    kind: GameKind,
    columns: Vec<Column>,
    indexing: Indexing,
    search: Search,
    sought: Option<Sought>,
    sort: Sort,
    /// Every game, sorted. It is kept so that typing a search sorts nothing.
    order: Option<Vec<usize>>,
    found: Vec<usize>,
}

impl GameList {
    pub(super) fn new(name: String, path: Option<PathBuf>, games: Arc<Collection>) -> GameList {
        GameList {
            name,
            path,
            as_of: Instant::now(),
            kind: games.record(0).map_or(GameKind::Checkers, |record| record.game()),
            columns: columns_of(&games),
            found: (0..games.count()).collect(),
            games,
            indexing: Indexing::default(),
            search: Search::default(),
            sought: None,
            sort: Sort::default(),
            order: None,
        }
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

    /// The kind of the first game, whose names for the sides head the list.
    pub fn kind(&self) -> GameKind {
        self.kind
    }

    /// The columns that have something to show.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The index of positions, or `None` while that is being made.
    pub fn index(&self) -> Option<&Arc<PositionIndex>> {
        self.indexing.index.as_ref()
    }

    pub fn search(&self) -> &Search {
        &self.search
    }

    pub fn sought(&self) -> Option<Sought> {
        self.sought
    }

    pub fn sort(&self) -> Sort {
        self.sort
    }

    /// The indices of the games that the search finds, in their order.
    pub fn found(&self) -> &[usize] {
        &self.found
    }

    /// Whether [`GameList::found`] is out of date until the index comes.
    pub fn is_searching(&self) -> bool {
        self.index().is_none() && (self.sought.is_some() || self.sort.column == Column::Opening)
    }

    pub fn set_search(&mut self, search: Search, sought: Option<Sought>) {
        if (&search, sought) != (&self.search, self.sought) {
            (self.search, self.sought) = (search, sought);
            self.refresh();
        }
    }

    /// Sorts by the column, or the other way round if it is sorted by that already.
    pub fn sort_by(&mut self, column: Column) {
        (self.sort, self.order) =
            (Sort { column, is_reversed: self.sort == Sort { column, is_reversed: false } }, None);
        self.refresh();
    }

    /// The position of a game that starts from one that was set up.
    pub fn problem(&self, index: usize) -> Option<PositionKey> {
        self.index()?.facts(index).problem
    }

    /// The games found that lie this way from one of them, the nearest first. From any other, all lie ahead.
    pub fn beyond(&self, from: Option<usize>, direction: Direction) -> impl Iterator<Item = usize> {
        let place = from.and_then(|from| self.found.iter().position(|index| *index == from));
        let (earlier, later) = match direction {
            Direction::Previous => (&self.found[..place.unwrap_or(0)], &[][..]),
            Direction::Next => (&[][..], &self.found[place.map_or(0, |place| place + 1)..]),
        };
        earlier.iter().rev().chain(later).copied()
    }

    /// Reads a game, to be opened at the position or the ending that is searched for.
    pub fn open(&self, index: usize) -> Option<Opened> {
        let opened = self.location(index).map_or_else(|| self.games.game(index).map(Opened::from), Location::open)?;
        Some(Opened { listed: Some(index), sought: self.sought, ..opened })
    }

    pub(super) fn location(&self, index: usize) -> Option<Location> {
        Some(Location { path: self.path.clone()?, games: self.games.clone(), index, as_of: self.as_of })
    }

    /// Takes in its file as that has just been written.
    pub(super) fn follow(&mut self, written: &Location) {
        if written.games.count() < self.games.count() {
            self.found.clear();
        }
        (self.games, self.as_of) = (written.games.clone(), written.as_of);
        (self.indexing, self.order, self.columns) = (Indexing::default(), None, columns_of(&self.games));
        self.refresh();
    }

    pub(super) fn collect_index(&mut self, services: &Services) {
        let (was_searching, games) = (self.is_searching(), self.games.clone());
        if self.indexing.advance(services, IndexGames::Collection(games)) && was_searching {
            self.refresh();
        }
    }

    fn refresh(&mut self) {
        if self.is_searching() {
            return;
        }
        let mut fitting = self.games.search(&self.search);
        if let Some(having) = self.sought.zip(self.index()).map(|(sought, index)| index.games_with(sought)) {
            fitting.retain(|index| having.binary_search(index).is_ok());
        }
        let order = self.order.take().unwrap_or_else(|| self.sorted());
        self.found = order.iter().copied().filter(|index| fitting.binary_search(index).is_ok()).collect();
        self.order = Some(order);
    }

    fn sorted(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.games.count()).collect();
        let text = |index: usize| {
            let game = self.games.summary(index)?;
            Some(match self.sort.column {
                Column::Number => return None,
                Column::Dark => game.dark.to_owned(),
                Column::Pale => game.pale.to_owned(),
                Column::Event => game.event.to_owned(),
                Column::Date => year_first(game.date),
                Column::Opening => self.index()?.facts(index).opening.to_string(),
                Column::Result => RESULTS.iter().position(|result| *result == game.result)?.to_string(),
            })
        };
        order.sort_by_cached_key(|index| text(*index).map(|text| sort_key(&text)));
        if self.sort.is_reversed {
            order.reverse();
        }
        order
    }
}

fn columns_of(games: &Collection) -> Vec<Column> {
    /// Openings are not known until the index comes, so a few games stand for all.
    const SAMPLE: usize = 20;
    let is_filled = |text: for<'a> fn(Summary<'a>) -> &'a str| games.summaries().any(|game| !text(game).is_empty());
    let has_players = is_filled(|game| game.dark) || is_filled(|game| game.pale);
    let mut sample = (0..games.count()).step_by(games.count().div_ceil(SAMPLE)).filter_map(|index| games.record(index));
    let columns = [
        (Column::Number, true),
        (Column::Dark, has_players),
        (Column::Pale, has_players),
        (Column::Event, is_filled(|game| game.event)),
        (Column::Date, is_filled(|game| game.date)),
        (Column::Opening, sample.any(|record| record.game().features().has_named_openings && !record.is_set_up())),
        (Column::Result, true),
    ];
    columns.into_iter().filter_map(|(column, is_shown)| is_shown.then_some(column)).collect()
}

/// Files write dates in every order, but a year always has four digits.
pub fn year_in(text: &str) -> Option<&str> {
    text.split(|sign: char| !sign.is_ascii_digit()).find(|number| number.len() == 4)
}

fn year_first(date: &str) -> String {
    year_in(date).map(|year| format!("{year} {date}")).unwrap_or_default()
}
