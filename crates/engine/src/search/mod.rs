//! The one searcher, compiled for each game: principal-variation search with iterative deepening.
//!
//! An "estimate" here is a static evaluation, and the "oracle" is whatever gives exact results without a search.

mod budget;
mod claims;
mod estimates;
mod hash_size;
mod hash_table;
mod knowledge;
mod lazy_smp;
mod node;
mod oracle;
mod ordering;
mod oversight;
mod pace;
mod repetitions;
mod root;
mod solver;
mod transposition;

use std::sync::Arc;

use estimates::EstimateCache;
use ordering::HistoryHeuristic;
use repetitions::Repetitions;
use rules::Stop;

use super::Limits;
use super::network::{Evaluator, Network};

pub use budget::{Budget, NodeCounter, OutOfBudget};
pub use claims::Claims;
pub use hash_size::HashSize;
pub use hash_table::HashTable;
pub use knowledge::{Exact, Searchable};
pub(crate) use knowledge::{Pruning, Tuning};
pub use lazy_smp::SearcherPool;
pub(crate) use oversight::{Appearance, Oversight, Tenths};
pub(crate) use pace::MOST_TIMES_USUAL;
pub use root::{Breadth, Root};
pub(crate) use root::{Findings, ScoredMove};
pub use solver::{Proofs, Solved};
pub use transposition::TranspositionTable;

/// No line is followed further than this.
const MOST_PLIES: usize = 200;

/// Which techniques a search uses. The lower levels do without some.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchOptions {
    /// Estimate by the network, not by the game's handcrafted estimate.
    pub uses_network: bool,
    /// Without the network: the percentage of its opinion that is mixed in all the same.
    pub insight: u8,
    /// Not to be used with transpositions, whose entries name a move by its place among all of them.
    pub oversight: Option<Oversight>,
    /// Use forward pruning and late-move reductions, as [`Tuning`] says.
    pub selective: bool,
    /// Search captures past the horizon until the position is quiet, and extend forced moves by a ply.
    pub quiescence: bool,
    pub uses_transpositions: bool,
    pub uses_oracle: bool,
    pub forty_move_rule: bool,
}

impl SearchOptions {
    pub const FULL: SearchOptions = SearchOptions {
        uses_network: true,
        insight: 0,
        oversight: None,
        selective: true,
        quiescence: true,
        uses_transpositions: true,
        uses_oracle: true,
        forty_move_rule: true,
    };
    /// Every move to the same depth, judged by the handcrafted estimate.
    pub(crate) const PLAIN: SearchOptions = SearchOptions {
        uses_network: false,
        selective: false,
        uses_transpositions: false,
        uses_oracle: false,
        ..SearchOptions::FULL
    };
}

/// A generated move, waiting its turn.
#[derive(Clone, Copy)]
struct Candidate<M> {
    step: M,
    priority: i32,
    /// Its place in the generator's order.
    index: u16,
}

/// What a node of the search tree has besides its position: the facts that depend on the path to it.
#[derive(Clone, Copy)]
struct Node {
    ply: usize,
    /// The plies since the last move that cannot be taken back.
    quiet_plies: usize,
    /// The [`Searchable::move_slot`] of the move just made.
    last_slot: u16,
}

impl Node {
    /// Whether every move since the root can be taken back.
    #[inline(always)]
    fn can_return_to_root(self) -> bool {
        self.quiet_plies >= self.ply
    }
}

/// One thread's search. It allocates nothing per node.
pub struct Searcher<G: Searchable> {
    pub game: G,
    pub oracle: G::Oracle,
    pub options: SearchOptions,
    table: Arc<TranspositionTable>,
    /// There are none while it searches alone.
    claims: Option<Arc<Claims>>,
    proofs: Arc<Proofs>,
    parts: G::Parts,
    evaluator: Evaluator<G>,
    estimates: EstimateCache,
    move_history: HistoryHeuristic,
    budget: Budget,
    /// The move stack: the moves of every position on the present line, one position after another.
    candidates: Vec<Candidate<G::Move>>,
    /// The keys of the repeatable positions before the root, then of the position at each ply.
    keys: Vec<u64>,
    keys_before_root: usize,
    repetitions: Repetitions,
    /// The triangular principal-variation table: the best line found from each ply.
    pv: Vec<Vec<G::Move>>,
    /// Whether any value so far rests on an estimate, so that looking deeper could change it.
    rests_on_estimates: bool,
}

impl<G: Searchable> Searcher<G> {
    pub fn new(game: G, network: Arc<Network>, table: Arc<TranspositionTable>) -> Searcher<G> {
        Searcher {
            evaluator: Evaluator::new(&game, network),
            estimates: EstimateCache::new(),
            game,
            oracle: G::Oracle::default(),
            options: SearchOptions::FULL,
            table,
            claims: None,
            proofs: Arc::new(Proofs::with_kilobytes(0)),
            parts: G::Parts::default(),
            move_history: HistoryHeuristic::new(),
            budget: Budget::new(Limits::NONE, &Stop::new()),
            candidates: Vec::with_capacity(4096),
            keys: Vec::new(),
            keys_before_root: 0,
            repetitions: Repetitions::NONE,
            pv: (0..=MOST_PLIES).map(|ply| Vec::with_capacity(MOST_PLIES - ply)).collect(),
            rests_on_estimates: false,
        }
    }

    /// Makes the searches that follow look at every move to the same depth, with a table fit for so many nodes.
    pub(crate) fn become_exhaustive(&mut self, nodes: u64) {
        self.options.selective = false;
        self.table.start_search(nodes);
        self.table.clear();
    }

    /// Forgets every earlier search, so that the next depends on nothing but its position.
    pub fn forget(&mut self) {
        if self.options.uses_transpositions {
            self.table.clear();
        }
        if self.options.uses_oracle {
            self.proofs.clear();
            self.parts = G::Parts::default();
        }
        self.move_history.clear();
    }
}
