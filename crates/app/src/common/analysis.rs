//! Live analysis of whichever position a mode has on its board.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use coach::chances;
use engine::book::BookMove;
use engine::book::book_moves;
use engine::{Limits, Line, Report, Score, Verdict};
use rules::{History, Move, Position, Side};

use super::{Arrow, EvaluationBar, Job, Scene, Services, Tick, Tone};

/// Analysis then rests, unless it is asked not to, so that a window left open costs nothing.
const LONGEST_THOUGHT: Duration = Duration::from_secs(30);
/// No search ever reaches this limit, but one that has a time is given the larger table.
const FOR_EVER: Duration = Duration::from_secs(10 * 365 * 24 * 60 * 60);
/// Over less time than this, a speed is mostly the cost of starting.
const LEAST_TIMED: Duration = Duration::from_millis(200);
/// Besides the best move, up to two more get an arrow, if their chances are this near its own.
const NEARLY_BEST: f32 = 0.04;

pub struct Analysis {
    /// It starts off.
    pub is_on: bool,
    pub scope: Scope,
    /// The engine keeps its hash table for as long as analysis is on show.
    was_wanted: bool,
    services: Services,
    search: Option<Search>,
}

/// How widely and how long to look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scope {
    /// How many of the best moves to follow, if not all.
    pub lines: Option<NonZeroUsize>,
    pub is_endless: bool,
}

/// The analysis of one position.
pub struct Search {
    game: History,
    scope: Scope,
    book: Vec<BookMove>,
    job: Option<Job<Thought, Thought>>,
    latest: Option<Thought>,
}

/// What a search knows so far.
struct Thought {
    report: Report,
    /// In positions a second, over all threads.
    speed: Option<f32>,
    /// The most pieces that the endgame tables hold.
    table_pieces: usize,
}

impl Search {
    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// The deepest report so far.
    pub fn report(&self) -> Option<&Report> {
        self.latest.as_ref().map(|thought| &thought.report)
    }

    pub fn speed(&self) -> Option<f32> {
        self.latest.as_ref()?.speed
    }

    /// Best first.
    pub fn lines(&self) -> &[Line] {
        self.report().map_or(&[], |report| &report.lines)
    }

    /// The opening book's own score for one of its moves.
    pub fn book_score(&self, step: Move) -> Option<Score> {
        self.book.iter().find(|found| found.step == step).map(|found| Score::of(found.value))
    }

    /// Whether the score comes from the endgame tables, and not from a search that saw the game end.
    pub fn rests_on_tables(&self, line: &Line) -> bool {
        let (start, table_pieces) = (*self.position(), self.latest.as_ref().map_or(0, |thought| thought.table_pieces));
        match line.score.verdict() {
            // Only checkers has tables.
            _ if !start.game().has_draws() => false,
            Verdict::Estimate(_) => line.score.table_verdict().is_some(),
            Verdict::Win { plies: None } | Verdict::Loss { plies: None } => true,
            Verdict::Draw => {
                let mut after = self.game.clone();
                line.moves.first().is_some_and(|first| after.play(*first).is_ok()) && after.outcome().is_none()
            }
            Verdict::Win { .. } | Verdict::Loss { .. } => {
                let mut reached = line.moves.iter().scan(start, |position, step| {
                    *position = position.play(step)?;
                    Some(*position)
                });
                reached.any(|position| position.pieces().count() <= table_pieces && !position.legal_moves().is_empty())
            }
        }
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }
}

impl Analysis {
    pub fn new(services: &Services) -> Analysis {
        Analysis { is_on: false, scope: Scope::default(), was_wanted: false, services: services.clone(), search: None }
    }

    /// The analysis of this game's position, and never of an earlier one.
    pub fn of(&self, game: &History) -> Option<&Search> {
        self.search.as_ref().filter(|search| search.game == *game)
    }

    /// Stops thinking, and keeps what has been found. The next position is analysed as usual.
    pub fn stop(&mut self) {
        self.search.iter_mut().for_each(|search| search.job = None);
    }

    /// Thinks again. The engine remembers enough to be soon back at its depth.
    pub fn go_on(&mut self) {
        self.search = None;
    }

    /// Turns to the game, or stops if there is none to analyse just now.
    pub fn tick(&mut self, tick: Tick, game: Option<&History>) {
        let is_wanted = self.is_on && tick.is_shown;
        if std::mem::replace(&mut self.was_wanted, is_wanted) && !is_wanted {
            self.services.analyst.release();
        }
        let game = game.filter(|game| is_wanted && !game.position().legal_moves().is_empty());
        if game.is_none_or(|game| self.of(game).is_none_or(|search| search.scope != self.scope)) {
            self.search = game.map(|game| self.start(game, tick));
        }
        let Some(search) = &mut self.search else { return };
        let thought = match Job::finish(&mut search.job) {
            Some(outcome) => {
                outcome.map_err(|failure| self.services.notices.warn(format!("The analysis failed: {failure}."))).ok()
            }
            None => search.job.as_mut().and_then(Job::take_progress),
        };
        search.latest = thought.or(search.latest.take());
    }

    fn start(&self, game: &History, tick: Tick) -> Search {
        let (asked, scope, tables) = (game.clone(), self.scope, self.services.tables.clone());
        let (threads, hash_size) = (tick.settings.threads, tick.settings.hash_size);
        // The analyst's tables and the coach's together would pass the budget of memory.
        self.services.coach.release();
        let job = self.services.analyst.start(move |engine, errand| {
            engine.set_threads(threads);
            engine.set_hash_size(hash_size);
            let (counter, table_pieces) = (engine.node_counter(), tables.pieces_built().into());
            // The clock starts with the first report, by when any wait for the tables is over.
            let mut start = None;
            let mut thought = |report: Report| {
                let (began, counted) = *start.get_or_insert((Instant::now(), counter.nodes()));
                let time = Some(began.elapsed()).filter(|time| *time >= LEAST_TIMED);
                let speed = time.map(|time| (counter.nodes() - counted) as f32 / time.as_secs_f32());
                Thought { report, speed, table_pieces }
            };
            let limits = Limits::NONE.time(if scope.is_endless { FOR_EVER } else { LONGEST_THOUGHT });
            let on_report = |report: &Report| errand.report(thought(report.clone()));
            let last = match scope.lines {
                Some(count) => engine.analyse_top(&asked, count, limits, &errand.stop, on_report),
                None => engine.analyse(&asked, limits, &errand.stop, on_report),
            };
            thought(last)
        });
        Search { game: game.clone(), scope, book: book_moves(game.position()), job: Some(job), latest: None }
    }

    /// Adds the bar and the best moves' arrows to the game's scene.
    pub fn decorate(&self, scene: &mut Scene, game: &History) {
        let lines = self.of(game).map_or(&[][..], Search::lines);
        let chances = |line: &Line| chances(line.score, game.position());
        let ended = game.outcome().map(|outcome| if outcome.winner().is_some() { 0.0 } else { 0.5 });
        let for_dark = |movers: f32| if game.position().turn() == Side::Dark { movers } else { 1.0 - movers };
        let dark_chances = lines.first().map(chances).or(ended).map(for_dark);
        scene.bar = self.is_on.then_some(EvaluationBar { dark_chances });

        let is_near = |line: &&Line| chances(&lines[0]) - chances(line) <= NEARLY_BEST;
        let arrow = |(place, line): (usize, &Line)| {
            let (tone, weight) = if place == 0 { (Tone::Go, 1.0) } else { (Tone::Note, 0.25) };
            Some(Arrow { along: *line.moves.first()?, tone, weight })
        };
        if scene.demo.is_none() {
            scene.arrows.extend(lines.iter().take(3).take_while(is_near).enumerate().filter_map(arrow));
        }
    }
}
