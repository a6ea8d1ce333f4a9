//! Learn: the lesson, puzzle, card or ending under way, and what follows each.

mod background_reviews;
pub mod cards;
mod guidance;
pub mod habits;
mod homework;

use std::cell::OnceCell;
use std::time::Duration;

use coach::endings::EndingKind;
use coach::exercise::Exercise;
use coach::lessons::Lesson;
use coach::puzzles::Puzzle;
use coach::{Cause, Theme};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rules::key::PositionKey;
use rules::{GameKind, Rules};
use store::Change;
use store::progress::{Attempt, Event, Experience, Progress};

use self::background_reviews::BackgroundReviews;
use self::cards::Card;
use self::guidance::Reviewed;
use self::habits::Habits;
use self::homework::Satchel;
use super::common::{Drill, Scene, Services, Tick};
use crate::career::Achievements;
use crate::jobs::Job;
use crate::jobs::requests::FindEnding;

pub use self::guidance::Suggestion;
pub use self::homework::Given;

pub struct Learn {
    pub background_reviews: BackgroundReviews,
    kind: GameKind,
    /// Those of the game in play, which say what its house rules are.
    rules: Rules,
    progress: Progress,
    /// `achievements` and `reviewed` are worked out when first needed, for the present kind of game.
    achievements: OnceCell<Achievements>,
    reviewed: OnceCell<Reviewed>,
    practice: Option<Practice>,
    satchel: Satchel,
    /// An ending that is being found, to take the place of whatever is on the board.
    finding: Option<(Subject, Job<FindEnding>)>,
    rng: Xoshiro256PlusPlus,
    services: Services,
}

/// Something to start on.
#[derive(Clone, Copy, Debug)]
#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
pub enum Activity {
    Lesson(&'static Lesson),
    /// The puzzles with one theme, or the mix.
    Puzzles(Option<Theme>),
    Daily,
    Puzzle(&'static Puzzle),
    /// The cards that are due: those with one cause, or all.
    Cards(Option<Cause>),
    /// This one, due or not.
    Card(Card),
    Endings(&'static EndingKind),
}

/// An exercise on the board.
pub struct Practice {
    pub subject: Subject,
    pub drill: Drill,
    /// Whether its result has gone into the progress.
    is_counted: bool,
}

/// Where an exercise comes from.
#[derive(Clone, Copy, Debug)]
#[expect(clippy::large_enum_variant, reason = "there is one at a time")]
pub enum Subject {
    Lesson {
        lesson: &'static Lesson,
        step: usize,
    },
    /// `among` is the theme that is being practised.
    Puzzle {
        puzzle: &'static Puzzle,
        among: Option<Theme>,
        is_daily: bool,
    },
    Card {
        card: Card,
        among: Option<Cause>,
    },
    Ending(&'static EndingKind),
}

impl Subject {
    /// The event of a try. A lesson is not tried, but only done.
    fn tried(self, attempt: Attempt) -> Option<Event> {
        match self {
            Subject::Lesson { .. } => None,
            Subject::Puzzle { puzzle, .. } => Some(Event::Puzzle(puzzle.id, attempt)),
            Subject::Card { card, .. } => Some(Event::Card(card.id, attempt)),
            Subject::Ending(kind) => (attempt != Attempt::Skipped).then(|| Event::Ending(kind.id.to_owned(), attempt)),
        }
    }
}

impl Learn {
    pub fn new(rules: Rules, progress: Progress, seed: u64, services: &Services) -> Learn {
        Learn {
            background_reviews: BackgroundReviews::new(services),
            kind: rules.game(),
            rules,
            progress,
            achievements: OnceCell::new(),
            reviewed: OnceCell::new(),
            practice: None,
            satchel: Satchel::default(),
            finding: None,
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
            services: services.clone(),
        }
    }

    pub fn tick(&mut self, tick: Tick) -> Option<Duration> {
        if self.background_reviews.take_news() {
            self.reviewed.take();
        }
        if let Some((subject, found)) = self.finding.as_mut().and_then(|(subject, job)| Some((*subject, job.poll()?))) {
            self.finding = None;
            self.services.answer_of(found).flatten().into_iter().for_each(|exercise| self.set(subject, exercise));
        }
        let wait = self.practice.as_mut()?.drill.tick(tick);
        self.count_result();
        wait
    }

    pub fn now(&self) -> jiff::Timestamp {
        self.services.clock().now()
    }

    pub fn kind(&self) -> GameKind {
        self.kind
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn turn_to(&mut self, rules: Rules) {
        let kind = rules.game();
        self.rules = rules;
        if kind != self.kind {
            self.leave_practice();
            (self.kind, self.achievements, self.reviewed) = (kind, OnceCell::new(), OnceCell::new());
        }
    }

    pub(super) fn progress(&self) -> &Progress {
        &self.progress
    }

    pub(super) fn place(&mut self, experience: Experience) {
        self.record(Event::Placed(experience));
    }

    /// Adds progress that has been restored.
    pub(super) fn take_in(&mut self, progress: &Progress) {
        self.progress.merge(progress);
        self.achievements.take();
        self.mark_homework();
    }

    pub fn practice(&self) -> Option<&Practice> {
        self.practice.as_ref()
    }

    pub fn drill_mut(&mut self) -> Option<&mut Drill> {
        self.practice.as_mut().map(|practice| &mut practice.drill)
    }

    /// `None` while there is no exercise, and so no board.
    pub fn scene(&self) -> Option<Scene> {
        let Practice { subject, drill, .. } = self.practice()?;
        let praise = match subject {
            Subject::Puzzle { .. } if drill.was_hinted() => "Solved, with a hint",
            Subject::Puzzle { .. } => match drill.wrong_moves() {
                0 => "Solved!",
                1 => "Solved at the second try",
                _ => "Solved in the end",
            },
            Subject::Lesson { lesson, step } if step + 1 == lesson.steps.len() => "Lesson finished!",
            _ => "Well done!",
        };
        Some(drill.scene(drill.learner(), praise))
    }

    /// Where there is nothing of the kind left to do, the board is put away.
    pub fn start(&mut self, activity: Activity) {
        self.satchel.open = None;
        let next_puzzle = |among: Option<Theme>| self.achievements().solver.next(self.puzzles(among));
        let subject = match activity {
            Activity::Lesson(lesson) => Some(Subject::Lesson { lesson, step: 0 }),
            Activity::Puzzles(among) => {
                next_puzzle(among).map(|puzzle| Subject::Puzzle { puzzle, among, is_daily: false })
            }
            Activity::Daily => {
                self.puzzle_of_the_day().map(|puzzle| Subject::Puzzle { puzzle, among: None, is_daily: true })
            }
            Activity::Puzzle(puzzle) => Some(Subject::Puzzle { puzzle, among: None, is_daily: false }),
            Activity::Cards(among) => self
                .due_cards(among)
                .next()
                .map(|(card, schedule)| Subject::Card { card: card.disguised(schedule), among }),
            Activity::Card(card) => Some(Subject::Card { card, among: None }),
            Activity::Endings(kind) => Some(Subject::Ending(kind)),
        };
        match subject {
            Some(subject) => self.present(subject),
            None => self.leave_practice(),
        }
    }

    /// Goes on from the exercise on the board, to the next of its kind. One that is left untouched is skipped.
    pub fn go_on(&mut self) {
        self.count_result();
        let Some(Practice { subject, is_counted, .. }) = self.practice else { return };
        subject.tried(Attempt::Skipped).filter(|_| !is_counted).into_iter().for_each(|event| self.record(event));
        match subject {
            Subject::Lesson { lesson, step } if step + 1 < lesson.steps.len() => {
                self.present(Subject::Lesson { lesson, step: step + 1 })
            }
            _ if let Some((id, task)) = self.satchel.open => self.open_homework(id, task + 1),
            Subject::Lesson { lesson, .. } => {
                self.start(self.course().lesson_after(lesson).map_or(Activity::Puzzles(None), Activity::Lesson))
            }
            Subject::Puzzle { among, .. } => self.start(Activity::Puzzles(among)),
            Subject::Card { among, .. } => self.start(Activity::Cards(among)),
            Subject::Ending(kind) => self.start(Activity::Endings(kind)),
        }
    }

    /// The card never comes back. If it is on the board, the next one takes its place.
    pub fn drop_card(&mut self, id: PositionKey) {
        self.record(Event::Dropped(id));
        if let Some(Practice { subject: Subject::Card { card, among }, .. }) = self.practice
            && card.id == id
        {
            self.start(Activity::Cards(among));
        }
    }

    pub fn leave_practice(&mut self) {
        self.count_result();
        (self.practice, self.finding) = (None, None);
    }

    fn present(&mut self, subject: Subject) {
        match subject {
            Subject::Lesson { lesson, step } => match lesson.steps.get(step).map(|written| written.exercise(self.kind))
            {
                Some(Ok(exercise)) => self.set(subject, exercise),
                Some(Err(fault)) => self.services.notices.warn(format!("The lesson cannot be shown: {fault}.")),
                None => self.leave_practice(),
            },
            Subject::Puzzle { puzzle, .. } => self.set(subject, puzzle.into()),
            Subject::Card { card, .. } => self.set(subject, card.exercise()),
            Subject::Ending(kind) => {
                let request = FindEnding { game: self.kind, id: kind.id.to_owned(), seed: self.rng.random() };
                self.finding = Some((subject, self.services.coach.start(request)));
            }
        }
    }

    fn set(&mut self, subject: Subject, exercise: Exercise) {
        self.leave_practice();
        self.practice = Some(Practice { subject, drill: Drill::new(exercise, &self.services), is_counted: false });
    }

    /// A lesson counts when its last step is done, and anything else at its first slip or when it is solved.
    fn count_result(&mut self) {
        let Some(Practice { subject, drill, is_counted: is_counted @ false }) = &mut self.practice else { return };
        let event = match *subject {
            Subject::Lesson { lesson, step } => {
                (drill.is_done() && step + 1 == lesson.steps.len()).then(|| Event::Lesson(lesson.id.clone()))
            }
            _ if !drill.is_clean() => subject.tried(Attempt::Missed),
            _ => subject.tried(Attempt::Solved).filter(|_| drill.is_done()),
        };
        *is_counted = event.is_some();
        event.into_iter().for_each(|event| self.record(event));
    }

    fn record(&mut self, event: Event) {
        self.progress.add(self.kind, event, self.now());
        self.services.saves.save(Change::Progress(self.progress.clone()));
        self.mark_homework();
        let latest = self.progress.of(self.kind).events().next_back();
        if let Some((achievements, (time, event))) = self.achievements.get_mut().zip(latest) {
            achievements.apply(time, event);
        }
    }
}
