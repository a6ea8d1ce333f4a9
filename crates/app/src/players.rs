//! Named players: listing them, changing the list, and handing the window from one to another.

use platform::folders::Folders;
use store::settings::Settings;
use store::{BadName, Found, Keeper, Profile, Roster, Trouble};

use super::Session;
use super::common::{Job, Services};

/// A player's folders, opened and read.
pub(super) struct Arrival {
    pub roster: Roster,
    pub profile: Profile,
    pub keeper: Keeper,
    pub found: Found,
}

impl Arrival {
    /// Whoever played last, or the first player if another window is just now removing them.
    pub fn at(home: &Folders) -> Option<Arrival> {
        let mut troubles = Vec::new();
        let roster = Roster::read(home, &mut troubles);
        let mut arrival =
            [roster.last_chosen(), &roster.first].into_iter().find_map(|one| Arrival::of(&roster, one).ok())?;
        arrival.found.troubles.extend(troubles);
        Some(arrival)
    }

    fn of(roster: &Roster, profile: &Profile) -> Result<Arrival, Trouble> {
        let (keeper, found) = profile.open()?;
        Ok(Arrival { roster: roster.clone(), profile: profile.clone(), keeper, found })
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

    /// Those in the bin.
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

    /// What to call them, once there is anyone to tell them from.
    pub fn title(&self) -> Option<&str> {
        self.present().filter(|present| present.name().is_some() || self.all().count() > 1).map(Profile::title)
    }

    pub fn is_busy(&self) -> bool {
        self.reading.is_some() || self.arriving.is_some()
    }

    /// Takes in what other windows have changed.
    pub fn refresh(&mut self) {
        self.change(|_| Ok(()));
    }

    /// The new player starts with the look of the present one's window.
    pub fn add(&mut self, name: &str, settings: &Settings) -> Result<Profile, BadName> {
        let (newcomer, settings) = (self.roster.newcomer(self.roster.check(name, None)?), settings.for_newcomer());
        let added = newcomer.clone();
        self.change(move |_| newcomer.move_in(&settings));
        Ok(added)
    }

    pub fn rename(&mut self, profile: &Profile, name: &str) -> Result<Profile, BadName> {
        let (renamed, name) = (profile.clone(), self.roster.check(name, Some(profile))?);
        self.change(move |_| renamed.rename(name));
        Ok(profile.clone())
    }

    pub fn can_remove(&self, profile: &Profile) -> bool {
        !profile.is_first && !self.is_present(profile)
    }

    /// Moves the player to the bin, unless a window has them.
    pub fn remove(&mut self, profile: Profile) {
        self.change(move |roster| roster.remove(&profile));
    }

    pub fn restore(&mut self, profile: Profile) {
        self.change(move |roster| roster.restore(&profile));
    }

    pub fn erase(&mut self, profile: Profile) {
        self.change(move |roster| roster.erase(&profile));
    }

    /// The change is given the players as the disk then has them.
    fn change(&mut self, change: impl FnOnce(&Roster) -> Result<(), Trouble> + Send + 'static) {
        let (home, notices) = (self.roster.first.folders.clone(), self.services.notices.clone());
        self.services.disk.save({
            let home = home.clone();
            move |_| change(&Roster::read(&home, &mut Vec::new())).unwrap_or_else(|trouble| notices.warn(trouble))
        });
        self.reading = Some(self.services.disk.ask(move |_, troubles| Some(Roster::read(&home, troubles))));
    }

    /// Returns the next player, once they have come.
    pub(super) fn collect(&mut self) -> Option<Arrival> {
        if let Some(Ok(Some(roster))) = Job::finish(&mut self.reading) {
            self.roster = roster;
        }
        Job::finish(&mut self.arriving)?.ok().flatten()
    }
}

impl Session {
    /// Saves all that is the present player's, and then opens the other's folders. Nothing changes if a save fails.
    pub fn switch_to(&mut self, profile: Profile) {
        let Some(household) = self.household.as_mut().filter(|household| !household.is_present(&profile)) else {
            return;
        };
        self.play.interrupt();
        self.keeping.save(&self.settings, &self.study);
        let (home, notices) = (household.roster.first.folders.clone(), self.notices.clone());
        household.arriving = Some(household.services.disk.ask(move |keeper, troubles| {
            if keeper.is_owing() {
                notices.warn("The player cannot change until everything is saved.");
                return None;
            }
            let arrival = Arrival::of(&Roster::read(&home, troubles), &profile);
            let arrival = arrival.map_err(|trouble| notices.warn(trouble)).ok()?;
            troubles.extend(profile.choose().err());
            Some(arrival)
        }));
    }
}
