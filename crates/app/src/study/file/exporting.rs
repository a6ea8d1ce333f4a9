//! Long work that ends in a file: an export, and the review of a whole collection.

use std::path::PathBuf;
use std::sync::Arc;

use export::Format;
use export::reviewed_copy::ReviewProgress;
use record::Collection;

use super::{OpenFile, StudiedGame, name_of};
use crate::common::Notices;
use crate::jobs::Job;
use crate::jobs::requests::{ExportGames, Exported, ReviewFile};

/// Which games to export.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    OpenGame,
    /// The games that the search of the open collection finds, in their order.
    Found,
}

/// An export under way.
pub struct Export {
    name: String,
    /// How many of the games have a fault, and so are written only as far as they could be read.
    faulty: usize,
    job: Job<ExportGames>,
}

impl Export {
    /// The name of the file that is being made, and the share that is done.
    pub fn progress(&self) -> (&str, f32) {
        (&self.name, self.job.progress().map_or(0.0, |percent| *percent as f32 / 100.0))
    }

    /// Says whether the export has ended, and if so tells the user how it went.
    pub(super) fn report_if_done(&mut self, notices: &Notices) -> bool {
        let Export { name, faulty, job } = self;
        match job.poll() {
            None => return false,
            Some(Ok(Ok(unread))) if unread < *faulty => notices.warn(format!(
                "Saved {name}. Games that could not be read in full, and are cut short or left out: {faulty}."
            )),
            Some(Ok(Ok(0))) => notices.tell(format!("Saved {name}.")),
            Some(Ok(Ok(unread))) => {
                notices.warn(format!("Saved {name}, without the games that cannot be read: {unread}."))
            }
            Some(Ok(Err(reason))) => notices.warn(reason),
            Some(Err(failure)) => notices.warn(format!("The export failed: {failure}.")),
        }
        true
    }
}

/// The review of a whole collection, into a copy of its file.
pub struct FileReview {
    pub name: String,
    pub progress: ReviewProgress,
    pub copy: PathBuf,
    games: Arc<Collection>,
    /// Whether the copy has every game.
    is_saved: bool,
    /// `None` while it is paused, and once it is finished.
    job: Option<Job<ReviewFile>>,
}

impl FileReview {
    pub fn is_paused(&self) -> bool {
        self.job.is_none()
    }

    pub fn is_finished(&self) -> bool {
        self.job.is_none() && self.is_saved
    }

    /// Takes in the review's progress. Says whether it has failed, and if so tells the user why.
    pub(super) fn report_if_failed(&mut self, notices: &Notices) -> bool {
        let outcome = Job::finish(&mut self.job);
        let finished = outcome.as_ref().and_then(|outcome| outcome.as_ref().ok()?.as_ref().ok()).cloned();
        if let Some(progress) = finished.or_else(|| self.job.as_mut()?.take_progress()) {
            let is_news = progress.earlier_copy != self.progress.earlier_copy;
            progress.earlier_copy_text().filter(|_| is_news).into_iter().for_each(|text| notices.warn(text));
            self.progress = progress;
        }
        match outcome {
            None => return false,
            Some(Ok(Ok(_))) => {
                self.is_saved = true;
                return false;
            }
            Some(Ok(Err(trouble))) => notices.warn(trouble),
            Some(Err(failure)) => notices.warn(format!("The review of the file failed: {failure}.")),
        }
        true
    }
}

impl OpenFile {
    pub fn export_as(&mut self, path: PathBuf, format: Format, selection: Selection, game: &StudiedGame) {
        self.remember_folder(&path);
        let (games, faulty) = match self.list().filter(|_| selection == Selection::Found) {
            Some(list) => {
                let found = list.found().iter().filter_map(|index| list.games().summary(*index));
                (
                    Exported::Some(list.games().clone(), list.found().to_vec()),
                    found.filter(|game| game.is_faulty).count(),
                )
            }
            None => (Exported::One(game.record().clone()), 0),
        };
        let (name, job) = (name_of(&path), self.services.new_worker().start(ExportGames { path, format, games }));
        self.export = Some(Export { name, faulty, job });
    }

    pub fn review(&self) -> Option<&FileReview> {
        self.review.as_ref()
    }

    pub fn can_review(&self) -> bool {
        self.list.is_some() && self.review().is_none_or(FileReview::is_finished)
    }

    /// Reviews the open collection into a copy, or carries on with one that was begun.
    pub fn start_review(&mut self, copy: PathBuf) {
        let Some(list) = self.list() else { return };
        let (games, progress) =
            (list.games().clone(), ReviewProgress { total: list.games().count(), ..ReviewProgress::default() });
        self.review =
            Some(FileReview { name: list.name().to_owned(), progress, copy, games, is_saved: false, job: None });
        self.toggle_review();
    }

    /// Pauses the review, or resumes it.
    pub fn toggle_review(&mut self) {
        let Some(mut review) = self.review.take() else { return };
        self.remember_folder(&review.copy);
        let request = ReviewFile { games: review.games.clone(), copy: review.copy.clone() };
        review.job = review.is_paused().then(|| self.reviewer.start_and_release(request));
        self.review = Some(review);
    }

    pub fn stop_review(&mut self) {
        if let Some(review) = self.review.take().filter(|review| review.progress.done > 0 && !review.is_finished()) {
            self.services.notices.tell(format!("To carry on, review into {} again.", name_of(&review.copy)));
        }
    }
}
