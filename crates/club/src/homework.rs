//! Homework, and how far each player has got with it.
//!
//! [`Homework`] and [`Report`] travel in links, which name no fields. Their fields and variants must keep their order.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use rules::GameKind;
use rules::key::PositionKey;
use serde::{Deserialize, Serialize};

pub use crate::log::Day;
use crate::names::is_same;
use crate::{Id, LONGEST_TITLE};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Homework {
    pub id: Id,
    pub title: String,
    pub game: GameKind,
    pub due: Option<Day>,
    pub tasks: Vec<Task>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    /// The bytes of its [`PositionKey`], which in a link are shorter than the number.
    Puzzle([u8; 8]),
    /// Its id.
    Lesson(String),
}

impl Homework {
    pub const MOST_TASKS: usize = 24;

    /// Whether Leapstone could have made it. Anyone can make a link.
    pub fn is_sound(&self) -> bool {
        (1..=Homework::MOST_TASKS).contains(&self.tasks.len()) && self.title.chars().count() <= LONGEST_TITLE
    }

    /// Such as "6 puzzles" or "1 lesson".
    pub fn contents(&self) -> String {
        let puzzles = self.tasks.iter().filter(|task| matches!(task, Task::Puzzle(_))).count();
        let counts = [(self.tasks.len() - puzzles, "lesson"), (puzzles, "puzzle")].into_iter();
        let counted = |(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        counts.filter(|(count, _)| *count > 0).map(counted).collect::<Vec<_>>().join(" and ")
    }
}

/// How one task has gone. The further on is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Mark {
    ToDo,
    /// A puzzle that took a hint or a second try.
    Missed,
    /// A lesson that is finished, or a puzzle that was solved at the first try.
    Right,
}

/// What a player on another device sends back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    pub homework: Id,
    pub name: String,
    /// One for each task.
    pub marks: Vec<Mark>,
}

/// What a player has done in one game, as far as homework asks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Work {
    pub lessons: BTreeSet<String>,
    /// Each try at a puzzle with its microsecond, and whether it was solved unaided.
    pub tries: BTreeMap<(PositionKey, i64), bool>,
}

/// Homework as this computer has it.
#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    pub homework: Homework,
    /// Whether it came by a link, so that someone elsewhere waits for the result.
    pub is_received: bool,
    pub is_removed: bool,
    /// Those who were given it, and those who have sent a result.
    pub names: Vec<String>,
    since: i64,
    reports: Vec<Report>,
}

impl Assignment {
    pub(crate) fn new(homework: Homework, since: i64, is_received: bool) -> Assignment {
        Assignment { homework, is_received, is_removed: false, names: Vec::new(), since, reports: Vec::new() }
    }

    pub fn is_for(&self, name: &str) -> bool {
        self.names.iter().any(|given| is_same(given, name))
    }

    pub fn has_report_from(&self, name: &str) -> bool {
        self.reports.iter().any(|report| is_same(&report.name, name))
    }

    /// A mark for each task: the best of what the player has done here, and of what they have sent. A puzzle is marked
    /// by its first try since it was set, and a lesson counts whenever it was finished.
    pub fn marks(&self, name: &str, work: &Work) -> Vec<Mark> {
        let here = |task: &Task| match task {
            Task::Lesson(id) if work.lessons.contains(id) => Mark::Right,
            Task::Lesson(_) => Mark::ToDo,
            Task::Puzzle(key) => {
                let key = PositionKey::from_bytes(*key);
                let first = work.tries.range((key, self.since)..=(key, i64::MAX)).next();
                first.map_or(Mark::ToDo, |(_, is_solved)| if *is_solved { Mark::Right } else { Mark::Missed })
            }
        };
        let mut marks: Vec<Mark> = self.homework.tasks.iter().map(here).collect();
        for report in self.reports.iter().filter(|report| is_same(&report.name, name)) {
            marks.iter_mut().zip(&report.marks).for_each(|(mark, sent)| *mark = (*mark).max(*sent));
        }
        marks
    }

    pub(crate) fn assign(&mut self, names: &[String], is_given: bool) {
        for name in names {
            if !is_given {
                self.names.retain(|given| !is_same(given, name));
            } else if !self.is_for(name) {
                self.names.push(name.clone());
            }
        }
    }

    pub(crate) fn take_in(&mut self, report: &Report) {
        self.assign(std::slice::from_ref(&report.name), true);
        self.reports.push(report.clone());
    }

    pub(crate) fn rename(&mut self, from: &str, to: &str) {
        if self.is_for(from) {
            self.assign(&[from.to_owned()], false);
            self.assign(&[to.to_owned()], true);
        }
        let own = self.reports.iter_mut().filter(|report| is_same(&report.name, from));
        own.for_each(|report| to.clone_into(&mut report.name));
    }
}

/// Marks, counted. It displays as "4 of 6".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub right: usize,
    pub done: usize,
    pub set: usize,
}

impl Tally {
    pub fn of(marks: &[Mark]) -> Tally {
        let at_least = |least: Mark| marks.iter().filter(|mark| **mark >= least).count();
        Tally { right: at_least(Mark::Right), done: at_least(Mark::Missed), set: marks.len() }
    }

    pub fn is_finished(self) -> bool {
        self.done == self.set
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.done, self.set)
    }
}
