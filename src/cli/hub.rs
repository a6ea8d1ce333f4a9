//! `hub`: version 2 of the Hub protocol, through which programs for International draughts use an engine.
//! docs/cli.md describes it.

use std::collections::BTreeSet;
use std::io;
use std::num::{NonZeroU8, NonZeroU32};
use std::str::FromStr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use engine::score::WIN;
use engine::search::HashSize;
use engine::{Engine, Limits, Opponent, Report};
use rules::{Cell, History, Move, National, Piece, Position, Rules, Setup, Side, Stop};

use super::failure::Failure;
use super::protocol::{input_lines, say, score_number};

const GAME: National = National::International;
const RULES: Rules = Rules::National(GAME);
const GREETING: &str = concat!(
    "id name=Leapstone version=",
    env!("CARGO_PKG_VERSION"),
    "\nparam name=variant value=normal type=enum values=\"normal\"",
    "\nparam name=threads value=1 type=int min=1 max=255",
    "\nparam name=hash value=0 type=int min=0 max=65535",
    "\nwait"
);
const USUAL_THINK: Duration = Duration::from_secs(1);
/// How many more moves a clock is shared among, if it must last the game.
const MOVES_TO_COME: u32 = 30;
/// A win on the board, in hundredths of a man, as Hub's users know it.
const HUB_WIN: i32 = 10_000;

pub(super) fn serve() -> Result<(), Failure> {
    let mut server = Server {
        engine: Arc::default(),
        game: Some(History::new(Position::start(RULES))),
        level: None,
        is_level_used: false,
        search: None,
    };
    for line in input_lines() {
        let line = line?;
        let message = Message::of(&line);
        if message.command == "quit" {
            break;
        }
        match server.handle(&message) {
            Err(Failure::Input(reason)) => complain(&reason)?,
            done => done?,
        }
    }
    Ok(server.end_search()?)
}

fn complain(reason: &str) -> io::Result<()> {
    say(format_args!("error message=\"{}\"", reason.replace('"', "'")))
}

/// A line such as `pos pos=W… moves="32-28 19-23"`. A flag is an argument with an empty value.
struct Message<'a> {
    command: &'a str,
    arguments: Vec<(&'a str, &'a str)>,
}

impl<'a> Message<'a> {
    fn of(line: &'a str) -> Message<'a> {
        let word = |text: &'a str| {
            text.split_at(text.find(|end: char| end == '=' || end.is_whitespace()).unwrap_or(text.len()))
        };
        let ((command, mut rest), mut arguments) = (word(line.trim()), Vec::new());
        while !rest.is_empty() {
            let (name, after) = word(rest.trim_start());
            let value;
            (value, rest) = match after.trim_start().strip_prefix('=').map(str::trim_start) {
                Some(text) if let Some(quoted) = text.strip_prefix('"') => {
                    quoted.split_once('"').unwrap_or((quoted, ""))
                }
                Some(text) => word(text),
                None => ("", after),
            };
            arguments.push((name, value));
        }
        Message { command, arguments }
    }

    fn get(&self, name: &str) -> Option<&'a str> {
        self.arguments.iter().find(|(known, _)| *known == name).map(|(_, value)| *value)
    }

    fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>, Failure> {
        self.get(name).map(|value| value.parse().map_err(|_| bad_value(name, value))).transpose()
    }

    /// A clock that has run out is sent as a negative time.
    fn seconds(&self, name: &str) -> Result<Option<Duration>, Failure> {
        let read = |seconds: f64| Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX);
        Ok(self.number(name)?.map(read))
    }
}

fn bad_value(name: &str, value: &str) -> Failure {
    Failure::Input(format!("{name} cannot be '{value}'"))
}

struct Search {
    stop: Stop,
    thread: JoinHandle<io::Result<()>>,
    /// While it ponders, the time that it gets once the opponent has moved as expected.
    after_hit: Option<Duration>,
}

struct Server {
    engine: Arc<Mutex<Engine>>,
    /// `None` after a faulty position, so that no move is given for the one before it.
    game: Option<History>,
    level: Option<Limits>,
    /// The `level` lines before one search add up, and hold until the next one comes.
    is_level_used: bool,
    search: Option<Search>,
}

fn lock(engine: &Mutex<Engine>) -> MutexGuard<'_, Engine> {
    engine.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Server {
    /// The protocol asks that unknown commands and arguments be passed over.
    fn handle(&mut self, message: &Message) -> Result<(), Failure> {
        if matches!(message.command, "init" | "set-param" | "new-game" | "pos" | "go" | "stop") {
            self.end_search()?;
        }
        match message.command {
            "hub" => say(GREETING)?,
            "init" => {
                lock(&self.engine).get_ready(&Position::start(RULES), Opponent::USUAL_FULL_STRENGTH);
                say("ready")?;
            }
            "set-param" => self.set_parameter(message)?,
            "new-game" => lock(&self.engine).forget(),
            "pos" => {
                self.game = None;
                self.game = Some(read_game(message)?);
            }
            "level" => {
                let so_far = self.level.filter(|_| !self.is_level_used).unwrap_or(Limits::NONE);
                (self.level, self.is_level_used) = (Some(read_level(message, so_far)?), false);
            }
            "go" => self.go(message)?,
            "ponder-hit" => self.start_clock()?,
            "ping" => say("pong")?,
            _ => {}
        }
        Ok(())
    }

    fn set_parameter(&mut self, message: &Message) -> Result<(), Failure> {
        let (name, value) = (message.get("name").unwrap_or_default(), message.get("value").unwrap_or_default());
        let (mut engine, bad) = (lock(&self.engine), |_| bad_value(name, value));
        match name {
            "variant" if value != "normal" => return Err(bad_value(name, value)),
            "threads" => engine.set_threads(value.parse::<NonZeroU8>().map_err(bad)?.into()),
            "hash" if value == "0" => engine.set_hash_size(HashSize::Automatic),
            "hash" => engine.set_hash_size(HashSize::Megabytes(value.parse().map_err(bad)?)),
            _ => {}
        }
        Ok(())
    }

    fn go(&mut self, message: &Message) -> io::Result<()> {
        let Some(game) = self.game.clone() else { return complain("there is no position").and_then(|()| say("done")) };
        let [ponders, analyses] = ["ponder", "analyze"].map(|mode| message.get(mode).is_some());
        let mut limits = self.level.unwrap_or(if analyses { Limits::NONE } else { Limits::NONE.time(USUAL_THINK) });
        let after_hit = limits.time.take_if(|_| ponders);
        let (engine, stop, started) = (self.engine.clone(), Stop::new(), Instant::now());
        let own_stop = stop.clone();
        let thread = thread::Builder::new().spawn(move || {
            let tell = |report: &Report| {
                if say_info(report, game.position(), started.elapsed()).is_err() {
                    own_stop.raise();
                }
            };
            let report = if analyses {
                lock(&engine).search(&game, limits, &own_stop, tell)
            } else {
                let unhurried = Opponent::FullStrength { think: Duration::MAX };
                lock(&engine).choose_within(&game, unhurried, rand::random(), limits, &own_stop, tell)
            };
            tell(&report);
            let line = report.lines.first().map_or(&[][..], |line| &line.moves);
            let named = ["move", "ponder"].iter().zip(line).map(|(name, step)| format!(" {name}={}", move_text(step)));
            say(format_args!("done{}", named.collect::<String>()))
        })?;
        (self.search, self.is_level_used) = (Some(Search { stop, thread, after_hit }), true);
        Ok(())
    }

    fn start_clock(&mut self) -> io::Result<()> {
        let Some(search) = &mut self.search else { return Ok(()) };
        let (Some(time), stop) = (search.after_hit.take(), search.stop.clone()) else { return Ok(()) };
        let alarm = move || {
            thread::sleep(time);
            stop.raise();
        };
        thread::Builder::new().spawn(alarm).map(drop)
    }

    fn end_search(&mut self) -> io::Result<()> {
        let Some(search) = self.search.take() else { return Ok(()) };
        search.stop.raise();
        search.thread.join().unwrap_or_else(|_| complain("the search failed").and_then(|()| say("done")))
    }
}

fn read_level(message: &Message, so_far: Limits) -> Result<Limits, Failure> {
    let mut limits = if message.get("infinite").is_some() { Limits::NONE } else { so_far };
    if let Some(plies) = message.number::<NonZeroU32>("depth")? {
        limits = limits.depth(plies.get().try_into().unwrap_or(u8::MAX));
    }
    limits.nodes = message.number("nodes")?.or(limits.nodes);
    limits.time = message.seconds("move-time")?.or(limits.time);
    if let Some(clock) = message.seconds("time")? {
        let moves = message.number("moves")?.filter(|moves| *moves > 0).unwrap_or(MOVES_TO_COME);
        // The clock already has this move's increment. A fifth of it is never spent, since the answer takes time too.
        let to_come = message.seconds("inc")?.unwrap_or_default().saturating_mul(moves - 1);
        limits = limits.time((clock.saturating_add(to_come) / moves).min(clock / 5 * 4));
    }
    Ok(limits)
}

fn read_game(message: &Message) -> Result<History, Failure> {
    let mut game = History::new(message.get("pos").map_or(Ok(Position::start(RULES)), read_position)?);
    for text in message.get("moves").unwrap_or_default().split_whitespace() {
        let step = read_move(text, game.position()).ok_or_else(|| Failure::Input(format!("{text} is illegal")))?;
        game.play(step).map_err(Failure::input)?;
    }
    Ok(game)
}

/// The turn, and then a letter for each square in order.
fn read_position(text: &str) -> Result<Position, Failure> {
    let bad = || Failure::input("a position is W or B, and then one of w, b, W, B and e for each of the 50 squares");
    let side = |letter: char| if letter.eq_ignore_ascii_case(&'w') { Side::Pale } else { Side::Dark };
    let is_squares = |squares: &&str| {
        squares.len() == usize::from(GAME.laws().square_count())
            && squares.chars().all(|letter| "wbWBe".contains(letter))
    };
    let squares = text.strip_prefix(['W', 'B']).filter(is_squares).ok_or_else(bad)?;
    let filled = squares.chars().zip(1..).filter(|(letter, _)| *letter != 'e');
    let pieces = filled.filter_map(|(letter, number)| {
        Some((GAME.laws().cell_of(number)?, Piece { side: side(letter), king: letter.is_ascii_uppercase() }))
    });
    let turn = if text.starts_with('W') { Side::Pale } else { Side::Dark };
    Setup { rules: RULES, turn, pieces: pieces.collect() }.check().map_err(Failure::input)
}

/// Its ends, and then the pieces that it takes, in any order. The ends alone will do where only one move has them.
fn read_move(text: &str, position: &Position) -> Option<Move> {
    let cell = |number: &str| GAME.laws().cell_of(number.parse().ok()?);
    let cells: Vec<Cell> = text.split(['-', 'x']).map(cell).collect::<Option<_>>()?;
    let [from, to, ref taken @ ..] = cells[..] else { return None };
    let takes =
        |step: &Move| taken.is_empty() || BTreeSet::from_iter(step.captured()) == taken.iter().copied().collect();
    let mut moves = position.legal_moves();
    moves.retain(|step| (step.from(), step.to()) == (from, to) && takes(step));
    moves.pop().filter(|_| moves.is_empty())
}

fn move_text(step: &Move) -> String {
    let cells = [step.from(), step.to()].into_iter().chain(step.captured());
    Vec::from_iter(cells.map(|cell| RULES.game().cell_name(cell))).join(if step.is_capture() { "x" } else { "-" })
}

fn say_info(report: &Report, position: &Position, time: Duration) -> io::Result<()> {
    let Some(line) = report.lines.first() else { return Ok(()) };
    let hundredths = score_number(line.score, position);
    let proved_bonus = if line.score.is_proved() { hundredths.signum() * (WIN - HUB_WIN) } else { 0 };
    let (men, seconds) = (f64::from(hundredths - proved_bonus) / 100.0, time.as_secs_f64());
    let (Report { depth, nodes, .. }, pv) = (report, Vec::from_iter(line.moves.iter().map(move_text)).join(" "));
    let speed = *nodes as f64 / 1e6 / seconds.max(1e-3);
    say(format_args!("info depth={depth} score={men:.2} nodes={nodes} time={seconds:.3} nps={speed:.1} pv=\"{pv}\""))
}
