//! Live analysis of whichever position a mode has on its board. What takes a while to find is kept.

use std::time::Duration;

use coach::chances;
use engine::book::{BookMove, book_moves};
use engine::konane::proved_score;
use engine::{Line, Report, Score, Verdict};
use rules::{History, Move, Position, Side};
use store::Change;
use store::analysis::{KeptAnalysis, KeptLine};

use super::{Arrow, EvaluationBar, Scene, Services, Tick, Tone};
use crate::jobs::Job;
use crate::jobs::requests::{Analyse, FindAnalysis, Scope, SearchUpdate};

/// Besides the best move, up to two more get an arrow, if their chances are this near its own.
const NEARLY_BEST: f32 = 0.04;
/// A search that has run for this long is kept.
const WORTH_KEEPING: Duration = Duration::from_secs(5);

pub struct Analysis {
    /// The user's switch, which is off at first.
    pub is_on: bool,
    pub scope: Scope,
    /// The engine keeps its hash table for as long as analysis is on show.
    was_wanted: bool,
    services: Services,
    search: Option<Search>,
}

/// The analysis of one position.
pub struct Search {
    game: History,
    scope: Scope,
    book: Vec<BookMove>,
    job: Option<Job<Analyse>>,
    latest: Option<SearchUpdate>,
    began: Duration,
    /// Whether the latest report has yet to be kept.
    has_news: bool,
    finding_kept: Option<Job<FindAnalysis>>,
    /// What earlier searches found, and that together with the latest report.
    kept: Option<KeptAnalysis>,
    combined: Option<Report>,
}

impl Search {
    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// The most that is known so far, from this search and from those that were kept.
    pub fn report(&self) -> Option<&Report> {
        self.combined.as_ref().or(self.latest.as_ref().map(|update| &update.report))
    }

    /// The depth of this search, for as long as a kept one is deeper.
    pub fn depth_behind_kept(&self) -> Option<u8> {
        let own = self.latest.as_ref().map_or(0, |update| update.report.depth);
        self.combined.as_ref().filter(|combined| combined.depth > own).map(|_| own)
    }

    /// Takes in the news, and keeps it once the search has run for long enough.
    fn collect(&mut self, now: Duration, services: &Services) {
        let is_worth_keeping = self.is_running() && now >= self.began + WORTH_KEEPING;
        let update = match Job::finish(&mut self.job) {
            Some(outcome) => {
                outcome.map_err(|failure| services.notices.warn(format!("The analysis failed: {failure}."))).ok()
            }
            None => self.job.as_mut().and_then(Job::take_progress),
        };
        let kept = Job::finish(&mut self.finding_kept).and_then(|found| found.ok()?);
        if update.is_some() || kept.is_some() {
            self.has_news |= update.is_some();
            (self.latest, self.kept) = (update.or(self.latest.take()), kept.or(self.kept.take()));
            self.combined = self.kept.clone().map(|kept| self.combine(kept));
        }
        if let Some(update) = self.latest.as_ref().filter(|_| is_worth_keeping && self.has_news) {
            services.saves.save(Change::Analysis(KeptAnalysis::of(&self.game, &update.report)));
            self.has_news = false;
        }
    }

    fn combine(&self, mut kept: KeptAnalysis) -> Report {
        self.latest.iter().for_each(|update| _ = kept.merge(&KeptAnalysis::of(&self.game, &update.report)));
        kept.lines.truncate(self.scope.lines.map_or(usize::MAX, usize::from));
        let line = |kept: &KeptLine| {
            let moves = History::from_line(*self.position(), &kept.moves).ok()?.moves().to_vec();
            (!moves.is_empty()).then_some(Line { score: kept.score, moves })
        };
        let depth = kept.lines.iter().map(|line| line.depth).max().unwrap_or(0);
        Report { depth, nodes: 0, lines: kept.lines.iter().filter_map(line).collect() }
    }

    pub fn speed(&self) -> Option<f32> {
        self.latest.as_ref()?.speed
    }

    /// Best first.
    pub fn lines(&self) -> &[Line] {
        self.report().map_or(&[], |report| &report.lines)
    }

    /// The opening book's own score for one of its moves, or for a move that it has proved to lose.
    pub fn book_score(&self, step: Move) -> Option<Score> {
        let listed = self.book.iter().find(|found| found.step == step).map(|found| Score::of(found.value));
        listed.or_else(|| proved_score(self.position(), step))
    }

    /// Whether the book has proved that the last move loses, and neither it nor the search has the move that wins.
    pub fn is_past_proof(&self) -> bool {
        let mut before = self.game.clone();
        let last = before.undo().and_then(|step| proved_score(before.position(), step));
        last.is_some_and(|score| score < Score::DRAW)
            && self.lines().first().is_some_and(|best| !best.score.is_proved())
    }

    /// Whether the score comes from the endgame tables, and not from a search that saw the game end.
    pub fn rests_on_tables(&self, line: &Line) -> bool {
        let (start, table_pieces) = (*self.position(), self.latest.as_ref().map_or(0, |update| update.table_pieces));
        match line.score.verdict() {
            _ if !start.game().features().has_endgame_tables => false,
            Verdict::Estimate(_) => false,
            Verdict::TableWin | Verdict::TableLoss | Verdict::Win { plies: None } | Verdict::Loss { plies: None } => {
                true
            }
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
        self.search.iter_mut().for_each(|search| search.collect(tick.now, &self.services));
        let is_wanted = self.is_on && tick.is_shown;
        if std::mem::replace(&mut self.was_wanted, is_wanted) && !is_wanted {
            self.services.analyst.release();
        }
        let game = game.filter(|game| is_wanted && !game.position().legal_moves().is_empty());
        if game.is_none_or(|game| self.of(game).is_none_or(|search| search.scope != self.scope)) {
            self.search = game.map(|game| self.start(game, tick));
        }
    }

    fn start(&self, game: &History, tick: Tick) -> Search {
        // The analyst's tables and the coach's together would pass the budget of memory.
        self.services.coach.release();
        let scope = self.scope;
        let job = self.services.analyst.start(Analyse { game: game.clone(), scope, size: tick.settings.into() });
        Search {
            game: game.clone(),
            scope,
            book: book_moves(game.position()),
            job: Some(job),
            latest: None,
            began: tick.now,
            has_news: false,
            finding_kept: Some(self.services.saves.ask(FindAnalysis(KeptAnalysis::key_of(game)))),
            kept: None,
            combined: None,
        }
    }

    /// Adds the bar and the best moves' arrows to the game's scene.
    pub(crate) fn decorate(&self, scene: &mut Scene, game: &History) {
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
