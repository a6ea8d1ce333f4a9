//! The explorer: what was played in the position on the board, in the library, the open collection or My games.

use std::sync::Arc;

use engine::Score;
use engine::book::{book_moves, book_score};
use record::{Library, PositionIndex, Sought, Summary, Tally};
use rules::{Move, Position};
use store::Kept;

use super::indexing::Indexing;
use super::{OpenFile, Opened, ReferenceLibrary};
use crate::common::Services;
use crate::jobs::requests::IndexGames;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Source {
    Library,
    Collection,
    #[default]
    MyGames,
}

#[derive(Default)]
pub struct Explorer {
    pub(super) is_on: bool,
    /// Those that there are, with the one first that is explored unless another is chosen.
    sources: Vec<Source>,
    chosen: Option<Source>,
    /// `None` until My games have been read.
    my_games: Option<Arc<[Kept]>>,
    my_index: Indexing,
    exploration: Option<Exploration>,
}

/// What is known of one position.
pub struct Exploration {
    position: Position,
    among: Indexed,
    /// The moves that were played, the commonest first, and then the book's other moves.
    pub moves: Vec<ExploredMove>,
    /// The games that reach it, by their places in the source.
    pub games: Vec<usize>,
}

#[derive(Clone)]
enum Indexed {
    Files(Arc<Library>),
    MyGames(Arc<PositionIndex>),
}

impl PartialEq for Indexed {
    fn eq(&self, other: &Indexed) -> bool {
        match (self, other) {
            (Indexed::Files(own), Indexed::Files(other)) => Arc::ptr_eq(own, other),
            (Indexed::MyGames(own), Indexed::MyGames(other)) => Arc::ptr_eq(own, other),
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExploredMove {
    pub step: Move,
    pub tally: Tally,
    /// For the side that plays it.
    pub book: Option<Score>,
}

impl Exploration {
    fn new(position: Position, among: Indexed) -> Exploration {
        let sought = Sought::position(position);
        let (mut played, games) = match &among {
            Indexed::Files(library) => (library.continuations(&position), library.games_with(sought)),
            Indexed::MyGames(index) => (index.continuations(&position), index.games_with(sought)),
        };
        // A game under another removal rule may have opened in a way that this one cannot.
        played.retain(|(step, _)| position.play(step).is_some());
        let explored = |(step, tally): (Move, Tally)| ExploredMove { step, tally, book: book_score(&position, step) };
        let mut found = Exploration { position, among, moves: played.into_iter().map(explored).collect(), games };
        found.moves = found.moves_and(book_moves(&position).into_iter().map(|known| known.step));
        found
    }

    /// Its moves, and then any of these that it lacks.
    pub fn moves_and(&self, others: impl IntoIterator<Item = Move>) -> Vec<ExploredMove> {
        let mut moves = self.moves.clone();
        for step in others {
            if !moves.iter().any(|known| self.position.is_same_move(known.step, step)) {
                moves.push(ExploredMove { step, tally: Tally::default(), book: book_score(&self.position, step) });
            }
        }
        moves
    }

    /// A game's line in its list. My games have none.
    pub fn summary(&self, place: usize) -> Option<Summary<'_>> {
        if let Indexed::Files(library) = &self.among { library.summary(place) } else { None }
    }
}

impl Explorer {
    pub fn is_on(&self) -> bool {
        self.is_on
    }

    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// Which games are explored.
    pub fn source(&self) -> Source {
        let chosen = self.chosen.filter(|chosen| self.sources.contains(chosen));
        chosen.or(self.sources.first().copied()).unwrap_or_default()
    }

    pub fn set_source(&mut self, source: Source) {
        (self.chosen, self.exploration) = (Some(source), None);
    }

    /// `None` while the games are being indexed.
    pub fn exploration(&self) -> Option<&Exploration> {
        self.exploration.as_ref()
    }

    pub fn my_game(&self, place: usize) -> Option<&Kept> {
        self.my_games.as_ref()?.get(place)
    }

    /// One of the games that reach the position, to be opened there.
    pub fn open(&self, file: &OpenFile, place: usize) -> Option<Opened> {
        let found = self.exploration()?;
        let opened = match &found.among {
            _ if self.source() == Source::Collection => file.list()?.open(place)?,
            Indexed::Files(library) => library.game(place)?.into(),
            Indexed::MyGames(_) => {
                let game = self.my_game(place)?.game()?;
                Opened { record: Some(game.to_record()), you: game.summary().you, ..Opened::default() }
            }
        };
        Some(Opened { sought: Some(Sought::position(found.position)), ..opened })
    }

    pub(crate) fn take_in_my_games(&mut self, games: &[Kept]) {
        (self.my_games, self.my_index) = (Some(games.into()), Indexing::default());
    }

    /// Turns to the position on the board.
    pub(super) fn follow(
        &mut self,
        position: Position,
        file: &OpenFile,
        library: &ReferenceLibrary,
        services: &Services,
    ) {
        let others =
            [(!library.files().is_empty()).then_some(Source::Library), file.list().map(|_| Source::Collection)];
        self.sources = others.into_iter().flatten().chain([Source::MyGames]).collect();
        let source = self.source();
        if let Some(games) = self.my_games.clone().filter(|_| self.is_on && source == Source::MyGames) {
            self.my_index.advance(services, IndexGames::MyGames(games));
        }
        let among = match source {
            _ if !self.is_on => None,
            Source::Library => {
                let games =
                    Some(library.catalogue.library()).filter(|games| games.count() > 0 || !library.is_reading());
                games.cloned().map(Indexed::Files)
            }
            Source::Collection => {
                file.list().map(|list| list.library().clone()).filter(|games| games.is_indexed()).map(Indexed::Files)
            }
            Source::MyGames => self.my_index.index.clone().map(Indexed::MyGames),
        };
        let known = self.exploration.take().filter(|known| known.position == position);
        self.exploration = among.map(|among| {
            known.filter(|known| known.among == among).unwrap_or_else(|| Exploration::new(position, among))
        });
    }
}
