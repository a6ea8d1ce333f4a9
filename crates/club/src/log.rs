//! All that has been done in a club, as events. Two windows, or a window and a backup, merge by pooling theirs.
//!
//! Events call a player by name, because that is all that a backup or a link knows them by.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::homework::{Assignment, Homework, Report};
use crate::tournament::{Plan, Step, Tournament};

/// Tells an event, a tournament or a piece of homework from every other: its microsecond since 1970, and a salt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Id(pub(crate) i64, pub(crate) u32);

impl Id {
    pub fn new(now: Timestamp) -> Id {
        Id(now.as_microsecond(), rand::random())
    }

    /// Where the name comes in a draw that is this one's own.
    pub fn lot_of(self, name: &str) -> u64 {
        BuildHasherDefault::<DefaultHasher>::new().hash_one((self.0, name))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    /// A tournament is made, with its players in the order of their seeding.
    Opened(Id, Plan, Vec<String>),
    Step(Id, Step),
    /// Homework is made here, or has come by a link. Tries at its puzzles count from the microsecond `since`.
    Set {
        homework: Homework,
        since: i64,
        is_received: bool,
    },
    /// These players are given the homework or, with `false`, let off it.
    Assigned(Id, Vec<String>, bool),
    Reported(Report),
    /// A tournament or homework goes to the bin or, with `false`, comes back.
    Removed(Id, bool),
    /// It holds only `among` the tournaments and homework that there were. In another computer's, which a backup may
    /// bring, the name is someone else's.
    Renamed {
        from: String,
        to: String,
        among: Vec<Id>,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Log {
    events: BTreeMap<Id, Event>,
}

impl Log {
    pub fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    /// Adds an event that happens now. It comes last even if the clock has been put back.
    pub fn add(&mut self, event: Event, now: Timestamp) {
        let (Id(time, salt), last) = (Id::new(now), self.events.last_key_value());
        self.events.insert(Id(time.max(last.map_or(0, |(id, _)| id.0.saturating_add(1))), salt), event);
    }

    /// Takes in whatever the other has that this lacks, and says whether there was any.
    pub fn merge(&mut self, other: &Log) -> bool {
        let before = self.events.len();
        for (id, event) in &other.events {
            self.events.entry(*id).or_insert_with(|| event.clone());
        }
        self.events.len() > before
    }

    /// Has the player's results and homework follow their new name, straight after all that used the old one.
    pub fn rename(&mut self, from: &str, to: &str) {
        let Club { tournaments, assignments } = self.club();
        let among = tournaments.iter().map(|one| one.id).chain(assignments.iter().map(|one| one.homework.id)).collect();
        self.add(Event::Renamed { from: from.to_owned(), to: to.to_owned(), among }, Timestamp::UNIX_EPOCH);
    }

    pub fn club(&self) -> Club {
        let mut club = Club::default();
        self.events.values().for_each(|event| club.apply(event));
        club
    }
}

/// What a log comes to. Each list has the earliest first, and includes what is in the bin.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Club {
    pub tournaments: Vec<Tournament>,
    pub assignments: Vec<Assignment>,
}

impl Club {
    pub fn tournament(&self, id: Id) -> Option<&Tournament> {
        self.tournaments.iter().find(|tournament| tournament.id == id)
    }

    pub fn assignment(&self, id: Id) -> Option<&Assignment> {
        self.assignments.iter().find(|assignment| assignment.homework.id == id)
    }

    /// The homework that this player has been given.
    pub fn assignments_of<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Assignment> {
        self.assignments.iter().filter(move |assignment| !assignment.is_removed && assignment.is_for(name))
    }

    /// An event that no longer fits, such as a second window's pairing of the same round, changes nothing.
    pub fn apply(&mut self, event: &Event) {
        match event {
            Event::Opened(id, plan, names) if self.tournament(*id).is_none() => {
                self.tournaments.push(Tournament::new(*id, plan.clone(), names));
            }
            Event::Set { homework, since, is_received } if self.assignment(homework.id).is_none() => {
                self.assignments.push(Assignment::new(homework.clone(), *since, *is_received));
            }
            Event::Opened(..) | Event::Set { .. } => {}
            Event::Step(id, step) => self.tournament_mut(*id).for_each(|tournament| _ = tournament.take(step)),
            Event::Assigned(id, names, is_given) => {
                self.assignment_mut(*id).for_each(|assignment| assignment.assign(names, *is_given));
            }
            Event::Reported(report) => {
                self.assignment_mut(report.homework).for_each(|assignment| assignment.take_in(report));
            }
            Event::Removed(id, is_removed) => {
                self.tournament_mut(*id).for_each(|tournament| tournament.is_removed = *is_removed);
                self.assignment_mut(*id).for_each(|assignment| assignment.is_removed = *is_removed);
            }
            Event::Renamed { from, to, among } => {
                for id in among {
                    self.tournament_mut(*id).for_each(|tournament| tournament.rename(from, to));
                    self.assignment_mut(*id).for_each(|assignment| assignment.rename(from, to));
                }
            }
        }
    }

    fn tournament_mut(&mut self, id: Id) -> impl Iterator<Item = &mut Tournament> {
        self.tournaments.iter_mut().filter(move |tournament| tournament.id == id)
    }

    fn assignment_mut(&mut self, id: Id) -> impl Iterator<Item = &mut Assignment> {
        self.assignments.iter_mut().filter(move |assignment| assignment.homework.id == id)
    }
}

/// A day of the calendar, as it is stored: the year, the month and the day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Day(i16, i8, i8);

impl From<Date> for Day {
    fn from(date: Date) -> Day {
        Day(date.year(), date.month(), date.day())
    }
}

impl Day {
    pub fn date(self) -> Option<Date> {
        Date::new(self.0, self.1, self.2).ok()
    }
}
