//! The games of several files as one list, in which a game that two of them have is there once.

use std::sync::Arc;

use rules::{Move, Position, Stop};
use serde::{Deserialize, Serialize};

use super::identity::Identity;
use super::index::{Facts, commonest_first};
use super::{Collection, Game, Indexer, PositionIndex, ReadError, Search, Sought, Summary, Tally};

/// One file's games.
#[derive(Clone, Serialize, Deserialize)]
pub struct Volume {
    pub games: Arc<Collection>,
    /// Until there is one, the games have no positions and no openings to be found by.
    pub index: Option<Arc<PositionIndex>>,
}

impl Volume {
    /// Lists and indexes a file's games in one pass.
    pub fn from_bytes(bytes: Vec<u8>, stop: &Stop, progress: impl FnMut(f32)) -> Result<Volume, ReadError> {
        let mut indexer = Indexer::default();
        let games = Collection::visiting(bytes, stop, progress, |game, _| indexer.add(game.record.as_ref()))?;
        Ok(Volume { games: Arc::new(games), index: Some(Arc::new(indexer.finish())) })
    }
}

/// Its games count from 0, through the volumes in turn.
#[derive(Default)]
pub struct Library {
    volumes: Vec<Volume>,
    /// For each volume, each game's number here. One that an earlier volume has too has none.
    numbers: Vec<Vec<Option<u32>>>,
    /// Each game's volume, and its index there.
    places: Vec<(u32, u32)>,
}

impl Library {
    pub fn of(volumes: impl IntoIterator<Item = Volume>) -> Library {
        let mut library = Library::default();
        for volume in volumes {
            let (repeated, place) = (library.repeated_in(&volume), library.volumes.len() as u32);
            let number = |(index, is_repeated): (u32, bool)| {
                (!is_repeated).then(|| {
                    library.places.push((place, index));
                    library.places.len() as u32 - 1
                })
            };
            let numbers = (0..).zip(repeated).map(number).collect();
            library.numbers.push(numbers);
            library.volumes.push(volume);
        }
        library
    }

    /// Which of its games are here already. Each game here accounts for one, since a file may have two that are alike.
    fn repeated_in(&self, volume: &Volume) -> Vec<bool> {
        let mut repeated = vec![false; volume.games.count()];
        for alike in volume.index.iter().flat_map(|index| index.games_by_line()) {
            let mut known: Vec<&Identity> = Vec::new();
            for (index, numbers) in self.indices() {
                let counted = index.games_of_line(alike[0].0.line).iter();
                known.extend(counted.filter(|(_, game)| numbers[*game as usize].is_some()).map(|(known, _)| known));
            }
            for (identity, game) in alike {
                if let Some(twin) = known.iter().position(|known| known.agrees_with(identity)) {
                    known.swap_remove(twin);
                    repeated[*game as usize] = true;
                }
            }
        }
        repeated
    }

    pub fn count(&self) -> usize {
        self.places.len()
    }

    /// How many of a volume's games no earlier one has.
    pub fn count_from(&self, volume: usize) -> usize {
        let before = |volume: usize| self.places.partition_point(|place| (place.0 as usize) < volume);
        before(volume + 1) - before(volume)
    }

    pub fn is_indexed(&self) -> bool {
        self.volumes.iter().all(|volume| volume.index.is_some())
    }

    pub fn summary(&self, game: usize) -> Option<Summary<'_>> {
        self.find(game).and_then(|(volume, index)| volume.games.summary(index))
    }

    pub fn summaries(&self) -> impl Iterator<Item = Summary<'_>> {
        (0..self.count()).filter_map(|game| self.summary(game))
    }

    pub fn game(&self, game: usize) -> Option<Game> {
        self.find(game).and_then(|(volume, index)| volume.games.game(index))
    }

    pub fn facts(&self, game: usize) -> Facts {
        self.find(game).and_then(|(volume, index)| Some(volume.index.as_ref()?.facts(index))).unwrap_or_default()
    }

    /// The games that fit the search and have what is sought, in order.
    pub fn search(&self, search: &Search, sought: Option<Sought>) -> Vec<usize> {
        let mut games = sought.map_or_else(|| (0..self.count()).collect(), |sought| self.games_with(sought));
        let mut finds = search.matcher();
        games.retain(|game| self.summary(*game).is_some_and(|summary| finds(&summary, &|| self.facts(*game).opening)));
        games
    }

    /// As [`PositionIndex::games_with`].
    pub fn games_with(&self, sought: Sought) -> Vec<usize> {
        let mut games = Vec::new();
        for (index, numbers) in self.indices() {
            games.extend(index.games_with(sought).into_iter().filter_map(|game| Some(numbers[game]? as usize)));
        }
        games
    }

    /// As [`PositionIndex::continuations`].
    pub fn continuations(&self, position: &Position) -> Vec<(Move, Tally)> {
        let tallies =
            self.indices().flat_map(|(index, numbers)| index.tallies(position, |game| numbers[game].is_some()));
        commonest_first(position, tallies.collect())
    }

    /// The moves played in the position, with no counting. A move may be there several times, and its numbers then add
    /// up to at least its games.
    pub fn at_most(&self, position: &Position) -> Vec<(Move, usize)> {
        self.indices().flat_map(|(index, _)| index.sizes(position)).collect()
    }

    fn indices(&self) -> impl Iterator<Item = (&PositionIndex, &[Option<u32>])> {
        let volumes = self.volumes.iter().zip(&self.numbers);
        volumes.filter_map(|(volume, numbers)| Some((volume.index.as_deref()?, &numbers[..])))
    }

    fn find(&self, game: usize) -> Option<(&Volume, usize)> {
        self.places.get(game).map(|(volume, index)| (&self.volumes[*volume as usize], *index as usize))
    }
}
