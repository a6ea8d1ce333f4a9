//! `review`, `puzzles` and `mine-puzzles`: the coach on the command line.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use indicatif::ProgressBar;
use serde::Serialize;

use super::arguments::{file_name, read_games, user_tables};
use super::failure::{Failure, tell};
use crate::coach::puzzles::{HARDEST, Puzzle};
use crate::coach::{self, Effort, JudgedMove};
use crate::engine::{BoardSize, Engine, GameKind, Move, Rules, Side, Stop};
use crate::lab::puzzles::{Plan, mine};

#[derive(Args)]
pub(super) struct Review {
    /// A PDN or Kōnane file, or - for standard input
    file: PathBuf,
    /// Which of its games, from 1
    #[arg(long, value_name = "N", default_value = "1")]
    index: NonZeroUsize,
    /// Print a JSON object for each move, with its cause, line and sight
    #[arg(long)]
    json: bool,
    /// Look ten times as hard
    #[arg(long)]
    deep: bool,
}

/// A reviewed move, as `--json` prints it.
#[derive(Serialize)]
struct ReviewRow {
    ply: usize,
    #[serde(rename = "move")]
    played: String,
    grade: String,
    better: Option<String>,
    text: String,
    cause: Option<String>,
    line: Vec<String>,
    gains: Option<&'static str>,
    sight: Option<usize>,
    /// The mover's, before the move and after it, in whole percent.
    chances: [u8; 2],
}

impl ReviewRow {
    fn new(ply: usize, judged: &JudgedMove) -> ReviewRow {
        let (reason, mover) = (&judged.reason, judged.mover());
        ReviewRow {
            ply,
            played: judged.played.to_string(),
            grade: judged.grade.to_string(),
            better: judged.better().map(|better| better.to_string()),
            text: judged.explanation(None),
            cause: reason.cause().map(|cause| cause.to_string()),
            line: reason.line.iter().map(Move::to_string).collect(),
            gains: reason.gains().map(|side| if side == Side::Dark { "dark" } else { "pale" }),
            sight: reason.sight(),
            chances: [judged.chances_before(mover), judged.chances_after(mover)]
                .map(|share| (100.0 * share).round() as u8),
        }
    }
}

impl Review {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let (file, number) = (file_name(&self.file), self.index);
        let games = read_games(&self.file, |_, _| {})?;
        let missing = || Failure::Input(format!("{file} has no game {number}: it holds {}", games.count()));
        let game = games.game(number.get() - 1).ok_or_else(missing)?;
        if let Some(record) = &game.record {
            if record.is_empty() {
                tell(format_args!("warning: game {number} has no moves"));
            }
            let (mut engine, bar) = (Engine::with_tables(user_tables()), ProgressBar::new(100));
            let progress = |done: f32, _: &coach::Review| bar.set_position((100.0 * done) as u64);
            let effort = if self.deep { Effort::DEEP } else { Effort::REVIEW };
            let review = coach::Review::of(&mut engine, record, effort, &Stop::new(), progress);
            bar.finish_and_clear();
            for step in review.iter().flat_map(|review| &review.moves) {
                let row = ReviewRow::new(record.ply(step.node), &step.judged);
                if self.json {
                    writeln!(out, "{}", serde_json::to_string(&row).map_err(std::io::Error::from)?)?;
                } else {
                    let ReviewRow { ply, played, grade, better, text, .. } = row;
                    writeln!(out, "{ply}\t{played}\t{grade}\t{}\t{text}", better.as_deref().unwrap_or("-"))?;
                }
            }
        }
        for problem in &game.problems {
            tell(format_args!("{}: {problem}", if problem.is_fault() { "error" } else { "warning" }));
        }
        match games.doubt() {
            Some(doubt) => Err(Failure::Input(format!("{file}: {doubt}"))),
            None if game.is_faulty() => Err(Failure::Input(format!("{file}: game {number} has a fault"))),
            None => Ok(()),
        }
    }
}

#[derive(Args)]
pub(super) struct Puzzles {
    /// The game: checkers or konane
    #[arg(long, value_name = "G")]
    game: GameKind,
}

impl Puzzles {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        print(Puzzle::all(self.game), out)
    }
}

#[derive(Args)]
pub(super) struct MinePuzzles {
    /// The game: checkers or konane
    #[arg(long, value_name = "G")]
    game: GameKind,
    /// How many puzzles of each of the five difficulties
    #[arg(long, value_name = "N", default_value_t = 50)]
    each: u16,
    /// The most games to play for them
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    games: usize,
    /// The positions searched to check each of the solver's turns
    #[arg(long, value_name = "N", default_value_t = 1_000_000)]
    nodes: u32,
    /// The same seed gives the same puzzles
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl MinePuzzles {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let standard = self.game.standard_rules();
        let boards = match (standard, BoardSize::new(6, 6)) {
            (Rules::Konane { removal, .. }, Ok(size)) => vec![Rules::Konane { size, removal }, standard],
            _ => vec![standard],
        };
        let (effort, wanted) = (Effort(self.nodes.into()), usize::from(self.each) * usize::from(HARDEST));
        let plan = Plan { boards, per_difficulty: self.each.into(), most_games: self.games, effort, seed: self.seed };
        let bar = ProgressBar::new(wanted as u64);
        let puzzles = mine(&plan, user_tables(), || bar.inc(1));
        bar.finish_and_clear();
        if puzzles.len() < wanted {
            tell(format_args!("warning: {} games gave only {} of {wanted} puzzles", self.games, puzzles.len()));
        }
        print(&puzzles, out)
    }
}

fn print(puzzles: &[Puzzle], out: &mut impl Write) -> Result<(), Failure> {
    Ok(puzzles.iter().try_for_each(|puzzle| writeln!(out, "{puzzle}"))?)
}
