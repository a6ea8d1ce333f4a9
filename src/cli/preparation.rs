//! `measure-preparation`: how soon Study answers, with a large library and a large repertoire.

use std::hint::black_box;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use app::jobs::Threads;
use app::study::Panel;
use app::{Mode, Platform, Session};
use clap::Args;
use engine::Tables;
use platform::{Clock, Files, Folders, Memory};
use record::Search;
use rules::{Rules, Side};

use super::explorer::timed as by_the_clock;
use super::failure::Failure;

#[derive(Args)]
pub(super) struct Measure {
    /// Checkers games, whose moves become Black's repertoire
    lines: PathBuf,
    /// The files of the library
    #[arg(required = true)]
    library: Vec<PathBuf>,
}

impl Measure {
    /// Drives a session whose files are all in memory, and times what the window would wait for.
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let files: Files = Arc::new(Memory::default());
        let copy_of = |(number, path): (usize, &PathBuf)| {
            let copy = std::path::absolute(format!("/{number}.pdn"))?;
            files.write(&copy, &std::fs::read(path)?).map(|()| copy)
        };
        let copies: std::io::Result<Vec<_>> =
            [&self.lines].into_iter().chain(&self.library).enumerate().map(copy_of).collect();
        let copies = copies.map_err(Failure::input)?;

        open(&files).close();
        let (mut session, empty) = by_the_clock(|| open(&files));
        session.study.import_lines(copies[0].clone(), Side::Dark);
        copies[1..].iter().for_each(|path| session.study.add_to_library(path.clone(), false));
        tick_until(&mut session, |session| !session.study.is_importing());
        session.close();
        let (mut session, full) = by_the_clock(|| open(&files));
        writeln!(out, "opening: {empty:.2?} with nothing, {full:.2?} with it all")?;
        session.set_mode(Mode::Study);
        let pause = tick_until(&mut session, |session| !session.study.repertoire.is_loading());
        writeln!(out, "longest pause while the repertoire comes: {pause:.2?}")?;
        let (pause, reading) = by_the_clock(|| tick_until(&mut session, |session| !session.study.library.is_reading()));
        let games = session.study.library.catalogue.found().len();
        writeln!(out, "{games} games: read in {reading:.2?}, longest pause {pause:.2?}")?;
        look_up(&mut session, out)
    }
}

fn look_up(session: &mut Session, out: &mut impl Write) -> Result<(), Failure> {
    let repertoire = &session.study.repertoire;
    let openings = repertoire.openings(Rules::Checkers, Side::Dark);
    let (_, table) = timed(|| openings.iter().for_each(|opening| _ = black_box(repertoire.standing(opening))));
    let gap = openings.iter().map(|opening| timed(|| black_box(repertoire.gap(opening))).1).max().unwrap_or_default();
    let all = repertoire.to_record(&openings[0]);
    let positions = std::collections::HashSet::<_>::from_iter(all.nodes().map(|at| *all.position(at))).len();
    writeln!(out, "{positions} positions: the table in {table:.2?}, slowest reply with no answer {gap:.2?}")?;

    session.show_panel(Panel::Explorer);
    let mut explore = |step| {
        let (_, time) = timed(|| session.tick(Duration::ZERO));
        session.study.game.look_at(&[step]);
        time
    };
    let explorer = all.history(all.end()).moves().iter().map(|step| explore(*step)).max().unwrap_or_default();
    let mut search = |(player, opening): (&str, &str)| {
        let mut search = Search::default();
        (search.player, search.opening) = (player.into(), opening.into());
        timed(|| session.study.library.catalogue.set_search(search, None)).1
    };
    let searches = [("e", ""), ("e lost", ""), ("", "11-15"), ("", "")].map(&mut search);
    let search = searches.into_iter().max().unwrap_or_default();
    Ok(writeln!(out, "slowest look-up: {explorer:.2?} in the explorer, {search:.2?} in the search")?)
}

fn open(files: &Files) -> Session {
    let (waker, home) = (Arc::new(|| {}), Some(Folders::under(Path::new("/home"))));
    let (runner, tables) = (Arc::new(Threads(waker.clone())), Tables::in_memory());
    let mut session =
        Session::open(Platform { files: files.clone(), home, clock: Clock::default(), runner, tables, waker }, 0);
    session.tick(Duration::ZERO);
    session
}

/// The time that this thread spends on the work, where the system tells, so that other programs do not count.
fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let spent = || {
        // The count is brought up to date when the thread gives way.
        std::thread::yield_now();
        let counts = std::fs::read_to_string("/proc/thread-self/schedstat").ok()?;
        counts.split(' ').next()?.parse().ok().map(Duration::from_nanos)
    };
    let (before, (done, time)) = (spent(), by_the_clock(work));
    (done, spent().zip(before).map_or(time, |(after, before)| after - before))
}

/// Returns the longest tick. The session's time stands still, so it begins no idle-time work.
fn tick_until(session: &mut Session, is_done: impl Fn(&Session) -> bool) -> Duration {
    let mut longest = Duration::ZERO;
    loop {
        longest = longest.max(timed(|| session.tick(Duration::ZERO)).1);
        if is_done(session) {
            return longest;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
}
