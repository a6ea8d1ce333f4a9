//! Homework that goes out as a link, and results that come back as one.

use club::homework::{Homework, Report, Tally};
use club::{Event, Id};
use record::folded;
use record::link::{Code, Kind, LinkError};
use store::{Name, Profile};

use super::Clubroom;
use crate::learn::Given;
use crate::{Mode, PlayerList, Session, Shared};

impl Clubroom {
    pub fn link_to(&self, homework: Id) -> Option<Shared> {
        let about = "Whoever opens this finds the homework in Learn, and can send you a link with their result.";
        let code = Code::seal(Kind::Homework, &self.club.assignment(homework)?.homework);
        Some(Shared { name: "Homework", about: about.to_owned(), code })
    }
}

impl Given {
    pub fn report(&self, name: &Name) -> Shared {
        let report =
            Report { homework: self.assignment.homework.id, name: name.as_str().into(), marks: self.marks.clone() };
        let about = format!("Send this to your teacher. It says that you have done {}.", self.tally());
        Shared { name: "Result", about, code: Code::seal(Kind::Report, &report) }
    }
}

impl Session {
    /// A link is judged by the log, so it waits until that has been read.
    pub(crate) fn is_club_read(&self) -> bool {
        self.player_list.as_ref().is_none_or(|players| players.club.reading.is_none())
    }

    /// Gives the homework to the present player. Opening it again changes nothing.
    pub(crate) fn open_homework_link(&mut self, code: &Code) -> Result<(), LinkError> {
        let homework = Some(code.open::<Homework>()?).filter(Homework::is_sound).ok_or(LinkError::Damaged)?;
        let name = self.player_list.as_ref().and_then(PlayerList::present).map(|present| present.title().to_owned());
        let (id, game) = (homework.id, homework.game);
        let (Some(name), Some(room)) = (name, self.clubroom()) else {
            self.notices.warn("Leapstone has no folder to keep homework in.");
            return Ok(());
        };
        let known = room.club.assignment(id).map(|known| (known.is_removed, known.is_for(&name)));
        match known {
            None => room.keep_homework(homework, true),
            Some((true, _)) => room.add(Event::Removed(id, false)),
            Some(_) => {}
        }
        if known.is_none_or(|(_, is_theirs)| !is_theirs) {
            room.add(Event::Assigned(id, vec![name], true));
        }
        self.set_game(game);
        self.set_mode(Mode::Learn);
        self.learn.show_homework(id);
        Ok(())
    }

    pub(crate) fn open_report(&mut self, code: &Code) -> Result<(), LinkError> {
        let mut report: Report = code.open()?;
        let name = Name::new(&report.name).map_err(|_| LinkError::Damaged)?;
        let players = self.player_list.as_ref();
        let Some(assignment) = players.and_then(|players| players.club.club.assignment(report.homework)) else {
            let name = name.as_str();
            self.notices
                .warn(format!("{name}'s result is for homework that was not set here. Open it where it was set."));
            return Ok(());
        };
        if report.marks.len() != assignment.homework.tasks.len() {
            return Err(LinkError::Damaged);
        }
        let namesake = players.and_then(|players| namesake(players, name.as_str()));
        report.name = namesake.map_or(name.as_str(), Profile::title).to_owned();
        let (tally, title) = (Tally::of(&report.marks), &assignment.homework.title);
        self.notices
            .tell(format!("{} has done {tally} in {title}, with {} right first time.", report.name, tally.right));
        self.clubroom().into_iter().for_each(|room| room.add(Event::Reported(report.clone())));
        Ok(())
    }
}

/// The player whom a child means, who may have left out accents or a family name, if only one fits.
fn namesake<'a>(players: &'a PlayerList, typed: &str) -> Option<&'a Profile> {
    let fitting = Vec::from_iter(players.all().filter(|player| folded(player.title()).starts_with(&folded(typed))));
    players.find(typed).or(fitting.first().copied().filter(|_| fitting.len() == 1))
}
