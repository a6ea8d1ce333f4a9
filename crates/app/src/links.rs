//! Sharing what is on the board as a link, and opening a link in the mode that it is for.

use coach::puzzles::Puzzle;
use record::link::{Code, GameLink, Kind, LinkError, Token};
use rules::Position;

use super::common::{Notice, sentence};
use super::learn::{Activity, Subject};
use super::{Mode, Session};

/// A link that is ready to be handed out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shared {
    /// A word for it, where there is a choice of links.
    pub name: &'static str,
    /// What whoever opens it will get, in whole sentences.
    pub about: String,
    pub code: Code,
}

/// The link that is being opened.
#[derive(Default)]
pub(super) struct Arrival {
    /// It waits for My games to be read, or for a page's puzzles to arrive.
    waiting: Option<Code>,
    /// Why the last one was refused. It goes with the next.
    refusal: Option<Notice>,
}

impl Session {
    /// The links to what is on the board, the likeliest first. A game by link counts as sent from now on.
    pub fn share(&mut self) -> Vec<Shared> {
        let shared = |name, about: &str, link: GameLink| Shared { name, about: about.to_owned(), code: link.seal() };
        if let Some(link) = (self.mode == Mode::Play).then(|| self.play.send_link()).flatten() {
            return vec![shared("Game", "Send this to your friend. It holds the whole game so far.", link)];
        }
        if let Some(drill) = self.drill() {
            let mut link = shared("Position", "It opens this position.", GameLink::of_position(*drill.game().start()));
            if let Some(Subject::Puzzle { puzzle, .. }) = self.learn.practice().map(|practice| practice.subject)
                && self.mode == Mode::Learn
            {
                link = shared("Puzzle", "It sets this puzzle, with no answer.", GameLink::of_position(puzzle.start));
                link.code.kind = Kind::Puzzle;
            }
            return vec![link];
        }
        let (record, position) = (self.shown_record(), *self.shown_history().position());
        let game =
            shared("Game", "It holds the players, the main line and the result, and no notes.", GameLink::of(&record));
        let position = shared("Position", "It holds the position on the board.", GameLink::of_position(position));
        if record.is_empty() { vec![position] } else { vec![game, position] }
    }

    /// Opens what was pasted: a link, or else a position or games for Study.
    pub fn open_text(&mut self, text: String) {
        self.notices.replace(&mut self.arrival.refusal, None);
        match Code::alone_in(&text) {
            Some(Ok(code)) => {
                self.arrival.waiting = Some(code);
                // Another window may have moved in the same game.
                self.persistence.list_my_games();
                self.clubroom().into_iter().for_each(|room| room.refresh());
            }
            Some(Err(fault)) => self.refuse_link(fault),
            None => self.open_in_study(text),
        }
    }

    /// Puts another game by link on the board.
    pub fn turn_to_link_game(&mut self, token: Token) {
        self.play.turn_to_link_game(token);
        self.show_play();
    }

    /// Whether the game on show is one with which the engine may not help until it ends.
    pub fn is_engine_off(&self) -> bool {
        match self.mode {
            Mode::Play => !self.play.allows_engine(),
            Mode::Learn => false,
            Mode::Study => {
                self.study.shows_game() && self.play.is_playing_by_link(self.study.game.record())
                    || self.is_studying_game_in_play() && !self.play.allows_engine()
            }
        }
    }

    pub(super) fn follow_link(&mut self) {
        let is_club_read = self.is_club_read();
        let is_ready = |code: &mut Code| match code.kind {
            Kind::Game => self.persistence.my_games().is_some(),
            Kind::Homework | Kind::Report if !is_club_read => false,
            _ => platform::assets::have_arrived(),
        };
        let Some(code) = self.arrival.waiting.take_if(is_ready) else { return };
        let outcome = match code.kind {
            Kind::Game => GameLink::open(&code).map(|link| self.open_game(&link, &code)),
            Kind::Puzzle => GameLink::open(&code).map(|link| self.open_puzzle(link.game.start(), &code)),
            Kind::Homework => self.open_homework_link(&code),
            Kind::Report => self.open_report(&code),
        };
        outcome.unwrap_or_else(|fault| self.refuse_link(fault));
        (self.platform().waker)();
    }

    fn open_game(&mut self, link: &GameLink, code: &Code) {
        let Some((said, listing)) = link.exchange.zip(self.persistence.my_games()) else {
            return self.open_in_study(code.to_string());
        };
        let refusal = self.play.receive(link, said, listing).err();
        self.notices.replace(&mut self.arrival.refusal, refusal.map(Notice::warning));
        if self.play.game().token() == Some(said.token) {
            self.show_play();
        }
    }

    /// A puzzle that this version lacks is still a position to look at.
    fn open_puzzle(&mut self, start: &Position, code: &Code) {
        let Some(puzzle) = Puzzle::all(start.game()).iter().find(|puzzle| puzzle.start == *start) else {
            return self.open_in_study(code.to_string());
        };
        self.set_game(start.game());
        self.set_mode(Mode::Learn);
        self.learn.start(Activity::Puzzle(puzzle));
    }

    fn open_in_study(&mut self, text: String) {
        let rules = self.shown_history().position().rules();
        self.study.file.read_text(text, rules, self.study.game.names);
    }

    fn refuse_link(&mut self, fault: LinkError) {
        let notice = Notice::warning(format!("{} Nothing has changed.", sentence(fault)));
        self.notices.replace(&mut self.arrival.refusal, Some(notice));
    }
}
