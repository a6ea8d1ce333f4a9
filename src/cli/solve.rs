//! `solve`: a position's result with best play.

use std::io::Write;
use std::num::{NonZeroU8, NonZeroUsize};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use clap::Args;
use engine::{Engine, Limits, Solution, Verdict};
use rules::{History, Position, Stop};

use super::arguments::PositionArguments;
use super::failure::{Failure, tell};
use super::tables::user_tables_with_progress;

const TIME_BETWEEN_NEWS: Duration = Duration::from_secs(15);
const COUNTING_PLIES: Limits = Limits { nodes: Some(2_000_000), ..Limits::NONE };

#[derive(Args)]
pub(super) struct Solve {
    #[command(flatten)]
    position: PositionArguments,
    /// How long to try. An American checkers position of up to 6 pieces is always solved
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = read_seconds)]
    time: Duration,
    #[command(flatten)]
    threads: ThreadsArgument,
}

#[derive(Args)]
pub(super) struct ThreadsArgument {
    /// Threads [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU8>,
}

impl ThreadsArgument {
    pub fn count(&self) -> NonZeroUsize {
        self.threads.map(Into::into).or(thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }
}

pub(super) fn read_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("give a number of seconds, such as 10 or 0.5")
}

impl Solve {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let (position, started) = (self.position.position()?, Instant::now());
        let mut engine = Engine::with_tables(user_tables_with_progress());
        if let Some(solution) = solve_ending(&mut engine, &position) {
            return Ok(writeln!(out, "{}", describe(Some(solution)))?);
        }
        engine.set_threads(self.threads.count());
        let (sender, receiver) = mpsc::channel();
        let node_counter = engine.node_counter();
        let solution = thread::scope(|scope| {
            scope.spawn(move || sender.send(engine.solve(&position, Limits::NONE.time(self.time), &Stop::new())));
            loop {
                match receiver.recv_timeout(TIME_BETWEEN_NEWS) {
                    Err(RecvTimeoutError::Timeout) => {
                        tell(format_args!("{} s: {node_counter}", started.elapsed().as_secs()))
                    }
                    answer => return answer.ok().flatten(),
                }
            }
        });
        Ok(writeln!(out, "{}", describe(solution))?)
    }
}

/// With the plies to the end where they can be found, and otherwise with a winning move that makes progress.
fn solve_ending(engine: &mut Engine, position: &Position) -> Option<Solution> {
    let stop = Stop::new();
    let exact = engine.solve_ending(position, &stop)?;
    let solution = engine.solve(position, COUNTING_PLIES, &stop).unwrap_or(exact);
    if solution.score.verdict() != (Verdict::Win { plies: None }) {
        return Some(solution);
    }
    Some(Solution { best: engine.winning_move(&History::new(*position), &stop).or(solution.best), ..solution })
}

fn describe(solution: Option<Solution>) -> String {
    let (result, plies) = match solution.map(|solution| solution.score.verdict()) {
        Some(Verdict::Win { plies }) => ("win", plies),
        Some(Verdict::Loss { plies }) => ("loss", plies),
        Some(Verdict::Draw) => ("draw", None),
        _ => ("unknown", None),
    };
    let best = solution.and_then(|solution| solution.best).map_or("-".into(), |best| best.to_string());
    format!("{result} {best} {}", plies.map_or("-".into(), |plies| plies.to_string()))
}
