//! The explorer: what was played in the position on the board, in the open collection or in My games.

use std::sync::Arc;

use engine::Score;
use engine::book::book_moves;
use engine::book::book_score;
use record::{PositionIndex, Sought, Tally};
use rules::{Move, Position};
use store::Kept;

use super::indexing::Indexing;
use super::{Opened, Study};
use crate::jobs::requests::IndexGames;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Source {
    #[default]
    Collection,
    MyGames,
}

#[derive(Default)]
pub(super) struct Explorer {
    pub is_on: bool,
    source: Source,
    /// `None` until they have been read.
    my_games: Option<Arc<[Kept]>>,
    my_index: Indexing,
    exploration: Option<Exploration>,
}

/// What is known of one position.
pub struct Exploration {
    position: Position,
    index: Arc<PositionIndex>,
    /// Those that were played, the commonest first, and then the book's other moves.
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

impl Study {
    /// With no collection open, it is My games.
    pub fn explored_source(&self) -> Source {
        if self.list.is_some() { self.explorer.source } else { Source::MyGames }
    }

    pub fn explore_in(&mut self, source: Source) {
        (self.explorer.source, self.explorer.exploration) = (source, None);
    }

    /// `None` while the games are being indexed.
    pub fn exploration(&self) -> Option<&Exploration> {
        self.explorer.exploration.as_ref()
    }

    pub fn explored_kept(&self, place: usize) -> Option<&Kept> {
        self.explorer.my_games.as_ref()?.get(place)
    }

    /// One of the games that reach the position, to be opened there.
    pub fn open_explored(&self, place: usize) -> Option<Opened> {
        let opened = match self.explored_source() {
            Source::Collection => self.list()?.open(place)?,
            Source::MyGames => {
                let game = self.explored_kept(place)?.game()?;
                Opened { record: Some(game.to_record()), you: game.players.you(), ..Opened::default() }
            }
        };
        Some(Opened { sought: Some(Sought::position(self.exploration()?.position)), ..opened })
    }

    pub fn take_in_my_games(&mut self, games: &[Kept]) {
        (self.explorer.my_games, self.explorer.my_index) = (Some(games.into()), Indexing::default());
    }

    pub(super) fn explore(&mut self) {
        let (source, position) = (self.explored_source(), *self.game.history().position());
        let Explorer { is_on, my_games, my_index, exploration, .. } = &mut self.explorer;
        if let Some(games) = my_games.clone().filter(|_| *is_on && source == Source::MyGames) {
            my_index.advance(&self.services, IndexGames::MyGames(games));
        }
        let index = match source {
            _ if !*is_on => None,
            Source::Collection => self.list.as_ref().and_then(|list| list.index()),
            Source::MyGames => my_index.index.as_ref(),
        };
        let known = exploration.take().filter(|known| known.position == position);
        *exploration = index.map(|index| {
            known
                .filter(|known| Arc::ptr_eq(&known.index, index))
                .unwrap_or_else(|| Exploration::new(position, index.clone()))
        });
    }
}
