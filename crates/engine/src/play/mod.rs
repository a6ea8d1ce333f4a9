//! The computer as a player and an analyst. This is where the searcher's generics end.

mod character;
mod choice;
mod ending;
mod game_engine;
pub mod ladder;
mod opponent;
mod proof;
mod provable;
mod skill;

use std::num::NonZeroUsize;
use std::sync::Arc;

use game_engine::{AnyEngine, Goal, Query};
use rules::{History, Position, Stop};
use skill::{EQUALLY_GOOD, Selection};

use super::book;
use super::checkers::tables::Conversions;
use super::network::Network;
use super::score::Value;
use super::search::{Breadth, Budget, HashSize, NodeCounter};
use super::{Limits, Line, Report, Solution, Tables, Verdict};

pub use character::Character;
pub use ending::is_ending;
pub use game_engine::network_shape;
pub use opponent::{Level, Opponent};
pub use provable::nodes_to_prove;

/// The computer's play in every game.
///
/// Every call blocks until it has an answer, and gives the best that it has within a few milliseconds of its
/// [`Stop`] being raised. What one call learns speeds up the next.
pub struct Engine {
    threads: NonZeroUsize,
    hash_size: HashSize,
    uses_book: bool,
    /// Stands in for the one that ships.
    network: Option<Arc<Network>>,
    tables: Tables,
    /// The distances to a conversion that the last won ending needed.
    conversions: Option<Conversions>,
    node_counter: NodeCounter,
    /// The engine for the game and board last asked about.
    current: Option<Box<dyn AnyEngine>>,
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new()
    }
}

impl Engine {
    /// An engine on one thread, which reads and writes no file.
    pub fn new() -> Engine {
        Engine::with_tables(Tables::in_memory())
    }

    /// An engine on one thread, which uses these endgame tables.
    pub fn with_tables(tables: Tables) -> Engine {
        Engine {
            threads: NonZeroUsize::MIN,
            hash_size: HashSize::Automatic,
            uses_book: false,
            network: None,
            tables,
            conversions: None,
            node_counter: NodeCounter::default(),
            current: None,
        }
    }

    /// Sets the threads for analysis and full strength. The other opponents always use one.
    pub fn set_threads(&mut self, threads: NonZeroUsize) {
        self.threads = threads;
    }

    /// The opponent's move, or `None` where no move is legal. Another seed gives another game.
    pub fn choose(&mut self, game: &History, opponent: Opponent, seed: u64, stop: &Stop) -> Option<Line> {
        self.choose_within(game, opponent, seed, Limits::NONE, stop, |_| {}).lines.pop()
    }

    /// The best line at full strength. `on_report` hears of each depth as it is finished.
    pub fn search(&mut self, game: &History, limits: Limits, stop: &Stop, on_report: impl FnMut(&Report)) -> Report {
        self.think(game, Goal::Analyse(Breadth::Best), limits, stop, on_report)
    }

    /// A line for every legal move. `on_report` hears of each depth as it is finished.
    pub fn analyse(&mut self, game: &History, limits: Limits, stop: &Stop, on_report: impl FnMut(&Report)) -> Report {
        self.think(game, Goal::Analyse(Breadth::All), limits, stop, on_report)
    }

    /// The result with best play, if it can be proved within the limits.
    pub fn solve(&mut self, position: &Position, limits: Limits, stop: &Stop) -> Option<Solution> {
        let mut budget = Budget::new(limits, stop).counted_on(&self.node_counter);
        let query = Query {
            history: &History::new(*position),
            limits,
            tables: &self.tables.clone(),
            threads: self.threads,
            hash_size: self.hash_size,
        };
        self.engine_for(position).solve(&query, &mut budget)
    }

    /// Whether neither side has anything left to play for, so that a draw should be offered or accepted.
    pub fn is_dead_draw(&mut self, game: &History, stop: &Stop) -> bool {
        const FEW_PIECES: usize = 8;
        const SHUFFLING: usize = 12;
        const LEVEL: i32 = 12;
        let played_out = game.position().pieces().count() <= FEW_PIECES || game.quiet_plies() >= SHUFFLING;
        if !game.position().game().features().has_draws || !played_out {
            return false;
        }
        let report = self.search(game, Limits::NONE.nodes(300_000), stop, |_| {});
        let balanced = game.position().count(rules::Side::Dark) == game.position().count(rules::Side::Pale);
        let is_level = |line: &Line| match line.score.verdict() {
            Verdict::Draw => true,
            Verdict::Estimate(hundredths) => hundredths.abs() <= LEVEL && (balanced || game.quiet_plies() >= SHUFFLING),
            _ => false,
        };
        !stop.is_raised() && report.lines.first().is_some_and(is_level)
    }

    /// Chooses the opponent's move, searching no further than `limits`. The report has the one line chosen.
    pub fn choose_within(
        &mut self,
        game: &History,
        opponent: Opponent,
        seed: u64,
        limits: Limits,
        stop: &Stop,
        on_report: impl FnMut(&Report),
    ) -> Report {
        let skill = opponent.skill(game, seed, limits);
        if self.uses_book && skill.selection == Selection::Best {
            let margin = skill.opening_margin(game).unwrap_or(EQUALLY_GOOD);
            if let Some(line) = book::choose(game.position(), margin, seed) {
                return Report { lines: vec![line], ..Report::default() };
            }
        }
        self.think(game, Goal::Choose { skill, seed }, skill.limits, stop, on_report)
    }

    /// A line for each move that is at most `margin` worse than the best.
    pub fn analyse_within(&mut self, game: &History, margin: Value, limits: Limits, stop: &Stop) -> Report {
        self.think(game, Goal::Analyse(Breadth::Within(margin)), limits, stop, |_| {})
    }

    /// A line for each of the best few moves, which sees deeper than a line for them all.
    pub fn analyse_top(
        &mut self,
        game: &History,
        count: NonZeroUsize,
        limits: Limits,
        stop: &Stop,
        on_report: impl FnMut(&Report),
    ) -> Report {
        let breadth = if count == NonZeroUsize::MIN { Breadth::Best } else { Breadth::Top(count) };
        self.think(game, Goal::Analyse(breadth), limits, stop, on_report)
    }

    /// Sets whether full strength plays from the opening book. Analysis and `solve` always know what it has proved.
    pub fn set_uses_book(&mut self, uses_book: bool) {
        self.uses_book = uses_book;
    }

    /// Sizes the transposition table for analysis and full strength.
    pub fn set_hash_size(&mut self, hash_size: HashSize) {
        self.hash_size = hash_size;
    }

    /// Evaluates by this network from now on. It must have the shape of every game that is then asked about.
    pub fn set_network(&mut self, network: Arc<Network>) {
        (self.network, self.current) = (Some(network), None);
    }

    /// Does now the start-up work that the opponent needs for the position's game, so that no search has to.
    pub fn get_ready(&mut self, position: &Position, opponent: Opponent) {
        let game = History::new(*position);
        if opponent.skill(&game, 0, Limits::NONE).options.uses_oracle {
            self.search(&game, Limits::NONE.depth(1), &Stop::new(), |_| {});
        }
        self.make_room_for(position);
    }

    /// Sets aside the memory to search the position's game and board, which takes a few milliseconds.
    pub fn make_room_for(&mut self, position: &Position) {
        self.engine_for(position);
    }

    /// A count of the nodes that all its threads have searched, which can be read while they work.
    pub fn node_counter(&self) -> NodeCounter {
        self.node_counter.clone()
    }

    /// Forgets every earlier search.
    pub fn forget(&mut self) {
        self.current.iter_mut().for_each(|engine| engine.forget());
    }

    fn think(
        &mut self,
        game: &History,
        goal: Goal,
        limits: Limits,
        stop: &Stop,
        mut on_report: impl FnMut(&Report),
    ) -> Report {
        let query = Query {
            history: game,
            limits,
            tables: &self.tables.clone(),
            threads: self.threads,
            hash_size: self.hash_size,
        };
        let usual_time = if let Goal::Choose { skill, .. } = goal { skill.usual_time } else { None };
        let mut budget = Budget::new(limits, stop).counted_on(&self.node_counter).paced(usual_time);
        self.engine_for(game.position()).think(&query, goal, &mut budget, &mut on_report)
    }

    fn engine_for(&mut self, position: &Position) -> &mut dyn AnyEngine {
        self.current.take_if(|engine| !engine.plays(position));
        self.current.get_or_insert_with(|| game_engine::for_position(position, self.network.clone())).as_mut()
    }
}
