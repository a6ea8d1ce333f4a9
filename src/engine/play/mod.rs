//! The computer as a player and an analyst. This is where the searcher's generics end.

mod choice;
mod mind;
mod opponent;
mod proof;
mod provable;

use std::num::NonZeroUsize;

pub use opponent::{Level, Opponent};

use super::search::{Breadth, Budget, Gauge};
use super::{History, Limits, Line, Position, Report, Solution, Stop, Tables, Verdict};
use mind::{Mind, Task, Work};

/// The computer's play in both games.
///
/// Every call blocks until it has an answer, and gives the best that it has within a few milliseconds of its
/// [`Stop`] being raised. What one call learns speeds up the next.
pub struct Engine {
    threads: NonZeroUsize,
    tables: Tables,
    gauge: Gauge,
    /// The searcher for the game and board last asked about.
    mind: Option<Box<dyn Mind>>,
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
        Engine { threads: NonZeroUsize::MIN, tables, gauge: Gauge::default(), mind: None }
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
        self.think(game, Work::Analyse(Breadth::Best), limits, stop, on_report)
    }

    /// A line for every legal move. `on_report` hears of each depth as it is finished.
    pub fn analyse(&mut self, game: &History, limits: Limits, stop: &Stop, on_report: impl FnMut(&Report)) -> Report {
        self.think(game, Work::Analyse(Breadth::All), limits, stop, on_report)
    }

    /// The result with best play, if it can be proved within the limits.
    pub fn solve(&mut self, position: &Position, limits: Limits, stop: &Stop) -> Option<Solution> {
        let mut budget = Budget::new(limits, stop).shown_on(&self.gauge);
        let task = Task { game: &History::new(*position), limits, tables: &self.tables.clone(), threads: self.threads };
        self.mind_for(position).solve(&task, &mut budget)
    }

    /// Whether neither side has anything left to play for, so that a draw should be offered or accepted.
    pub fn is_dead_draw(&mut self, game: &History, stop: &Stop) -> bool {
        const FEW_PIECES: usize = 8;
        const SHUFFLING: usize = 12;
        const LEVEL: i32 = 12;
        let played_out = game.position().pieces().count() <= FEW_PIECES || game.quiet_plies() >= SHUFFLING;
        if !game.position().game().has_draws() || !played_out {
            return false;
        }
        let report = self.search(game, Limits::NONE.nodes(300_000), stop, |_| {});
        let balanced = game.position().count(super::Side::Dark) == game.position().count(super::Side::Pale);
        let is_level = |line: &Line| match line.score.verdict() {
            Verdict::Draw => true,
            Verdict::Estimate(hundredths) => hundredths.abs() <= LEVEL && (balanced || game.quiet_plies() >= SHUFFLING),
            Verdict::Win { .. } | Verdict::Loss { .. } => false,
        };
        !stop.is_raised() && report.lines.first().is_some_and(is_level)
    }

    /// As [`Engine::choose`], and never past `limits`. The report has the one line chosen.
    pub(crate) fn choose_within(
        &mut self,
        game: &History,
        opponent: Opponent,
        seed: u64,
        limits: Limits,
        stop: &Stop,
        on_report: impl FnMut(&Report),
    ) -> Report {
        let temperament = opponent.temperament(game.position().game(), limits);
        self.think(game, Work::Choose { temperament, seed }, temperament.limits, stop, on_report)
    }

    /// Does now the start-up work that the opponent needs for the position's game, so that no search has to.
    pub(crate) fn get_ready(&mut self, position: &Position, opponent: Opponent) {
        if opponent.temperament(position.game(), Limits::NONE).style.uses_oracle {
            self.search(&History::new(*position), Limits::NONE.depth(1), &Stop::new(), |_| {});
        }
        self.make_room_for(position);
    }

    /// Sets aside the memory to search the position's game and board, which takes a few milliseconds.
    pub(crate) fn make_room_for(&mut self, position: &Position) {
        self.mind_for(position);
    }

    /// A view of how far [`Engine::solve`] has got, for another thread to show.
    pub(crate) fn gauge(&self) -> Gauge {
        self.gauge.clone()
    }

    /// Forgets every earlier search.
    pub(crate) fn forget(&mut self) {
        self.mind.iter_mut().for_each(|mind| mind.forget());
    }

    fn think(
        &mut self,
        game: &History,
        work: Work,
        limits: Limits,
        stop: &Stop,
        mut on_report: impl FnMut(&Report),
    ) -> Report {
        let task = Task { game, limits, tables: &self.tables.clone(), threads: self.threads };
        let mut budget = Budget::new(limits, stop);
        self.mind_for(game.position()).think(&task, work, &mut budget, &mut on_report)
    }

    fn mind_for(&mut self, position: &Position) -> &mut dyn Mind {
        self.mind.take_if(|mind| !mind.plays(position));
        self.mind.get_or_insert_with(|| mind::for_position(position)).as_mut()
    }
}
