//! When the settings and Study's draft go to the disk, when a failed save is tried again, and My games.

use std::path::PathBuf;
use std::time::Duration;

use store::Change;
use store::settings::Settings;
use store::{Kept, Listing, Shelf};

use super::common::{Pause, Services, sooner};
use super::jobs::Job;
use super::jobs::requests::{ListGames, Save};
use super::study::{DraftStamp, Study};

/// Settings and drafts are saved this long after they change, so that a drag or a typed word is one write.
const SETTLING: Duration = Duration::from_millis(400);
/// A save that failed is tried again this often.
const RETRY: Duration = Duration::from_secs(3);

pub struct Keeping {
    /// What the disk has last been given.
    sent: (Settings, DraftStamp),
    settling: Pause,
    retry: Pause,
    listing: Option<Job<ListGames>>,
    my_games: Listing,
    /// Whether a last try at saving everything is under way.
    is_trying: bool,
    rescuing: Option<Job<Save>>,
    /// How the last rescue went, if there has been one since the last try at the player's own folders.
    rescue: Option<Result<(), String>>,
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
            is_trying: false,
            rescuing: None,
            rescue: None,
            services: services.clone(),
        }
    }

    /// Returns the time until something is next to be saved.
    pub(super) fn tick(&mut self, now: Duration, settings: &Settings, study: &Study) -> Option<Duration> {
        self.is_trying &= self.services.saves.is_busy();
        if let Some(outcome) = Job::finish(&mut self.rescuing) {
            let refusal =
                outcome.map_or_else(|failure| Some(failure.to_string()), |saved| Some(saved.refusal?.to_string()));
            self.rescue = Some(refusal.map_or(Ok(()), Err));
        }
        let has_changed = self.sent.0 != *settings || self.sent.1 != study.draft_stamp();
        let settling = has_changed.then(|| self.settling.left(now, SETTLING));
        let retry = self.services.saves.is_owing().then(|| self.retry.left(now, RETRY));
        if settling == Some(None) || retry == Some(None) {
            self.save(settings, study);
        }
        sooner(settling.flatten(), retry.map(|left| left.unwrap_or(Duration::ZERO)))
    }

    /// My games, if they have just been read.
    pub(super) fn collect_my_games(&mut self) -> Option<&Listing> {
        let warn = |failure| self.services.notices.warn(format!("My games could not be read: {failure}."));
        let (listing, troubles) = Job::finish(&mut self.listing)?.map_err(warn).ok()??;
        self.services.saves.tell(troubles);
        self.my_games = listing;
        Some(&self.my_games)
    }

    /// Reads My games afresh, in the background.
    pub fn list_my_games(&mut self) {
        self.listing = Some(self.services.saves.ask(ListGames));
    }

    /// My games as last listed. `None` while they are being read.
    pub fn my_games(&self) -> Option<&Listing> {
        self.listing.is_none().then_some(&self.my_games)
    }

    /// Deletes a game, or brings it back.
    pub fn move_to(&mut self, shelf: Shelf, kept: &Kept) {
        self.services.saves.save(Change::Move(shelf, kept.clone()));
        self.list_my_games();
    }

    /// Tries once more to save everything, as before quitting. [`Keeping::has_unsaved`] then tells how that went.
    pub fn save_everything(&mut self, settings: &Settings, study: &Study) {
        self.save(settings, study);
        (self.is_trying, self.rescue) = (true, None);
    }

    /// Writes whatever is unsaved to this file and beside it, as another such try.
    pub fn rescue(&mut self, path: PathBuf) {
        self.rescuing = Some(self.services.saves.ask(Save(Change::Rescue(path))));
    }

    /// Why the last rescue failed, if it did.
    pub fn rescue_trouble(&self) -> Option<&str> {
        self.rescue.as_ref()?.as_ref().err().map(String::as_str)
    }

    /// Whether the last such try left anything unsaved. `None` while it is under way.
    pub fn has_unsaved(&self) -> Option<bool> {
        (self.rescuing.is_none() && !self.is_trying)
            .then(|| self.services.saves.is_owing() && self.rescue != Some(Ok(())))
    }

    pub(super) fn close(&mut self, settings: &Settings, study: &Study) {
        self.save(settings, study);
        self.services.saves.close();
    }

    pub(super) fn save(&mut self, settings: &Settings, study: &Study) {
        let stamp = study.draft_stamp();
        self.services.saves.save(Change::Settings(settings.clone()));
        if stamp != self.sent.1 {
            self.services.saves.save(Change::Draft(study.draft()));
        }
        self.sent = (settings.clone(), stamp);
    }
}

/// Even a window that ends in a panic finishes the saves that it has begun.
impl Drop for Keeping {
    fn drop(&mut self) {
        self.services.saves.close();
    }
}
