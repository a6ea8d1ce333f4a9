//! `engine`: the line protocol that other programs play through. docs/cli.md describes it.

use std::io::{self, BufRead, Write};
use std::num::{NonZeroU16, NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use clap::Args;
use engine::score::WIN;
use engine::search::HashSize;
use engine::{Engine, Level, Limits, Opponent, Report, Rung, Score, Verdict};
use rules::moves::join;
use rules::{History, Position, Rules, Stop};

use super::arguments::{GameArguments, read_position, user_tables};
use super::failure::Failure;
use super::lab_files::read_network;

#[derive(Args)]
pub(super) struct Serve {
    #[command(flatten)]
    game: GameArguments,
    /// 1 Easy-going, 2 Steady, 3 Keen, 4 Sharp [default: full strength]
    #[arg(long, value_name = "1..4", value_parser = clap::value_parser!(u8).range(1..=4))]
    level: Option<u8>,
    /// A rung of the ladder, by the number that `ladder` gives it
    #[arg(long, value_name = "N", conflicts_with = "level")]
    rung: Option<u8>,
    /// The same seed gives the same games at a level or a rung [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Threads at full strength
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..))]
    threads: u8,
    /// Megabytes for the hash table at full strength [default: 16 to 64, by the time for a move]
    #[arg(long, value_name = "MB")]
    hash: Option<NonZeroU16>,
    /// What a bare `go` takes at full strength, on average
    #[arg(long, value_name = "MS", default_value = "1000", conflicts_with_all = ["level", "rung"])]
    think: NonZeroU32,
    /// Play from the opening book at full strength
    #[arg(long)]
    book: bool,
    /// A network from `train`, to play by in place of the built-in one
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

impl Serve {
    pub fn run(self) -> Result<(), Failure> {
        let rules = self.game.rules()?;
        let level = self.level.and_then(|number| Level::ALL.get(usize::from(number) - 1).copied());
        let rung = self.rung.map(|number| self.game.rung(number)).transpose()?;
        let mut engine = Engine::with_tables(user_tables());
        engine.set_threads(NonZeroUsize::new(self.threads.into()).unwrap_or(NonZeroUsize::MIN));
        engine.set_hash_size(self.hash.map_or(HashSize::Automatic, HashSize::Megabytes));
        engine.set_uses_book(self.book);
        if let Some(path) = &self.weights {
            engine.set_network(read_network(path, rules)?);
        }
        engine.make_room_for(&Position::start(rules));
        let mut server = Server {
            rules,
            opponent: level.map(Opponent::Level).or(rung.map(Rung::opponent)),
            think: Duration::from_millis(self.think.get().into()),
            seed: self.seed.unwrap_or_else(rand::random),
            has_played: false,
            game: History::new(Position::start(rules)),
            engine: Arc::new(Mutex::new(engine)),
            search: None,
        };
        for line in input_lines() {
            match read_request(&line?, rules) {
                Ok(Request::Quit) => {
                    server.stop();
                    break;
                }
                Ok(request) => server.handle(request)?,
                Err(reason) => say(format_args!("error {reason}"))?,
            }
        }
        Ok(server.finish_search()?)
    }
}

enum Request {
    Nothing,
    IsReady,
    NewGame,
    Position(Box<History>),
    Go(Limits),
    Stop,
    Quit,
}

fn read_request(line: &str, rules: Rules) -> Result<Request, String> {
    let words: Vec<&str> = line.split_whitespace().collect();
    Ok(match words[..] {
        [] => Request::Nothing,
        ["isready"] => Request::IsReady,
        ["newgame"] => Request::NewGame,
        ["position", ref rest @ ..] => Request::Position(Box::new(read_game(rest, rules)?)),
        ["go", ref rest @ ..] => Request::Go(read_limits(rest)?),
        ["stop"] => Request::Stop,
        ["quit"] => Request::Quit,
        _ => return Err(format!("unknown command \"{}\"", words.join(" "))),
    })
}

fn read_game(words: &[&str], rules: Rules) -> Result<History, String> {
    let (start, moves) = words.split_at(words.iter().position(|word| *word == "moves").unwrap_or(words.len()));
    let mut game = History::new(match start {
        ["start"] => Position::start(rules),
        ["fen", fen @ ..] => read_position(rules, &fen.join(" "))?,
        _ => return Err("position needs \"start\" or \"fen F\", then any \"moves M ...\"".into()),
    });
    for (number, text) in moves.iter().enumerate().skip(1) {
        game.play_text(text).map_err(|fault| format!("move {number}: {fault}"))?;
    }
    Ok(game)
}

fn read_limits(words: &[&str]) -> Result<Limits, String> {
    words.chunks(2).try_fold(Limits::NONE, |limits, pair| {
        match (pair[0], pair.get(1).map(|text| text.parse::<u64>())) {
            ("depth", Some(Ok(plies @ 1..))) => Ok(limits.depth(plies.try_into().unwrap_or(u8::MAX))),
            ("nodes", Some(Ok(nodes @ 1..))) => Ok(limits.nodes(nodes)),
            ("movetime", Some(Ok(milliseconds))) => Ok(limits.time(Duration::from_millis(milliseconds))),
            _ => Err(format!("go takes a positive depth, nodes or movetime, not \"{}\"", pair.join(" "))),
        }
    })
}

struct RunningSearch {
    /// Also raised by the search itself, just before it answers.
    stop: Stop,
    thread: JoinHandle<io::Result<()>>,
}

struct Server {
    rules: Rules,
    /// `None` for full strength.
    opponent: Option<Opponent>,
    /// What full strength takes where `go` gives no limit.
    think: Duration,
    seed: u64,
    has_played: bool,
    game: History,
    engine: Arc<Mutex<Engine>>,
    search: Option<RunningSearch>,
}

impl Server {
    fn handle(&mut self, request: Request) -> io::Result<()> {
        let searching = self.search.as_ref().is_some_and(|search| !search.stop.is_raised());
        if matches!(request, Request::NewGame | Request::Position(_) | Request::Stop) || !searching {
            self.stop();
            self.finish_search()?;
        }
        let engine = || self.engine.lock().unwrap_or_else(PoisonError::into_inner);
        match request {
            Request::IsReady => {
                if !searching {
                    engine().get_ready(self.game.position(), self.opponent(Limits::NONE));
                }
                say("readyok")?;
            }
            Request::NewGame => {
                engine().forget();
                self.game = History::new(Position::start(self.rules));
                // Each game of a match is a new one, and the first is the same with or without `newgame`.
                self.seed = self.seed.wrapping_add(u64::from(std::mem::take(&mut self.has_played)) << 32);
            }
            Request::Position(game) => {
                engine().make_room_for(game.position());
                self.game = *game;
            }
            Request::Go(_) if searching => say("error a search is already under way")?,
            Request::Go(limits) => self.go(limits)?,
            Request::Nothing | Request::Stop | Request::Quit => {}
        }
        Ok(())
    }

    fn opponent(&self, limits: Limits) -> Opponent {
        let think = if limits == Limits::NONE { self.think } else { Duration::MAX };
        self.opponent.unwrap_or(Opponent::FullStrength { think })
    }

    fn go(&mut self, limits: Limits) -> io::Result<()> {
        let (engine, game, stop) = (self.engine.clone(), self.game.clone(), Stop::new());
        let (opponent, seed, own_stop) = (self.opponent(limits), self.seed, stop.clone());
        let thread = thread::Builder::new().spawn(move || {
            let mut told = None;
            let mut tell = |report: &Report| {
                if told.as_ref() != report.lines.first() && say_info(report, game.position()).is_err() {
                    own_stop.raise();
                }
                told = report.lines.first().cloned();
            };
            let mut engine = engine.lock().unwrap_or_else(PoisonError::into_inner);
            let report = engine.choose_within(&game, opponent, seed, limits, &own_stop, &mut tell);
            tell(&report);
            own_stop.raise();
            let best = report.lines.first().and_then(|line| line.moves.first());
            say(format_args!("bestmove {}", best.map_or("none".into(), ToString::to_string)))
        })?;
        (self.search, self.has_played) = (Some(RunningSearch { stop, thread }), true);
        Ok(())
    }

    fn stop(&self) {
        self.search.iter().for_each(|search| search.stop.raise());
    }

    fn finish_search(&mut self) -> io::Result<()> {
        let Some(search) = self.search.take() else { return Ok(()) };
        search.thread.join().unwrap_or_else(|_| say("error the search failed"))
    }
}

pub(super) fn input_lines() -> impl Iterator<Item = Result<String, Failure>> {
    io::stdin().lock().split(b'\n').map(|line| {
        let line = line.map_err(|error| Failure::Input(format!("cannot read the input: {error}")))?;
        Ok(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').to_owned())
    })
}

pub(super) fn say(line: impl std::fmt::Display) -> io::Result<()> {
    io::stdout().write_all(format!("{line}\n").as_bytes())
}

fn say_info(report: &Report, position: &Position) -> io::Result<()> {
    let Some(line) = report.lines.first() else { return Ok(()) };
    let score = score_number(line.score, position);
    say(format_args!("info depth {} score {score} nodes {} pv {}", report.depth, report.nodes, join(&line.moves)))
}

/// A score as the protocol gives it.
pub(super) fn score_number(score: Score, position: &Position) -> i32 {
    // Only Kōnane has proofs of unknown length, and there every ply takes a stone.
    let proved = |plies: Option<u16>| WIN - plies.map_or_else(|| position.pieces().count() as i32, i32::from);
    match score.verdict() {
        Verdict::Estimate(_) | Verdict::TableWin | Verdict::TableLoss => score.hundredths(),
        Verdict::Win { plies } => proved(plies),
        Verdict::Loss { plies } => -proved(plies),
        Verdict::Draw => 0,
    }
}
