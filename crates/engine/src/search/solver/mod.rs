//! The exact solver, for a game with no draws: a position is won if some move leads to a lost one.
//!
//! Estimates decide only what is tried next, never a result. Most of a depth-first proof's time goes on moves that
//! turn out not to win, so hard positions are explored [best first](best_first), and only those that look cheap are
//! finished [depth first](depth_first). The constants were set by timing self-play positions.

mod best_first;
mod depth_first;
mod proof_numbers;
mod proofs;

pub use proofs::{Proofs, Solved};

use super::ordering::HistoryHeuristic;
use super::{Budget, Searchable, Searcher};
use crate::network::Evaluator;

/// One thread's work on one proof.
struct Solver<'a, G: Searchable> {
    game: &'a G,
    evaluator: &'a mut Evaluator<G>,
    move_history: &'a mut HistoryHeuristic,
    proofs: &'a Proofs,
    parts: &'a mut G::Parts,
    budget: &'a mut Budget,
    // For each of the three ways of searching, a stack of the children of the positions on the present line.
    open_children: Vec<best_first::OpenChild<G::Position>>,
    children: Vec<depth_first::Child<G::Position>>,
    endings: Vec<G::Position>,
}

impl<G: Searchable> Solver<'_, G> {
    /// Whether the side to move wins, if the table or a sum of the board's parts says so.
    #[inline(always)]
    fn known_result(&mut self, position: &G::Position, key: u64) -> Option<bool> {
        const NODES_PER_SUM: u64 = 1_000;
        self.proofs.result(key).or_else(|| {
            let wins = self.game.wins_by_parts(self.parts, position)?;
            self.proofs.put_result(key, wins, NODES_PER_SUM);
            Some(wins)
        })
    }
}

impl<G: Searchable> Searcher<G> {
    /// Whether the side to move wins, unless the budget runs out first.
    pub fn prove(&mut self, position: &G::Position, budget: &mut Budget) -> Option<bool> {
        self.proofs.start_proof();
        let Searcher { game, evaluator, move_history, proofs, parts, .. } = self;
        let (open_children, children, endings) = Default::default();
        Solver { game, evaluator, move_history, proofs, parts, budget, open_children, children, endings }
            .solve(position)
            .ok()
    }

    /// Whether the side to move wins, if the solver has already shown it.
    pub fn proved_result(&self, position: &G::Position) -> Option<bool> {
        self.proofs.result(self.game.proof_key(position))
    }

    pub fn proofs(&self) -> &Proofs {
        &self.proofs
    }
}
