//! Long work that ends in a file: an export, and the review of a whole collection.

use std::path::PathBuf;
use std::sync::Arc;

use export::Format;
use export::reviewed_copy::Headway;
use record::Collection;

use super::Study;
use super::place::name_of;
use crate::jobs::Job;
use crate::jobs::requests::{ExportGames, Exported, ReviewFile};

/// Which games to export.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    OpenGame,
    /// Those that the search of the open collection finds, in their order.
    Found,
}

pub(super) struct Exporting {
    name: String,
    /// How many of the games have a fault, and so are written only as far as they could be read.
    faulty: usize,
    job: Job<ExportGames>,
}

pub struct FileReview {
    pub name: String,
    pub headway: Headway,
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
}

impl Study {
    pub fn export_as(&mut self, path: PathBuf, format: Format, selection: Selection) {
        self.remember_folder(&path);
        let (games, faulty) = match self.list().filter(|_| selection == Selection::Found) {
            Some(list) => {
                let found = list.found().iter().filter_map(|index| list.games().summary(*index));
                (
                    Exported::Some(list.games().clone(), list.found().to_vec()),
                    found.filter(|game| game.is_faulty).count(),
                )
            }
            None => (Exported::One(self.game.record().clone()), 0),
        };
        let (name, job) = (name_of(&path), self.services.new_worker().start(ExportGames { path, format, games }));
        self.exporting = Some(Exporting { name, faulty, job });
    }

    /// The name of the file that is being made, and the share that is done.
    pub fn exporting(&self) -> Option<(&str, f32)> {
        let Exporting { name, job, .. } = self.exporting.as_ref()?;
        Some((name, job.progress().map_or(0.0, |percent| *percent as f32 / 100.0)))
    }

    pub fn stop_exporting(&mut self) {
        self.exporting = None;
    }

    pub(super) fn collect_export(&mut self) {
        let Some(Exporting { name, faulty, job }) = &mut self.exporting else { return };
        let notices = &self.services.notices;
        match job.poll() {
            None => return,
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
        self.exporting = None;
    }

    pub fn file_review(&self) -> Option<&FileReview> {
        self.file_review.as_ref()
    }

    pub fn can_review_file(&self) -> bool {
        self.list.is_some() && self.file_review().is_none_or(FileReview::is_finished)
    }

    /// Reviews the open collection into a copy, or carries on with one that was begun.
    pub fn review_file(&mut self, copy: PathBuf) {
        let Some(list) = self.list() else { return };
        let (games, headway) = (list.games().clone(), Headway { total: list.games().count(), ..Headway::default() });
        self.file_review =
            Some(FileReview { name: list.name().to_owned(), headway, copy, games, is_saved: false, job: None });
        self.toggle_file_review();
    }

    /// Pauses it, or resumes it.
    pub fn toggle_file_review(&mut self) {
        let Some(mut review) = self.file_review.take() else { return };
        self.remember_folder(&review.copy);
        let request = ReviewFile { games: review.games.clone(), copy: review.copy.clone() };
        review.job = review.is_paused().then(|| self.file_reviewer.start_and_release(request));
        self.file_review = Some(review);
    }

    pub fn stop_file_review(&mut self) {
        if let Some(review) = self.file_review.take().filter(|review| review.headway.done > 0 && !review.is_finished())
        {
            self.services.notices.tell(format!("To carry on, review into {} again.", name_of(&review.copy)));
        }
    }

    pub(super) fn collect_file_review(&mut self) {
        let Some(review) = &mut self.file_review else { return };
        let (outcome, notices) = (Job::finish(&mut review.job), &self.services.notices);
        let finished = outcome.as_ref().and_then(|outcome| outcome.as_ref().ok()?.as_ref().ok()).cloned();
        if let Some(headway) = finished.or_else(|| review.job.as_mut()?.take_progress()) {
            let is_news = headway.earlier_copy != review.headway.earlier_copy;
            headway.earlier_copy_text().filter(|_| is_news).into_iter().for_each(|text| notices.warn(text));
            review.headway = headway;
        }
        match outcome {
            None => return,
            Some(Ok(Ok(_))) => {
                review.is_saved = true;
                return;
            }
            Some(Ok(Err(trouble))) => notices.warn(trouble),
            Some(Err(failure)) => notices.warn(format!("The review of the file failed: {failure}.")),
        }
        self.file_review = None;
    }
}
