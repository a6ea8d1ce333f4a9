//! Teaching the guide from its own sizes two plies on (fitted value iteration), along lines that a proof might take.

use std::collections::VecDeque;

use engine::network::{Network, NetworkError, NetworkInputs, RowTable};
use engine::search::Searchable;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rules::Position;
use rules::game::Game;
use rules::mirror::Mirror;

use super::guide::{Guide, LARGEST_GUESS, Size, combined, share_of};
use crate::proof::{SmallKonane, SmallPosition, children, native};
use crate::samples::Samples;
use crate::trainer::{self, Schedule, Weights};

/// A round trains on so many rounds' positions.
const ROUNDS_KEPT: usize = 12;
/// A line begins after up to so many moves of each side, which are not learnt from: every line shares the first few.
const MOST_SKIPPED: usize = 9;
/// The loser's moves are followed in proportion to their proofs, to this power.
const HARDSHIP: f32 = 0.5;
/// A reply that is this much larger than another is followed half as often.
const TEMPERATURE: Size = 0.5;
/// The share of a line's positions at which a reply off the line is learnt from too.
const SIDE_LINES: f64 = 0.4;
/// How much of what the rest of a line shows goes to the reply that was followed, and to the other moves' replies.
const TD_LAMBDA: f32 = 0.8;
const SIBLINGS_LAMBDA: f32 = 0.3;
/// The chance that a line ends at a position which looks too large to be lost, so that few samples go on such.
const LEAVE_HOPELESS: f64 = 0.35;

/// A position, and the size of its proof.
type Labelled = (SmallPosition, Size);

pub struct GuideTrainer {
    game: SmallKonane,
    start: SmallPosition,
    weights: Weights,
    rounds: VecDeque<Vec<Labelled>>,
    rng: Xoshiro256PlusPlus,
}

impl GuideTrainer {
    /// For proofs that the side to move at `start` loses. `None` unless that is Kōnane of up to 64 cells.
    pub fn new(start: &Position, weights: Weights, seed: u64) -> Option<GuideTrainer> {
        let (game, start) = native(start)?;
        Some(GuideTrainer { game, start, weights, rounds: VecDeque::new(), rng: SeedableRng::seed_from_u64(seed) })
    }

    pub fn file(&self) -> Vec<u8> {
        self.weights.clone().into_file(SmallKonane::SHAPE)
    }

    /// Sizes so many new positions, and trains. Returns the guide's mean error on them, from before the training.
    pub fn round(&mut self, positions: usize, rate: f32) -> Result<Size, NetworkError> {
        let guide = Guide::new(&self.game, &Network::from_file(SmallKonane::SHAPE, &self.file())?);
        let mut walker = Walker { game: &self.game, guide, rng: &mut self.rng, found: Vec::new() };
        while walker.found.len() < positions {
            let start = walker.skip_opening(self.start);
            walker.walk(start);
        }
        let Walker { mut guide, found, .. } = walker;
        let errors = found.iter().map(|(position, size)| (guide.size(&self.game, position) - size).abs());
        let error = errors.sum::<Size>() / found.len() as f32;
        self.rounds.truncate(ROUNDS_KEPT - 1);
        self.rounds.push_front(found);

        let (mut samples, row_table) = (Samples::new(SmallKonane::SHAPE), RowTable::new(&self.game));
        let mirrors: Vec<Mirror> = Mirror::all_for(self.game.rules()).collect();
        for (position, size) in self.rounds.iter().flatten() {
            let image = self.game.image(position, mirrors.choose(&mut self.rng).copied().unwrap_or_default());
            if samples.add_position(&self.game, &row_table, &image, share_of(*size)).is_err() {
                break;
            }
        }
        trainer::train(&mut self.weights, &samples, &Schedule { epochs: 1, rate, seed: self.rng.random() }, |_| {});
        Ok(error)
    }
}

struct Walker<'a> {
    game: &'a SmallKonane,
    guide: Guide,
    rng: &'a mut Xoshiro256PlusPlus,
    found: Vec<Labelled>,
}

fn least(replies: &[Labelled]) -> Size {
    replies.iter().map(|(_, size)| *size).fold(LARGEST_GUESS, f32::min)
}

fn total(moves: &[Vec<Labelled>]) -> Size {
    combined(moves.iter().map(|replies| least(replies))).min(LARGEST_GUESS)
}

impl Walker<'_> {
    fn replies(&mut self, after: &SmallPosition) -> Vec<Labelled> {
        let game = self.game;
        children(game, after)
            .map(|at| (at, if game.has_move(&at) { self.guide.size(game, &at) } else { 0.0 }))
            .collect()
    }

    /// The replies to each move.
    fn expand(&mut self, position: &SmallPosition) -> Vec<Vec<Labelled>> {
        children(self.game, position).map(|after| self.replies(&after)).collect()
    }

    /// A place among so many, in proportion to its weight.
    fn pick(&mut self, count: usize, weight: impl Fn(usize) -> f32) -> Option<usize> {
        Vec::from_iter(0..count).choose_weighted(self.rng, |place| weight(*place)).ok().copied()
    }

    fn pick_reply(&mut self, replies: &[Labelled]) -> Option<usize> {
        const ANY_REPLY: f32 = 0.002;
        let best = least(replies);
        self.pick(replies.len(), |place| ((best - replies[place].1) / TEMPERATURE).exp2() + ANY_REPLY)
    }

    fn skip_opening(&mut self, start: SmallPosition) -> SmallPosition {
        (0..self.rng.random_range(0..=MOST_SKIPPED)).fold(start, |position, _| {
            let after = Vec::from_iter(children(self.game, &position)).choose(self.rng).copied();
            let replies = after.map(|after| self.replies(&after)).unwrap_or_default();
            self.pick_reply(&replies).map_or(position, |place| replies[place].0)
        })
    }

    /// Follows one line to its end, and returns the position's size as corrected by it.
    fn walk(&mut self, position: SmallPosition) -> Size {
        let mut moves = self.expand(&position);
        if let Some(followed) = self.pick(moves.len(), |place| (HARDSHIP * least(&moves[place])).exp2())
            && let Some(reply) = self.pick_reply(&moves[followed])
        {
            let (replies, (after, guess)) = (&moves[followed], moves[followed][reply]);
            let best = least(replies);
            if self.rng.random_bool(SIDE_LINES)
                && let Some(other) = self.pick(replies.len(), |place| 1.0 / (2.0 + replies[place].1 - best))
            {
                let size = total(&self.expand(&replies[other].0));
                self.found.push((replies[other].0, size));
            }
            let is_hopeless = guess > 0.8 * position.stones.count_ones() as f32 - 6.0;
            let size = if is_hopeless && self.rng.random_bool(LEAVE_HOPELESS) { guess } else { self.walk(after) };
            moves[followed][reply].1 += TD_LAMBDA * (size - guess);
            // The guide's errors in one position's moves are much alike.
            let error = if guess < best + 0.3 { (least(&moves[followed]) - best).clamp(-3.0, 3.0) } else { 0.0 };
            let siblings = moves.iter_mut().enumerate().filter(|(place, _)| *place != followed);
            for (_, size) in siblings.flat_map(|(_, replies)| replies).filter(|(_, size)| *size > 2.0) {
                *size += SIBLINGS_LAMBDA * error;
            }
        }
        self.found.push((position, total(&moves)));
        total(&moves)
    }
}
