//! Deleting games from the open collection's file, and bringing them back.

use std::path::{Path, PathBuf};

use record::Removed;

use super::Study;
use super::game::Revision;
use super::place::Place;
use super::saving::Written;
use crate::jobs::requests::Writing;

pub(super) struct Deleted {
    path: PathBuf,
    game: Removed,
    /// Whether it was the game in Study.
    was_open: bool,
    /// That of the game in Study at the time, by which Undo knows that nothing has been done since.
    revision: Revision,
}

impl Study {
    /// Takes a game out of the open collection's file.
    pub fn delete_listed(&mut self, index: usize) {
        self.wait_for_save();
        let Some(Place { path, games, .. }) = self.list().and_then(|list| list.place(index)) else { return };
        let Some(game) = Removed::of(&games, index) else { return };
        let (was_open, revision) = (self.listed == Some(index), self.game.revision());
        self.start_save(
            path.clone(),
            Writing::Delete(games, index),
            Written::Deletion(Deleted { path, game, was_open, revision }),
        );
    }

    /// The index that the game had which was last deleted from the open collection, until it is back.
    pub fn last_deleted(&self) -> Option<usize> {
        self.last_deletion().map(|deleted| deleted.game.index())
    }

    /// Whether a deletion is the last thing that was done, and so the first to be undone.
    pub fn has_just_deleted(&self) -> bool {
        self.last_deletion().is_some_and(|deleted| deleted.revision == self.game.revision())
    }

    /// Puts the game that was last deleted from the open collection back, as it was written.
    pub fn restore_deleted(&mut self) {
        self.wait_for_save();
        let Some((path, game)) = self.last_deletion().map(|last| (last.path.clone(), last.game.clone())) else {
            return;
        };
        self.start_save(path, Writing::Restore(game), Written::Restoration);
    }

    pub(super) fn take_in_deletion(&mut self, place: &Place, deleted: Deleted) {
        self.follow_others(place, |index| (index != place.index).then(|| index - usize::from(index > place.index)));
        self.deleted.push(deleted);
    }

    pub(super) fn take_in_restoration(&mut self, place: &Place) {
        // A file's only game takes the place of the blank one that stood in for it.
        let has_others = place.games.count() > 1;
        self.follow_others(place, |index| has_others.then(|| index + usize::from(index >= place.index)));
        let deleted = self.last_deletion_from(&place.path).map(|last| self.deleted.remove(last));
        let opened = place.clone().open().unwrap_or_default();
        let is_on_board = !self.has_file() && opened.record.as_ref() == self.game.saved();
        if is_on_board && deleted.is_some_and(|deleted| deleted.was_open) {
            self.listed =
                self.list().filter(|list| list.is_of(self.services.files(), &place.path)).map(|_| place.index);
            self.place = opened.place;
        }
    }

    fn last_deletion(&self) -> Option<&Deleted> {
        self.deleted.get(self.last_deletion_from(self.list()?.path()?)?)
    }

    fn last_deletion_from(&self, path: &Path) -> Option<usize> {
        self.deleted.iter().rposition(|deleted| self.services.files().is_same_file(&deleted.path, path))
    }
}
