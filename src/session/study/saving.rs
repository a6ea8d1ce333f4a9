//! Writing games to the user's own files, on a thread of their own.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use super::Study;
use super::list::{Opened, Place, is_same_file, name_of};
use crate::record::Record;
use crate::session::common::{Failure, Job, Notice};
use crate::store::{self, Trouble};

/// A save under way.
pub(super) struct Saving {
    path: PathBuf,
    /// It answers with the game in Study as it was saved and its place, unless it is an export.
    job: Job<Result<Option<(Place, Record)>, Trouble>>,
}

impl Study {
    /// Whether the game has a place in a file to be saved to.
    pub fn has_file(&self) -> bool {
        self.place.is_some()
    }

    /// The name of the file that is being written.
    pub fn saving_to(&self) -> Option<String> {
        self.saving.as_ref().map(|saving| name_of(&saving.path))
    }

    /// Why the last save failed, if it did.
    pub fn save_trouble(&self) -> Option<&str> {
        self.save_notice.as_ref().filter(|notice| notice.is_warning).map(|notice| notice.text.as_str())
    }

    /// Whether a save would have to wait: for the last one, or to learn where a draft belongs.
    pub fn is_busy(&self) -> bool {
        self.saving.is_some() || self.is_homing()
    }

    /// Puts the game back in its file, among the others, which keep their text.
    pub fn save(&mut self) {
        self.wait_for_save();
        let (Some(place), record) = (self.place.clone(), self.game.record().clone()) else { return };
        self.start_save(place.path.clone(), move || Ok(Some((place.save(&record)?, record))));
    }

    /// Makes the game the whole of a file, unless that is the file it came from, which keeps its other games.
    pub fn save_as(&mut self, path: PathBuf) {
        self.wait_for_save();
        let (place, record) = (self.place.clone(), self.game.record().clone());
        self.start_save(path.clone(), move || {
            if let Some(place) = place.filter(|place| place.games.count() > 1 && is_same_file(&place.path, &path)) {
                return Ok(Some((place.save(&record)?, record)));
            }
            store::save_games(&path, [&record])?;
            let games = record.to_string().parse().ok();
            Ok(games.map(|games| (Place { path, games: Arc::new(games), index: 0, as_of: Instant::now() }, record)))
        });
    }

    /// Makes any games the whole of a file.
    pub fn export(&mut self, path: PathBuf, records: Vec<Record>) {
        self.wait_for_save();
        self.start_save(path.clone(), move || store::save_games(&path, &records).map(|()| None));
    }

    /// The game read again, if its file has been saved to since it was chosen, so that it can be saved there in turn.
    pub(super) fn reread_after_save(&self, opened: &Opened) -> Option<Opened> {
        let (stale, saved) = opened.place.as_ref().zip(self.place.as_ref())?;
        let is_outdated = saved.as_of > stale.as_of && is_same_file(&stale.path, &saved.path);
        is_outdated.then(|| Place { index: stale.index, ..saved.clone() }.open())?
    }

    /// A save must end before its game leaves Study, or the program does.
    pub fn wait_for_save(&mut self) {
        if let Some(Saving { path, job }) = self.saving.take() {
            self.finish_save(path, job.wait());
        }
    }

    pub(super) fn collect_save(&mut self) {
        let Some(outcome) = self.saving.as_mut().and_then(|saving| saving.job.poll()) else { return };
        self.saving
            .take()
            .into_iter()
            .zip([outcome])
            .for_each(|(saving, outcome)| self.finish_save(saving.path, outcome));
    }

    fn start_save(
        &mut self,
        path: PathBuf,
        work: impl FnOnce() -> Result<Option<(Place, Record)>, Trouble> + Send + 'static,
    ) {
        self.folder = path.parent().map(ToOwned::to_owned);
        let (leftovers, target) = (self.services.disk.leftovers.clone(), path.clone());
        let job = Job::spawn(&self.services.waker, move |_| {
            let _note = leftovers.map(|leftovers| leftovers.note_save(&target));
            work()
        });
        self.saving = Some(Saving { path, job });
    }

    fn finish_save(&mut self, path: PathBuf, outcome: Result<Result<Option<(Place, Record)>, Trouble>, Failure>) {
        let notice = match outcome {
            Ok(Ok(saved)) => {
                if let Some((place, record)) = saved {
                    self.list.iter_mut().for_each(|list| list.follow_save(&place));
                    self.game.mark_saved(record);
                    (self.place, self.homing, self.is_own) = (Some(place), None, true);
                }
                Notice::news(format!("Saved {}.", name_of(&path)))
            }
            Ok(Err(trouble)) => Notice::warning(trouble),
            Err(failure) => Notice::warning(format!("The game could not be saved: {failure}.")),
        };
        self.services.notices.replace(&mut self.save_notice, Some(notice));
    }
}
