//! Every position of many games' main lines, for the explorer and for searches by position or material.
//!
//! A Kōnane position and its mirror images are one.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use rules::key::{Fingerprint, PositionKey};
use rules::mirror::Mirror;
use rules::position::Task;
use rules::{Material, Move, Position, Side, Stop};
use serde::{Deserialize, Serialize};

use super::identity::Identity;
use super::{Collection, GameResult, NodeId, OpeningName, Record};

const STRIDE: usize = 64;

/// What to look for in a game's main line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Position(Position),
    /// It must outlast any exchange that is under way.
    Ending(Material),
}

/// A [`Target`], and perhaps the same with the colours reversed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sought {
    pub target: Target,
    pub either_colour: bool,
}

/// What a list wants to know of a game, beyond its tags.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Facts {
    pub result: GameResult,
    pub opening: OpeningName,
    /// Its start, if that was set up and has a move to make.
    pub problem: Option<PositionKey>,
}

/// How some games ended. Those with no result count only among `games`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub games: usize,
    /// By [`Side`].
    pub wins: [usize; 2],
    pub draws: usize,
}

/// A game's first visit to a position.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Visit {
    position: Fingerprint,
    /// The place in [`PositionIndex::moves`] of the move played there. It is past the end if none was.
    next: u32,
    game: u32,
}

/// Games count from 0, in the order in which they were added.
#[derive(Default, Serialize, Deserialize)]
pub struct PositionIndex {
    /// Sorted, as are the endings.
    visits: Vec<Visit>,
    /// The position of every [`STRIDE`]th visit, so that a search of millions touches little memory.
    signposts: Vec<Fingerprint>,
    endings: Vec<(Material, u32)>,
    /// Each as it was played, with the mirror that takes it to its position's least image.
    moves: Vec<(Move, Mirror)>,
    /// Sorted by their lines.
    identities: Vec<(Identity, u32)>,
    facts: Vec<Facts>,
}

/// A [`PositionIndex`] that is still taking in games.
#[derive(Default)]
pub struct Indexer {
    index: PositionIndex,
    places: HashMap<(Move, Mirror), u32>,
}

impl Indexer {
    /// A game that could not be read has no record, and still takes its number.
    pub fn add(&mut self, record: Option<&Record>) {
        let PositionIndex { visits, endings, moves, identities, facts, .. } = &mut self.index;
        let game = facts.len() as u32;
        let Some(record) = record else { return facts.push(Facts::default()) };
        let problem =
            (record.is_set_up() && !record.start().legal_moves().is_empty()).then(|| record.start().stable_key());
        facts.push(Facts { result: record.result(), opening: record.opening(), problem });

        let (mut own, mut line) = (Vec::new(), DefaultHasher::new());
        for at in positions(record) {
            let (position, played) = (record.position(at), record.next(at).and_then(|next| record.played(next)));
            let (image, mirror) = position.least_image();
            let next = played.map_or(u32::MAX, |played| {
                *self.places.entry((played, mirror)).or_insert_with(|| {
                    moves.push((played, mirror));
                    moves.len() as u32 - 1
                })
            });
            own.push_mut(Visit { position: image.fingerprint(), game, next }).position.hash(&mut line);
            let ending = (position.material(), game);
            if endings.last() != Some(&ending) && is_settled(position) {
                endings.push(ending);
            }
        }
        identities.push((Identity::of(record, line.finish()), game));
        // The sort is stable, so it is the first visit that stays.
        own.sort_by_key(|visit| visit.position);
        own.dedup_by_key(|visit| visit.position);
        visits.append(&mut own);
    }

    pub fn finish(mut self) -> PositionIndex {
        self.index.visits.sort_unstable();
        self.index.visits.shrink_to_fit();
        self.index.signposts = self.index.visits.iter().step_by(STRIDE).map(|visit| visit.position).collect();
        self.index.endings.sort_unstable();
        self.index.identities.sort_by_key(|(identity, _)| identity.line);
        self.index
    }
}

impl PositionIndex {
    /// `None` if it was stopped.
    pub fn of(records: impl Iterator<Item = Option<Record>>, stop: &Stop) -> Option<PositionIndex> {
        let mut indexer = Indexer::default();
        records.take_while(|_| !stop.is_raised()).for_each(|record| indexer.add(record.as_ref()));
        (!stop.is_raised()).then(|| indexer.finish())
    }

    pub fn of_collection(games: &Collection, stop: &Stop) -> Option<PositionIndex> {
        PositionIndex::of((0..games.count()).map(|index| games.record(index)), stop)
    }

    pub fn facts(&self, game: usize) -> Facts {
        self.facts.get(game).copied().unwrap_or_default()
    }

    /// The moves played in the position, the commonest first. A game counts once, by its first visit.
    pub fn continuations(&self, position: &Position) -> Vec<(Move, Tally)> {
        commonest_first(position, self.tallies(position, |_| true))
    }

    /// The moves of the games that count, as they are on this position's board. One may be there several times.
    pub(super) fn tallies(&self, position: &Position, counts: impl Fn(usize) -> bool) -> Vec<(Move, Tally)> {
        let tally = |(played, visits): (Move, &[Visit])| {
            let mut tally = Tally::default();
            let games = visits.iter().map(|visit| visit.game as usize).filter(|game| counts(*game));
            games.for_each(|game| tally.add(self.facts(game).result));
            (tally.games > 0).then_some((played, tally))
        };
        self.visits_by_move(position).filter_map(tally).collect()
    }

    /// How many games play each move, with no counting. One may be there several times.
    pub(super) fn sizes(&self, position: &Position) -> impl Iterator<Item = (Move, usize)> {
        self.visits_by_move(position).map(|(played, visits)| (played, visits.len()))
    }

    fn visits_by_move(&self, position: &Position) -> impl Iterator<Item = (Move, &[Visit])> {
        let (mut rest, back) = (self.visits_to(position), position.least_image().1.inverse());
        std::iter::from_fn(move || {
            let next = rest.first()?.next;
            let visits = rest.split_off(..rest.partition_point(|visit| visit.next == next))?;
            let (played, mirror) = self.moves.get(next as usize)?;
            Some((back.step(mirror.step(*played, position), position), visits))
        })
    }

    /// The games whose main line has what is sought, in order.
    pub fn games_with(&self, sought: Sought) -> Vec<usize> {
        let mut games = Vec::new();
        for target in sought.targets() {
            match target {
                Target::Position(position) => {
                    games.extend(self.visits_to(&position).iter().map(|visit| visit.game as usize));
                }
                Target::Ending(material) => {
                    games.extend(
                        run_of(&self.endings, material, |ending| ending.0).iter().map(|found| found.1 as usize),
                    );
                }
            }
        }
        // They come in sorted runs, which this sort only has to merge.
        games.sort();
        games.dedup();
        games
    }

    /// The games, in groups that have the same moves.
    pub(super) fn games_by_line(&self) -> impl Iterator<Item = &[(Identity, u32)]> {
        self.identities.chunk_by(|one, next| one.0.line == next.0.line)
    }

    pub(super) fn games_of_line(&self, line: u64) -> &[(Identity, u32)] {
        run_of(&self.identities, line, |(identity, _)| identity.line)
    }

    fn visits_to(&self, position: &Position) -> &[Visit] {
        let wanted = position.likeness();
        let first = self.signposts.partition_point(|signpost| *signpost < wanted);
        let end = first + self.signposts[first..].iter().take_while(|signpost| **signpost == wanted).count();
        let near = &self.visits[first.saturating_sub(1) * STRIDE..(end * STRIDE).min(self.visits.len())];
        run_of(near, wanted, |visit| visit.position)
    }
}

/// Adds up the tallies of moves that come to the same thing, under the one that was played most.
pub(super) fn commonest_first(position: &Position, mut tallies: Vec<(Move, Tally)>) -> Vec<(Move, Tally)> {
    let order = |(played, tally): &(Move, Tally)| (Reverse(tally.games), played.to_string());
    tallies.sort_by_cached_key(order);
    let mut sums: Vec<(Move, Tally)> = Vec::new();
    for (played, tally) in tallies {
        match sums.iter_mut().find(|(known, _)| position.is_same_move(*known, played)) {
            Some((_, sum)) => sum.take_in(tally),
            None => sums.push((played, tally)),
        }
    }
    sums.sort_by_cached_key(order);
    sums
}

impl Tally {
    fn add(&mut self, result: GameResult) {
        self.games += 1;
        match result {
            GameResult::Win(side) => self.wins[side as usize] += 1,
            GameResult::Draw => self.draws += 1,
            GameResult::Unknown => {}
        }
    }

    fn take_in(&mut self, other: Tally) {
        (self.games, self.draws) = (self.games + other.games, self.draws + other.draws);
        self.wins = [0, 1].map(|side| self.wins[side] + other.wins[side]);
    }

    /// Dark's wins, the draws and Pale's wins.
    pub fn results(self) -> [usize; 3] {
        [self.wins[Side::Dark as usize], self.draws, self.wins[Side::Pale as usize]]
    }
}

impl Sought {
    pub fn position(position: Position) -> Sought {
        Sought { target: Target::Position(position), either_colour: false }
    }

    /// Where the main line first has it.
    pub fn first_in(self, record: &Record) -> Option<NodeId> {
        let targets = self.targets();
        let fits = |position: &Position, target: &Target| match target {
            Target::Position(wanted) => wanted.likeness() == position.likeness(),
            Target::Ending(material) => position.material() == *material && is_settled(position),
        };
        positions(record).find(|at| targets.iter().any(|target| fits(record.position(*at), target)))
    }

    fn targets(self) -> Vec<Target> {
        let mut targets = vec![self.target];
        match self.target {
            _ if !self.either_colour => {}
            Target::Position(position) => targets.extend(Mirror::reversals(&position).map(Target::Position)),
            Target::Ending(material) => targets.push(Target::Ending(material.reversed())),
        }
        targets
    }
}

fn positions(record: &Record) -> impl Iterator<Item = NodeId> {
    std::iter::once(NodeId::ROOT).chain(record.main_line())
}

fn is_settled(position: &Position) -> bool {
    position.task() != Task::ForcedJump
}

/// The items of a sorted list that have this key.
fn run_of<T, K: Ord>(sorted: &[T], wanted: K, key: impl Fn(&T) -> K) -> &[T] {
    let from = &sorted[sorted.partition_point(|item| key(item) < wanted)..];
    &from[..from.partition_point(|item| key(item) == wanted)]
}
