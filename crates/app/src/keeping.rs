//! When the settings and Study's draft go to the disk, when a failed save is tried again, and My games.

use std::path::PathBuf;
use std::time::Duration;

use store::settings::Settings;
use store::{Kept, Listing, Shelf};

use super::common::{Job, Pause, Services, sooner};
use super::study::{DraftStamp, Study};

/// Settings and drafts are saved this long after they change, so that a drag or a typed word is one write.
const SETTLING: Duration = Duration::from_millis(400);
/// A save that failed is tried again this often.
const RETRY: Duration = Duration::from_secs(3);

#[derive(Default)]
struct LastTry {
    has_unsaved: bool,
    /// Why another place that the player chose would not do.
    trouble: Option<String>,
}

pub struct Keeping {
    /// What the disk has last been given.
    sent: (Settings, DraftStamp),
    settling: Pause,
    retry: Pause,
    /// It answers `None` if there are no folders.
    listing: Option<Job<Option<Listing>>>,
    my_games: Listing,
    /// A last try at all that is owed, and how it went.
    last_try: Option<Job<LastTry>>,
    outcome: LastTry,
    services: Services,
}

impl Keeping {
    pub(super) fn new(settings: &Settings, study: &Study, services: &Services) -> Keeping {
        Keeping {
            sent: (settings.clone(), study.draft_stamp()),
            settling: Pause::default(),
            retry: Pause::default(),
            listing: None,
            my_games: Listing::default(),
            last_try: None,
            outcome: LastTry::default(),
            services: services.clone(),
        }
    }

    /// Returns the time until something is next to be saved.
    pub(super) fn tick(&mut self, now: Duration, settings: &Settings, study: &Study) -> Option<Duration> {
        if let Some(outcome) = Job::finish(&mut self.last_try) {
            self.outcome = outcome.unwrap_or(LastTry { has_unsaved: true, trouble: None });
        }
        let has_changed = self.sent.0 != *settings || self.sent.1 != study.draft_stamp();
        let settling = has_changed.then(|| self.settling.left(now, SETTLING));
        let retry = self.services.disk.is_owing().then(|| self.retry.left(now, RETRY));
        if settling == Some(None) || retry == Some(None) {
            self.save(settings, study);
        }
        sooner(settling.flatten(), retry.map(|left| left.unwrap_or(Duration::ZERO)))
    }

    /// My games, if they have just been read.
    pub(super) fn collect_my_games(&mut self) -> Option<&Listing> {
        let warn = |failure| self.services.notices.warn(format!("My games could not be read: {failure}."));
        self.my_games = Job::finish(&mut self.listing)?.map_err(warn).ok()??;
        Some(&self.my_games)
    }

    /// Reads My games afresh, in the background.
    pub fn list_my_games(&mut self) {
        self.listing = Some(self.services.disk.ask(|keeper, troubles| {
            let (games, more) = keeper.my_games().list();
            troubles.extend(more);
            Some(games)
        }));
    }

    /// My games as last listed. `None` while they are being read.
    pub fn my_games(&self) -> Option<&Listing> {
        self.listing.is_none().then_some(&self.my_games)
    }

    /// Deletes a game, or brings it back.
    pub fn move_to(&mut self, shelf: Shelf, kept: &Kept) {
        let (kept, notices) = (kept.clone(), self.services.notices.clone());
        self.services.disk.save(move |keeper| {
            keeper.my_games().move_to(shelf, &kept).unwrap_or_else(|trouble| notices.warn(trouble));
        });
        self.list_my_games();
    }

    /// Tries once more to save everything, as before quitting. [`Keeping::has_unsaved`] then tells how that went.
    pub fn save_everything(&mut self, settings: &Settings, study: &Study) {
        self.save(settings, study);
        self.last_try =
            Some(self.services.disk.ask(|keeper, _| LastTry { has_unsaved: keeper.is_owing(), trouble: None }));
    }

    /// Writes whatever is unsaved to this file and beside it, as another such try.
    pub fn rescue(&mut self, path: PathBuf) {
        self.last_try = Some(self.services.disk.ask(move |keeper, _| {
            let trouble = keeper.rescue(&path).err().map(|trouble| trouble.to_string());
            LastTry { has_unsaved: trouble.is_some(), trouble }
        }));
    }

    /// Why the last rescue failed, if it did.
    pub fn rescue_trouble(&self) -> Option<&str> {
        self.outcome.trouble.as_deref()
    }

    /// Whether the last such try left anything unsaved. `None` while it is under way.
    pub fn has_unsaved(&self) -> Option<bool> {
        self.last_try.is_none().then_some(self.outcome.has_unsaved)
    }

    #[cfg(test)]
    pub(super) fn disk(&self) -> &super::common::Disk {
        &self.services.disk
    }

    pub(super) fn close(&mut self, settings: &Settings, study: &Study) {
        self.save(settings, study);
        self.services.disk.close();
    }

    pub(super) fn save(&mut self, settings: &Settings, study: &Study) {
        let stamp = study.draft_stamp();
        let (draft, settings) = ((stamp != self.sent.1).then(|| study.draft()), settings.clone());
        self.sent = (settings.clone(), stamp);
        self.services.disk.save(move |keeper| {
            keeper.set_settings(settings);
            draft.into_iter().for_each(|draft| keeper.set_draft(draft));
        });
    }
}

/// Even a window that ends in a panic finishes the saves that it has begun.
impl Drop for Keeping {
    fn drop(&mut self) {
        self.services.disk.close();
    }
}
