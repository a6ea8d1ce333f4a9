//! `ladder` and `measure-ladder`: listing the rungs, and measuring them.

use std::cmp::Reverse;
use std::io::Write;

use clap::{Args, ValueEnum};
use engine::{Engine, Rung, Tables};
use lab::coach_checks::GameSeries;
use lab::ladder::{ErrorCounts, errors, play_match};
use lab::matches::Tally;

use super::arguments::{GameArguments, KindArguments};
use super::failure::{Failure, tell};

#[derive(Args)]
pub(super) struct List {
    #[command(flatten)]
    game: KindArguments,
}

impl List {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let game = self.game.rules()?.game();
        for rung in Rung::all(game) {
            let rating = if game.features().is_rated { rung.rating().to_string() } else { "-".into() };
            writeln!(out, "{}\t{rating}\t{rung}", rung.number())?;
        }
        Ok(())
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum Subject {
    /// Each rung against the one below: its number, wins, draws and losses
    Steps,
    /// Each rung against itself: its number, errors in 100 moves, their mean sight, those seen within 2 plies in 100
    /// moves, and the commonest causes
    ErrorCounts,
}

#[derive(Args)]
pub(super) struct Measure {
    subject: Subject,
    #[command(flatten)]
    game: GameArguments,
    /// How many games for each rung
    #[arg(long, value_name = "N", default_value_t = 400)]
    games: usize,
    /// Only these rungs, such as 2,3,7 [default: all]
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    rungs: Vec<u8>,
    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Measure {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let (rules, tables) = (self.game.rules()?, Tables::in_memory());
        let mut rungs = self.rungs.iter().map(|number| self.game.rung(*number)).collect::<Result<Vec<_>, _>>()?;
        if rungs.is_empty() {
            rungs.extend(Rung::all(rules.game()));
        }
        let series = GameSeries { rules, games: self.games, seed: self.seed };
        for rung in rungs {
            let row = match (self.subject, rung.below()) {
                (Subject::Steps, None) => continue,
                (Subject::Steps, Some(below)) => {
                    let so_far = |tally: &Tally| tell(format_args!("so far: {tally}"));
                    let tally = play_match(&series, [rung, below], &tables, so_far)
                        .map_err(|fault| Failure::input(fault.cause))?;
                    let longest = tally.thinking[0].iter().max().copied().unwrap_or_default();
                    tell(format_args!("{rung} v {below}: {tally}, {longest:.0?} a move at most"));
                    tally.results().map(|count| count.to_string()).join("\t")
                }
                (Subject::ErrorCounts, _) => describe(&errors(&series, rung, &mut Engine::with_tables(tables.clone()))),
            };
            writeln!(out, "{}\t{row}", rung.number())?;
        }
        Ok(())
    }
}

fn describe(ErrorCounts { choices, count, sights, causes }: &ErrorCounts) -> String {
    const CAUSES_NAMED: usize = 3;
    let per_hundred = |errors: usize| 100.0 * errors as f32 / (*choices).max(1) as f32;
    let mean_sight = sights.iter().sum::<usize>() as f32 / sights.len().max(1) as f32;
    let near = sights.iter().filter(|sight| **sight <= 2).count();
    let mut causes: Vec<_> = causes.iter().collect();
    causes.sort_by_key(|(_, count)| Reverse(**count));
    let named: Vec<String> = causes.iter().take(CAUSES_NAMED).map(|(cause, _)| cause.to_string()).collect();
    format!("{:.1}\t{mean_sight:.1}\t{:.1}\t{}", per_hundred(*count), per_hundred(near), named.join(" "))
}
