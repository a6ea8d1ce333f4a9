//! Requests about what is stored for the players. One worker takes them all, so each comes after the saves before it.

use std::path::PathBuf;

use platform::Folders;
use rules::{GameKind, Side, Stop};
use serde::{Deserialize, Serialize};
use store::reviews::Findings;
use store::{
    BackedUp, Backup, Change, Found, Listing, PlayerStore, Profile, Restored, Roster, RosterChange, ScoreAgainst,
    Seats, Trouble,
};

use crate::jobs::{Request, Resources};

/// A player's folders, opened and read.
#[derive(Serialize, Deserialize)]
pub struct OpenedPlayer {
    pub roster: Roster,
    pub profile: Profile,
    pub found: Found,
}

/// Gives the worker a player's store.
#[derive(Serialize, Deserialize)]
pub struct OpenPlayer {
    pub home: Folders,
    /// The player to open, whom the next launch then opens too. With none, it is whoever was last chosen.
    pub chosen: Option<Profile>,
}

impl Request for OpenPlayer {
    type Answer = Result<OpenedPlayer, Trouble>;
    type Progress = ();

    fn run(self, resources: &mut Resources, _: &Stop, _: &dyn Fn(())) -> Self::Answer {
        let (files, mut troubles) = (&resources.files, Vec::new());
        let roster = Roster::read(files, &self.home, &mut troubles);
        let open = |profile: &Profile| PlayerStore::open(files, profile).map(|opened| (profile.clone(), opened));
        let (profile, (store, mut found)) = match &self.chosen {
            Some(chosen) => open(chosen)?,
            // Another window may be removing them just now.
            None => open(roster.last_chosen()).or_else(|_| open(&roster.first))?,
        };
        troubles.extend(self.chosen.and_then(|chosen| chosen.choose(files, resources.clock.now()).err()));
        found.troubles.extend(troubles);
        resources.store = Some(store);
        Ok(OpenedPlayer { roster, profile, found })
    }
}

/// Lets go of the player's folders.
#[derive(Serialize, Deserialize)]
pub struct ClosePlayer;

impl Request for ClosePlayer {
    type Answer = ();
    type Progress = ();

    fn run(self, resources: &mut Resources, _: &Stop, _: &dyn Fn(())) {
        resources.store = None;
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Saved {
    /// Why a change could not be made. It is not tried again.
    pub refusal: Option<Trouble>,
    pub troubles: Vec<Trouble>,
    /// Whether something has yet to be written.
    pub is_owing: bool,
}

/// Gives the store something new, and has it write all that it owes.
#[derive(Serialize, Deserialize)]
pub struct Save(pub Change);

impl Request for Save {
    type Answer = Saved;
    type Progress = ();

    fn run(self, resources: &mut Resources, _: &Stop, _: &dyn Fn(())) -> Self::Answer {
        let Some(store) = &mut resources.store else { return Saved::default() };
        Saved { refusal: store.apply(self.0).err(), troubles: store.flush(), is_owing: store.is_owing() }
    }
}

/// Lists My games. It answers `None` if there is no store.
#[derive(Serialize, Deserialize)]
pub struct ListGames;

impl Request for ListGames {
    type Answer = Option<(Listing, Vec<Trouble>)>;
    type Progress = ();

    fn run(self, resources: &mut Resources, _: &Stop, _: &dyn Fn(())) -> Self::Answer {
        Some(resources.store.as_ref()?.my_games().list())
    }
}

/// The score between two people, as [`store::MyGames::score`] gives it.
#[derive(Serialize, Deserialize)]
pub struct CountScore {
    pub kind: GameKind,
    pub seats: Seats,
    pub you: Option<Side>,
}

impl Request for CountScore {
    type Answer = Option<(Side, ScoreAgainst)>;
    type Progress = ();

    fn run(self, resources: &mut Resources, _: &Stop, _: &dyn Fn(())) -> Self::Answer {
        resources.store.as_ref()?.my_games().score(self.kind, &self.seats, self.you)
    }
}

#[derive(Serialize, Deserialize)]
pub struct ListReviews;

impl Request for ListReviews {
    type Answer = (Vec<Findings>, Vec<Trouble>);
    type Progress = ();

    fn run(self, resources: &mut Resources, _: &Stop, _: &dyn Fn(())) -> Self::Answer {
        let mut troubles = Vec::new();
        (resources.store.iter().flat_map(|store| store.reviews().list(&mut troubles)).collect(), troubles)
    }
}

#[derive(Serialize, Deserialize)]
pub struct ListPlayers {
    pub home: Folders,
    /// To make before the players are listed.
    pub changes: Vec<(Profile, RosterChange)>,
}

impl Request for ListPlayers {
    type Answer = (Roster, Vec<Trouble>);
    type Progress = ();

    fn run(self, resources: &mut Resources, _: &Stop, _: &dyn Fn(())) -> Self::Answer {
        let (files, mut troubles) = (&resources.files, Vec::new());
        if !self.changes.is_empty() {
            let roster = Roster::read(files, &self.home, &mut troubles);
            let refusal = |(profile, change)| roster.apply(files, &profile, change).err();
            troubles.extend(self.changes.into_iter().filter_map(refusal));
        }
        (Roster::read(files, &self.home, &mut troubles), troubles)
    }
}

/// Writes all that is the player's to this file. It answers `None` if there is no store.
#[derive(Serialize, Deserialize)]
pub struct BackUp(pub PathBuf);

impl Request for BackUp {
    type Answer = Option<Result<BackedUp, Trouble>>;
    type Progress = ();

    fn run(self, resources: &mut Resources, _: &Stop, _: &dyn Fn(())) -> Self::Answer {
        Some(resources.store.as_ref()?.backup().save(&resources.files, &self.0))
    }
}

/// Merges the backup in this file into the player whose it is. It answers `None` if there is no store.
#[derive(Serialize, Deserialize)]
pub struct Restore {
    pub home: Option<Folders>,
    pub path: PathBuf,
}

impl Request for Restore {
    type Answer = Option<Result<Restored, Trouble>>;
    type Progress = ();

    fn run(self, resources: &mut Resources, _: &Stop, _: &dyn Fn(())) -> Self::Answer {
        let (files, home, store) = (&resources.files, self.home?, resources.store.as_mut()?);
        Some(Backup::read(files, &self.path).and_then(|backup| backup.restore(files, &home, Some(store))))
    }
}
