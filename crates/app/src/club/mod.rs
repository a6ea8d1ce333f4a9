//! The club of this computer: its log as this window knows it, the class table, and what passes to Play and Learn.

mod class;
mod games;
mod links;
mod tasks;

use std::cmp::Reverse;
use std::path::PathBuf;

use club::homework::{Homework, Task};
use club::tournament::{Plan, Step, Tournament};
use club::{Club, Event, Id, Log};
use jiff::civil::Date;
use platform::Folders;
use rules::GameKind;
use store::Change;

pub use self::class::{Class, Figures, Member};
pub(crate) use self::tasks::work_of;
pub use self::tasks::{Difficulty, PuzzleChoice, day_and_month, lesson_of, puzzle_of, summary, worksheet};
use super::common::Services;
use super::jobs::Job;
use super::jobs::requests::{ReadClub, SaveClassTable, SurveyClass};
use super::{Mode, Session};

pub struct Clubroom {
    log: Log,
    /// What the log comes to.
    club: Club,
    /// `None` until it is first asked for, so that someone who plays alone never waits for it.
    class: Option<Class>,
    reading: Option<Job<ReadClub>>,
    surveying: Option<Job<SurveyClass>>,
    exporting: Option<Job<SaveClassTable>>,
    /// Whether the club has changed since Learn was last told of it.
    has_news: bool,
    home: Folders,
    services: Services,
}

impl Clubroom {
    pub(super) fn new(home: Folders, services: &Services) -> Clubroom {
        Clubroom {
            log: Log::default(),
            club: Club::default(),
            class: None,
            reading: Some(services.saves.ask(ReadClub)),
            surveying: None,
            exporting: None,
            has_news: false,
            home,
            services: services.clone(),
        }
    }

    pub fn club(&self) -> &Club {
        &self.club
    }

    /// As it was at the last [`Clubroom::survey`].
    pub fn class(&self) -> Option<&Class> {
        self.class.as_ref()
    }

    pub fn today(&self) -> Date {
        self.services.clock().today()
    }

    pub fn is_busy(&self) -> bool {
        self.reading.is_some() || self.surveying.is_some() || self.exporting.is_some()
    }

    /// Takes in what other windows have added to the log.
    pub fn refresh(&mut self) {
        self.reading = Some(self.services.saves.ask(ReadClub));
    }

    /// Reads the log and every player's folders afresh.
    pub fn survey(&mut self) {
        self.refresh();
        self.surveying = Some(self.services.saves.ask(SurveyClass(self.home.clone())));
    }

    /// It shows at once, and is saved as a game is: until that succeeds.
    pub fn add(&mut self, event: Event) {
        self.club.apply(&event);
        self.log.add(event, self.services.clock().now());
        self.services.saves.save(Change::Club(self.log.clone()));
        self.has_news = true;
        self.refresh();
    }

    pub fn take(&mut self, tournament: Id, step: Step) {
        self.add(Event::Step(tournament, step));
    }

    pub fn pair_round(&mut self, id: Id) {
        self.club.tournament(id).and_then(Tournament::next_round).into_iter().for_each(|step| self.take(id, step));
    }

    /// The players are seeded by rating, and otherwise by lot, so that a class does not always meet by the alphabet.
    pub fn open_tournament(&mut self, plan: Plan, mut names: Vec<String>) -> Id {
        let id = Id::new(self.services.clock().now());
        let rating = |name: &String| {
            let mut members = self.class.iter().flat_map(|class| &class.members);
            members.find(|member| member.name == *name)?.figures[&plan.rules.game()].rating
        };
        names.sort_by_cached_key(|name| (Reverse(rating(name)), id.lot_of(name)));
        self.add(Event::Opened(id, plan, names));
        id
    }

    pub fn set_homework(&mut self, title: String, game: GameKind, due: Option<Date>, tasks: Vec<Task>) -> Id {
        let id = Id::new(self.services.clock().now());
        self.keep_homework(Homework { id, title, game, due: due.map(Into::into), tasks }, false);
        id
    }

    fn keep_homework(&mut self, homework: Homework, is_received: bool) {
        self.add(Event::Set { homework, since: self.services.clock().now().as_microsecond(), is_received });
    }

    /// Writes the class table as it is shown. A notice tells how it went.
    pub fn export_class(&mut self, path: PathBuf) {
        let csv = self.class.as_ref().map(|class| class.to_csv(&self.club));
        self.exporting = csv.map(|csv| self.services.saves.ask(SaveClassTable { path, csv }));
    }

    fn collect(&mut self) {
        let Services { saves, notices, .. } = &self.services;
        let warn = |failure| notices.warn(format!("The club's files could not be reached: {failure}."));
        if let Some(Ok((log, troubles))) = Job::finish(&mut self.reading).map(|outcome| outcome.map_err(warn)) {
            saves.tell(troubles);
            if self.log.merge(&log) {
                (self.club, self.has_news) = (self.log.club(), true);
            }
        }
        if let Some(Ok((class, troubles))) = Job::finish(&mut self.surveying).map(|outcome| outcome.map_err(warn)) {
            saves.tell(troubles);
            self.class = Some(class);
        }
        match Job::finish(&mut self.exporting).and_then(|outcome| outcome.map_err(warn).ok()) {
            Some(Ok(path)) => notices.tell(format!("Saved {}.", path.file_name().unwrap_or_default().display())),
            Some(Err(trouble)) => notices.warn(trouble),
            None => {}
        }
    }
}

impl Session {
    /// `None` where there is no home folder.
    pub fn clubroom(&mut self) -> Option<&mut Clubroom> {
        Some(&mut self.player_list.as_mut()?.club)
    }

    /// Opens the first task that is still to do, in whichever game the homework is for.
    pub fn do_homework(&mut self, id: Id) {
        if let Some(game) = self.learn.given(id).map(|given| given.assignment.homework.game) {
            self.set_game(game);
            self.set_mode(Mode::Learn);
            self.learn.open_homework(id, 0);
        }
    }

    pub(super) fn collect_club(&mut self) {
        let Some(player_list) = &mut self.player_list else { return };
        player_list.club.collect();
        // A new name and its event in the log must both have come.
        if !player_list.is_busy()
            && std::mem::take(&mut player_list.club.has_news)
            && let Some(present) = player_list.present()
        {
            self.learn.take_in_homework(present.title(), player_list.club.club());
        }
    }
}
