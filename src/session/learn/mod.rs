//! Learn: the lesson or puzzle under way, and what follows each.

mod achievements;

use std::time::Duration;

pub use self::achievements::Achievements;
use super::common::{Drill, Scene, Services, Tick};
use crate::coach::exercise::Exercise;
use crate::coach::lessons::{Course, Lesson};
use crate::coach::puzzles::Puzzle;
use crate::engine::GameKind;
use crate::store::progress::{Attempt, Event, Progress};

pub struct Learn {
    kind: GameKind,
    progress: Progress,
    /// Worked out from the progress in this kind of game.
    achievements: Achievements,
    practice: Option<Practice>,
    services: Services,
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
pub enum Subject {
    Puzzle(&'static Puzzle),
    Lesson { lesson: &'static Lesson, step: usize },
}

impl Learn {
    pub fn new(kind: GameKind, progress: Progress, services: &Services) -> Learn {
        let achievements = Achievements::of(kind, progress.of(kind));
        Learn { kind, progress, achievements, practice: None, services: services.clone() }
    }

    pub fn tick(&mut self, tick: Tick) -> Option<Duration> {
        let wait = self.practice.as_mut()?.drill.tick(tick);
        self.count_result();
        wait
    }

    pub fn kind(&self) -> GameKind {
        self.kind
    }

    pub fn turn_to(&mut self, kind: GameKind) {
        if kind != self.kind {
            self.leave_practice();
            (self.kind, self.achievements) = (kind, Achievements::of(kind, self.progress.of(kind)));
        }
    }

    pub fn achievements(&self) -> &Achievements {
        &self.achievements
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
        Some(drill.scene(drill.learner(), if matches!(subject, Subject::Puzzle(_)) { "Solved!" } else { "Well done!" }))
    }

    pub fn start_lesson(&mut self, lesson: &'static Lesson) {
        self.start_step(lesson, 0);
    }

    /// Serves a puzzle to suit the player's results. One that is left untouched is skipped, and counts for nothing.
    pub fn next_puzzle(&mut self) {
        self.count_result();
        if let Some(Practice { subject: Subject::Puzzle(left), is_counted: false, .. }) = self.practice {
            self.record(Event::Puzzle(left.id(), Attempt::Skipped));
        }
        self.leave_practice();
        if let Some(puzzle) = self.achievements.next_puzzle(Puzzle::all(self.kind)) {
            self.start(Subject::Puzzle(puzzle), puzzle.into());
        }
    }

    /// Goes on from the exercise on the board, to the next step, lesson or puzzle.
    pub fn go_on(&mut self) {
        match self.practice().map(|practice| practice.subject) {
            Some(Subject::Lesson { lesson, step }) if step + 1 < lesson.steps.len() => {
                self.start_step(lesson, step + 1)
            }
            Some(Subject::Lesson { lesson, .. }) if let Some(next) = lesson_after(lesson) => self.start_lesson(next),
            Some(_) => self.next_puzzle(),
            None => {}
        }
    }

    pub fn leave_practice(&mut self) {
        self.count_result();
        self.practice = None;
    }

    fn start_step(&mut self, lesson: &'static Lesson, step: usize) {
        match lesson.steps.get(step).map(|written| written.exercise(lesson.game)) {
            Some(Ok(exercise)) => self.start(Subject::Lesson { lesson, step }, exercise),
            Some(Err(fault)) => self.services.notices.warn(format!("The lesson cannot be shown: {fault}.")),
            None => self.leave_practice(),
        }
    }

    fn start(&mut self, subject: Subject, exercise: Exercise) {
        self.leave_practice();
        self.practice = Some(Practice { subject, drill: Drill::new(exercise, &self.services), is_counted: false });
    }

    /// A puzzle counts at its first slip or when it is solved, and a lesson when its last step is done.
    fn count_result(&mut self) {
        let Some(Practice { subject, drill, is_counted: is_counted @ false }) = &mut self.practice else { return };
        let event = match *subject {
            Subject::Puzzle(puzzle) if !drill.is_clean() => Event::Puzzle(puzzle.id(), Attempt::Missed),
            Subject::Puzzle(puzzle) if drill.is_done() => Event::Puzzle(puzzle.id(), Attempt::Solved),
            Subject::Lesson { lesson, step } if drill.is_done() && step + 1 == lesson.steps.len() => {
                Event::Lesson(lesson.id.clone())
            }
            _ => return,
        };
        *is_counted = true;
        self.record(event);
    }

    fn record(&mut self, event: Event) {
        self.achievements.apply(&event);
        self.services.disk.add_event(&mut self.progress, self.kind, event);
    }
}

/// The lesson that is listed after this one.
pub fn lesson_after(lesson: &Lesson) -> Option<&'static Lesson> {
    Course::get().lessons_of(lesson.game).skip_while(|other| other.id != lesson.id).nth(1)
}
