//! `book`, `grow-book` and `measure-book`: looking a position up, making a book, and how long games stay in it.

use std::io::Write;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use clap::Args;
use engine::Score;
use engine::book::{Book, book_moves};
use lab::book::{BookBuilder, BookOptions, PlayedMoves, plies_in_book};
use rules::{History, Rules};
use store::FileKind;

use super::arguments::{GameArguments, PositionArguments, RulesArguments, read_games};
use super::failure::{Failure, tell};
use super::lab_files::{check_out, fault, read, write_whole};
use super::protocol::score_number;
use super::solve::ThreadsArgument;

#[derive(Args)]
pub(super) struct LookUp {
    #[command(flatten)]
    position: PositionArguments,
}

impl LookUp {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let position = self.position.position()?;
        for found in book_moves(&position) {
            writeln!(out, "{}\t{}", found.step, score_number(Score::of(found.value), &position))?;
        }
        Ok(())
    }
}

#[derive(Args)]
pub(super) struct Grow {
    #[command(flatten)]
    game: GameArguments,
    /// The book. It is taken up if it is there, and saved after each round
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// The size to grow to
    #[arg(long, value_name = "N")]
    positions: usize,
    /// The search for each position, rounded down to a power of two. Main lines get four times as much
    #[arg(long, value_name = "N", default_value = "262144")]
    nodes: NonZeroU64,
    /// Real games, which say where to grow
    #[arg(long, value_name = "GAMES")]
    along: Vec<PathBuf>,
    #[command(flatten)]
    threads: ThreadsArgument,
}

impl Grow {
    pub fn run(self) -> Result<(), Failure> {
        const MOST_EFFORT: u32 = 40;
        let book = if self.file.exists() { read_book(&self.file)? } else { Book::default() };
        let mut played = PlayedMoves::default();
        for file in &self.along {
            whole_games(file, self.game.rules().ok().filter(|rules| rules.laws().is_some()))?
                .iter()
                .for_each(|game| played.add(game));
        }
        check_out(&self.file, FileKind::Book)?;
        let (rules, effort) = (self.game.rules()?, self.nodes.ilog2().min(MOST_EFFORT) as u8);
        let mut builder = BookBuilder::new(
            book,
            BookOptions { rules, positions: self.positions, effort, threads: self.threads.count(), played },
        );
        while builder.grow() {
            write_whole(&self.file, |file| file.write_all(&builder.book.to_bytes()))?;
            tell(format_args!("{} positions", builder.positions()));
        }
        Ok(())
    }
}

#[derive(Args)]
pub(super) struct Measure {
    /// The book
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Games that it was not grown along
    games: PathBuf,
    #[command(flatten)]
    untagged: RulesArguments,
}

impl Measure {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let book = read_book(&self.file)?;
        let mut plies: Vec<usize> = whole_games(&self.games, self.untagged.rules()?)?
            .iter()
            .filter_map(|game| plies_in_book(&book, game))
            .collect();
        plies.sort_unstable();
        let median = plies.get(plies.len() / 2).ok_or_else(|| fault(&self.games, "no game leaves the book"))?;
        let [low, high] = [1, 3].map(|quarters| plies[plies.len() * quarters / 4]);
        Ok(writeln!(
            out,
            "{} games leave the book after a median of {median} plies; quartiles {low} and {high}",
            plies.len()
        )?)
    }
}

fn read_book(file: &Path) -> Result<Book, Failure> {
    Book::read(&read(file)?).ok_or_else(|| fault(file, "it is not a whole book"))
}

/// The main lines of the games that begin at the usual start.
fn whole_games(file: &Path, untagged: Option<Rules>) -> Result<Vec<History>, Failure> {
    let mut games = Vec::new();
    read_games(file, untagged, |game, _| {
        games
            .extend(game.record.iter().filter(|record| !record.is_set_up()).map(|record| record.history(record.end())));
    })?;
    Ok(games)
}
