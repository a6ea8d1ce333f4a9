//! `tables`: the checkers endgame tables.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::Mutex;

use clap::Subcommand;
use clap::builder::RangedI64ValueParser;
use engine::{BuildProgress, TableCheck, Tables};
use indicatif::{ProgressBar, ProgressStyle};
use platform::Folders;
use rules::Stop;

use super::arguments::user_tables;
use super::failure::{Failure, tell};

#[derive(Subcommand)]
pub(super) enum TablesCommand {
    /// Build them in the data folder, on all cores. A build that is interrupted carries on when run again
    Build {
        /// The most pieces on the board, up to 7. Of 7, it builds four against three, which needs 4 GB of memory
        #[arg(long, value_name = "N", value_parser = pieces_from(2))]
        pieces: u8,
    },
    /// Check each built table's checksums, and that random positions' results follow from those one move on
    Check {
        /// The pieces in the tables to check, 5 to 7
        #[arg(long, value_name = "N", value_parser = pieces_from(Tables::BUILT_IN_PIECES + 1))]
        pieces: u8,
        /// The positions to try in each table
        #[arg(long, value_name = "N", default_value_t = 10_000)]
        samples: u32,
        /// Picks the positions
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u64,
    },
}

fn pieces_from(fewest: u8) -> RangedI64ValueParser<u8> {
    clap::value_parser!(u8).range(i64::from(fewest)..=i64::from(Tables::MOST_PIECES))
}

impl TablesCommand {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let folders =
            Folders::of_user().ok_or_else(|| Failure::input("there is no home folder: set LEAPSTONE_HOME"))?;
        let tables = Tables::in_folder(folders.tables());
        match self {
            TablesCommand::Build { pieces } => build(&tables, pieces, &folders.tables()),
            TablesCommand::Check { pieces, samples, seed } => show_checks(tables.check(pieces, samples, seed), out),
        }
    }
}

fn build(tables: &Tables, pieces: u8, folder: &Path) -> Result<(), Failure> {
    let bar = new_bar();
    let built = tables.build(pieces, &Stop::new(), |progress| show(&bar, progress));
    bar.finish_and_clear();
    built.map_err(Failure::input)?;
    tell(format_args!("The endgame tables of up to {} pieces are in {}", tables.pieces_built(), folder.display()));
    Ok(())
}

fn show_checks(checks: impl Iterator<Item = TableCheck>, out: &mut impl Write) -> Result<(), Failure> {
    let (mut all, mut failed) = (0, 0);
    for TableCheck { name, fault } in checks {
        writeln!(out, "{name}\t{}", fault.map_or("ok".into(), |fault| fault.to_string()))?;
        out.flush()?;
        (all, failed) = (all + 1, failed + usize::from(fault.is_some()));
    }
    if failed == 0 { Ok(()) } else { Err(Failure::Input(format!("{failed} of the {all} tables did not pass"))) }
}

/// The user's tables, for a command that may have to build those of an ending.
pub(super) fn user_tables_with_progress() -> Tables {
    let bar = Mutex::new(None);
    user_tables().reporting_to(move |progress| {
        let Ok(mut bar) = bar.lock() else { return };
        let begin = || {
            tell("Building the endgame tables for this kind of ending. They are kept for next time.");
            new_bar()
        };
        match progress {
            Some(progress) => show(bar.get_or_insert_with(begin), progress),
            None => bar.take().iter().for_each(ProgressBar::finish_and_clear),
        }
    })
}

fn new_bar() -> ProgressBar {
    let bar = ProgressBar::new(100);
    if let Ok(style) = ProgressStyle::with_template("{wide_bar} {percent:>3}% {elapsed_precise}") {
        bar.set_style(style);
    }
    bar
}

fn show(bar: &ProgressBar, progress: BuildProgress) {
    let percent = (progress.fraction() * 100.0) as u64;
    // The bar shows only on a terminal, so a log gets a line for each tenth.
    if !io::stderr().is_terminal() && percent / 10 > bar.position() / 10 {
        tell(format_args!("{percent}%"));
    }
    bar.set_position(percent);
}
