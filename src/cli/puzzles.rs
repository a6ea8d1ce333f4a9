//! `puzzles`, `mine-puzzles` and `select-puzzles`: listing the puzzles, and making a new set.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use coach::puzzles::{HARDEST, Puzzle};
use coach::{Effort, Theme};
use engine::Rung;
use indicatif::ProgressBar;
use lab::puzzles::{MiningOptions, Sieve, mine, select};
use rules::{BoardSize, GameKind, Move, Rules};
use serde::Serialize;

use super::arguments::{KindArguments, user_tables};
use super::failure::{Failure, tell};

impl KindArguments {
    /// For making puzzles, which get their ratings from the ladder.
    fn rated(&self) -> Result<GameKind, Failure> {
        let unrated = || Failure::Call("house rules have no ratings, so they can have no puzzles".into());
        Some(self.rules()?.game()).filter(|game| game.features().is_rated).ok_or_else(unrated)
    }
}

#[derive(Args)]
pub(super) struct List {
    #[command(flatten)]
    game: KindArguments,
    /// Print a JSON object for each puzzle, with its rating and themes
    #[arg(long)]
    json: bool,
}

/// A puzzle, as `--json` prints it.
#[derive(Serialize)]
struct Row {
    position: String,
    solution: Vec<String>,
    difficulty: u8,
    rating: i32,
    themes: Vec<String>,
}

impl List {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let puzzles = Puzzle::all(self.game.rules()?.game());
        if puzzles.is_empty() {
            tell("warning: there are no puzzles under these rules");
        }
        for puzzle in puzzles {
            if self.json {
                let row = Row {
                    position: puzzle.start.to_string(),
                    solution: puzzle.solution.iter().map(Move::to_string).collect(),
                    difficulty: puzzle.difficulty,
                    rating: puzzle.rating.0,
                    themes: puzzle.themes.iter().map(Theme::to_string).collect(),
                };
                writeln!(out, "{}", serde_json::to_string(&row).map_err(io::Error::from)?)?;
            } else {
                writeln!(out, "{puzzle}")?;
            }
        }
        Ok(())
    }
}

#[derive(Args)]
pub(super) struct Mine {
    #[command(flatten)]
    game: KindArguments,
    /// How many puzzles of each of the five difficulties
    #[arg(long, value_name = "N", default_value_t = 50)]
    each: u16,
    /// Pass over a puzzle once each of its themes has so many [default: no limit]
    #[arg(long, value_name = "N")]
    per_theme: Option<usize>,
    /// The most games to play for them
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    games: usize,
    /// The positions searched to check each of the solver's turns
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    nodes: u32,
    /// The same seed gives the same puzzles
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// For easy puzzles: each of these rungs must find the first move
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    found_by: Vec<u8>,
    /// For hard puzzles: each of these rungs must miss the first move
    #[arg(long, value_name = "N,...", value_delimiter = ',')]
    missed_by: Vec<u8>,
    /// Check the puzzles that an earlier run printed, and keep those that pass, with their themes found again
    #[arg(long, value_name = "FILE")]
    keep: Option<PathBuf>,
    /// Rate the kept puzzles again
    #[arg(long, requires = "keep")]
    rate_again: bool,
    /// Every row has its rating, so this changes nothing
    #[arg(long = "rated", hide = true)]
    _rated: bool,
}

impl Mine {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let game = self.game.rated()?;
        let standard = game.standard_rules();
        let boards = match (standard, BoardSize::new(6, 6)) {
            (Rules::Konane { removal, .. }, Ok(size)) => vec![Rules::Konane { size, removal }, standard],
            _ => vec![standard],
        };
        let rungs = |numbers: &[u8]| {
            let rungs = numbers.iter().map(|number| Rung::try_from((game, *number)));
            rungs.collect::<Result<Vec<_>, _>>().map_err(|error| Failure::Call(error.to_string()))
        };
        let options = MiningOptions {
            boards,
            per_difficulty: self.each.into(),
            per_theme: self.per_theme.unwrap_or(usize::MAX),
            most_games: self.games,
            effort: Effort(self.nodes.into()),
            seed: self.seed,
            sieve: Sieve { found_by: rungs(&self.found_by)?, missed_by: rungs(&self.missed_by)? },
            earlier: self.keep.map_or(Ok(Vec::new()), |path| read_puzzles(game, &path))?,
            rates_again: self.rate_again,
        };
        let wanted = usize::from(self.each) * usize::from(HARDEST);
        let bar = ProgressBar::new(wanted as u64);
        let puzzles = mine(&options, user_tables(), || bar.inc(1));
        bar.finish_and_clear();
        if puzzles.len() < wanted {
            tell(format_args!("warning: {} games gave only {} of {wanted} puzzles", self.games, puzzles.len()));
        }
        Ok(puzzles.iter().try_for_each(|puzzle| writeln!(out, "{}", puzzle.row()))?)
    }
}

#[derive(Args)]
pub(super) struct Select {
    #[command(flatten)]
    game: KindArguments,
    /// What mine-puzzles printed. The earlier files' puzzles are preferred
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

impl Select {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let game = self.game.rated()?;
        let puzzles = self.files.iter().map(|path| read_puzzles(game, path)).collect::<Result<Vec<_>, _>>()?.concat();
        Ok(select(puzzles).iter().try_for_each(|puzzle| writeln!(out, "{}", puzzle.row()))?)
    }
}

fn read_puzzles(game: GameKind, path: &Path) -> Result<Vec<Puzzle>, Failure> {
    let fault = |cause: String| Failure::Input(format!("{}: {cause}", path.display()));
    let bytes = std::fs::read(path).map_err(|error| fault(error.to_string()))?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let rows = (1..).zip(text.lines().map(str::trim)).filter(|(_, row)| !row.is_empty());
    rows.map(|(number, row)| {
        Puzzle::read(game, row).ok_or_else(|| fault(format!("line {number} is not a puzzle of this game")))
    })
    .collect()
}
