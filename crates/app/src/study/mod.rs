//! Study: the open file and game, setting up a position, analysis, the explorer, problems, and the review.

mod deleting;
mod draft;
mod edits;
mod explorer;
mod exporting;
mod game;
mod in_play;
mod indexing;
mod list;
mod opening;
mod place;
mod playout;
mod problems;
mod review;
mod saving;
mod scene;
mod setup;
mod what_if;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use record::{EditError, NodeId, Record};
use rules::key::PositionKey;
use rules::{History, Move, Rules, Side, SideNames};
use store::SavedGame;
use store::progress::Progress;

use self::deleting::Deleted;
use self::draft::Homing;
use self::explorer::Explorer;
use self::exporting::{Exporting, FileReview};
use self::in_play::SetAside;
use self::opening::Loading;
use self::place::Place;
use self::playout::Playout;
use self::problems::Solving;
use self::saving::Saving;
use super::common::{Analysis, Demos, Drill, Notice, Services, Tick, sentence};
use crate::jobs::Worker;

pub use self::draft::DraftStamp;
pub use self::edits::Run;
pub use self::explorer::{ExploredMove, Source};
pub use self::exporting::Selection;
pub use self::game::{Step, StudiedGame};
pub use self::list::{Column, GameList, Way, year_in};
pub use self::opening::Arrival;
pub use self::place::Opened;
pub use self::review::{Reviewing, open_reason};
pub use self::setup::{SettingUp, palette};

/// What is shown under the moves. There is only ever one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Notes,
    Analysis,
    Explorer,
}

pub struct Study {
    pub game: StudiedGame,
    /// A position being set up, which hides the game until it is accepted or dropped.
    pub setting_up: Option<SettingUp>,
    pub analysis: Analysis,
    pub demos: Demos,
    /// As the settings have them.
    pub names: SideNames,
    explorer: Explorer,
    playout: Option<Playout>,
    /// A problem, which hides the game while it is on the board.
    solving: Option<Solving>,
    solved: HashSet<PositionKey>,
    /// Whether the game is Study's own, and not just a view of the one in play.
    is_own: bool,
    /// Where the game is to be saved.
    place: Option<Place>,
    /// The file that a new game is to be added to.
    meant_for: Option<PathBuf>,
    /// The open collection: the last file or paste of many games.
    list: Option<GameList>,
    /// The game's index there.
    listed: Option<usize>,
    /// The games deleted from files, the latest last.
    deleted: Vec<Deleted>,
    /// What Study had of the other game, before it was turned to this one.
    set_aside: Option<SetAside>,
    exporting: Option<Exporting>,
    file_review: Option<FileReview>,
    /// One thread for every run, so that a paused one has saved before the next reads.
    file_reviewer: Worker,
    loading: Option<Loading>,
    arrival: Option<Arrival>,
    saving: Option<Saving>,
    homing: Option<Homing>,
    /// The folder that was last opened from or saved to.
    folder: Option<PathBuf>,
    /// A file of games that has just been opened or saved, for the settings to remember.
    used_file: Option<PathBuf>,
    /// The notices about faults in the game and about the last save. Each goes when the next of its kind comes.
    game_notice: Option<Notice>,
    save_notice: Option<Notice>,
    review: Option<Reviewing>,
    /// A review takes seconds, so it has a thread to itself, and no hint waits behind it.
    reviewer: Worker,
    services: Services,
}

impl Study {
    pub fn new(rules: Rules, progress: &Progress, services: &Services) -> Study {
        let game = StudiedGame::new(Record::blank(rules));
        Study {
            setting_up: None,
            analysis: Analysis::new(services),
            demos: Demos::over(game.history()),
            game,
            is_own: false,
            place: None,
            meant_for: None,
            list: None,
            listed: None,
            names: SideNames::default(),
            explorer: Explorer::default(),
            playout: None,
            solving: None,
            solved: problems::solved_in(progress),
            deleted: Vec::new(),
            set_aside: None,
            exporting: None,
            file_review: None,
            file_reviewer: services.new_worker(),
            loading: None,
            arrival: None,
            saving: None,
            homing: None,
            folder: None,
            used_file: None,
            game_notice: None,
            save_notice: None,
            review: None,
            reviewer: services.new_worker(),
            services: services.clone(),
        }
    }

    pub fn tick(&mut self, tick: Tick) -> Option<Duration> {
        self.names = tick.settings.side_names;
        self.collect_save();
        self.collect_loading();
        self.collect_homing();
        self.collect_export();
        self.collect_file_review();
        self.list.iter_mut().for_each(|list| list.collect_index(&self.services));
        self.collect_review();
        self.collect_what_if();
        let playing_out = self.play_out(tick);
        self.explore();
        let shown = self.shown_history().clone();
        self.analysis.tick(tick, (self.shows_game() && !self.is_playing_out()).then_some(&shown));
        self.demos.follow(&shown);
        let drilling = self.drill_mut().and_then(|drill| {
            drill.names = tick.settings.side_names;
            drill.tick(tick)
        });
        self.collect_problem();
        [playing_out, drilling, self.demos.tick(tick)].into_iter().flatten().min()
    }

    /// Whether the game has the board, and no set-up or problem.
    pub fn shows_game(&self) -> bool {
        self.setting_up.is_none() && self.solving.is_none()
    }

    /// The game as far as the position shown, along any line that is being tried in the review. Or else the problem.
    pub fn shown_history(&self) -> &History {
        match &self.solving {
            Some(solving) => self.drill().map_or(&solving.start, Drill::game),
            None => self.what_if().map_or(self.game.history(), |what_if| &what_if.game),
        }
    }

    /// The game's next move, while the board shows the game itself.
    pub fn next_move(&self) -> Option<Move> {
        let (record, is_elsewhere) = (self.game.record(), self.what_if().is_some() || self.demos.shown().is_some());
        record
            .played(record.next(self.game.at()).filter(|_| self.game.looked_at().is_empty())?)
            .filter(|_| self.shows_game() && self.drill().is_none() && !is_elsewhere)
    }

    pub fn panel(&self) -> Panel {
        match (self.analysis.is_on, self.explorer.is_on) {
            (true, _) => Panel::Analysis,
            (_, true) => Panel::Explorer,
            _ => Panel::Notes,
        }
    }

    pub fn show_panel(&mut self, panel: Panel) {
        (self.analysis.is_on, self.explorer.is_on) = (panel == Panel::Analysis, panel == Panel::Explorer);
    }

    pub fn side_name(&self, side: Side) -> &'static str {
        self.names.of(self.shown_history().position().game(), side)
    }

    /// "You" for the user's side, and else the side's name.
    pub fn name_of(&self, side: Side) -> &'static str {
        if self.game.you == Some(side) { "You" } else { self.side_name(side) }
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

    pub fn take_used_file(&mut self) -> Option<PathBuf> {
        self.used_file.take()
    }

    pub fn last_folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// Follows the move if the game has it, and else adds it. During a review, it asks "What if?" instead.
    pub fn try_move(&mut self, chosen: Move) {
        if self.reviewing().is_some() {
            return self.suppose(chosen);
        }
        let outcome = self.game.play(&[chosen], None);
        self.tell_refusal(outcome);
    }

    /// Puts the moves that are being looked at into the game.
    pub fn keep_looked_at(&mut self) {
        let outcome = self.game.play(&[], None);
        self.tell_refusal(outcome);
    }

    /// Changes which line is the main one.
    pub fn rearrange(&mut self, change: fn(&mut Record, NodeId) -> Result<(), EditError>) {
        let outcome = self.game.rearrange(change);
        self.tell_refusal(outcome);
    }

    /// Puts a line from the position shown into the game, as a variation. The board goes to its end if it `follows`.
    pub fn add_line(&mut self, line: &[Move], remark: &str, follows: bool) {
        let outcome = self.game.add_line(line, remark, follows);
        self.tell_refusal(outcome);
    }

    /// Opens a game of today with no moves, on the board that is shown. Saving adds it to the file that it is `meant_for`.
    pub fn start_blank_game(&mut self, meant_for: Option<PathBuf>) {
        let of_file = self.list().filter(|_| meant_for.is_some()).and_then(|list| list.games().record(0));
        let rules = of_file.map_or(self.shown_history().position().rules(), |first| first.rules());
        let mut record = Record::blank(rules);
        record.set_date(self.services.clock().today());
        self.open_record(record, None);
        self.show_panel(Panel::Notes);
        self.meant_for = meant_for;
    }

    /// Opens a game from My games.
    pub fn open_saved(&mut self, saved: &SavedGame) {
        self.open_record(saved.to_record(), saved.players.you());
    }

    /// Whether the game is Study's own and has nothing on its board yet, so that a position can be set up in it.
    pub fn is_blank(&self) -> bool {
        self.is_own && self.game.record().is_empty() && !self.game.record().is_set_up()
    }

    /// Opens the position that has been set up, if it is possible, as a new game. A blank game hands on its details
    /// and its comment.
    pub fn accept_setup(&mut self) {
        let Some(Ok(position)) = self.setting_up.as_ref().map(|setting_up| setting_up.setup.check()) else { return };
        self.wait_for_save();
        let (mut record, old) = (Record::new(position), self.game.record());
        if self.is_blank() {
            // The old record's tags have good names.
            old.tags().for_each(|(name, value)| _ = record.set_tag(name, value));
            record.set_comment(NodeId::ROOT, old.comment(NodeId::ROOT));
        }
        let is_work = self.has_unfinished_setup() || self.is_blank() && self.game.is_edited();
        let (facing, meant_for) = (self.game.facing, self.collection_file());
        self.open_record(record.clone(), None);
        if is_work {
            self.game = StudiedGame::unsaved(record);
        }
        (self.game.facing, self.meant_for) = (facing, meant_for);
    }

    /// Opens a game that was read from a file or from pasted text. Says whether it had a position to show.
    pub fn open(&mut self, opened: Opened) -> bool {
        self.wait_for_save();
        let opened = self.reread_after_save(&opened).unwrap_or(opened);
        let (at, is_shown) = (opened.first_shown(), opened.record.is_some());
        let Opened { record, place, warning, listed, you, is_pasted, .. } = opened;
        if let Some(record) = record {
            // What is pasted into a collection's new game becomes that game.
            let meant_for = self.collection_file().filter(|_| is_pasted && self.is_blank());
            self.open_record(record, you);
            self.game.go_to(at);
            (self.place, self.listed) = (place, listed);
            if meant_for.is_some() {
                (self.game, self.meant_for) = (StudiedGame::unsaved(self.game.record().clone()), meant_for);
            }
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
        (self.meant_for, self.listed, self.solving, self.playout) = (None, None, None, None);
    }

    fn tell_refusal(&self, outcome: Result<(), EditError>) {
        if let Err(error) = outcome {
            self.services.notices.warn(sentence(error));
        }
    }
}
