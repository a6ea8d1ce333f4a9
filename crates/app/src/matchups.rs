//! Choosing what is played next: the game, its rules and the opponent.

use rules::{GameKind, History, Rules};
use store::progress::Experience;
use store::settings::{Matchup, Rival};
use store::{GameId, Seats};

use super::learn::Activity;
use super::{Mode, Session};

impl Session {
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
}
