//! Study: a game to step through and edit, the user's files, the explorer, problems, analysis, the review, the
//! repertoire and the library.
//!
//! Each of those is a type that owns its state. [`Study`] holds them, decides which has the board, and passes things
//! between them.

mod catalogue;
mod draft;
mod edits;
mod engine_line;
mod explorer;
mod file;
mod game;
mod in_play;
mod indexing;
mod library;
mod playout;
mod preparing;
mod problems;
mod repertoire;
mod review;
mod scene;
mod score_sheet;
mod setup;
mod walk;
mod what_if;

use std::path::PathBuf;
use std::time::Duration;

use record::{NodeId, Record};
use rules::{History, Move, Rules, Side};
use store::progress::Progress;

use self::in_play::SetAside;
use self::playout::Playout;
use self::preparing::Import;
use self::what_if::WhatIf;
use crate::common::{Analysis, Demos, Drill, Services, Tick};

pub use self::catalogue::{Catalogue, Column};
pub(crate) use self::draft::DraftStamp;
pub use self::edits::UndoGroup;
pub use self::engine_line::telling_part;
pub use self::explorer::{ExploredMove, Explorer, Source};
pub use self::file::{
    Direction, Export, FileAction, FileReview, GameList, Loaded, OpenFile, Opened, RulesQuestion, Selection,
};
pub use self::game::{Step, StudiedGame};
pub use self::library::{Holding, ReferenceLibrary};
pub use self::problems::{Problems, Solving};
pub use self::repertoire::{Departure, Gap, Opening, PreparedMove, Rehearsal, Repertoire, Standing};
pub use self::review::{Reviewing, open_reason};
pub use self::setup::{SettingUp, palette};
pub use self::walk::Stop;

/// What is shown under the moves. Only a desk has room for more than one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Notes,
    Analysis,
    Explorer,
}

pub struct Study {
    pub game: StudiedGame,
    pub file: OpenFile,
    pub explorer: Explorer,
    pub problems: Problems,
    pub analysis: Analysis,
    pub demos: Demos,
    pub repertoire: Repertoire,
    pub library: ReferenceLibrary,
    /// A drill of the repertoire, which hides the game. Set it to `None` to stop.
    pub rehearsal: Option<Rehearsal>,
    /// Whether the window has room for analysis, the explorer and the notes together.
    pub is_desk: bool,
    /// A position being set up, which hides the game until it is accepted or dropped.
    pub setting_up: Option<SettingUp>,
    review: Option<Reviewing>,
    playout: Option<Playout>,
    import: Option<Import>,
    /// What Study had of the other kind of game, before it was turned to this one.
    set_aside: Option<SetAside>,
    services: Services,
}

impl Study {
    pub(crate) fn new(rules: Rules, progress: &Progress, services: &Services) -> Study {
        let game = StudiedGame::new(Record::blank(rules), &services.notices);
        Study {
            demos: Demos::over(game.history()),
            game,
            file: OpenFile::new(services),
            explorer: Explorer::default(),
            problems: Problems::new(progress, services),
            analysis: Analysis::new(services),
            repertoire: Repertoire::new(services),
            library: ReferenceLibrary::new(services),
            rehearsal: None,
            is_desk: false,
            import: None,
            setting_up: None,
            review: None,
            playout: None,
            set_aside: None,
            services: services.clone(),
        }
    }

    pub(crate) fn tick(&mut self, tick: Tick) -> Option<Duration> {
        self.game.names = tick.settings.side_names;
        let was_saving = self.file.is_busy();
        self.file.collect(&mut self.game).into_iter().for_each(|renumbering| self.problems.renumber(renumbering));
        if was_saving && !self.file.is_busy() {
            self.library.look_for_changes();
        }
        self.collect_preparation(tick.is_shown);
        self.rehearsal.take_if(|_| self.setting_up.is_some() || self.problems.solving.is_some());

        self.review.take_if(|reviewing| !reviewing.is_of(&self.game));
        if self.review.as_mut().is_some_and(|reviewing| !reviewing.collect(&self.game)) {
            self.close_review();
        }
        self.review.iter_mut().for_each(|reviewing| reviewing.collect_what_if(&self.game));

        let may_play_out = tick.is_shown && self.can_play_out();
        if self.playout.take_if(|playout| !may_play_out || playout.at != self.game.at()).is_some() {
            self.services.analyst.release();
        }
        let playing_out = Playout::tick(&mut self.playout, &mut self.game, &self.services, tick);

        self.explorer.follow(*self.game.history().position(), &self.file, &self.library, &self.services);
        let shown = self.shown_history().clone();
        self.analysis.tick(tick, (self.shows_game() && !self.is_playing_out()).then_some(&shown));
        self.demos.follow(&shown);
        let drilling = match &mut self.rehearsal {
            Some(rehearsal) => rehearsal.tick(&mut self.repertoire, tick),
            None => self.drill_mut().and_then(|drill| {
                drill.names = tick.settings.side_names;
                drill.tick(tick)
            }),
        };
        self.problems.collect();
        [playing_out, drilling, self.demos.tick(tick)].into_iter().flatten().min()
    }

    /// Whether the game has the board, and no set-up, problem or drill.
    pub fn shows_game(&self) -> bool {
        self.setting_up.is_none() && self.problems.solving.is_none() && self.rehearsal.is_none()
    }

    /// The game as far as the position shown, along any line that is being tried in the review. Or else the problem.
    pub fn shown_history(&self) -> &History {
        match &self.problems.solving {
            Some(solving) => solving.history(),
            None if let Some(rehearsal) = &self.rehearsal => rehearsal.drill.game(),
            None => self.what_if().map_or(self.game.history(), |what_if| &what_if.game),
        }
    }

    /// The review, while its game is on the board.
    pub fn reviewing(&self) -> Option<&Reviewing> {
        self.review.as_ref().filter(|reviewing| self.shows_game() && reviewing.is_of(&self.game))
    }

    /// The review while its game is on the board, with the parts that it steers.
    pub fn reviewing_mut(&mut self) -> Option<(&mut Reviewing, &mut StudiedGame, &mut Demos)> {
        self.reviewing()?;
        Some((self.review.as_mut()?, &mut self.game, &mut self.demos))
    }

    pub fn what_if(&self) -> Option<&WhatIf> {
        self.reviewing()?.what_if(&self.game)
    }

    /// The problem, the line of the repertoire or the other try at a mistake, while it is on the board.
    pub fn drill(&self) -> Option<&Drill> {
        match &self.problems.solving {
            Some(solving) => solving.drill(),
            None if let Some(rehearsal) = &self.rehearsal => Some(&rehearsal.drill),
            None => self.reviewing()?.drill(),
        }
    }

    pub fn drill_mut(&mut self) -> Option<&mut Drill> {
        if self.problems.solving.is_some() {
            return self.problems.solving.as_mut()?.drill_mut();
        } else if self.rehearsal.is_some() {
            return self.rehearsal.as_mut().map(|rehearsal| &mut rehearsal.drill);
        }
        self.reviewing_mut()?.0.drill_mut()
    }

    /// The index in the open collection of the problem on the board, or else of the game.
    pub fn place_in_list(&self) -> Option<usize> {
        self.problems.index().or(self.file.listed())
    }

    /// The nearest game, or while solving the nearest problem, among those found.
    pub fn neighbour(&self, direction: Direction) -> Option<usize> {
        match self.problems.index() {
            Some(index) => self.file.problems_beyond(Some(index), direction).next(),
            None => self.file.neighbour(direction),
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

    /// On a desk it joins the other, but the notes are what is left when both are off.
    pub(crate) fn show_panel(&mut self, panel: Panel) {
        let joins = self.is_desk && panel != Panel::Notes;
        self.analysis.is_on = panel == Panel::Analysis || joins && self.analysis.is_on;
        self.explorer.is_on = panel == Panel::Explorer || joins && self.explorer.is_on;
    }

    /// Puts the panel away, and says whether it was in sight.
    pub(crate) fn hide_panel(&mut self, panel: Panel) -> bool {
        match panel {
            Panel::Analysis if self.is_desk => std::mem::take(&mut self.analysis.is_on),
            Panel::Explorer if self.is_desk => std::mem::take(&mut self.explorer.is_on),
            _ if self.panel() == panel => {
                self.show_panel(Panel::Notes);
                true
            }
            _ => false,
        }
    }

    /// Whether there is work here that no file has.
    pub(crate) fn has_unsaved_work(&self) -> bool {
        self.game.is_edited() || self.has_unfinished_setup()
    }

    pub fn has_unfinished_setup(&self) -> bool {
        self.setting_up.as_ref().is_some_and(SettingUp::is_changed)
    }

    pub fn can_accept_setup(&self) -> bool {
        self.setting_up.as_ref().is_some_and(|setting_up| setting_up.setup.check().is_ok())
    }

    pub fn can_solve(&self) -> bool {
        self.setting_up.is_none() && self.file.problems().next().is_some()
    }

    pub fn can_add_to_list(&self) -> bool {
        self.shows_game() && self.file.path_to_join().is_some()
    }

    pub fn can_play_on(&self) -> bool {
        !self.shown_history().position().legal_moves().is_empty()
    }

    pub fn can_review(&self) -> bool {
        self.shows_plain_game() && !self.game.record().is_empty()
    }

    pub(crate) fn start_review(&mut self) {
        self.game.go_to(self.game.at());
        self.review = Some(Reviewing::start(&self.game, &self.services));
    }

    /// Closes the review, or cancels it.
    pub fn close_review(&mut self) {
        self.review = None;
        self.demos.end();
    }

    pub fn is_playing_out(&self) -> bool {
        self.playout.is_some()
    }

    pub fn can_play_out(&self) -> bool {
        self.shows_plain_game() && self.game.history().outcome().is_none()
    }

    /// Whether the game has the board, is not being reviewed, and is not the repertoire's, in which only the player
    /// writes.
    fn shows_plain_game(&self) -> bool {
        self.shows_game() && self.reviewing().is_none() && self.game.lines.is_none()
    }

    pub fn toggle_playout(&mut self) {
        self.game.end_group();
        // The engine's moves go into the game, and so must any that lead to them.
        self.game.play(&[], Some(UndoGroup::Playout));
        self.playout = self.playout.is_none().then(|| Playout::from(self.game.at()));
        self.services.analyst.release();
    }

    /// Follows the move if the game has it, and else adds it. During a review, it asks "What if?" instead.
    pub fn try_move(&mut self, chosen: Move) {
        match self.reviewing_mut() {
            Some((reviewing, game, _)) => reviewing.try_move(game, chosen),
            None => self.game.enter(chosen),
        }
    }

    pub fn can_step(&self, step: Step) -> bool {
        match self.what_if() {
            Some(_) => matches!(step, Step::Back | Step::Start | Step::End),
            None => self.game.target(step).is_some() || self.steps_across(step),
        }
    }

    /// Steps through the game, or back along the line that is being tried and then out of it.
    pub fn step(&mut self, step: Step) {
        if let Some(twin) = self.steps_across(step).then(|| self.transposition(self.game.at())).flatten() {
            self.game.go_to(twin);
        }
        let (can_step, is_in_line) = (self.can_step(step), self.what_if().is_some());
        let is_looking = !self.game.looked_at().is_empty();
        match self.reviewing_mut() {
            Some((reviewing, game, _)) if is_in_line && step == Step::Back => reviewing.step_back(game),
            Some((reviewing, game, _)) if can_step && !is_looking => {
                reviewing.go_to(game, game.target(step).unwrap_or(game.at()));
            }
            _ if can_step || is_looking => self.game.step(step),
            _ => {}
        }
    }

    /// Whether the step goes on from a transposition, to where the opening's lines have that position's moves.
    fn steps_across(&self, step: Step) -> bool {
        step == Step::Forward && self.game.looked_at().is_empty() && self.transposes(self.game.at())
    }

    /// Starts to write one of the user's files, once the last save has ended.
    pub fn write(&mut self, action: FileAction) {
        self.wait_for_save();
        self.file.start_save(action, &self.game);
    }

    /// A save must end before its game leaves Study, or the program does.
    pub(crate) fn wait_for_save(&mut self) {
        self.repertoire.follow(&mut self.game);
        self.problems.renumber(self.file.collect_save(&mut self.game, true));
    }

    /// Makes a file that holds one blank game, and opens that.
    pub fn start_collection(&mut self, path: PathBuf) {
        self.open_record(Record::blank(self.shown_history().position().rules()), None);
        self.write(FileAction::Create(path));
    }

    /// Opens a game of today with no moves, on the board that is shown. Saving adds it to the file that it is
    /// `meant_for`.
    pub fn start_blank_game(&mut self, meant_for: Option<PathBuf>) {
        let of_file = self.file.list().filter(|_| meant_for.is_some()).and_then(|list| list.games().record(0));
        let rules = of_file.map_or(self.shown_history().position().rules(), |first| first.rules());
        let mut record = Record::blank(rules);
        record.set_date(self.services.clock().today());
        self.open_record(record, None);
        self.show_panel(Panel::Notes);
        self.file.origin.meant_for = meant_for;
    }

    /// Whether the game is Study's own and has nothing on its board yet, so that a position can be set up in it.
    pub fn is_blank(&self) -> bool {
        self.file.origin.is_own && self.game.record().is_empty() && !self.game.record().is_set_up()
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
        let (facing, meant_for) = (self.game.facing, self.file.path_for_position(old));
        self.open_record(record, None);
        if is_work {
            self.game.mark_unsaved();
        }
        (self.game.facing, self.file.origin.meant_for) = (facing, meant_for);
    }

    /// Opens a game that was read from a file or from pasted text. Says whether it had a position to show.
    pub(crate) fn open(&mut self, opened: Opened) -> bool {
        self.wait_for_save();
        let opened = self.file.reread_after_save(&opened).unwrap_or(opened);
        let (at, is_shown) = (opened.first_shown(), opened.record.is_some());
        if let Some(record) = opened.record {
            // What is pasted into a collection's new game becomes that game.
            let meant_for =
                self.file.path_for_position(self.game.record()).filter(|_| opened.is_pasted && self.is_blank());
            self.open_record(record, opened.you);
            self.game.go_to(at);
            (self.file.origin.location, self.file.origin.listed) = (opened.location, opened.listed);
            if meant_for.is_some() {
                self.game.mark_unsaved();
                self.file.origin.meant_for = meant_for;
            }
        }
        self.file.warn_about_game(opened.warning);
        is_shown
    }

    /// Opens a game that belongs to no file. `you` is the user's side, if they played it against the computer.
    pub(crate) fn open_record(&mut self, record: Record, you: Option<Side>) {
        self.wait_for_save();
        self.file.begin_game();
        self.game.open(record, you);
        (self.setting_up, self.problems.solving, self.playout, self.rehearsal) = (None, None, None, None);
    }
}
