//! Long work that ends in a file: an export, and the review of a whole collection.

use std::path::PathBuf;
use std::sync::Arc;

use coach::Effort;
use export::Format;
use export::reviewed_copy::{Headway, review_into};
use record::{Collection, Record};
use store::{FileKind, Trouble};

use super::Study;
use super::place::name_of;
use crate::common::{Job, sentence};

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
    /// It answers with how many games had no record to write, and reports the percentage done.
    job: Job<Result<usize, String>, usize>,
}

pub struct FileReview {
    pub name: String,
    pub headway: Headway,
    pub copy: PathBuf,
    games: Arc<Collection>,
    /// Whether the copy has every game.
    is_saved: bool,
    /// `None` while it is paused, and once it is finished.
    job: Option<Job<Result<Headway, Trouble>, Headway>>,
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
        type Records = Box<dyn ExactSizeIterator<Item = Option<Record>> + Send>;
        let (name, note) = (name_of(&path), self.begin_writing(&path));
        let records: Records = match self.list().filter(|_| selection == Selection::Found) {
            Some(list) => {
                let games = list.games().clone();
                Box::new(list.found().to_owned().into_iter().map(move |index| games.record(index)))
            }
            None => Box::new(std::iter::once(Some(self.game.record().clone()))),
        };
        let is_faulty = |index: &&usize| {
            self.list().and_then(|list| list.games().summary(**index)).is_some_and(|game| game.is_faulty)
        };
        let faulty = self
            .list()
            .filter(|_| selection == Selection::Found)
            .map_or(0, |list| list.found().iter().filter(is_faulty).count());
        let title = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let job = self.services.new_worker().start(move |engine, errand| {
            let (total, mut unread, mut reported) = (records.len(), 0, 0);
            let counted = records.enumerate().filter_map(|(done, record)| {
                if std::mem::replace(&mut reported, 100 * done / total) != reported {
                    errand.report(reported);
                }
                unread += usize::from(record.is_none());
                record
            });
            let bytes = format.write(&title, counted, engine, &errand.stop).map_err(sentence)?;
            if !errand.stop.is_raised() {
                let _note = note();
                let saved = if format.is_page() {
                    store::save_bytes(&path, FileKind::Page, &bytes)
                } else {
                    store::save_pdn(&path, &bytes)
                };
                saved.map_err(|trouble| trouble.to_string())?;
            }
            Ok(unread)
        });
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
        let (copy, games, note) = (review.copy.clone(), review.games.clone(), self.begin_writing(&review.copy));
        review.job = review.is_paused().then(|| {
            self.file_reviewer.start_and_release(move |engine, errand| {
                let _note = note();
                review_into(&copy, &games, engine, Effort::REVIEW, &errand.stop, |headway| {
                    errand.report(headway.clone())
                })
            })
        });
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
