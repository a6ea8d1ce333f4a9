//! Live analysis of whichever position a mode has on its board.

use std::time::Duration;

use super::{Arrow, EvaluationBar, Job, Notices, Scene, Services, Tick, Tone, Worker};
use crate::coach::chances;
use crate::engine::{History, Limits, Line, Move, Position, Report, Side};

/// Analysis then rests, so that a window left open costs nothing.
const LONGEST_THOUGHT: Duration = Duration::from_secs(30);
/// Besides the best move, up to two more get an arrow, if their chances are this near its own.
const NEARLY_BEST: f32 = 0.04;

pub struct Analysis {
    /// It starts off.
    pub is_on: bool,
    worker: Worker,
    notices: Notices,
    search: Option<Search>,
}

/// The analysis of one position.
pub struct Search {
    game: History,
    book_moves: Vec<Move>,
    job: Option<Job<Report, Report>>,
    finished: Option<Report>,
}

impl Search {
    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// The deepest report so far.
    pub fn report(&self) -> Option<&Report> {
        self.finished.as_ref().or(self.job.as_ref().and_then(Job::progress))
    }

    /// A line for every legal move, best first.
    pub fn lines(&self) -> &[Line] {
        self.report().map_or(&[], |report| &report.lines)
    }

    pub fn is_in_book(&self, step: Move) -> bool {
        self.book_moves.contains(&step)
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }
}

impl Analysis {
    pub fn new(services: &Services) -> Analysis {
        Analysis { is_on: false, worker: services.analyst.clone(), notices: services.notices.clone(), search: None }
    }

    /// The analysis of this game's position, and never of an earlier one.
    pub fn of(&self, game: &History) -> Option<&Search> {
        self.search.as_ref().filter(|search| search.game == *game)
    }

    /// Turns to the game, or stops if there is none to analyse just now.
    pub fn tick(&mut self, tick: Tick, game: Option<&History>) {
        let game = game.filter(|game| self.is_on && tick.is_shown && !game.position().legal_moves().is_empty());
        if game.is_none_or(|game| self.of(game).is_none()) {
            self.search = game.map(|game| {
                let (asked, threads, hash_size) = (game.clone(), tick.settings.threads, tick.settings.hash_size);
                let job = self.worker.start(move |engine, errand| {
                    engine.set_threads(threads);
                    engine.set_hash_size(hash_size);
                    let limits = Limits::NONE.time(LONGEST_THOUGHT);
                    engine.analyse(&asked, limits, &errand.stop, |report| errand.report(report.clone()))
                });
                let book_moves = game.position().book_moves().iter().map(|found| found.step).collect();
                Search { game: game.clone(), book_moves, job: Some(job), finished: None }
            });
        }
        let Some(search) = &mut self.search else { return };
        match Job::finish(&mut search.job) {
            Some(Ok(report)) => search.finished = Some(report),
            Some(Err(failure)) => self.notices.warn(format!("The analysis failed: {failure}.")),
            None => {}
        }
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
