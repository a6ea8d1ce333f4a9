//! A list of games: a search among them, and their order. The open collection has one, and so has the library.

use std::sync::Arc;

use record::{Library, Search, Sought, Summary, sort_key, year_in};
use rules::GameKind;

use crate::common::{RESULTS, sides_in_turn};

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

pub struct Catalogue {
    library: Arc<Library>,
    kind: GameKind,
    columns: Vec<Column>,
    search: Search,
    sought: Option<Sought>,
    sort: Sort,
    /// Every game, sorted. It is kept so that typing a search sorts nothing.
    order: Option<Vec<usize>>,
    found: Vec<usize>,
}

impl Catalogue {
    pub(super) fn of(library: Library) -> Catalogue {
        let (library_so_far, columns, search, sought, sort, order, found) = Default::default();
        let kind = GameKind::Checkers;
        let mut catalogue = Catalogue { library: library_so_far, kind, columns, search, sought, sort, order, found };
        catalogue.turn_to(library);
        catalogue
    }

    /// Takes in other games, and keeps the search.
    pub(super) fn turn_to(&mut self, library: Library) {
        if library.count() < self.library.count() {
            self.found.clear();
        }
        let first = library.game(0).and_then(|game| game.record);
        self.kind = first.map_or(GameKind::Checkers, |first| first.game());
        self.columns = columns_of(&library, self.kind);
        (self.library, self.order) = (Arc::new(library), None);
        self.refresh();
    }

    /// Takes in the same games, now that they have an index.
    pub(super) fn take_in_indexed(&mut self, library: Library) {
        let was_searching = self.is_searching();
        self.library = Arc::new(library);
        if was_searching {
            self.refresh();
        }
    }

    pub fn library(&self) -> &Arc<Library> {
        &self.library
    }

    /// The kind of the first game, whose names for the sides head the list.
    pub fn kind(&self) -> GameKind {
        self.kind
    }

    /// The columns that have something to show.
    pub fn columns(&self) -> &[Column] {
        &self.columns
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

    /// Whether [`Catalogue::found`] is out of date until the index comes.
    pub fn is_searching(&self) -> bool {
        let by_opening = self.sort.column == Column::Opening || !self.search.opening.trim().is_empty();
        !self.library.is_indexed() && (self.sought.is_some() || by_opening)
    }

    pub fn set_search(&mut self, search: Search, sought: Option<Sought>) {
        if (&search, sought) != (&self.search, self.sought) {
            (self.search, self.sought) = (search, sought);
            self.refresh();
        }
    }

    /// Sorts by the column, or the other way round if it is sorted by that already.
    pub fn sort_by(&mut self, column: Column) {
        let is_reversed = self.sort == Sort { column, is_reversed: false };
        (self.sort, self.order) = (Sort { column, is_reversed }, None);
        self.refresh();
    }

    fn refresh(&mut self) {
        if self.is_searching() {
            return;
        }
        let mut fits = vec![false; self.library.count()];
        self.library.search(&self.search, self.sought).into_iter().for_each(|index| fits[index] = true);
        let order = self.order.take().unwrap_or_else(|| self.sorted());
        self.found = order.iter().copied().filter(|index| fits[*index]).collect();
        self.order = Some(order);
    }

    fn sorted(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.library.count()).collect();
        let text = |index: usize| {
            let game = self.library.summary(index)?;
            Some(match self.sort.column {
                Column::Number => return None,
                Column::Dark => game.dark.to_owned(),
                Column::Pale => game.pale.to_owned(),
                Column::Event => game.event.to_owned(),
                Column::Date => year_in(game.date).map(|year| format!("{year} {}", game.date)).unwrap_or_default(),
                Column::Opening => self.library.facts(index).opening.to_string(),
                Column::Result => RESULTS.iter().position(|result| *result == game.result)?.to_string(),
            })
        };
        if self.sort.column != Column::Number {
            order.sort_by_cached_key(|index| text(*index).map(|text| sort_key(&text)));
        }
        if self.sort.is_reversed {
            order.reverse();
        }
        order
    }
}

fn columns_of(games: &Library, kind: GameKind) -> Vec<Column> {
    /// Openings are not known until the index comes, so a few games stand for all.
    const SAMPLE: usize = 20;
    let is_filled = |text: for<'a> fn(Summary<'a>) -> &'a str| games.summaries().any(|game| !text(game).is_empty());
    let has_players = is_filled(|game| game.dark) || is_filled(|game| game.pale);
    let sample = (0..games.count()).step_by(games.count().div_ceil(SAMPLE).max(1));
    let mut sample = sample.filter_map(|index| games.game(index)?.record);
    let [first, second] = sides_in_turn(kind).map(|side| [Column::Dark, Column::Pale][side as usize]);
    let columns = [
        (Column::Number, true),
        (first, has_players),
        (second, has_players),
        (Column::Event, is_filled(|game| game.event)),
        (Column::Date, is_filled(|game| game.date)),
        (Column::Opening, sample.any(|record| record.game().features().has_named_openings && !record.is_set_up())),
        (Column::Result, true),
    ];
    columns.into_iter().filter_map(|(column, is_shown)| is_shown.then_some(column)).collect()
}
