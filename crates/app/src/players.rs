//! Named players: listing them, changing the list, and handing the window from one to another.

use club::names;
use platform::Folders;
use store::settings::Settings;
use store::{BadName, Name, Profile, Roster, RosterChange};

use super::Session;
use super::club::Clubroom;
use super::common::{Notice, Services};
use super::jobs::requests::{ListPlayers, OpenPlayer, OpenedPlayer};
use super::jobs::{Job, Worker};

/// Everyone who plays at this computer, and which of them has this window.
pub struct PlayerList {
    pub club: Clubroom,
    roster: Roster,
    own: Folders,
    reading: Option<Job<ListPlayers>>,
    /// Who is to have the window, once all that is the present player's is saved.
    next: Option<Profile>,
    /// The opening of the next player's folders, and the worker that is to have their store.
    opening: Option<(Job<OpenPlayer>, Worker)>,
    /// Why the last change failed. It goes with the next.
    refusal: Option<Notice>,
    services: Services,
}

/// What a pasted list of names would do.
#[derive(Debug, Default, PartialEq)]
pub struct Intake {
    pub new: Vec<Name>,
    /// The names of those who are players already.
    pub known: Vec<String>,
    /// Names that come again. Each is added once.
    pub repeated: Vec<String>,
}

impl Intake {
    /// The most names that one list can add.
    pub const LARGEST: usize = 200;
}

impl PlayerList {
    pub(super) fn new(roster: Roster, own: Folders, services: &Services) -> PlayerList {
        let club = Clubroom::new(roster.first.folders.clone(), services);
        PlayerList {
            club,
            roster,
            own,
            reading: None,
            next: None,
            opening: None,
            refusal: None,
            services: services.clone(),
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Profile> {
        self.roster.all()
    }

    /// Capitals and spacing do not matter.
    pub fn find(&self, name: &str) -> Option<&Profile> {
        self.roster.find(name)
    }

    /// The players in the bin.
    pub fn removed(&self) -> &[Profile] {
        &self.roster.removed
    }

    pub fn is_present(&self, profile: &Profile) -> bool {
        profile.folders == self.own
    }

    /// The player who has this window.
    pub fn present(&self) -> Option<&Profile> {
        self.all().find(|profile| self.is_present(profile))
    }

    /// What to call the present player, once there is anyone to tell them from.
    pub fn title(&self) -> Option<&str> {
        self.present().filter(|present| present.name().is_some() || self.all().count() > 1).map(Profile::title)
    }

    pub fn is_busy(&self) -> bool {
        self.reading.is_some() || self.next.is_some() || self.opening.is_some()
    }

    /// Takes in what other windows have changed.
    pub fn refresh(&mut self) {
        self.list(Vec::new());
    }

    /// The new player starts with the look of the present one's window.
    pub fn add(&mut self, name: &str, settings: &Settings) -> Result<Profile, BadName> {
        let newcomer = self.roster.newcomer(self.roster.check(name, None)?);
        self.change(newcomer.clone(), RosterChange::Add(Box::new(settings.for_newcomer())));
        Ok(newcomer)
    }

    /// Reads a pasted list, and changes nothing. It stops at the first name past [`Intake::LARGEST`].
    pub fn intake(&self, text: &str) -> Intake {
        let mut intake = Intake::default();
        for name in names::read(text).iter().map(|name| names::shortened(name, Name::LONGEST)) {
            match self.roster.check(&name, None) {
                _ if intake.new.len() > Intake::LARGEST => break,
                Ok(name) if intake.new.iter().any(|new| names::is_same(new.as_str(), name.as_str())) => {
                    intake.repeated.push(name.as_str().to_owned());
                }
                Ok(name) => intake.new.push(name),
                Err(BadName::Taken(name)) => intake.known.push(name),
                Err(BadName::Empty | BadName::TooLong) => {}
            }
        }
        intake
    }

    pub fn add_all(&mut self, names: Vec<Name>, settings: &Settings) {
        let added = |name| (self.roster.newcomer(name), RosterChange::Add(Box::new(settings.for_newcomer())));
        self.list(names.into_iter().map(added).collect());
    }

    pub fn rename(&mut self, profile: &Profile, name: &str) -> Result<Profile, BadName> {
        self.change(profile.clone(), RosterChange::Rename(self.roster.check(name, Some(profile))?));
        Ok(profile.clone())
    }

    pub fn can_remove(&self, profile: &Profile) -> bool {
        !profile.is_first && !self.is_present(profile)
    }

    pub fn change(&mut self, profile: Profile, change: RosterChange) {
        self.list(vec![(profile, change)]);
    }

    fn list(&mut self, changes: Vec<(Profile, RosterChange)>) {
        self.reading = Some(self.services.saves.ask(ListPlayers { home: self.roster.first.folders.clone(), changes }));
        self.club.refresh();
    }

    /// Returns the next player, once they have come, and the worker that has their store.
    pub(super) fn collect(&mut self) -> Option<(OpenedPlayer, Worker)> {
        let Services { saves, notices, .. } = &self.services;
        if let Some(Ok((roster, troubles))) = Job::finish(&mut self.reading) {
            self.roster = roster;
            notices.replace(&mut self.refusal, troubles.last().map(Notice::warning));
        }
        match self.next.take_if(|_| !saves.is_busy() && self.reading.is_none()) {
            Some(_) if saves.is_owing() => notices.warn("The player cannot change until everything is saved."),
            Some(next) => {
                let (home, worker) = (self.roster.first.folders.clone(), self.services.new_worker());
                self.opening = Some((worker.start_quietly(OpenPlayer { home, chosen: Some(next) }), worker));
            }
            None => {}
        }
        let outcome = self.opening.as_mut()?.0.poll()?;
        let (_, worker) = self.opening.take()?;
        let opened =
            outcome.map_err(|failure| notices.warn(format!("The player could not change: {failure}."))).ok()?;
        Some((opened.map_err(|trouble| notices.warn(trouble)).ok()?, worker))
    }
}

impl Session {
    /// Saves all that is the present player's, and then opens the other's folders. Nothing changes if a save fails.
    pub fn switch_to(&mut self, profile: Profile) {
        if let Some(player_list) = self.player_list.as_mut().filter(|player_list| !player_list.is_present(&profile)) {
            self.play.interrupt();
            self.persistence.save(&self.settings, &self.study);
            player_list.next = Some(profile);
        }
    }
}
