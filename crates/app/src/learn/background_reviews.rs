//! Reviewing the player's finished games, while nothing else needs the processor.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use coach::{Effort, Grade, JudgedMove, Review};
use rules::GameKind;
use store::reviews::{Findings, Mistake};
use store::{Change, GameId, Kept, Summary};

use crate::common::{Pause, Services};
use crate::jobs::Job;
use crate::jobs::requests::{ListReviews, ReviewGame};

/// Games further back than this say little of today's player, and would keep the processor busy for an hour.
const MOST_REVIEWED: usize = 50;
/// The processor must have been idle for this long.
const IDLE_TIME: Duration = Duration::from_secs(2);

/// The reviews of finished games, from which Learn makes its cards and finds the player's habits.
pub struct BackgroundReviews {
    /// The finished games in which the player had a side.
    games: BTreeMap<GameId, Kept>,
    findings: BTreeMap<GameId, Findings>,
    /// The games to review, the next one last.
    waiting: Vec<GameId>,
    /// The games whose review broke down, which are left alone until the next launch.
    failed: BTreeSet<GameId>,
    reading: Option<Job<ListReviews>>,
    reviewing: Option<Job<ReviewGame>>,
    idle: Pause,
    has_news: bool,
    services: Services,
}

impl BackgroundReviews {
    pub(super) fn new(services: &Services) -> BackgroundReviews {
        let (games, findings, waiting, failed, idle) = Default::default();
        let services = services.clone();
        BackgroundReviews {
            games,
            findings,
            waiting,
            failed,
            reading: None,
            reviewing: None,
            idle,
            has_news: false,
            services,
        }
    }

    /// My games, as they have just been listed. What other windows have reviewed is read too.
    pub fn take_in(&mut self, games: &[Kept]) {
        self.games.clear();
        games.iter().for_each(|kept| self.note(kept));
        self.reading = Some(self.services.saves.ask(ListReviews));
        self.plan();
    }

    /// A game that has just ended.
    pub fn add(&mut self, kept: &Kept) {
        self.note(kept);
        self.plan();
    }

    pub fn game(&self, id: GameId) -> Option<&Kept> {
        self.games.get(&id)
    }

    /// How many games of the kind have yet to be reviewed.
    pub fn waiting(&self, kind: GameKind) -> usize {
        self.waiting.iter().filter(|id| self.game(**id).is_some_and(|kept| kept.summary().rules.game() == kind)).count()
    }

    /// The latest first.
    pub(super) fn findings(&self, kind: GameKind) -> Vec<&Findings> {
        let is_wanted = |found: &&Findings| found.rules.game() == kind && self.games.contains_key(&found.game);
        self.findings.values().rev().filter(is_wanted).collect()
    }

    /// Whether the findings may have changed since this was last asked.
    pub(super) fn take_news(&mut self) -> bool {
        std::mem::take(&mut self.has_news)
    }

    /// `is_busy` is for work that makes no claim on the processor. Returns the time until it next looks for idle time.
    pub fn tick(&mut self, now: Duration, is_busy: bool) -> Option<Duration> {
        if let Some(read) = Job::finish(&mut self.reading) {
            let (findings, troubles) = read.unwrap_or_default();
            self.services.saves.tell(troubles);
            self.findings.extend(findings.into_iter().map(|found| (found.game, found)));
            self.plan();
        }
        self.reviewing.take_if(|job| is_busy || job.is_stopped());
        if let Some(outcome) = Job::finish(&mut self.reviewing) {
            match outcome.ok().flatten().zip(self.waiting.last().and_then(|id| self.game(*id))) {
                Some((review, kept)) => self.take_in_review(*kept.summary(), &review),
                None => self.failed.extend(self.waiting.last()),
            }
            self.plan();
        }
        let next = self.waiting.last().filter(|_| self.reading.is_none() && self.reviewing.is_none())?;
        if is_busy || !self.services.processor.is_idle() {
            self.idle = Pause::default();
        }
        self.idle.left(now, IDLE_TIME).or_else(|| {
            let request =
                ReviewGame { record: self.games.get(next)?.game()?.record, effort: Effort::REVIEW, is_watched: false };
            self.reviewing = Some(self.services.coach.start_when_idle(request));
            None
        })
    }

    fn note(&mut self, kept: &Kept) {
        let game = kept.summary();
        if game.ending.is_some() && game.you.is_some() {
            self.games.entry(game.id).or_insert_with(|| kept.clone());
        }
    }

    /// Keeps what a review has found, if the game is one that waits for it.
    pub(crate) fn take_in_review(&mut self, game: Summary, review: &Review) {
        if self.waiting.contains(&game.id) && self.game(game.id).is_some_and(|kept| *kept.summary() == game) {
            let found = findings_of(game, review);
            self.services.saves.save(Change::Review(found.clone()));
            self.findings.insert(game.id, found);
            self.plan();
        }
    }

    fn plan(&mut self) {
        let was_next = self.waiting.last().copied();
        let latest = |kind: &GameKind| {
            let games = self.games.iter().rev().filter(|(_, kept)| kept.summary().rules.game() == *kind);
            Vec::from_iter(games.take(MOST_REVIEWED).map(|(id, _)| *id))
        };
        let is_new = |id: &GameId| !self.findings.contains_key(id) && !self.failed.contains(id);
        self.waiting = GameKind::ALL.iter().flat_map(latest).filter(is_new).collect();
        self.waiting.sort_unstable();
        self.reviewing.take_if(|_| self.waiting.last() != was_next.as_ref());
        self.has_news = true;
    }
}

fn findings_of(game: Summary, review: &Review) -> Findings {
    let has_choice =
        |judged: &&JudgedMove| Some(judged.mover()) == game.you && judged.position().legal_moves().len() > 1;
    let choices = || review.moves.iter().map(|step| &step.judged).filter(has_choice);
    let mistake = |judged: &JudgedMove| {
        Some(Mistake {
            position: judged.position().to_string(),
            played: judged.played.to_string(),
            best: judged.better().filter(|_| judged.grade.is_error())?.to_string(),
            cause: judged.reason.cause().map(|cause| cause.to_string()),
            sight: judged.reason.sight(),
            // A piece given away in a lopsided game costs few chances, but it is the same habit.
            cost: (100.0 * judged.fall().max(Grade::LEAST_ERROR)).round() as u8,
        })
    };
    Findings {
        game: game.id,
        rules: game.rules,
        choices: choices().count(),
        mistakes: choices().filter_map(mistake).collect(),
    }
}
