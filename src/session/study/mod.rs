//! Study: the open file and game, setting up a position, analysis, and the review.

mod draft;
mod game;
mod list;
mod opening;
mod review;
mod saving;
mod scene;
mod setup;
mod what_if;

use std::path::{Path, PathBuf};
use std::time::Duration;

pub use self::draft::DraftStamp;
use self::draft::Homing;
pub use self::game::{Step, StudiedGame};
use self::list::Place;
pub use self::list::{GameList, Opened};
pub use self::opening::Arrival;
use self::opening::Loading;
pub use self::review::{Reviewing, open_reason};
use self::saving::Saving;
pub use self::setup::{SettingUp, palette};
use super::common::{Analysis, Demos, Notice, Services, Tick, Worker, sentence, sooner};
use crate::engine::{History, Move, Position, Rules, Side};
use crate::record::{EditError, NodeId, Record};
use crate::store::SavedGame;

pub struct Study {
    pub game: StudiedGame,
    /// A position being set up, which hides the game until it is accepted or dropped.
    pub setting_up: Option<SettingUp>,
    pub analysis: Analysis,
    pub demos: Demos,
    /// Whether the game is Study's own, and not just a view of the one in play.
    is_own: bool,
    /// Where the game is to be saved.
    place: Option<Place>,
    /// The last file or paste of many games.
    list: Option<GameList>,
    loading: Option<Loading>,
    arrival: Option<Arrival>,
    saving: Option<Saving>,
    homing: Option<Homing>,
    /// The folder that was last opened from or saved to.
    folder: Option<PathBuf>,
    /// The notices about faults in the game and about the last save. Each goes when the next of its kind comes.
    game_notice: Option<Notice>,
    save_notice: Option<Notice>,
    review: Option<Reviewing>,
    /// A review takes seconds, so it has a thread to itself, and no hint waits behind it.
    reviewer: Worker,
    services: Services,
}

impl Study {
    pub fn new(rules: Rules, services: &Services) -> Study {
        let game = StudiedGame::new(Record::new(Position::start(rules)));
        Study {
            setting_up: None,
            analysis: Analysis::new(services),
            demos: Demos::over(game.history()),
            game,
            is_own: false,
            place: None,
            list: None,
            loading: None,
            arrival: None,
            saving: None,
            homing: None,
            folder: None,
            game_notice: None,
            save_notice: None,
            review: None,
            reviewer: services.new_worker(),
            services: services.clone(),
        }
    }

    pub fn tick(&mut self, tick: Tick) -> Option<Duration> {
        self.collect_save();
        self.collect_loading();
        self.collect_homing();
        self.collect_review();
        self.collect_what_if();
        let shown = self.shown_history().clone();
        self.analysis.tick(tick, self.setting_up.is_none().then_some(&shown));
        self.demos.follow(&shown);
        sooner(self.drill_mut().and_then(|drill| drill.tick(tick)), self.demos.tick(tick))
    }

    /// The game as far as the position shown, along any line that is being tried in the review.
    pub fn shown_history(&self) -> &History {
        self.what_if().map_or(self.game.history(), |what_if| &what_if.game)
    }

    /// Whether there is work here that no file has.
    pub fn has_unsaved_work(&self) -> bool {
        self.game.is_edited() || self.has_unfinished_setup()
    }

    pub fn has_unfinished_setup(&self) -> bool {
        self.setting_up.as_ref().is_some_and(SettingUp::is_changed)
    }

    pub fn can_accept_setup(&self) -> bool {
        self.setting_up.as_ref().is_some_and(|setting_up| setting_up.setup.check().is_ok())
    }

    pub fn can_play_on(&self) -> bool {
        !self.shown_history().position().legal_moves().is_empty()
    }

    pub fn last_folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Follows the move if the game has it, and else adds it. During a review, it asks "What if?" instead.
    pub fn try_move(&mut self, chosen: Move) {
        if self.reviewing().is_some() {
            return self.suppose(chosen);
        }
        let outcome = self.game.play(chosen);
        self.tell_refusal(outcome);
    }

    /// Changes which line is the main one.
    pub fn rearrange(&mut self, change: fn(&mut Record, NodeId) -> Result<(), EditError>) {
        let outcome = self.game.reshape(change);
        self.tell_refusal(outcome);
    }

    /// Shows the game in play, unless Study has been given something of its own.
    pub fn follow(&mut self, in_play: &SavedGame) {
        if self.is_own || self.game.is_edited() || self.setting_up.is_some() {
            return;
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

    /// Opens a game from My games.
    pub fn open_saved(&mut self, saved: &SavedGame) {
        self.open_record(saved.to_record(), saved.players.you());
    }

    /// Opens the position that has been set up, if it is possible.
    pub fn accept_setup(&mut self) {
        if let Some(Ok(position)) = self.setting_up.as_ref().map(|setting_up| setting_up.setup.check()) {
            let (facing, is_work) = (self.game.facing, self.has_unfinished_setup());
            self.open_record(Record::new(position), None);
            if is_work {
                self.game = StudiedGame::unsaved(Record::new(position));
            }
            self.game.facing = facing;
        }
    }

    /// Opens a game that was read from a file or from pasted text. Says whether it had a position to show.
    pub fn open(&mut self, opened: Opened) -> bool {
        self.wait_for_save();
        let Opened { record, place, warning } = self.reread_after_save(&opened).unwrap_or(opened);
        let is_shown = record.is_some();
        if let Some(record) = record {
            self.open_record(record, None);
            self.place = place;
        }
        self.services.notices.replace(&mut self.game_notice, warning.map(Notice::warning));
        is_shown
    }

    /// `you` is the user's side, if they played the game against the computer.
    fn open_record(&mut self, record: Record, you: Option<Side>) {
        self.wait_for_save();
        self.services.notices.replace(&mut self.game_notice, None);
        if self.save_trouble().is_some() {
            self.services.notices.replace(&mut self.save_notice, None);
        }
        self.game = StudiedGame::new(record);
        (self.game.you, self.game.facing) = (you, you.unwrap_or(Side::Pale));
        (self.setting_up, self.place, self.homing, self.is_own) = (None, None, None, true);
    }

    fn tell_refusal(&self, outcome: Result<(), EditError>) {
        if let Err(error) = outcome {
            self.services.notices.warn(sentence(error));
        }
    }
}
