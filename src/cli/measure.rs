//! `match` and `bench`: strength and speed.

use std::io::Write;
use std::time::{Duration, Instant};

use clap::Args;
use clap::builder::ArgPredicate;
use engine::{Engine, Limits};
use indicatif::ProgressBar;
use lab::matches::{Openings, Tally};
use lab::players;
use lab::program::{MoveLimit, TimeControl};
use lab::sprt::Sprt;
use rules::{History, Position, Rules, Side, Stop};

use super::arguments::GameArguments;
use super::failure::{Failure, tell};
use super::solve::read_seconds;

#[derive(Args)]
pub(super) struct Match {
    #[command(flatten)]
    game: GameArguments,
    /// A command that starts a protocol engine; or `random`, or `material` for a 3-ply piece counter
    #[arg(value_name = "FIRST")]
    first: String,
    /// The second player, named as the first is
    #[arg(value_name = "SECOND")]
    second: String,
    /// How many games. Each opening is played twice, with the colours swapped
    #[arg(long, value_name = "N", default_value_t = 200, default_value_if("sprt", ArgPredicate::IsPresent, "20000"))]
    games: usize,
    /// Play until the games show which of these two leads in Elo the first engine has, such as 0,10, or for 20000 games
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Milliseconds for each move [default: a bare `go`]
    #[arg(long, value_name = "MS")]
    movetime: Option<u64>,
    /// Positions for each move, for engines that know `go nodes`
    #[arg(long, value_name = "N", conflicts_with = "movetime")]
    nodes: Option<u64>,
    /// How late an engine's answer may be before the match ends with an error
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = read_seconds)]
    timeout: Duration,
    /// Open with the three-move ballots of American checkers
    #[arg(long, conflicts_with = "random_plies")]
    ballots: bool,
    /// Open with the eleven-man ballots of American checkers
    #[arg(long, conflicts_with_all = ["ballots", "random_plies"])]
    eleven_man: bool,
    /// Open with this many random plies
    #[arg(long, value_name = "N", default_value_t = 0)]
    random_plies: u16,
    /// The same seed gives the same openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Match {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let rules = self.game.rules()?;
        let (openings, ballot_flag) = match (self.ballots, self.eleven_man) {
            (true, _) => (Openings::Ballots, Some("--ballots")),
            (_, true) => (Openings::ElevenMan, Some("--eleven-man")),
            _ => (Openings::Random(self.random_plies.into()), None),
        };
        if let Some(flag) = ballot_flag.filter(|_| !rules.game().features().has_ballots) {
            return Err(Failure::Call(format!("{flag} goes with --game checkers, under the American rules")));
        }
        let limit = match (self.movetime, self.nodes) {
            (Some(milliseconds), _) => MoveLimit::Time(Duration::from_millis(milliseconds)),
            (_, Some(nodes)) => MoveLimit::Nodes(nodes),
            _ => MoveLimit::EnginesOwn,
        };
        let control = TimeControl { limit, timeout: self.timeout };
        let names = [&self.first, &self.second];
        let failed = |seat: usize, cause| Failure::Input(format!("\"{}\" cannot play: {cause}", names[seat]));
        let start = |seat: usize| {
            players::start(names[seat], control, self.seed ^ (seat as u64 + 1) << 32)
                .map_err(|cause| failed(seat, cause))
        };
        let mut players = [start(0)?, start(1)?];

        let games = openings.deal(rules, self.seed).flat_map(|opening| Side::BOTH.map(|side| (opening, side)));
        let (mut tally, progress) = (Tally::default(), ProgressBar::new(self.games as u64));
        for (opening, side) in games.take(self.games) {
            tally.play(&mut players, opening, side).map_err(|failure| {
                tell(format_args!("so far: {tally}"));
                failed(failure.seat, failure.cause)
            })?;
            progress.inc(1);
            if self.sprt.is_some_and(|sprt| sprt.weigh(&tally.pairs()).verdict().is_some()) {
                break;
            }
        }
        progress.finish_and_clear();
        writeln!(out, "{tally}")?;
        for ((name, player), times) in names.iter().zip(&players).zip(&tally.thinking) {
            let mean = times.iter().sum::<Duration>().div_f64(times.len().max(1) as f64);
            let (longest, (nodes, time)) = (times.iter().max().copied().unwrap_or_default(), player.effort());
            writeln!(out, "{mean:.1?} a move, {longest:.1?} at most, {} nodes/s: {name}", speed(nodes, time))?;
        }
        if let Some(sprt) = self.sprt {
            writeln!(out, "{}", sprt.weigh(&tally.pairs()))?;
        }
        Ok(())
    }
}

fn speed(nodes: u64, time: Duration) -> String {
    format!("{:.2} M", nodes as f64 / 1e6 / time.as_secs_f64().max(1e-9))
}

#[derive(Args)]
pub(super) struct Bench {
    #[command(flatten)]
    game: GameArguments,
    /// How deep to search each position [default: 16 in checkers, and less in Kōnane the larger the board]
    #[arg(long, value_name = "N")]
    depth: Option<u8>,
    /// Instead, solve 100 self-play positions at this ply, with a second for each
    #[arg(long, value_name = "PLY", conflicts_with = "depth")]
    solve_at: Option<u16>,
}

impl Bench {
    /// Searches positions from all through a few seeded games. The node count is the same on every machine, so a
    /// change in it is a change in the search or the weights.
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        const GAMES: usize = 4;
        const POSITIONS_PER_GAME: usize = 8;
        let (rules, stop, mut engine) = (self.game.rules()?, Stop::new(), Engine::new());
        if let Some(ply) = self.solve_at {
            return bench_solver(rules, ply.into(), out);
        }
        let area = rules.size().area();
        let depth = self.depth.unwrap_or(if rules.game().features().has_choice_of_board {
            (5 + 256 / area.max(64)) as u8
        } else {
            16
        });
        engine.search(&History::new(Position::start(rules)), Limits::NONE.depth(1), &stop, |_| {});
        let (mut nodes, mut time) = (0, Duration::ZERO);
        for opening in Openings::Random(4).deal(rules, 0).take(GAMES) {
            let mut game = History::new(opening);
            for ply in 0..area / 12 * POSITIONS_PER_GAME {
                let (started, measured) = (Instant::now(), ply % (area / 12) == 0);
                let report = engine.search(&game, Limits::NONE.depth(if measured { depth } else { 2 }), &stop, |_| {});
                (nodes, time) = (nodes + report.nodes, time + started.elapsed());
                let Some(best) = report.lines.first().and_then(|line| line.moves.first()) else { break };
                game.play(*best).map_err(Failure::input)?;
            }
        }
        Ok(writeln!(out, "{nodes} nodes in {time:.2?}, {} nodes/s", speed(nodes, time))?)
    }
}

/// Each position comes from six random plies and then the engine's own play, and is solved on one thread with
/// nothing remembered.
fn bench_solver(rules: Rules, ply: usize, out: &mut impl Write) -> Result<(), Failure> {
    const POSITIONS: usize = 100;
    const RANDOM_PLIES: usize = 6;
    let (stop, mut engine) = (Stop::new(), Engine::new());
    let mut play_on = |opening: Position| {
        (RANDOM_PLIES..ply).try_fold(opening, |position, _| {
            let report = engine.search(&History::new(position), Limits::NONE.nodes(10_000), &stop, |_| {});
            position.play(report.lines.first()?.moves.first()?)
        })
    };
    let openings = Openings::Random(RANDOM_PLIES).deal(rules, 0).take(POSITIONS);
    let positions: Vec<Position> = openings.filter_map(&mut play_on).collect();
    let mut times = Vec::new();
    for position in &positions {
        engine.forget();
        let started = Instant::now();
        times.extend(
            engine.solve(position, Limits::NONE.time(Duration::from_secs(1)), &stop).map(|_| started.elapsed()),
        );
    }
    times.sort();
    let median = times.get(positions.len() / 2).map_or("over 1s".into(), |time| format!("{time:.0?}"));
    Ok(writeln!(out, "{} of {} solved, median {median}", times.len(), positions.len())?)
}
