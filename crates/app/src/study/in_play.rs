//! Showing the game in play in Study, and turning from one game to the other.

use store::SavedGame;

use super::file::Bookmark;
use super::{Reviewing, StudiedGame, Study};

/// A game and its review, while Study shows the other kind of game.
pub(super) struct SetAside {
    game: StudiedGame,
    review: Option<Reviewing>,
    origin: Bookmark,
}

impl Study {
    /// Shows the game in play, unless Study has been given something of its own.
    pub(crate) fn follow(&mut self, in_play: &SavedGame) {
        if self.file.origin.is_own || self.game.is_edited() || !self.shows_game() {
            return;
        } else if self.game.record().game() != in_play.record.game() {
            return self.turn_to(in_play);
        }
        let is_reviewed = self.reviewing().is_some() && self.game.you == in_play.players.you();
        if !is_reviewed || *self.game.record() != in_play.to_record_so_far() {
            self.open_in_play(in_play);
        }
    }

    /// Opens the game in play, at the position on its board.
    pub(crate) fn open_in_play(&mut self, in_play: &SavedGame) {
        self.open_record(in_play.to_record_so_far(), in_play.players.you());
        self.game.go_to(in_play.at);
        self.file.origin.is_own = false;
    }

    /// Turns to the kind of game that is in play, as Study last had it. Edits that were given up are not kept.
    pub fn turn_to(&mut self, in_play: &SavedGame) {
        self.wait_for_save();
        let left = (!self.game.is_edited()).then(|| SetAside {
            game: self.game.clone(),
            review: self.review.take(),
            origin: self.file.bookmark(),
        });
        self.open_in_play(in_play);
        let earlier = std::mem::replace(&mut self.set_aside, left);
        if let Some(mut earlier) = earlier.filter(|earlier| earlier.game.record().game() == in_play.record.game()) {
            earlier.game.names = self.game.names;
            (self.game, self.review) = (earlier.game, earlier.review);
            self.file.return_to(earlier.origin);
            self.follow(in_play);
        }
    }
}
