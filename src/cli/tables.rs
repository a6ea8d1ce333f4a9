//! `tables`: the checkers endgame tables.

use std::io::{self, IsTerminal};
use std::sync::Mutex;

use clap::Subcommand;
use engine::{BuildProgress, Tables};
use indicatif::{ProgressBar, ProgressStyle};
use platform::Folders;
use rules::Stop;

use super::arguments::user_tables;
use super::failure::{Failure, tell};

#[derive(Subcommand)]
pub(super) enum TablesCommand {
    /// Build them in the data folder, on all cores. A build that is interrupted carries on when run again
    Build {
        /// The most pieces on the board, up to 6
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=i64::from(Tables::MOST_PIECES)))]
        pieces: u8,
    },
}

impl TablesCommand {
    pub fn run(self) -> Result<(), Failure> {
        let TablesCommand::Build { pieces } = self;
        let folders =
            Folders::of_user().ok_or_else(|| Failure::input("there is no home folder: set LEAPSTONE_HOME"))?;
        let tables = Tables::in_folder(folders.tables());
        let bar = new_bar();
        let built = tables.build(pieces, &Stop::new(), |progress| show(&bar, progress));
        bar.finish_and_clear();
        built.map_err(Failure::input)?;
        let (pieces, folder) = (tables.pieces_built(), folders.tables());
        tell(format_args!("The endgame tables of up to {pieces} pieces are in {}", folder.display()));
        Ok(())
    }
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
