//! The games that have been deleted from files, and bringing them back.

use std::path::Path;

use record::Removed;
use store::{Bin, DeletedGame};

use super::{Location, OpenFile, Renumbering, StudiedGame};
use crate::study::game::Revision;

pub(super) struct Deleted {
    pub stored: DeletedGame,
    /// Whether it was the studied game.
    was_open: bool,
    /// The studied game's revision at the time, by which Undo knows that nothing has been done since. `None` for a game
    /// that an earlier window deleted.
    revision: Option<Revision>,
}

impl OpenFile {
    /// Takes over the player's bin, with the games that are in it.
    pub(crate) fn use_bin(&mut self, bin: Bin, games: Vec<DeletedGame>) {
        self.deleted = games.into_iter().map(|stored| Deleted { stored, was_open: false, revision: None }).collect();
        self.bin = bin;
    }

    pub(super) fn deletion_of(&self, at: &Location, studied: &StudiedGame) -> Option<Deleted> {
        let stored = DeletedGame::new(at.path.clone(), Removed::of(&at.games, at.index)?, self.services.clock().now());
        Some(Deleted { stored, was_open: self.listed() == Some(at.index), revision: Some(studied.revision()) })
    }

    /// The index that the game had which was last deleted from the open collection, until it is back.
    pub fn last_deleted(&self) -> Option<usize> {
        self.last_deletion().map(|deleted| deleted.stored.game.index())
    }

    /// Whether a deletion is the last thing that was done, and so the first to be undone.
    pub fn has_just_deleted(&self, game: &StudiedGame) -> bool {
        self.last_deletion().is_some_and(|deleted| deleted.revision == Some(game.revision()))
    }

    pub(super) fn take_in_restoration(&mut self, at: &Location, game: &StudiedGame) -> Renumbering {
        // A file's only game takes the place of the blank one that stood in for it.
        let in_file = if at.games.count() > 1 { Renumbering::Inserted(at.index) } else { Renumbering::AllGone };
        let in_list = self.follow_others(at, in_file);
        let deleted = self.last_deletion_from(&at.path).map(|last| self.deleted.remove(last));
        let opened = at.clone().open().unwrap_or_default();
        let is_on_board = !self.can_save() && opened.record.as_ref() == game.saved();
        if is_on_board && deleted.is_some_and(|deleted| deleted.was_open) {
            (self.origin.listed, self.origin.location) = (self.list_of(&at.path).map(|_| at.index), opened.location);
        }
        in_list
    }

    pub(super) fn last_deletion(&self) -> Option<&Deleted> {
        self.deleted.get(self.last_deletion_from(self.list()?.path()?)?)
    }

    fn last_deletion_from(&self, path: &Path) -> Option<usize> {
        self.deleted.iter().rposition(|deleted| self.is_same_file(&deleted.stored.path, path))
    }
}
