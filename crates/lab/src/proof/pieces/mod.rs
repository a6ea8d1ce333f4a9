//! Proving a position that is too large for one run or one machine's memory.
//!
//! Every position is checked as it is proved, and then listed in memory. Only the top of the proof is kept, with the
//! *pieces* that it rests on: positions whose own proofs take seconds to make again.

mod guide;
mod search;
#[cfg(test)]
mod tests;
mod training;

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::thread;

use engine::Limits;
use engine::network::Network;
use engine::search::{Budget, Claims, HashTable};
use guide::Size;
use rules::{Side, Stop};
use search::{Plan, Search};
pub use training::GuideTrainer;

use super::checker::Checker;
use super::lost_set::LostSet;
use super::{Flaw, Proof, SmallKonane, SmallPosition, Stones, check_so_far, children, native};

/// By the guide's guess. A larger position belongs to the top of the proof.
const LARGEST_PIECE: Size = 18.0;
/// There are far fewer plans than lost positions.
const LOST_PER_PLAN: usize = 16;

/// The least room for lost positions. A thread may list a few after the set is full.
const ROOM_PER_THREAD: usize = 4_000;

/// What the threads share.
struct Shared {
    game: SmallKonane,
    loser: Side,
    guide: Arc<Network>,
    largest_piece: Size,
    lost: LostSet,
    /// About how many positions that holds.
    listed: AtomicUsize,
    /// A wrong plan can only slow the proof, so these keep only a part of a key.
    plans: HashTable<{ Plan::PACKED_BITS }>,
    claims: Claims,
}

/// How a claim stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    Proved,
    /// With a guess at the positions that are still to be listed.
    Open(f32),
    /// The other side wins.
    False,
}

pub struct PieceProver {
    /// As far as it has got.
    pub proof: Proof,
    /// The positions that have been proved in this run.
    pub proved: usize,
    start: SmallPosition,
    shared: Shared,
    threads: NonZeroUsize,
}

impl PieceProver {
    /// Goes on from a proof, which may have no positions yet.
    pub fn new(proof: Proof, guide: Arc<Network>, megabytes: usize, threads: NonZeroUsize) -> Result<Self, Flaw> {
        let (game, start) = native(&proof.position).ok_or(Flaw::OtherGame)?;
        check_so_far(&proof)?;
        let shared = Shared {
            game,
            loser: !proof.winner,
            guide,
            largest_piece: LARGEST_PIECE,
            lost: LostSet::with_capacity(megabytes * LostSet::POSITIONS_PER_MEGABYTE, ROOM_PER_THREAD * threads.get()),
            listed: AtomicUsize::new(0),
            plans: HashTable::with_kilobytes(megabytes * 1024 / LOST_PER_PLAN),
            claims: Claims::default(),
        };
        let mut prover = PieceProver { proof, proved: 0, start, shared, threads };
        prover.list_what_is_kept();
        Ok(prover)
    }

    fn list_what_is_kept(&mut self) {
        let kept = self.proof.lost.len() + self.proof.pieces.len();
        if 2 * kept > self.shared.lost.capacity() {
            (self.shared.lost, *self.shared.listed.get_mut()) = (LostSet::with_capacity(0, 2 * kept), 0);
        }
        for stones in self.proof.lost.iter().chain(&self.proof.pieces) {
            *self.shared.listed.get_mut() += usize::from(!self.shared.lost.contains(*stones));
            self.shared.lost.insert(*stones);
        }
    }

    /// Goes on within the limits, or until the memory is full. A flaw would be a fault in the search.
    pub fn work(&mut self, limits: Limits) -> Result<Standing, Flaw> {
        if *self.shared.listed.get_mut() >= self.shared.lost.capacity() {
            *self.shared.listed.get_mut() = self.shared.lost.thin_out();
            self.list_what_is_kept();
        }
        let (before, done) = (*self.shared.listed.get_mut(), Stop::new());
        let (shared, start) = (&self.shared, self.start);
        let run = || {
            let mut search = Search::new(shared, Budget::new(limits, &done));
            let plan = search.run(start);
            done.raise();
            plan.map(|plan| (plan, search.top))
        };
        let outcomes: Result<Vec<_>, Flaw> = thread::scope(|scope| {
            let helpers = (1..self.threads.get()).filter_map(|_| thread::Builder::new().spawn_scoped(scope, run).ok());
            let helpers: Vec<_> = helpers.collect();
            std::iter::once(run()).chain(helpers.into_iter().filter_map(|helper| helper.join().ok())).collect()
        });
        let (plans, tops): (Vec<Option<Plan>>, Vec<Vec<Stones>>) = outcomes?.into_iter().unzip();
        self.proved += *self.shared.listed.get_mut() - before;
        self.keep(&tops.concat());
        let Some(plans) = plans.into_iter().collect::<Option<Vec<Plan>>>() else { return Ok(Standing::False) };
        let left = plans.iter().map(|plan| plan.size.exp2()).fold(f32::MAX, f32::min);
        Ok(if plans.iter().any(|plan| plan.is_proved()) { Standing::Proved } else { Standing::Open(left) })
    }

    /// Adds positions to the top of the proof, with the pieces that they need.
    fn keep(&mut self, top: &[Stones]) {
        let Shared { game, lost, loser, .. } = &self.shared;
        let all_top: BTreeSet<Stones> = self.proof.lost.iter().chain(top).copied().collect();
        let mut pieces: BTreeSet<Stones> = self.proof.pieces.iter().copied().collect();
        let checker = Checker::new(game, lost);
        for position in top.iter().map(|&stones| SmallPosition { stones, turn: *loser }) {
            for after in children(game, &position) {
                let replies = checker.listed_replies(&after);
                if !replies.iter().any(|reply| all_top.contains(reply) || pieces.contains(reply)) {
                    pieces.extend(replies.first());
                }
            }
        }
        self.proof.pieces = pieces.difference(&all_top).copied().collect();
        self.proof.lost = all_top.into_iter().collect();
    }
}
