//! `explore` and `measure-explorer`: what was played in a position, and how soon that is known.

use std::io::Write;
use std::time::{Duration, Instant};

use clap::Args;
use record::{Indexer, NodeId, PositionIndex, Record, Sought, Target, game_of_fen};
use rules::{Position, Rules, Stop};

use super::arguments::{FileArguments, check_position, read_position_among};
use super::failure::{Failure, tell};
use super::records::read_checked;

#[derive(Args)]
pub(super) struct Explore {
    #[command(flatten)]
    file: FileArguments,
    /// The position [default: the start, on the board of the file's first game]
    #[arg(long, value_name = "F")]
    fen: Option<String>,
}

impl Explore {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        self.fen.as_deref().map_or(Ok(()), check_position)?;
        // Where the first game under each set of rules starts.
        let (mut starts, mut indexer) = (Vec::<Position>::new(), Indexer::default());
        let start_of = |first: &Record| if first.is_set_up() { Position::start(first.rules()) } else { *first.start() };
        let (_, faults) = read_checked(&self.file, |game, _| {
            let is_new = |record: &&Record| starts.iter().all(|start| start.rules() != record.rules());
            starts.extend(game.record.as_ref().filter(is_new).map(start_of));
            indexer.add(game.record.as_ref());
        })?;
        starts.retain(|start| self.fen.as_ref().is_none_or(|fen| game_of_fen(fen) == start.game().family()));
        let asked = self.file.untagged.rules()?;
        let start = starts.iter().find(|start| Some(start.rules()) == asked).or(starts.first()).copied();
        let rules = start.map_or(Rules::Checkers, |start| start.rules());
        let given = self.fen.as_ref().map(|fen| read_position_among(rules, fen)).transpose().map_err(Failure::Input)?;
        let position = given.or(start);
        let moves = position.map(|position| indexer.finish().continuations(&position)).unwrap_or_default();
        for (played, tally) in &moves {
            let [dark, draws, pale] = tally.results();
            writeln!(out, "{played}\t{}\t{dark}\t{draws}\t{pale}", tally.games)?;
        }
        if moves.is_empty() {
            tell(format_args!("no game of {} plays a move in that position", self.file.name()));
        }
        faults.report()
    }
}

#[derive(Args)]
pub(super) struct Measure {
    #[command(flatten)]
    file: FileArguments,
}

impl Measure {
    /// Does what the window does: it lists the games, indexes them, and then looks up each position of a game.
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let (games, listing) = timed(|| self.file.read(|_, _| {}));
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
