//! `explore` and `measure-explorer`: what was played in a position, and how soon that is known.

use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use record::{Indexer, NodeId, PositionIndex, Record, Sought, Target};
use rules::{Position, Stop};

use super::arguments::{file_name, read_either_position, read_games};
use super::failure::{Failure, tell};
use super::records::read_checked;

#[derive(Args)]
pub(super) struct Explore {
    /// A PDN or Kōnane file, or - for standard input
    file: PathBuf,
    /// The position [default: the start, on the board of the file's first game]
    #[arg(long, value_name = "F")]
    fen: Option<String>,
}

impl Explore {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let (mut position, mut indexer) =
            (self.fen.as_deref().map(read_either_position).transpose()?, Indexer::default());
        let start_of = |first: &Record| if first.is_set_up() { Position::start(first.rules()) } else { *first.start() };
        let (_, faults) = read_checked(&self.file, |game, _| {
            position = position.or(game.record.as_ref().map(start_of));
            indexer.add(game.record.as_ref());
        })?;
        let moves = position.map(|position| indexer.finish().continuations(&position)).unwrap_or_default();
        for (played, tally) in &moves {
            let [dark, draws, pale] = tally.results();
            writeln!(out, "{played}\t{}\t{dark}\t{draws}\t{pale}", tally.games)?;
        }
        if moves.is_empty() {
            tell(format_args!("no game of {} plays a move in that position", file_name(&self.file)));
        }
        faults.report()
    }
}

#[derive(Args)]
pub(super) struct Measure {
    /// A PDN or Kōnane file, or - for standard input
    file: PathBuf,
}

impl Measure {
    /// Does what the window does: it lists the games, indexes them, and then looks up each position of a game.
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let (games, listing) = timed(|| read_games(&self.file, |_, _| {}));
        let games = games?;
        let (index, indexing) = timed(|| PositionIndex::of_collection(&games, &Stop::new()).unwrap_or_default());
        let first = games.record(0).ok_or_else(|| Failure::input("the file's first game cannot be read"))?;
        let look_up = |at: NodeId| {
            let position = *first.position(at);
            let targets = [Target::Position(position), Target::Ending(position.material())];
            let games = || targets.map(|target| index.games_with(Sought { target, either_colour: true }));
            timed(|| std::hint::black_box((index.continuations(&position), games()))).1
        };
        let slowest = first.nodes().map(look_up).max().unwrap_or_default();
        let count = games.count();
        Ok(writeln!(
            out,
            "{count} games: listed in {listing:.2?}, indexed in {indexing:.2?}, slowest look-up {slowest:.2?}"
        )?)
    }
}

pub(super) fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}
