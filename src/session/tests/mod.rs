//! The session, driven with no window.

mod career;
mod coach;
mod collections;
mod keeping;
mod learning;
mod players;
mod playing;
mod released;
mod study_tools;
mod studying;

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use super::Session;
use super::common::{Waker, Worker};
use crate::engine::{BoardSize, Engine, GameKind, History, Level, Opponent, Position, Removal, Rules, Side, Tables};
use crate::folders::Folders;
use crate::store::Players;
use crate::store::settings::{Matchup, Opening};

pub const EASY: Opponent = Opponent::Level(Level::EasyGoing);
/// Out of its book, it never answers within a test.
pub const ENDLESS: Opponent = Opponent::FullStrength { think: Duration::from_secs(3600) };

/// Kōnane against [`ENDLESS`], under rules for which it has no book.
pub fn endless_konane() -> Matchup {
    let rules = Rules::Konane { size: BoardSize::new(8, 8).unwrap(), removal: Removal::Any };
    Matchup { rules, opponent: Some(ENDLESS), side: Some(Side::Dark), opening: Opening::Free, is_matched: false }
}

pub fn no_waker() -> Waker {
    Arc::new(|| {})
}

/// A session that stores in `home`, or nowhere.
pub fn open(home: Option<&Path>) -> Session {
    let session = Session::open(home.map(Folders::under), Tables::in_memory(), 7, no_waker());
    if home.is_none() {
        session.notices.all().iter().for_each(|notice| session.notices.dismiss(notice));
    }
    session
}

/// Calls `step` until it says that it is done. The limit only keeps a broken test from hanging.
#[track_caller]
pub fn wait(mut step: impl FnMut() -> bool) {
    let start = Instant::now();
    while !step() {
        assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_millis(1));
    }
}

pub fn against(opponent: Opponent, side: Side) -> Players {
    Players::Computer { opponent, side }
}

impl Session {
    /// Starts a game in a position.
    pub fn play_at(&mut self, game: GameKind, position: &str, players: Players) {
        self.play_from(&History::new(Position::parse(game.standard_rules(), position).unwrap()), players);
    }

    /// Makes the opponent's thread panic, until it is mended.
    pub fn break_engine(&mut self) {
        *self.play.opponent_worker() = Worker::new(&no_waker(), &Default::default(), || panic!("a loose cog"));
    }

    pub fn mend_engine(&mut self) {
        *self.play.opponent_worker() = Worker::new(&no_waker(), &Default::default(), Engine::new);
    }

    fn new_game(&mut self) {
        self.start(self.matchup());
    }

    /// Saves all that is waiting, and says whether that worked.
    fn flush(&mut self) -> bool {
        self.keeping.save_everything(&self.settings, &self.study);
        self.until(|session| session.keeping.has_unsaved().is_some());
        self.keeping.has_unsaved() == Some(false)
    }

    /// The moves that led to the position in play.
    pub fn moves(&self) -> Vec<String> {
        self.play.game().history().moves().iter().map(ToString::to_string).collect()
    }

    /// Ticks, a minute at a time, until the condition holds.
    #[track_caller]
    fn until(&mut self, done: impl Fn(&Session) -> bool) {
        static MINUTES: AtomicU64 = AtomicU64::new(0);
        wait(|| {
            self.tick(Duration::from_secs(60 * MINUTES.fetch_add(1, Ordering::Relaxed)));
            done(self)
        });
    }

    fn await_reply(&mut self) {
        self.until(|session| !session.play.game().awaits_computer());
    }

    fn play_texts(&mut self, texts: &str) {
        for text in texts.split(' ') {
            self.play.make_move(self.play.game().history().position().parse_move(text).unwrap());
        }
    }

    /// Makes the first legal move, and waits for the reply.
    fn exchange(&mut self) {
        self.await_reply();
        self.play.make_move(self.play.game().history().position().legal_moves()[0]);
        self.await_reply();
    }

    fn listed_games(&mut self) -> Vec<crate::store::Kept> {
        self.keeping.list_my_games();
        self.until(|session| session.keeping.my_games().is_some());
        self.keeping.my_games().unwrap().games.clone()
    }
}
