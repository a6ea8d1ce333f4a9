//! Driving a session from a test, here or in the window's crate.
//!
//! Each test's thread has a computer of its own, with storage in memory, a simulated clock, and jobs that run only when
//! they are stepped.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use engine::{Engine, Level, Opponent, Tables};
use platform::{Clock, Files, Folders, Memory};
use rules::{BoardSize, GameKind, History, Position, Removal, Rules, Side};
use store::Players;
use store::settings::{Matchup, Opening};

use super::jobs::{Stepped, Threads, Worker};
use super::{Platform, Session};

pub const EASY: Opponent = Opponent::Level(Level::EasyGoing);
/// An opponent that, on a thread and out of its book, never answers within a test.
pub const ENDLESS: Opponent = Opponent::FullStrength { think: Duration::from_secs(3600) };

/// Kōnane against [`ENDLESS`], under rules for which it has no book.
pub fn endless_konane() -> Matchup {
    let rules = Rules::Konane { size: BoardSize::new(8, 8).unwrap(), removal: Removal::Any };
    Matchup {
        rules,
        opponent: Some(ENDLESS),
        side: Some(Side::Dark),
        opening: Opening::Free,
        is_matched: false,
        is_by_link: false,
    }
}

struct Computer {
    files: Files,
    clock: Clock,
    runner: Arc<Stepped>,
    folders_made: usize,
}

impl Computer {
    fn new() -> Computer {
        let clock = Clock::simulated(jiff::Timestamp::constant(1_800_000_000, 0));
        Computer { files: Arc::new(Memory::default()), clock, runner: Arc::default(), folders_made: 0 }
    }
}

thread_local!(static COMPUTER: RefCell<Computer> = RefCell::new(Computer::new()));

/// Gives this thread a new computer.
pub fn start_afresh() {
    COMPUTER.set(Computer::new());
}

/// Puts the clock on, for the sessions that are opened from now on.
pub fn pass_time(time: jiff::SignedDuration) {
    COMPUTER.with_borrow_mut(|computer| computer.clock = Clock::simulated(computer.clock.now() + time));
}

pub fn files() -> Files {
    COMPUTER.with_borrow(|computer| computer.files.clone())
}

pub fn new_folder() -> PathBuf {
    let number = COMPUTER.with_borrow_mut(|computer| {
        computer.folders_made += 1;
        computer.folders_made
    });
    // On Windows, an absolute path has a drive.
    let folder = std::path::absolute(format!("/folder-{number}")).unwrap();
    files().make_folder(&folder).unwrap();
    folder
}

/// A new folder with all that a folder of the real disk holds.
pub fn copy_of(real: &Path) -> PathBuf {
    let copy = new_folder();
    let mut waiting = vec![real.to_owned()];
    while let Some(from) = waiting.pop() {
        let to = copy.join(from.strip_prefix(real).unwrap());
        match std::fs::read_dir(&from) {
            Ok(entries) => waiting.extend(entries.map(|entry| entry.unwrap().path())),
            Err(_) => write(to, std::fs::read(from).unwrap()),
        }
    }
    copy
}

pub fn write(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
    files().make_folder_of(path.as_ref()).and_then(|()| files().write(path.as_ref(), bytes.as_ref())).unwrap();
}

#[track_caller]
pub fn read(path: impl AsRef<Path>) -> String {
    String::from_utf8(files().read(path.as_ref()).unwrap()).unwrap()
}

/// This thread's computer, for a user who stores in `home`, or nowhere.
pub fn platform(home: Option<&Path>) -> Platform {
    COMPUTER.with_borrow(|Computer { files, clock, runner, .. }| Platform {
        files: files.clone(),
        home: home.map(Folders::under),
        clock: clock.clone(),
        runner: runner.clone(),
        tables: Tables::in_memory(),
        waker: Arc::new(|| {}),
    })
}

pub fn open(home: Option<&Path>) -> Session {
    let session = Session::open(platform(home), 7);
    if home.is_none() {
        session.notices.all().iter().for_each(|notice| session.notices.dismiss(notice));
    }
    session
}

/// For a test of what happens while a job is under way.
pub fn open_on_threads() -> Session {
    let platform = platform(None);
    Session::open(Platform { runner: Arc::new(Threads(platform.waker.clone())), ..platform }, 7)
}

/// Carries out all the jobs that have been started.
pub fn step_jobs() {
    COMPUTER.with_borrow(|computer| computer.runner.clone()).step();
}

/// Steps the jobs until `is_done` says so. The limit only keeps a broken test from hanging.
#[track_caller]
pub fn wait(mut is_done: impl FnMut() -> bool) {
    for _ in 0..100_000 {
        if is_done() {
            return;
        }
        step_jobs();
        // This is for a test that runs on threads.
        std::thread::sleep(Duration::from_millis(1));
    }
    panic!("it never happened");
}

pub fn against(opponent: Opponent, side: Side) -> Players {
    Players::Computer { opponent, side }
}

impl Session {
    /// Starts a game in a position.
    pub fn play_at(&mut self, game: GameKind, position: &str, players: Players) {
        self.play_from(&History::new(Position::parse(game.standard_rules(), position).unwrap()), players);
    }

    /// Gives the opponent a new worker, whose engines are made so.
    pub fn make_engines_by(&mut self, new_engine: fn(Tables) -> Engine) {
        let mut resources = self.platform().resources();
        resources.new_engine = new_engine;
        *self.play.opponent_worker() = Worker::new(self.platform().runner.open_queue(resources), Default::default());
    }

    /// Makes the opponent panic, until it is mended.
    pub fn break_engine(&mut self) {
        self.make_engines_by(|_| panic!("a loose cog"));
    }

    pub fn mend_engine(&mut self) {
        self.make_engines_by(Engine::with_tables);
    }

    /// The moves that led to the position in play.
    pub fn moves(&self) -> Vec<String> {
        self.play.game().history().moves().iter().map(ToString::to_string).collect()
    }
}
