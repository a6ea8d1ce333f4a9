//! The engine going over the player's own moves, while nothing else needs the processor.

use std::cmp::Reverse;
use std::time::Duration;

use rules::{Move, Position};
use store::journal::Edit;

use super::Repertoire;
use super::graph::Verdict;
use crate::common::Pause;
use crate::jobs::Job;
use crate::jobs::requests::CheckMoves;

/// So many moves are one job, which is all that is lost when other work stops it.
const BATCH: usize = 12;
/// The processor must have been idle for this long.
const IDLE_TIME: Duration = Duration::from_secs(2);

type Batch = Vec<(Position, Move)>;

#[derive(Default)]
pub(super) struct Check {
    /// Whether every move is known to have been checked.
    pub is_complete: bool,
    /// After a failure, the rest is left until the next launch.
    has_failed: bool,
    /// How many moves were waiting when that was last counted.
    waiting: usize,
    under_way: Option<(Batch, Job<CheckMoves>)>,
    idle: Pause,
}

impl Repertoire {
    /// How many of the player's moves the engine has yet to check.
    pub fn unchecked(&self) -> usize {
        self.check.waiting
    }

    /// `is_busy` is for work that makes no claim on the processor. Returns the time until it next looks for idle time.
    pub(crate) fn check_moves(&mut self, now: Duration, is_busy: bool) -> Option<Duration> {
        self.check.under_way.take_if(|(_, job)| is_busy || job.is_stopped());
        let outcome = match &mut self.check.under_way {
            Some((_, job)) => Some(job.poll()?),
            None => None,
        };
        let is_carrying_on = outcome.is_some();
        match self.check.under_way.take().zip(outcome) {
            Some(((moves, _), Ok(verdicts))) => self.take_in_verdicts(moves, verdicts),
            Some((_, Err(failure))) => {
                self.services.notices.warn(format!("The check of your repertoire failed: {failure}."));
                self.check.has_failed = true;
            }
            None => {}
        }
        if self.check.is_complete || self.check.has_failed {
            return None;
        }
        if is_carrying_on || self.check.waiting == 0 {
            self.check.waiting = self.unchecked_moves().len();
            self.check.is_complete = self.check.waiting == 0;
        }
        let is_idle = !is_busy && self.services.processor.is_idle();
        if !is_idle {
            self.check.idle = Pause::default();
        }
        if self.check.is_complete {
            return None;
        } else if !(is_carrying_on && is_idle)
            && let Some(wait) = self.check.idle.left(now, IDLE_TIME)
        {
            return Some(wait);
        }
        let mut moves = self.unchecked_moves();
        self.check.waiting = moves.len();
        moves.truncate(BATCH);
        self.check.under_way = Some((moves.clone(), self.services.coach.start_when_idle(CheckMoves(moves))));
        None
    }

    /// The newest first.
    fn unchecked_moves(&self) -> Batch {
        let mut moves = Vec::new();
        for graph in &self.graphs {
            let nodes = graph.everything().into_iter().map(|(id, _)| graph.node(id));
            for node in nodes.filter(|node| node.has_choice && node.position.turn() == graph.side) {
                let unchecked = node.branches().filter(|branch| branch.verdict == Verdict::Unchecked);
                moves.extend(unchecked.map(|branch| (node, branch)));
            }
        }
        moves.sort_by_key(|(_, branch)| Reverse(branch.added));
        moves.into_iter().map(|(node, branch)| (node.position, branch.step)).collect()
    }

    fn take_in_verdicts(&mut self, moves: Batch, verdicts: Vec<Option<Move>>) {
        for ((position, step), better) in moves.into_iter().zip(verdicts) {
            let verdict = better.map_or(Edit::Holds, |better| Edit::Loses { better: better.to_string() });
            self.edit(position.turn(), &position, step, verdict);
            // A move whose verdict cannot be written down would be checked again for ever.
            let branch = self.graph(position.turn()).branch(&position, step);
            self.check.has_failed |= branch.is_some_and(|branch| branch.verdict == Verdict::Unchecked);
        }
        self.journal.save();
    }
}
