//! Going over a whole game, move by move.

use std::collections::VecDeque;

use engine::Engine;
use record::{GameResult, NodeId, Record};
use rules::{History, Side, Stop};
use serde::{Deserialize, Serialize};

use super::grading::examiner::{Effort, Examiner, Look};
use super::grading::grade::{is_as_good_as_lost, is_theory};
use super::grading::hindsight::{Turn, look_again};
use super::{Grade, JudgedMove};

/// Looking again at a move may change what is known of this many after it, so they are not judged until it is done.
const REACH: usize = 6;
/// A review may spend so many first looks for each move, with this many moves' worth in hand at the start. A third
/// look needs that much to be left.
const LOOKS_PER_MOVE: u64 = 4;
const MOVES_IN_HAND: u64 = 12;

/// The main line of a record, judged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Review {
    /// The last moves of the game, in order: all of them once the review is finished.
    pub moves: Vec<ReviewedMove>,
    /// How many moves come before those.
    pub unjudged: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReviewedMove {
    /// Where the move leads in the record.
    pub node: NodeId,
    pub judged: JudgedMove,
}

impl Review {
    /// Works from the last move back, so that it knows where each move led. `progress` hears the share that is done,
    /// and the review so far. `None` if the work was stopped.
    pub fn of(
        engine: &mut Engine,
        record: &Record,
        effort: Effort,
        stop: &Stop,
        mut progress: impl FnMut(f32, &Review),
    ) -> Option<Review> {
        let mut nodes: Vec<NodeId> = record.main_line().filter(|node| record.played(*node).is_some()).collect();
        let total = nodes.len();
        let mut review = Review { moves: Vec::new(), unjudged: total };
        // One stands before the earliest move that has been searched, and one before the earliest that is judged.
        let mut searched = record.history(record.end());
        let mut judged = searched.clone();
        let examiner = &mut Examiner::new(engine, &searched, effort, stop).for_review();
        let mut turns = VecDeque::new();
        while !nodes.is_empty() {
            if let Some(played) = searched.undo() {
                let turn = Turn::new(examiner, &searched, played, turns.front())?;
                turns.push_front(turn);
                let allowance = LOOKS_PER_MOVE * (total - searched.moves().len()) as u64;
                settle(examiner, &mut searched, turns.make_contiguous(), allowance);
            }
            if turns.len() > REACH || searched.moves().is_empty() {
                let (node, Turn { played, assessment, .. }) = nodes.pop().zip(turns.pop_back())?;
                judged.undo();
                review.moves.insert(
                    0,
                    ReviewedMove { node, judged: JudgedMove::of(examiner, &judged, assessment, played, Grade::Best) },
                );
                review.unjudged = nodes.len();
            }
            if stop.is_raised() {
                return None;
            }
            let steps_left = searched.moves().len() + nodes.len();
            progress(1.0 - steps_left as f32 / (2 * total) as f32, &review);
        }
        review.blame_losing_move(examiner, record);
        Some(review).filter(|_| !stop.is_raised())
    }

    /// The place of the move after which the side never had a fair game again, if it lost one that it need not have.
    pub(super) fn losing_move(&self, record: &Record, side: Side) -> Option<usize> {
        let last = &self.moves.last()?.judged;
        let score = if last.mover() == side { last.scores()[1] } else { -last.scores()[1] };
        let has_lost = match record.result() {
            GameResult::Win(winner) => winner != side,
            GameResult::Draw => false,
            _ => true,
        };
        if !has_lost || !is_as_good_as_lost(score, last.position()) {
            return None;
        }
        // A game can slip away over several moves. Of those since it was last level, the worst is blamed.
        let own = || self.moves.iter().map(|step| &step.judged).enumerate().filter(|(_, step)| step.mover() == side);
        let is_level = |step: &JudgedMove| step.chances_before(side) > 0.5 - Grade::LEAST_ERROR;
        let (level, _) = own().rfind(|(_, step)| is_level(step))?;
        let could_have_held = |step: &JudgedMove| {
            !is_as_good_as_lost(step.scores()[0], step.position())
                && step.fall() > 0.0
                && !is_theory(step.position(), step.played)
        };
        let slips = own().filter(|(place, step)| *place >= level && could_have_held(step));
        slips.max_by(|(_, a), (_, b)| a.fall().total_cmp(&b.fall())).map(|(place, _)| place)
    }

    /// The move that lost the game is a mistake, however slowly the loss came to light.
    fn blame_losing_move(&mut self, examiner: &mut Examiner, record: &Record) {
        let Some(place) = Side::BOTH.into_iter().find_map(|side| self.losing_move(record, side)) else { return };
        let ReviewedMove { node, judged } = &mut self.moves[place];
        if !judged.grade.is_error() {
            let (game, assessment) =
                (record.history(record.parent(*node).unwrap_or_default()), (*judged.assessment).clone());
            *judged = JudgedMove::of(examiner, &game, assessment, judged.played, Grade::Mistake);
        }
    }
}

/// Looks again at the first turn while it is in doubt, and the review has spent less than it may.
fn settle(examiner: &mut Examiner, game: &mut History, turns: &mut [Turn], allowance: u64) {
    for (look, in_hand) in [(Look::Second, LOOKS_PER_MOVE * MOVES_IN_HAND), (Look::Third, 0)] {
        if turns.first().is_some_and(Turn::is_in_doubt) && examiner.looks_spent() < allowance + in_hand {
            look_again(examiner, game, turns, look);
        }
    }
}
