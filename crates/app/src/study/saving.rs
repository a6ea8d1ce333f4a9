//! Writing games to the user's own files, in the background.

use std::path::{Path, PathBuf};

use export::diagram::{Diagram, ImageFormat};
use record::Collection;
use record::Record;
use store::Trouble;

use super::deleting::Deleted;
use super::draft::Homing;
use super::place::{Opened, Place, name_of};
use super::{GameList, Study};
use crate::common::Notice;
use crate::jobs::requests::{WriteFile, Writing};
use crate::jobs::{Failure, Job};

/// A save under way.
pub(super) struct Saving {
    path: PathBuf,
    job: Job<WriteFile>,
    written: Written,
}

/// What a save will have done, at the place that it answers with.
pub(super) enum Written {
    /// The game in Study is there, in this form.
    Game(Record),
    /// As `Game`, where it is new to the file, which becomes the open collection.
    NewGame(Record),
    /// Another game is there.
    Addition,
    /// The game that was there is gone.
    Deletion(Deleted),
    /// The game that was last deleted from that file is back there.
    Restoration,
    /// A file that Study has no more to do with.
    Export,
}

impl Study {
    /// Whether the game has a file to be saved to.
    pub fn has_file(&self) -> bool {
        self.place.is_some() || self.meant_for.is_some()
    }

    /// The name of the file that saving will add this new game to.
    pub fn meant_for(&self) -> Option<String> {
        self.meant_for.as_deref().map(name_of)
    }

    /// The open collection's file, if the game is not in it.
    pub fn file_to_join(&self) -> Option<&Path> {
        self.list()?.path().filter(|_| self.listed.is_none())
    }

    /// The file that a position joins if it is set up in this game's place: that of a new game, a blank one or another
    /// problem. A position that is taken from a played game has no business in that game's file.
    pub(super) fn collection_file(&self) -> Option<PathBuf> {
        let record = self.game.record();
        let own = self.place.as_ref().map(|place| place.path.as_path()).or(self.homing.as_ref().map(Homing::path));
        self.meant_for.as_deref().or(own.filter(|_| record.is_set_up() || record.is_empty())).map(Path::to_owned)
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
        let record = self.game.record().clone();
        match (self.place.clone(), self.meant_for.clone()) {
            (Some(Place { path, games, index, .. }), _) => {
                self.start_save(path, Writing::Replace(games, index, record.clone()), Written::Game(record));
            }
            (None, Some(path)) => self.add_to(path),
            (None, None) => {}
        }
    }

    /// Makes the game the whole of a file. The file that it came from and the open collection keep their other games.
    pub fn save_as(&mut self, path: PathBuf) {
        self.wait_for_save();
        if self
            .file_to_join()
            .into_iter()
            .chain(self.meant_for.as_deref())
            .any(|own| self.services.files().is_same_file(own, &path))
        {
            return self.add_to(path);
        }
        if self
            .place
            .as_ref()
            .is_some_and(|place| place.games.count() > 1 && self.services.files().is_same_file(&place.path, &path))
        {
            return self.save();
        }
        let record = self.game.record().clone();
        self.start_save(path, Writing::Alone(record.clone()), Written::Game(record));
    }

    /// Adds the game to the end of a file, which is its place from then on.
    pub fn add_to(&mut self, path: PathBuf) {
        let record = self.game.record().clone();
        self.start_save(path, Writing::Add(record.clone()), Written::NewGame(record));
    }

    /// Adds any other game to the end of a file.
    pub fn add_other_to(&mut self, path: PathBuf, record: Record) {
        self.start_save(path, Writing::Add(record), Written::Addition);
    }

    /// Makes a file that holds one blank game, and opens that.
    pub fn start_collection(&mut self, path: PathBuf) {
        let record = Record::blank(self.shown_history().position().rules());
        self.open_record(record.clone(), None);
        self.start_save(path, Writing::Alone(record.clone()), Written::NewGame(record));
    }

    /// Makes any games the whole of a file.
    pub fn export(&mut self, path: PathBuf, records: Vec<Record>) {
        self.start_save(path, Writing::Games(records), Written::Export);
    }

    pub fn save_diagram(&mut self, path: PathBuf, diagram: Diagram, format: ImageFormat) {
        self.start_save(path, Writing::Diagram(diagram, format), Written::Export);
    }

    /// The game read again, if its file has been saved to since it was chosen, so that it can be saved there in turn.
    pub(super) fn reread_after_save(&self, opened: &Opened) -> Option<Opened> {
        let (stale, saved) = opened.place.as_ref().zip(self.place.as_ref())?;
        let is_outdated = saved.as_of > stale.as_of && self.services.files().is_same_file(&stale.path, &saved.path);
        // After a deletion, its number would be another game's.
        let has_its_number = saved.games.count() >= stale.games.count();
        let reread =
            (is_outdated && has_its_number).then(|| Place { index: stale.index, ..saved.clone() }.open())??;
        Some(Opened { listed: opened.listed, sought: opened.sought, ..reread })
    }

    /// A save must end before its game leaves Study, or the program does.
    pub fn wait_for_save(&mut self) {
        if let Some(Saving { path, job, written }) = self.saving.take() {
            self.finish_save(path, written, job.wait());
        }
    }

    pub(super) fn collect_save(&mut self) {
        let Some(outcome) = self.saving.as_mut().and_then(|saving| saving.job.poll()) else { return };
        if let Some(Saving { path, written, .. }) = self.saving.take() {
            self.finish_save(path, written, outcome);
        }
    }

    pub(super) fn start_save(&mut self, path: PathBuf, writing: Writing, written: Written) {
        self.wait_for_save();
        self.remember_folder(&path);
        let job = self.services.new_worker().start_quietly(WriteFile(path.clone(), writing));
        self.saving = Some(Saving { path, job, written });
    }

    pub(super) fn remember_folder(&mut self, file: &Path) {
        self.folder = file.parent().map(ToOwned::to_owned);
    }

    fn finish_save(
        &mut self,
        path: PathBuf,
        written: Written,
        outcome: Result<Result<Option<(Collection, usize)>, Trouble>, Failure>,
    ) {
        let name = name_of(&path);
        let notice = match outcome {
            Ok(Ok(Some((games, index)))) => Notice::news(self.take_in(written, Place::new(path, games, index), &name)),
            Ok(Ok(None)) => Notice::news(format!("Saved {name}.")),
            Ok(Err(trouble @ Trouble::WouldLoseGames { .. })) => {
                Notice::warning(format!("{trouble} To put a game beside them, use Add to a file."))
            }
            Ok(Err(trouble)) => Notice::warning(trouble),
            Err(failure) => Notice::warning(format!("The game could not be saved: {failure}.")),
        };
        self.services.notices.replace(&mut self.save_notice, Some(notice));
    }

    /// Brings the list and the game's place up to date, and says what was done.
    fn take_in(&mut self, written: Written, place: Place, name: &str) -> String {
        let added = |place: &Place| format!("Saved as game {} of {name}.", place.index + 1);
        match written {
            Written::Game(record) => self.settle_in(place, record),
            Written::NewGame(record) => {
                if !self.list().is_some_and(|list| list.is_of(self.services.files(), &place.path)) {
                    self.set_list(GameList::of_file(place.path.clone(), place.games.clone()));
                }
                let news = added(&place);
                self.settle_in(place, record);
                return news;
            }
            Written::Addition => {
                // It is the first only if it has taken the place of a new collection's blank game.
                let own = self
                    .place
                    .as_ref()
                    .filter(|own| place.index == 0 && self.services.files().is_same_file(&own.path, &place.path));
                self.meant_for = own.map(|own| own.path.clone()).or(self.meant_for.take());
                self.follow_others(&place, |index| Some(index).filter(|_| place.index > 0));
                return added(&place);
            }
            Written::Deletion(deleted) => {
                self.take_in_deletion(&place, deleted);
                return format!("Deleted game {} of {name}.", place.index + 1);
            }
            Written::Restoration => {
                self.take_in_restoration(&place);
                return format!("Game {} is back in {name}.", place.index + 1);
            }
            Written::Export => {}
        }
        format!("Saved {name}.")
    }

    fn settle_in(&mut self, place: Place, record: Record) {
        let list = self.list.as_mut().filter(|list| list.is_of(self.services.files(), &place.path));
        self.listed = list.map(|list| list.follow(&place)).map(|()| place.index);
        self.game.mark_saved(record);
        self.used_file = Some(place.path.clone());
        (self.place, self.meant_for, self.homing, self.is_own) = (Some(place), None, None, true);
    }

    /// After other games have come or gone. `renumber` gives each game's new index, if it still has one.
    pub(super) fn follow_others(&mut self, written: &Place, renumber: impl Fn(usize) -> Option<usize>) {
        if let Some(list) = self.list.as_mut().filter(|list| list.is_of(self.services.files(), &written.path)) {
            list.follow(written);
            self.listed = self.listed.and_then(&renumber);
            self.renumber_problem(&renumber);
        }
        if let Some(old) = self.place.take_if(|place| self.services.files().is_same_file(&place.path, &written.path)) {
            let moved = renumber(old.index).map(|index| Place { index, ..written.clone() });
            // If another program has changed the game meanwhile, the old place stays, and a save is refused.
            let is_unchanged = |new: &Place| new.games.record(new.index) == old.games.record(old.index);
            self.place = moved.map(|new| if is_unchanged(&new) { new } else { old.clone() });
        }
    }
}
