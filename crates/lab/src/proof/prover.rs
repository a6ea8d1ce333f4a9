//! A solve that can be stopped and taken up again, in a fixed amount of memory, and the proof that it ends with.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use engine::Limits;
use engine::network::NetworkInputs;
use engine::search::{Budget, SearchOptions, Searcher, SearcherPool};
use fnv::FnvHashSet;
use rules::game::Game;
use rules::mirror::Mirror;
use rules::position::Convertible;
use rules::{Position, Side, Stop};

use super::checker::is_plainly_lost;
use super::checkpoint::{self, CheckpointError};
use super::{Proof, SmallKonane, SmallPosition, children, native};

/// A result that took fewer nodes than two to this power is left out of a checkpoint, as quick to find again.
const LEAST_LOG_NODES: u8 = 7;

pub struct Prover {
    position: Position,
    game: SmallKonane,
    start: SmallPosition,
    pool: SearcherPool<SmallKonane>,
    /// In this run.
    pub nodes: u64,
}

/// How far a solve has got in one position.
pub struct Progress {
    pub position: Position,
    pub moves: usize,
    /// The moves that are proved to lose.
    pub refuted: usize,
}

impl Prover {
    /// `None` unless the position is of Kōnane, on a board of up to 64 cells.
    pub fn new(position: &Position, megabytes: usize, threads: NonZeroUsize) -> Option<Prover> {
        let (game, start) = native(position)?;
        let mut pool = SearcherPool::new(game.clone());
        pool.make_room_for_proofs(megabytes * 1024);
        pool.prepare(SearchOptions::FULL, (), threads, &unlimited());
        Some(Prover { position: *position, game, start, pool, nodes: 0 })
    }

    pub fn resume(&mut self, checkpoint: &[u8]) -> Result<(), CheckpointError> {
        checkpoint::read(checkpoint, &self.position)?.for_each(|solved| self.pool.main.proofs().restore(solved));
        Ok(())
    }

    pub fn write_checkpoint(&self, out: &mut impl Write) -> io::Result<()> {
        let dear = self.pool.main.proofs().solved().filter(|solved| solved.log_nodes >= LEAST_LOG_NODES);
        checkpoint::write(out, &self.position, dear)
    }

    /// Goes on within the limits, and gives the winner once that is known.
    pub fn work(&mut self, limits: Limits) -> Option<Side> {
        let mut budget = Budget::new(limits, &Stop::new());
        let wins = self.pool.prove(&self.start, &mut budget);
        self.nodes += budget.nodes();
        wins.map(|wins| if wins { self.start.turn } else { !self.start.turn })
    }

    /// The start, and after it each time the open position with the most moves refuted, for as long as any are.
    pub fn progress(&self) -> Vec<Progress> {
        const PLIES_TO_LOOK: usize = 3;
        let is_open = |position: &SmallPosition| self.pool.main.proved_result(position).is_none();
        let refuted = |position: &SmallPosition| children(&self.game, position).filter(|after| !is_open(after)).count();
        let furthest = |position: &SmallPosition| {
            let mut reached = vec![*position];
            (0..PLIES_TO_LOOK).find_map(|_| {
                reached = reached.iter().flat_map(|position| children(&self.game, position)).filter(is_open).collect();
                reached.iter().copied().max_by_key(refuted).filter(|position| refuted(position) > 0)
            })
        };
        let progress = |position: SmallPosition| Progress {
            position: self.game.publish(&position),
            moves: children(&self.game, &position).count(),
            refuted: refuted(&position),
        };
        std::iter::successors(Some(self.start), furthest).map(progress).collect()
    }

    /// Follows every move of the loser, and one reply to each. What the solver's table has dropped is solved again.
    /// `None` if some move has no winning reply, as when `winner` is the wrong side.
    pub fn proof(&mut self, winner: Side) -> Option<Proof> {
        let (game, mut listed) = (self.game.clone(), FnvHashSet::default());
        let mut unanswered =
            if self.start.turn == winner { vec![self.start] } else { children(&game, &self.start).collect() };
        while let Some(position) = unanswered.pop() {
            if children(&game, &position).any(|reply| listed.contains(&reply.stones)) {
                continue;
            }
            let reply = self.winning_reply(&position)?;
            if !is_plainly_lost(&game, &reply) && !self.images(reply).any(|image| listed.contains(&image.stones)) {
                let image = self.best_known_image(reply);
                listed.insert(image.stones);
                unanswered.extend(children(&game, &image));
            }
        }
        let mut lost = Vec::from_iter(listed);
        lost.sort_unstable();
        Some(Proof { position: self.position, winner, lost, pieces: Vec::new() })
    }

    /// Of the replies known to win, the one that leaves the fewest moves, which keeps the proof small.
    fn winning_reply(&mut self, position: &SmallPosition) -> Option<SmallPosition> {
        let mut replies: Vec<SmallPosition> = children(&self.game, position).collect();
        replies.sort_by_key(|reply| self.game.count_moves(reply));
        let solver = &mut self.pool.main;
        let known = |solver: &Searcher<SmallKonane>| {
            replies.iter().copied().find(|reply| solver.proved_result(reply) == Some(false))
        };
        known(solver)
            .or_else(|| solver.prove(position, &mut unlimited()).and_then(|_| known(solver)))
            // The table does not hold the smallest positions.
            .or_else(|| replies.iter().copied().find(|reply| solver.prove(reply, &mut unlimited()) == Some(false)))
    }

    /// The position's mirror images, where the solver takes them for one position. Otherwise, the position alone.
    fn images(&self, position: SmallPosition) -> impl Iterator<Item = SmallPosition> {
        let mirrors = Mirror::all_for(self.game.rules());
        let alike = if self.game.shares_key_with_images(&position) { usize::MAX } else { 1 };
        mirrors.take(alike).map(move |mirror| self.game.mirrored(&position, mirror))
    }

    /// The solver went on from only one of the images, and only that one's lines are in its table.
    fn best_known_image(&self, position: SmallPosition) -> SmallPosition {
        let known = |image: &SmallPosition| {
            children(&self.game, image).filter(|after| self.pool.main.proved_result(after).is_some()).count()
        };
        self.images(position).max_by_key(known).unwrap_or(position)
    }
}

fn unlimited() -> Budget {
    Budget::new(Limits::NONE, &Stop::new())
}
