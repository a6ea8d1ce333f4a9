//! `check-coach`: measuring the coach on fresh games.

use std::io::Write;

use clap::{Args, ValueEnum};
use coach::Effort;
use indicatif::ProgressBar;
use lab::coach_checks::{CauseTally, GameSeries, audit, calibration};

use super::arguments::GameArguments;
use super::failure::Failure;

#[derive(Clone, Copy, ValueEnum)]
enum Check {
    /// A line for each band of chances: the mean given, the points then scored, and the positions
    Chances,
    /// A line for each cause: how often it stood its trial, and how often it was given
    Causes,
}

#[derive(Args)]
pub(super) struct CheckCoach {
    check: Check,
    #[command(flatten)]
    game: GameArguments,
    /// How many games to play among the four levels
    #[arg(long, value_name = "N", default_value_t = 24)]
    games: usize,
    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl CheckCoach {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let series = GameSeries { rules: self.game.rules()?, games: self.games, seed: self.seed };
        let bar = ProgressBar::new(self.games as u64);
        let rows: Vec<String> = match self.check {
            Check::Chances => {
                let bands = calibration(&series, || bar.inc(1)).into_iter().filter(|band| band.positions > 0);
                let percent = |sum: f32, positions: usize| 100.0 * sum / positions as f32;
                let means = bands.map(|band| {
                    ([band.predicted, band.scored].map(|sum| percent(sum, band.positions)), band.positions)
                });
                means
                    .map(|([predicted, scored], positions)| format!("{predicted:.0}%\t{scored:.0}%\t{positions}"))
                    .collect()
            }
            Check::Causes => {
                let audit = audit(&series, Effort::REVIEW, || bar.inc(1));
                let rows = audit
                    .causes
                    .iter()
                    .map(|(cause, CauseTally { given, upheld })| format!("{cause}\t{upheld}\t{given}"));
                rows.chain([format!("errors with a cause\t{}\t{}", audit.explained, audit.errors)]).collect()
            }
        };
        bar.finish_and_clear();
        Ok(rows.iter().try_for_each(|row| writeln!(out, "{row}"))?)
    }
}
