//! The engine for one game and board, behind an object-safe trait.

use std::num::NonZeroUsize;
use std::sync::Arc;

use rules::{History, Position, Rules, with_searchable};

use super::choice::MoveChooser;
use super::proof;
use super::skill::{Selection, Skill};
use crate::checkers::TableScope;
use crate::network::{Network, Shape};
use crate::oracle_source::OracleSource;
use crate::search::{Breadth, Budget, Findings, HashSize, Root, SearchOptions, Searchable, SearcherPool};
use crate::{Limits, Report, Solution, Tables};

/// What to search, and with what means.
pub(super) struct Query<'a> {
    pub history: &'a History,
    pub limits: Limits,
    pub tables: &'a Tables,
    pub threads: NonZeroUsize,
    pub hash_size: HashSize,
}

/// What a search is for.
#[derive(Clone, Copy)]
pub(super) enum Goal {
    Choose { skill: Skill, seed: u64 },
    Analyse(Breadth),
}

/// A [`GameEngine`] with its game erased.
pub(super) trait AnyEngine: Send {
    /// Whether the position is of this game and board.
    fn plays(&self, position: &Position) -> bool;

    fn think(&mut self, query: &Query, goal: Goal, budget: &mut Budget, on_report: &mut dyn FnMut(&Report)) -> Report;

    fn solve(&mut self, query: &Query, budget: &mut Budget) -> Option<Solution>;

    fn forget(&mut self);
}

/// With no network given, it has the one that ships for the board.
pub(super) fn for_position(position: &Position, network: Option<Arc<Network>>) -> Box<dyn AnyEngine> {
    with_searchable!(position, |game, _native| Box::new(GameEngine::new(game, network)))
}

/// The shape of a network for this game, whatever the board.
pub fn network_shape(rules: Rules) -> Shape {
    fn shape_of<G: Searchable>(_game: &G) -> Shape {
        G::SHAPE
    }
    with_searchable!(Position::start(rules), |game, _start| shape_of(&game))
}

struct GameEngine<G: Searchable> {
    pool: SearcherPool<G>,
    /// The options under which the transposition table was filled. Its values do not hold under others.
    stored_with: Option<SearchOptions>,
}

impl<G: OracleSource> GameEngine<G> {
    fn new(game: G, network: Option<Arc<Network>>) -> GameEngine<G> {
        let network = network.unwrap_or_else(|| game.network());
        GameEngine { pool: SearcherPool::with_network(game, network), stored_with: None }
    }

    /// A `deterministic` search is the same on every machine: one thread, the usual table, and nothing carried over.
    fn prepare(
        &mut self,
        query: &Query,
        options: SearchOptions,
        deterministic: bool,
        budget: &mut Budget,
    ) -> Option<Root<G>> {
        let (threads, scope) =
            if deterministic { (NonZeroUsize::MIN, TableScope::BuiltIn) } else { (query.threads, TableScope::All) };
        let game = &self.pool.main.game;
        let root = Root::at_end_of(game, query.history)?;
        let oracle = options.uses_oracle.then(|| game.oracle(query.tables, scope, &root.position, budget));
        self.pool.size_table((!deterministic).then_some(query.hash_size), budget);
        self.pool.prepare(options, oracle.unwrap_or_default(), threads, budget);
        let stale = options.uses_transpositions && self.stored_with.replace(options).is_some_and(|old| old != options);
        if stale || deterministic {
            self.pool.main.forget();
        }
        Some(root)
    }
}

impl<G: OracleSource> AnyEngine for GameEngine<G> {
    fn plays(&self, position: &Position) -> bool {
        self.pool.main.game.adopt(position).is_some()
    }

    fn think(&mut self, query: &Query, goal: Goal, budget: &mut Budget, on_report: &mut dyn FnMut(&Report)) -> Report {
        let root = match goal {
            Goal::Choose { skill, .. } => {
                self.prepare(query, skill.options, skill.selection != Selection::Best, budget)
            }
            Goal::Analyse(_) => self.prepare(query, SearchOptions::FULL, false, budget),
        };
        let Some(root) = &root else { return Report::default() };
        let game = self.pool.main.game.clone();
        let on_depth = &mut |findings: &Findings<G::Move>| on_report(&findings.report(&game, &root.position));
        let findings = match goal {
            Goal::Choose { skill, seed } => {
                let opening_margin = skill.opening_margin(query.history);
                MoveChooser { pool: &mut self.pool, root, skill, opening_margin, seed, on_depth }.choose(budget)
            }
            Goal::Analyse(breadth) => {
                proof::analyse(&mut self.pool, root, breadth, query.limits.depth, budget, on_depth)
            }
        };
        findings.report(&game, &root.position)
    }

    fn solve(&mut self, query: &Query, budget: &mut Budget) -> Option<Solution> {
        let root =
            self.prepare(query, SearchOptions { forty_move_rule: false, ..SearchOptions::FULL }, false, budget)?;
        self.pool.with_growing_proofs(|pool| proof::solve(pool, &root, query.limits.depth, budget))
    }

    fn forget(&mut self) {
        self.pool.main.options = SearchOptions::FULL;
        self.pool.main.forget();
        self.stored_with = None;
    }
}
