//! What is happening now. It knows nothing of the window, and tests drive it without one.
//!
//! Each mode owns its state and its jobs, in a folder of its own. A [`Session`] holds the three and passes things
//! between them.

pub mod common;
mod keeping;
pub mod learn;
pub mod play;
pub mod study;
mod tables;
#[cfg(test)]
pub mod tests;

use std::time::Duration;

use self::common::{Analysis, Disk, Drill, Notices, Services, Tick, Waker};
pub use self::keeping::Keeping;
use self::learn::Learn;
use self::play::Play;
use self::study::{Opened, SettingUp, Study};
pub use self::tables::TableBuilder;
use crate::engine::{GameKind, History, Tables};
use crate::folders::Folders;
use crate::record::Record;
use crate::store::settings::{Matchup, Settings};
use crate::store::{Keeper, Kept, Players};

/// What the window is being used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Play,
    Learn,
    Study,
}

pub struct Session {
    pub play: Play,
    pub learn: Learn,
    pub study: Study,
    /// Changes are saved shortly after they are made. The game and the matchups change through the session's methods.
    pub settings: Settings,
    pub tables: TableBuilder,
    pub keeping: Keeping,
    pub notices: Notices,
    mode: Mode,
}

impl Session {
    /// Carries on from what the folders hold. With none, nothing is stored.
    pub fn open(folders: Option<Folders>, tables: Tables, seed: u64, waker: Waker) -> Session {
        let notices = Notices::new(&waker);
        if folders.is_none() {
            notices.warn("There is no home folder, so nothing will be saved. Set LEAPSTONE_HOME to one.");
        }
        let (keeper, found) = folders.map(Keeper::open).unzip();
        let found = found.unwrap_or_default();
        let disk = Disk::start(keeper, found.troubles, &notices, &waker);
        let services = Services::new(waker, notices, disk, tables.clone());
        let play = Play::new(found.games, found.progress.clone(), &found.settings, seed, &services);
        let mut study = Study::new(play.game().record().rules(), &services);
        found.draft.into_iter().for_each(|draft| study.restore(draft));
        Session {
            learn: Learn::new(play.game().kind(), found.progress, &services),
            keeping: Keeping::new(&found.settings, &study, &services),
            tables: TableBuilder::new(tables, &services),
            settings: found.settings,
            notices: services.notices,
            mode: Mode::Play,
            play,
            study,
        }
    }

    /// Collects answers, starts whatever work is due, and saves. `now` counts from any fixed moment.
    ///
    /// Call it after every command, whenever the waker is called, and after the time that it returns.
    pub fn tick(&mut self, now: Duration) -> Option<Duration> {
        let tick = |mode: Mode| Tick { now, settings: &self.settings, is_shown: mode == self.mode };
        let waits = [
            self.play.tick(tick(Mode::Play)),
            self.learn.tick(tick(Mode::Learn)),
            self.study.tick(tick(Mode::Study)),
            self.keeping.tick(now, &self.settings, &self.study),
        ];
        self.tables.collect();
        waits.into_iter().flatten().min()
    }

    /// Stops all work and saves what is still waiting, for the window to close.
    pub fn close(&mut self) {
        self.play.interrupt();
        self.tables.cancel();
        self.study.wait_for_save();
        self.keeping.close(&self.settings, &self.study);
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Study shows the game in play, until it is given something of its own.
    pub fn set_mode(&mut self, mode: Mode) {
        if mode != self.mode {
            self.mode = mode;
            self.play.interrupt();
            if mode == Mode::Study {
                self.study.follow(self.play.game().saved());
            }
        }
    }

    /// Turns Play and Learn to the other game.
    pub fn set_game(&mut self, kind: GameKind) {
        self.settings.game = kind;
        self.play.turn_to(self.settings.matchup(kind));
        self.learn.turn_to(kind);
    }

    /// The choices for the next game, whose opponent is always that of the game in play.
    pub fn matchup(&self) -> Matchup {
        Matchup { opponent: self.play.game().opponent(), ..self.settings.matchup(self.play.game().kind()) }
    }

    /// Starts a game with these choices, which become the settings.
    pub fn start(&mut self, matchup: Matchup) {
        self.settings.set_matchup(matchup);
        self.play.start(matchup);
        self.set_game(matchup.rules.game());
    }

    /// Starts a game after the history's moves.
    pub fn play_from(&mut self, history: &History, players: Players) {
        self.play.start_from(history, players);
        self.show_play();
    }

    /// Puts a game from My games back on the board.
    pub fn resume(&mut self, kept: &Kept) {
        self.play.resume(kept);
        self.show_play();
    }

    pub fn study_game_in_play(&mut self) {
        self.set_mode(Mode::Study);
        self.study.open_in_play(self.play.game().saved());
    }

    pub fn study_kept(&mut self, kept: &Kept) {
        self.study.open_saved(&kept.game);
        self.set_mode(Mode::Study);
    }

    pub fn study_opened(&mut self, opened: Opened) {
        if self.study.open(opened) {
            self.set_mode(Mode::Study);
        }
    }

    /// The first call shows the piece, and the second the move.
    pub fn ask_hint(&mut self) {
        match self.mode {
            Mode::Play => self.play.ask_hint(),
            Mode::Learn => self.learn.drill_mut().into_iter().for_each(Drill::ask_hint),
            Mode::Study => self.study.drill_mut().into_iter().for_each(Drill::ask_hint),
        }
    }

    /// Reviews the game on the board, in Study.
    pub fn review(&mut self) {
        if self.mode == Mode::Play {
            self.study_game_in_play();
        }
        self.study.start_review();
    }

    /// Sets up a position in Study, starting from the one on the board. One that is already being set up stays.
    pub fn set_up(&mut self) {
        let shown = *self.shown_history().position();
        self.set_mode(Mode::Study);
        let studied = *self.study.game.history().position();
        let start = if shown.game() == studied.game() { shown } else { studied };
        self.study.setting_up.get_or_insert_with(|| SettingUp::from(&start));
    }

    /// The game in Study, or else in Play, as far as the position shown.
    pub fn shown_history(&self) -> &History {
        if self.mode == Mode::Study { self.study.shown_history() } else { self.play.game().history() }
    }

    /// The same, to copy or save.
    pub fn shown_record(&self) -> Record {
        if self.mode == Mode::Study { self.study.game.record().clone() } else { self.play.game().to_record() }
    }

    /// The same as [`Session::shown_history`], unless an exercise has the board.
    pub fn game_on_board(&self) -> &History {
        self.drill().map_or(self.shown_history(), Drill::game)
    }

    /// The exercise on the board.
    pub fn drill(&self) -> Option<&Drill> {
        match self.mode {
            Mode::Play => None,
            Mode::Learn => self.learn.practice().map(|practice| &practice.drill),
            Mode::Study => self.study.drill(),
        }
    }

    /// The analysis of the mode on show. Each has a switch of its own.
    pub fn analysis(&self) -> Option<&Analysis> {
        match self.mode {
            Mode::Play => Some(&self.play.analysis),
            Mode::Learn => None,
            Mode::Study => self.study.setting_up.is_none().then_some(&self.study.analysis),
        }
    }

    fn show_play(&mut self) {
        self.set_game(self.play.game().kind());
        self.set_mode(Mode::Play);
    }
}
