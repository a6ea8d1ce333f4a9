//! Going from one mode to another, and what each has on the board.

use coach::lessons::Course;
use coach::{Cause, Theme};
use record::Record;
use rules::{GameKind, History, Side};
use store::{Kept, Players};

use super::Session;
use super::common::{Analysis, Drill, game_name};
use super::learn::Activity;
use super::study::{Direction, Opened, Panel, SettingUp};

/// What the window is being used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Play,
    Learn,
    Study,
}

impl Session {
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Study shows the game in play, until it is given something of its own.
    pub fn set_mode(&mut self, mode: Mode) {
        if mode != self.mode {
            self.mode = mode;
            self.play.leave();
            if mode == Mode::Study {
                self.study.follow(self.play.game().saved());
                self.study.refresh_preparation();
                self.keep_game_rated();
                self.show_panel(self.study.panel());
            }
        }
    }

    /// The explorer reads My games afresh, for those that have been played since.
    pub fn show_panel(&mut self, panel: Panel) {
        self.study.show_panel(panel);
        if self.study.explorer.is_on() {
            self.persistence.list_my_games();
        }
    }

    /// Shows Study's panel, or puts it away if it is already shown.
    pub fn toggle_panel(&mut self, panel: Panel) {
        if !self.study.hide_panel(panel) {
            self.show_panel(panel);
        }
    }

    /// Goes to the next or the previous game of the open collection, or problem.
    pub fn study_neighbour(&mut self, direction: Direction) {
        let Some(index) = self.study.neighbour(direction) else { return };
        if self.study.problems.solving.is_some() {
            self.study.problems.pose(&self.study.file, index);
        } else if let Some(opened) = self.study.file.list().and_then(|list| list.open(index)) {
            self.study_opened(opened);
        }
    }

    /// Starts the lesson on the cause, in the game that has it.
    pub fn learn_about(&mut self, cause: Cause) {
        self.turn_to_learn_about(cause);
        let lesson = self.learn.course().lesson_on(Theme::Cause(cause));
        lesson.into_iter().for_each(|lesson| self.learn.start(Activity::Lesson(lesson)));
    }

    /// Starts on the puzzles that come nearest to the cause.
    pub fn practise(&mut self, cause: Cause) {
        self.turn_to_learn_about(cause);
        self.learn.start(Activity::Puzzles(self.learn.puzzle_theme_for(Theme::Cause(cause))));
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
        self.keep_game_rated();
    }

    pub fn study_kept(&mut self, kept: &Kept) {
        kept.game().iter().for_each(|game| self.study.open_record(game.to_record(), kept.summary().you));
        self.show_study();
    }

    pub fn study_opened(&mut self, opened: Opened) {
        if self.study.open(opened) {
            self.show_study();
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

    /// Reviews the game in play for one of its two people.
    pub fn review_for(&mut self, side: Side) {
        self.set_mode(Mode::Study);
        self.study.open_record(self.play.game().to_record(), Some(side));
        self.study.start_review();
    }

    /// Sets up a position in Study, starting from the one on the board. One that is already being set up stays.
    pub fn set_up(&mut self) {
        let shown = *self.shown_history().position();
        self.set_mode(Mode::Study);
        let studied = *self.study.game.history().position();
        let start = if shown.game() == studied.game() { shown } else { studied };
        self.study.problems.solving = None;
        self.study.setting_up.get_or_insert_with(|| SettingUp::from(&start));
    }

    /// The game in Study, or else in Play, as far as the position shown.
    pub fn shown_history(&self) -> &History {
        if self.mode == Mode::Study { self.study.shown_history() } else { self.play.game().history() }
    }

    /// The whole game in Study, or else in Play, to copy or save.
    pub fn shown_record(&self) -> Record {
        if self.mode == Mode::Study { self.study.game.record().clone() } else { self.play.game().to_record() }
    }

    /// The moves of the exercise that has the board, or else [`Session::shown_history`].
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
            Mode::Study => self.study.shows_game().then_some(&self.study.analysis),
        }
    }

    /// Analysis that was left on for another game must not make this one a practice game unasked.
    fn keep_game_rated(&mut self) {
        if self.play.is_rated() && self.is_studying_game_in_play() {
            self.study.show_panel(Panel::Notes);
        }
    }

    /// Whether Study shows the game in play, while that is under way.
    pub fn is_studying_game_in_play(&self) -> bool {
        let (studied, played) = (self.study.shown_history(), self.play.game().history());
        self.mode == Mode::Study
            && self.play.game().is_under_way()
            && self.study.game.you == self.play.game().player()
            && studied.start() == played.start()
            && studied.moves().starts_with(played.moves())
    }

    /// The game in Study, whose review named the cause, need not be of the kind in play.
    fn turn_to_learn_about(&mut self, cause: Cause) {
        let shown = self.shown_history().position().game();
        let has_lesson = |kind: &GameKind| Course::of(*kind).lesson_on(Theme::Cause(cause)).is_some();
        let teacher = GameKind::MAIN.iter().copied().find(has_lesson).filter(|_| shown.features().is_taught);
        self.set_game(teacher.unwrap_or(shown));
        self.set_mode(Mode::Learn);
    }

    /// Shows the game that Study has just opened. Another kind of checkers becomes the chosen one.
    fn show_study(&mut self) {
        let (rules, chosen) = (self.study.game.record().rules(), self.settings.checkers());
        if rules.game().features().is_chequered && rules.game() != chosen {
            if self.would_end_game(rules) {
                self.set_game(rules.game())
            } else {
                self.set_rules(rules)
            }
            self.notices.tell(format!("The game is now {}. Settings has the rules.", game_name(rules.game())));
        }
        self.set_mode(Mode::Study);
    }

    pub(super) fn show_play(&mut self) {
        self.set_game(self.play.game().kind());
        self.set_mode(Mode::Play);
    }
}
