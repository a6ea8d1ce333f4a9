//! Lazy SMP: every thread searches the same root, and they share what they find through the transposition table.
//! [Claims] keep them from all searching the same move at once.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::thread;

use rules::Stop;

use super::claims::Claims;
use super::hash_size::USUAL_KILOBYTES;
use super::{
    Breadth, Budget, Findings, HashSize, Proofs, Root, SearchOptions, Searchable, Searcher, TranspositionTable,
};
use crate::network::Network;

/// The solver's table grows fourfold at a time, up to this.
const MOST_PROOF_KILOBYTES: usize = 2 * 1024 * 1024;

/// A searcher for each thread.
pub struct SearcherPool<G: Searchable> {
    /// The searcher whose findings count.
    pub main: Searcher<G>,
    helpers: Vec<Searcher<G>>,
    network: Arc<Network>,
    /// The size that the transposition table was asked to be. The system may have given less.
    table_kilobytes: usize,
    /// Whether the solver's table grows as it fills.
    proofs_grow: bool,
}

impl<G: Searchable> SearcherPool<G> {
    pub fn new(game: G) -> SearcherPool<G> {
        SearcherPool::with_network(game.clone(), game.network())
    }

    pub(crate) fn with_network(game: G, network: Arc<Network>) -> SearcherPool<G> {
        let table = Arc::new(TranspositionTable::with_kilobytes(USUAL_KILOBYTES));
        let main = Searcher::new(game, network.clone(), table);
        let mut pool =
            SearcherPool { main, helpers: Vec::new(), network, table_kilobytes: USUAL_KILOBYTES, proofs_grow: false };
        pool.make_room_for_proofs(USUAL_KILOBYTES);
        pool
    }

    /// Gives the transposition table the size for this budget, or with `None` the usual size. A change empties it.
    pub(crate) fn size_table(&mut self, size: Option<HashSize>, budget: &Budget) {
        let kilobytes = size.map_or(USUAL_KILOBYTES, |size| size.kilobytes(self.table_kilobytes, budget));
        if std::mem::replace(&mut self.table_kilobytes, kilobytes) != kilobytes {
            self.helpers.clear();
            // The old table goes first, so that the two are never held at once.
            self.main.table = Arc::new(TranspositionTable::with_kilobytes(1));
            self.main.table = Arc::new(TranspositionTable::with_kilobytes(kilobytes));
        }
    }

    /// Gives the solver an empty table of this size, in a game that has a solver.
    pub fn make_room_for_proofs(&mut self, kilobytes: usize) {
        if !G::HAS_DRAWS {
            self.main.proofs = Arc::new(Proofs::with_kilobytes(kilobytes));
            self.helpers.clear();
        }
    }

    /// Runs `work` with a solver's table that grows as it fills, and then gives that memory back.
    pub(crate) fn with_growing_proofs<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let usual = self.main.proofs.kilobytes();
        self.proofs_grow = true;
        let result = work(self);
        self.proofs_grow = false;
        if self.main.proofs.kilobytes() > usual {
            self.make_room_for_proofs(usual);
        }
        result
    }

    /// The room that the solver has for results.
    #[cfg(test)]
    pub(crate) fn proof_kilobytes(&self) -> usize {
        self.main.proofs.kilobytes()
    }

    /// Sets how the searches that follow are made.
    pub fn prepare(&mut self, options: SearchOptions, oracle: G::Oracle, threads: NonZeroUsize, budget: &Budget) {
        let main = &mut self.main;
        (main.options, main.oracle) = (options, oracle);
        main.table.start_search(budget.nodes_left());
        let new_helper = || Searcher::new(main.game.clone(), self.network.clone(), main.table.clone());
        self.helpers.resize_with(threads.get() - 1, new_helper);
        main.claims = (threads.get() > 1).then(Arc::<Claims>::default);
        for helper in &mut self.helpers {
            helper.claims = main.claims.clone();
            (helper.options, helper.oracle, helper.proofs) = (options, main.oracle.clone(), main.proofs.clone());
        }
    }

    /// Runs [`Searcher::search`] on every thread.
    pub fn search(
        &mut self,
        root: &Root<G>,
        breadth: Breadth,
        depth_limit: Option<u8>,
        budget: &mut Budget,
        on_depth: &mut dyn FnMut(&Findings<G::Move>),
    ) -> Findings<G::Move> {
        let findings = self.in_parallel(
            budget,
            |main, budget| main.search(root, breadth, depth_limit, budget, on_depth),
            |helper, budget| drop(helper.search(root, breadth, None, budget, &mut |_| {})),
        );
        Findings { nodes: budget.nodes(), ..findings }
    }

    /// Runs [`Searcher::prove`] on every thread.
    pub fn prove(&mut self, position: &G::Position, budget: &mut Budget) -> Option<bool> {
        // The threads share the table without locks, so it can be replaced only between rounds of work.
        while self.proofs_grow {
            let capacity = self.main.proofs.capacity();
            let wins = budget.with_nodes(capacity / 2, |budget| self.prove_in_parallel(position, budget));
            if wins.is_some() || budget.is_spent() {
                return wins;
            }
            if self.main.proofs.is_half_full() {
                // Growing takes time too, which a proof that must soon end would not win back.
                self.proofs_grow = budget.nodes_left() > 2 * capacity && self.grow_proofs().is_some();
            }
        }
        self.prove_in_parallel(position, budget)
    }

    /// `None` if the table can grow no further.
    fn grow_proofs(&mut self) -> Option<()> {
        let sizes = std::iter::successors(Some(MOST_PROOF_KILOBYTES), |kilobytes| Some(kilobytes / 4));
        let next = sizes.take_while(|kilobytes| *kilobytes > self.main.proofs.kilobytes()).last()?;
        self.main.proofs = Arc::new(self.main.proofs.grown_to(next)?);
        self.helpers.iter_mut().for_each(|helper| helper.proofs = self.main.proofs.clone());
        Some(())
    }

    fn prove_in_parallel(&mut self, position: &G::Position, budget: &mut Budget) -> Option<bool> {
        self.in_parallel(
            budget,
            |main, budget| main.prove(position, budget),
            |helper, budget| _ = helper.prove(position, budget),
        )
    }

    /// The helpers work for as long as the main searcher does.
    fn in_parallel<T>(
        &mut self,
        budget: &mut Budget,
        main: impl FnOnce(&mut Searcher<G>, &mut Budget) -> T,
        help: impl Fn(&mut Searcher<G>, &mut Budget) + Sync,
    ) -> T {
        let (done, help) = (Stop::new(), &help);
        thread::scope(|scope| {
            let helpers = self.helpers.iter_mut().filter_map(|helper| {
                let mut budget = budget.for_helper(&done);
                let work = move || {
                    help(helper, &mut budget);
                    budget.nodes()
                };
                // The search goes on without a thread that the system will not give.
                thread::Builder::new().spawn_scoped(scope, work).ok()
            });
            let helpers: Vec<_> = helpers.collect();
            let stop_helpers = RaiseOnDrop(&done);
            let result = main(&mut self.main, budget);
            drop(stop_helpers);
            budget.count_nodes(helpers.into_iter().filter_map(|helper| helper.join().ok()).sum());
            result
        })
    }
}

/// Stops the helpers even if the main searcher panics, since the scope would wait for them for ever.
struct RaiseOnDrop<'a>(&'a Stop);

impl Drop for RaiseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.raise();
    }
}
