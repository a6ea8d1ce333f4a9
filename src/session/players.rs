//! Named players: listing them, changing the list, and handing the window from one to another.

use super::Session;
use super::common::{Job, Services};
use crate::folders::Folders;
use crate::store::settings::Settings;
use crate::store::{BadName, Found, Keeper, Profile, Roster, Trouble};

/// A player's folders, opened and read.
pub(super) struct Arrival {
    pub roster: Roster,
    pub profile: Profile,
    pub keeper: Keeper,
    pub found: Found,
}

impl Arrival {
    /// With no folders named, it is whoever played last.
    pub fn at(home: &Folders, folders: Option<&Folders>) -> Arrival {
        let mut troubles = Vec::new();
        let roster = Roster::read(home, &mut troubles);
        let named = roster.all().find(|profile| Some(&profile.folders) == folders);
        let profile = named.unwrap_or(roster.last_chosen()).clone();
        let (keeper, mut found) = Keeper::open(profile.folders.clone());
        found.troubles.extend(troubles);
        Arrival { roster, profile, keeper, found }
    }
}

/// Everyone who plays at this computer, and which of them has this window.
pub struct Household {
    roster: Roster,
    own: Folders,
    reading: Option<Job<Option<Roster>>>,
    arriving: Option<Job<Option<Arrival>>>,
    services: Services,
}

impl Household {
    pub(super) fn new(roster: Roster, own: Folders, services: &Services) -> Household {
        Household { roster, own, reading: None, arriving: None, services: services.clone() }
    }

    pub fn all(&self) -> impl Iterator<Item = &Profile> {
        self.roster.all()
    }

    pub fn is_present(&self, profile: &Profile) -> bool {
        profile.folders == self.own
    }

    /// The player who has this window, unless another window has removed them.
    pub fn present(&self) -> Option<&Profile> {
        self.all().find(|profile| self.is_present(profile))
    }

    /// What to call them, once there is anyone to tell them from.
    pub fn title(&self) -> Option<&str> {
        self.present().filter(|present| present.name().is_some() || self.all().count() > 1).map(Profile::title)
    }

    pub fn is_busy(&self) -> bool {
        self.reading.is_some() || self.arriving.is_some()
    }

    /// Takes in what other windows have changed.
    pub fn refresh(&mut self) {
        self.change(|| Ok(()));
    }

    /// The new player starts with the look of the present one's window.
    pub fn add(&mut self, name: &str, settings: &Settings) -> Result<Profile, BadName> {
        let (newcomer, settings) = (self.roster.newcomer(self.roster.check(name, None)?), settings.for_newcomer());
        let added = newcomer.clone();
        self.change(move || newcomer.move_in(&settings));
        Ok(added)
    }

    pub fn rename(&mut self, profile: &Profile, name: &str) -> Result<Profile, BadName> {
        let (mut renamed, name) = (profile.clone(), self.roster.check(name, Some(profile))?);
        self.change(move || renamed.rename(name));
        Ok(profile.clone())
    }

    pub fn can_remove(&self, profile: &Profile) -> bool {
        !profile.is_first && !self.is_present(profile)
    }

    pub fn remove(&mut self, profile: &Profile) {
        if self.can_remove(profile) {
            let profile = profile.clone();
            self.change(move || profile.remove());
        }
    }

    fn change(&mut self, change: impl FnOnce() -> Result<(), Trouble> + Send + 'static) {
        let (home, notices) = (self.roster.first.folders.clone(), self.services.notices.clone());
        self.services.disk.save(move |_| change().unwrap_or_else(|trouble| notices.warn(trouble)));
        self.reading = Some(self.services.disk.ask(move |_, troubles| Some(Roster::read(&home, troubles))));
    }

    /// Returns the next player, once they have come.
    pub(super) fn collect(&mut self) -> Option<Arrival> {
        if let Some(Ok(Some(roster))) = Job::finish(&mut self.reading) {
            self.roster = roster;
        }
        let arrival = Job::finish(&mut self.arriving)?.ok().flatten();
        if arrival.is_none() {
            self.services.notices.warn("The player cannot change until everything is saved.");
        }
        arrival
    }
}

impl Session {
    /// Saves all that is the present player's, and then opens the other's folders. Nothing changes if a save fails.
    pub fn switch_to(&mut self, mut profile: Profile) {
        let Some(household) = self.household.as_mut().filter(|household| !household.is_present(&profile)) else {
            return;
        };
        self.play.interrupt();
        self.keeping.save(&self.settings, &self.study);
        let home = household.roster.first.folders.clone();
        household.arriving = Some(household.services.disk.ask(move |keeper, troubles| {
            (!keeper.is_owing()).then(|| {
                troubles.extend(profile.choose().err());
                Arrival::at(&home, Some(&profile.folders))
            })
        }));
    }
}
