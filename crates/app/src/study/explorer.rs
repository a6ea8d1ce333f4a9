//! The explorer: what was played in the position on the board, in the open collection or in My games.

use std::sync::Arc;

use engine::Score;
use engine::book::{book_moves, book_score};
use record::{PositionIndex, Sought, Tally};
use rules::{Move, Position};
use store::Kept;

use super::indexing::Indexing;
use super::{OpenFile, Opened};
use crate::common::Services;
use crate::jobs::requests::IndexGames;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Source {
    #[default]
    Collection,
    MyGames,
}

#[derive(Default)]
pub struct Explorer {
    pub(super) is_on: bool,
    source: Source,
    /// `None` until My games have been read.
    my_games: Option<Arc<[Kept]>>,
    my_index: Indexing,
    exploration: Option<Exploration>,
}

/// What is known of one position.
pub struct Exploration {
    position: Position,
    index: Arc<PositionIndex>,
    /// The moves that were played, the commonest first, and then the book's other moves.
    pub moves: Vec<ExploredMove>,
    /// The games that reach it, by their places in the source.
    pub games: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExploredMove {
    pub step: Move,
    pub tally: Tally,
    /// For the side that plays it.
    pub book: Option<Score>,
}

impl Exploration {
    fn new(position: Position, index: Arc<PositionIndex>) -> Exploration {
        let (book, mut played) = (book_moves(&position), index.continuations(&position));
        // A game under another removal rule may have opened in a way that this one cannot.
        played.retain(|(step, _)| position.play(step).is_some());
        let unplayed = book.iter().map(|found| found.step).filter(|step| played.iter().all(|(other, _)| other != step));
        let explored = |(step, tally): (Move, Tally)| ExploredMove { step, tally, book: book_score(&position, step) };
        let moves = played.iter().copied().chain(unplayed.map(|step| (step, Tally::default()))).map(explored).collect();
        Exploration { position, moves, games: index.games_with(Sought::position(position)), index }
    }
}

impl Explorer {
    /// Which games are explored. With no collection open, it is My games.
    pub fn source(&self, file: &OpenFile) -> Source {
        if file.list().is_some() { self.source } else { Source::MyGames }
    }

    pub fn set_source(&mut self, source: Source) {
        (self.source, self.exploration) = (source, None);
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
        let opened = match self.source(file) {
            Source::Collection => file.list()?.open(place)?,
            Source::MyGames => {
                let game = self.my_game(place)?.game()?;
                Opened { record: Some(game.to_record()), you: game.summary().you, ..Opened::default() }
            }
        };
        Some(Opened { sought: Some(Sought::position(self.exploration()?.position)), ..opened })
    }

    pub(crate) fn take_in_my_games(&mut self, games: &[Kept]) {
        (self.my_games, self.my_index) = (Some(games.into()), Indexing::default());
    }

    /// Turns to the position on the board.
    pub(super) fn follow(&mut self, position: Position, file: &OpenFile, services: &Services) {
        let source = self.source(file);
        if let Some(games) = self.my_games.clone().filter(|_| self.is_on && source == Source::MyGames) {
            self.my_index.advance(services, IndexGames::MyGames(games));
        }
        let index = match source {
            _ if !self.is_on => None,
            Source::Collection => file.list().and_then(|list| list.index()),
            Source::MyGames => self.my_index.index.as_ref(),
        };
        let known = self.exploration.take().filter(|known| known.position == position);
        self.exploration = index.map(|index| {
            known
                .filter(|known| Arc::ptr_eq(&known.index, index))
                .unwrap_or_else(|| Exploration::new(position, index.clone()))
        });
    }
}
