//! `book` and `grow-book`: looking a position up, and making a book.

use std::io::Write;
use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::Args;
use engine::Score;
use engine::book::{Book, book_moves};
use lab::book::{BookBuilder, BookOptions};
use store::FileKind;

use super::arguments::{GameArguments, PositionArguments};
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
    #[command(flatten)]
    threads: ThreadsArgument,
}

impl Grow {
    pub fn run(self) -> Result<(), Failure> {
        const MOST_EFFORT: u32 = 40;
        let mut book = Book::default();
        if self.file.exists() {
            book = Book::read(&read(&self.file)?).ok_or_else(|| fault(&self.file, "it is not a whole book"))?;
        }
        check_out(&self.file, FileKind::Book)?;
        let (rules, effort) = (self.game.rules()?, self.nodes.ilog2().min(MOST_EFFORT) as u8);
        let mut builder = BookBuilder::new(
            book,
            BookOptions { rules, positions: self.positions, effort, threads: self.threads.count() },
        );
        while builder.grow() {
            write_whole(&self.file, |file| file.write_all(&builder.book.to_bytes()))?;
            tell(format_args!("{} positions", builder.positions()));
        }
        Ok(())
    }
}
