//! `games` and `convert`: files of games, read.

use std::fmt::Write as _;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::arguments::{file_name, read_games};
use super::failure::{Failure, tell};
use crate::record::{Encoding, Game, GameResult, Problem};

/// In a file that looks like another game, this many faulty games among sound ones are still told of one by one.
const FEW_FAULTS: usize = 3;

#[derive(Args)]
pub(super) struct Games {
    /// A PDN or Kōnane file, or - for standard input
    file: PathBuf,
}

impl Games {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        print_each(&self.file, out, Encoding::UTF_8, |text, number, game, result| match &game.record {
            Some(record) => {
                let end = record.end();
                writeln!(text, "{number}\t{}\t{}\t{}", record.ply(end), record.result_text(), record.position(end))
            }
            None => writeln!(text, "{number}\t0\t{result}\t-"),
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// PDN 3.0, in UTF-8
    Pdn,
    /// PDN for the program CheckerBoard: variations as comments, in Windows-1252
    Checkerboard,
}

#[derive(Args)]
pub(super) struct Convert {
    /// A PDN or Kōnane file, or - for standard input
    file: PathBuf,
    /// What to write
    #[arg(long, value_name = "FORMAT", default_value = "pdn")]
    to: Format,
}

impl Convert {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let encoding = if self.to == Format::Checkerboard { Encoding::WINDOWS_1252 } else { Encoding::UTF_8 };
        print_each(&self.file, out, encoding, |text, _, game, _| {
            let gap = if text.is_empty() { "" } else { "\n" };
            game.record.iter().try_for_each(|record| match self.to {
                Format::Pdn => write!(text, "{gap}{record}"),
                Format::Checkerboard => write!(text, "{gap}{}", record.for_checkerboard()),
            })
        })
    }
}

/// Prints something for each game, then the problems. Nothing is printed until the file is known to be of our games.
fn print_each(
    file: &Path,
    out: &mut impl Write,
    encoding: Encoding,
    print: impl Fn(&mut String, usize, &Game, GameResult) -> std::fmt::Result,
) -> Result<(), Failure> {
    let (mut text, mut problems, mut count, mut faulty) = (String::new(), String::new(), 0, 0);
    let mut first_fault: Option<Problem> = None;
    let games = read_games(file, |game, result| {
        count += 1;
        faulty += usize::from(game.is_faulty());
        // Writing to a string cannot fail.
        let _ = print(&mut text, count, game, result);
        for problem in &game.problems {
            let _ = writeln!(problems, "{}: {problem}", if problem.is_fault() { "error" } else { "warning" });
            first_fault = first_fault.take().or_else(|| problem.is_fault().then(|| problem.clone()));
        }
    })?;
    out.write_all(&encoding.encode(&text))?;
    let name = file_name(file);
    // The faults of a file of another game all have one cause, so one of them will do.
    if let Some((doubt, first)) = games.doubt().zip(first_fault).filter(|_| faulty == count || faulty > FEW_FAULTS) {
        return Err(Failure::Input(format!("{name}: {doubt}. The first fault is in {first}")));
    }
    if !problems.is_empty() {
        tell(problems.trim_end());
    }
    match (games.doubt(), faulty) {
        (Some(doubt), _) => Err(Failure::Input(format!("{name}: {doubt}"))),
        (None, 0) => Ok(()),
        (None, _) => Err(Failure::Input(format!("{name}: faults in {faulty} of {count} games"))),
    }
}
