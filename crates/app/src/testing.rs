//! Driving a session from a test, here or in the window's crate.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use engine::{Engine, Level, Opponent, Tables};
use platform::folders::Folders;
use rules::{BoardSize, GameKind, History, Position, Removal, Rules, Side};
use store::Players;
use store::settings::{Matchup, Opening};

use super::Session;
use super::common::{Waker, Worker};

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

    /// The moves that led to the position in play.
    pub fn moves(&self) -> Vec<String> {
        self.play.game().history().moves().iter().map(ToString::to_string).collect()
    }
}
