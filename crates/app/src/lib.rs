//! All that happens in Play, Learn and Study. It must never know of the window, nor reach the system but through a
//! [`Platform`], so that tests can drive it with neither.
//!
//! Each mode owns its state and its jobs, in a folder of its own. A [`Session`] holds the three and passes things
//! between them.

mod backups;
pub mod career;
pub mod club;
pub mod common;
pub mod jobs;
pub mod learn;
mod links;
mod persistence;
pub mod play;
mod players;
mod printing;
pub mod study;
mod tables;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;

use std::time::Duration;

use coach::lessons::Course;
use coach::{Cause, Theme};
use record::Record;
use rules::{GameKind, History, Rules, Side};
use store::progress::Experience;
use store::settings::{Matchup, Rival, Settings};
use store::{Aid, GameId, Kept, Listing, Players, Seats};

use self::backups::Backups;
pub use self::common::Platform;
use self::common::{Analysis, Drill, Notices, Services, Tick, game_name};
use self::jobs::requests::{OpenPlayer, OpenedPlayer};
use self::jobs::{Processor, Worker};
use self::learn::{Activity, Learn};
use self::links::Arrival;
use self::play::Play;
use self::study::{Direction, Opened, Panel, SettingUp, Study};

pub use self::links::Shared;
pub use self::persistence::Persistence;
pub use self::players::{Intake, PlayerList};
pub use self::printing::Printing;
pub use self::tables::TableBuilder;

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
    pub persistence: Persistence,
    pub notices: Notices,
    /// `None` where there is no home folder.
    pub player_list: Option<PlayerList>,
    pub printing: Printing,
    backups: Backups,
    arrival: Arrival,
    mode: Mode,
    /// The seed for the next player's session.
    next_seed: u64,
    services: Services,
}

impl Session {
    /// Carries on from what the platform's folders hold, for whoever played last.
    pub fn open(platform: Platform, seed: u64) -> Session {
        let worker = platform.new_worker(&Processor::default());
        let opening = platform.home.clone().map(|home| worker.start_quietly(OpenPlayer { home, chosen: None }).wait());
        let (player, warning) = match opening {
            Some(Ok(Ok(player))) => (Some(player), None),
            Some(Ok(Err(trouble))) => (None, Some(trouble.to_string())),
            Some(Err(failure)) => {
                (None, Some(format!("Your folders could not be opened, so nothing will be saved: {failure}.")))
            }
            None => {
                (None, Some("There is no home folder, so nothing will be saved. Set LEAPSTONE_HOME to one.".into()))
            }
        };
        let session = Session::of(player, Services::new(platform, worker), seed);
        warning.into_iter().for_each(|warning| session.notices.warn(warning));
        session
    }

    fn of(player: Option<OpenedPlayer>, services: Services, seed: u64) -> Session {
        let (found, named) = player.map(|OpenedPlayer { roster, profile, found }| (found, (roster, profile))).unzip();
        let found = found.unwrap_or_default();
        services.saves.tell(found.troubles);
        let mut play = Play::new(found.games, &found.settings, seed, &services);
        let mut study = Study::new(play.game().record().rules(), &found.progress, &services);
        if named.is_none() {
            play.take_in(&Listing::default(), &found.progress);
            study.explorer.take_in_my_games(&[]);
        }
        study.file.use_bin(found.bin, found.deleted);
        found.draft.into_iter().for_each(|draft| study.restore(draft));
        let mut persistence = Persistence::new(&found.settings, &study, &services);
        persistence.list_my_games();
        Session {
            player_list: named.map(|(roster, profile)| PlayerList::new(roster, profile.folders, &services)),
            learn: Learn::new(play.game().record().rules(), found.progress, seed, &services),
            tables: TableBuilder::new(&services),
            settings: found.settings,
            notices: services.notices.clone(),
            printing: Printing::default(),
            backups: Backups::default(),
            arrival: Arrival::default(),
            mode: Mode::Play,
            play,
            study,
            persistence,
            next_seed: seed.wrapping_add(1),
            services,
        }
    }

    /// Collects answers, starts whatever work is due, and saves. `now` counts from any fixed moment.
    ///
    /// Call it after every command, whenever the waker is called, and after the time that it returns.
    pub fn tick(&mut self, now: Duration) -> Option<Duration> {
        self.services.saves.collect();
        self.collect_backups();
        if let Some((player, store_worker)) = self.player_list.as_mut().and_then(PlayerList::collect) {
            self.hand_over(player, store_worker);
        }
        self.collect_club();
        self.printing.collect(&self.notices);
        let player_list = self.player_list.as_ref();
        let all = Vec::from_iter(player_list.into_iter().flat_map(PlayerList::all));
        self.play.name_players(
            player_list.and_then(PlayerList::title),
            player_list.and_then(PlayerList::present),
            &all,
        );
        if self.play.take_new_result() {
            self.study.repertoire.refresh();
            self.score_pairing();
            self.learn.background_reviews.add(&Kept::on_its_way(self.play.game().saved()));
            // A list that was begun before the last result would take that result away. Only the store knows
            // whether a game of two people is this player's.
            if self.persistence.my_games().is_none() || self.play.game().player().is_none() {
                self.persistence.list_my_games();
            }
        }
        if let Some(listing) = self.persistence.collect_my_games() {
            self.play.take_in(listing, self.learn.progress());
            self.learn.background_reviews.take_in(&listing.games);
            self.study.explorer.take_in_my_games(&listing.games);
        }
        self.follow_link();
        if self.mode == Mode::Study && self.is_engine_off() {
            self.study.show_panel(Panel::Notes);
        }
        let is_helped =
            self.study.panel() != Panel::Notes || self.study.reviewing().is_some() || self.study.is_playing_out();
        if is_helped && self.is_studying_game_in_play() {
            self.play.note_aid(Aid::Analysis);
        }
        self.study.file.take_used_file().into_iter().for_each(|path| self.settings.remember_file(path));
        let tick = |mode: Mode| Tick { now, settings: &self.settings, is_shown: mode == self.mode };
        let is_reviewing = GameKind::ALL.iter().any(|kind| self.learn.background_reviews.waiting(*kind) > 0);
        let waits = [
            self.play.tick(tick(Mode::Play)),
            self.study.tick(tick(Mode::Study)),
            self.learn.background_reviews.tick(now, self.tables.is_building()),
            self.study.repertoire.check_moves(now, is_reviewing || self.tables.is_building()),
            self.learn.tick(tick(Mode::Learn)),
            self.persistence.tick(now, &self.settings, &self.study),
        ];
        self.play
            .take_review()
            .into_iter()
            .for_each(|(game, review)| self.learn.background_reviews.take_in_review(game, &review));
        self.play.departure = self.departure_in_play();
        self.tables.collect();
        waits.into_iter().flatten().min()
    }

    /// Stops all work and saves what is still waiting, for the window to close.
    pub fn close(&mut self) {
        self.play.interrupt();
        self.tables.cancel();
        self.study.wait_for_save();
        self.persistence.close(&self.settings, &self.study);
    }

    /// Saves what is waiting for a pause, since the window may be about to go with no notice.
    pub fn save_now(&mut self) {
        self.persistence.save(&self.settings, &self.study);
    }

    pub fn platform(&self) -> &Platform {
        &self.services.platform
    }

    /// A worker for what the window itself asks for.
    pub fn new_worker(&self) -> Worker {
        self.services.new_worker()
    }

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

    /// Turns Play and Learn to another game.
    pub fn set_game(&mut self, kind: GameKind) {
        self.settings.turn_to(kind);
        self.play.turn_to(self.settings.matchup(kind));
        let rules = self.play.game().record().rules();
        if matches!(rules, Rules::House(_)) {
            // The game may have come from a link or from My games, and the next one is to be like it.
            self.settings.set_matchup(Matchup { rules, ..self.settings.matchup(kind) });
        }
        self.learn.turn_to(rules);
    }

    /// Turns to a kind of checkers. Its game in play goes on, unless that has other house rules.
    pub fn set_rules(&mut self, rules: Rules) {
        let (wanted, left) = (Matchup { rules, ..self.settings.matchup(rules.game()) }, self.play.game());
        if left.is_under_way() && left.kind() != rules.game() && left.kind().features().is_chequered {
            self.notices.tell("The game that you were playing is kept. Choose its rules again to go on with it.");
        }
        match self.play.game_of(rules.game()) {
            Some(game) if game.record().rules() == rules => self.set_game(rules.game()),
            // Two people who change a rule still want to play each other.
            None if self.matchup().rival() == Rival::Person => self.start(wanted.against(Rival::Person)),
            _ => self.start(wanted),
        }
    }

    /// Whether [`Session::set_rules`] would cut a game short.
    pub fn would_end_game(&self, rules: Rules) -> bool {
        self.play.game_of(rules.game()).is_some_and(|game| game.record().rules() != rules && !game.is_safe_to_leave())
    }

    /// The kind of checkers that is on the board, or else the chosen one.
    pub fn checkers(&self) -> Rules {
        let shown = self.shown_history().position().rules();
        if shown.game().features().is_chequered { shown } else { self.settings.matchup(self.settings.checkers()).rules }
    }

    /// The choices for the next game, whose opponent is always that of the game in play.
    pub fn matchup(&self) -> Matchup {
        let game = self.play.game();
        Matchup { opponent: game.opponent(), is_by_link: game.token().is_some(), ..self.settings.matchup(game.kind()) }
    }

    /// Starts a game with these choices, which become the settings.
    pub fn start(&mut self, matchup: Matchup) {
        let matchup = self.play.start(matchup);
        let usual = self.settings.matchup(matchup.rules.game()).rival();
        self.settings.set_matchup(if matchup.is_by_link { matchup.against(usual) } else { matchup });
        self.set_game(matchup.rules.game());
    }

    /// Seats two people at the game on the board, or at a new one if that cannot be.
    pub fn seat(&mut self, seats: Seats) {
        if self.play.can_reseat(&seats) {
            self.play.reseat(seats);
        } else {
            self.play.start_seated(self.matchup().against(Rival::Person), seats, None);
        }
    }

    /// Starts a game between two people here, after the history's moves. Its end goes to each named player's My games.
    pub fn start_between(&mut self, seats: Seats, history: &History, tags: &[(&str, &str)]) -> GameId {
        let id = self.play.start_between(seats, history, tags);
        self.show_play();
        id
    }

    /// Another game against the same opponent, whoever Your match would pick. Two people change colours.
    pub fn rematch(&mut self) {
        let (game, matchup) = (self.play.game(), Matchup { is_matched: false, ..self.matchup() });
        self.play.start_seated(matchup, game.saved().seats.swapped(), game.player().map(|side| !side));
    }

    /// Whom to play after the game that has ended.
    pub fn next_rival(&self) -> Option<Rival> {
        let next = self.play.next_opponent().map(Rival::Computer);
        if self.matchup().rival() == Rival::YourMatch { Some(Rival::YourMatch) } else { next }
    }

    /// Whether the player has neither played nor learnt this kind of game, nor said how well they know it. Where there
    /// are no ratings, nobody is asked.
    pub fn is_newcomer(&self) -> bool {
        self.play.game().kind().features().is_rated
            && self.play.is_first_game()
            && !self.learn.has_done_a_lesson()
            && self.learn.experience().is_none()
    }

    /// Takes a newcomer's word for where to start, and has Your match go on from there. One who is new gets the first
    /// lesson.
    pub fn place(&mut self, experience: Experience) {
        if !self.is_newcomer() {
            return;
        }
        self.learn.place(experience);
        self.play.place(experience);
        if self.matchup().opponent.is_some() {
            self.start(self.matchup().against(Rival::YourMatch));
        }
        if experience == Experience::New {
            self.set_mode(Mode::Learn);
            self.learn.course().lessons().take(1).for_each(|lesson| self.learn.start(Activity::Lesson(lesson)));
        } else if let Some(opponent) = self.play.game().opponent() {
            self.notices.tell(format!("You start against {opponent}. Each result finds you a closer match."));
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

    /// Hands the window to another player. It keeps its size, and a build of tables goes on.
    fn hand_over(&mut self, player: OpenedPlayer, store_worker: Worker) {
        self.study.wait_for_save();
        self.persistence.close(&self.settings, &self.study);
        let next = Session::of(Some(player), Services::new(self.platform().clone(), store_worker), self.next_seed);
        let left = std::mem::replace(self, next);
        self.settings.window = left.settings.window;
        self.tables.take_over(left.tables);
    }

    /// Where the game in play left the player's preparation, once it is over.
    fn departure_in_play(&self) -> Option<String> {
        let game = self.play.game();
        Some(self.study.repertoire.departure(game.record(), game.player().filter(|_| game.ending().is_some())?)?.text)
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

    fn show_play(&mut self) {
        self.set_game(self.play.game().kind());
        self.set_mode(Mode::Play);
    }
}
