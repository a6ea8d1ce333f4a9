//! The session, driven with no window.

mod backups;
mod by_link;
mod career;
mod club;
mod coaching;
mod collections;
mod desk;
mod learning;
mod merging;
mod people;
mod persistence;
mod players;
mod playing;
mod preparing;
mod released;
mod study_tools;
mod studying;

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use engine::{Engine, Level, Opponent};
use rules::{GameKind, History, Position, Rules, Side};
use store::Players;
use store::settings::Matchup;

use super::Session;
use crate::testing::*;

impl Session {
    fn new_game(&mut self) {
        self.start(self.matchup());
    }

    /// Saves all that is waiting, and says whether that worked.
    fn flush(&mut self) -> bool {
        self.persistence.save_everything(&self.settings, &self.study);
        self.until(|session| session.persistence.has_unsaved().is_some());
        self.persistence.has_unsaved() == Some(false)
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

    fn listed_games(&mut self) -> Vec<store::Kept> {
        self.persistence.list_my_games();
        self.until(|session| session.persistence.my_games().is_some());
        self.persistence.my_games().unwrap().games.clone()
    }
}
