//! Showing the game in play in Study, and turning from one game to the other.

use std::path::PathBuf;
use std::sync::{Arc, Weak};

use record::Collection;
use store::SavedGame;

use super::place::Place;
use super::{Reviewing, StudiedGame, Study};

/// A game and its review, while Study shows the other kind of game.
pub(super) struct SetAside {
    game: StudiedGame,
    review: Option<Reviewing>,
    is_own: bool,
    place: Option<Place>,
    meant_for: Option<PathBuf>,
    /// The game's index, which holds only while the open collection is this one.
    listed: Option<(usize, Weak<Collection>)>,
}

impl Study {
    /// Shows the game in play, unless Study has been given something of its own.
    pub fn follow(&mut self, in_play: &SavedGame) {
        if self.is_own || self.game.is_edited() || !self.shows_game() {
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
    pub fn open_in_play(&mut self, in_play: &SavedGame) {
        self.open_record(in_play.to_record_so_far(), in_play.players.you());
        self.game.go_to(in_play.at);
        self.is_own = false;
    }

    /// Turns to the kind of game that is in play, as Study last had it. Edits that were given up are not kept.
    pub fn turn_to(&mut self, in_play: &SavedGame) {
        self.wait_for_save();
        let left = (!self.game.is_edited()).then(|| SetAside {
            game: self.game.clone(),
            review: self.review.take(),
            is_own: self.is_own,
            place: self.place.take(),
            meant_for: self.meant_for.take(),
            listed: self.listed.zip(self.list().map(|list| Arc::downgrade(list.games()))),
        });
        self.open_in_play(in_play);
        let earlier = std::mem::replace(&mut self.set_aside, left);
        if let Some(earlier) = earlier.filter(|earlier| earlier.game.record().game() == in_play.record.game()) {
            let games = self.list().map(|list| Arc::downgrade(list.games())).unwrap_or_default();
            self.listed = earlier.listed.filter(|(_, listed_in)| listed_in.ptr_eq(&games)).map(|(index, _)| index);
            (self.game, self.review, self.is_own) = (earlier.game, earlier.review, earlier.is_own);
            (self.place, self.meant_for) = (earlier.place, earlier.meant_for);
            self.follow(in_play);
        }
    }
}
