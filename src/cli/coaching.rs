//! `review` and `hint`: the coach on the command line.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;
use coach::{Effort, JudgedMove, advice};
use engine::Engine;
use export::reviewed_copy::review_into;
use indicatif::ProgressBar;
use rules::{History, Move, Side, Stop};
use serde::Serialize;

use super::arguments::{FileArguments, PositionArguments, disk, user_tables};
use super::failure::{Failure, tell};
use super::records::read_checked;

#[derive(Args)]
pub(super) struct Review {
    #[command(flatten)]
    file: FileArguments,
    /// Which of its games, from 1
    #[arg(long, value_name = "N", default_value = "1")]
    index: NonZeroUsize,
    /// Print a JSON object for each move, with its cause, line, captions and sight
    #[arg(long)]
    json: bool,
    /// Look ten times as hard
    #[arg(long)]
    deep: bool,
    /// Review every game, into this copy of the file. Run it again to carry on, or to bring the copy up to date
    #[arg(long, value_name = "COPY", conflicts_with_all = ["index", "json"])]
    out: Option<PathBuf>,
}

/// A reviewed move, as `--json` prints it.
#[derive(Serialize)]
struct ReviewRow {
    ply: usize,
    /// Before the move.
    position: String,
    #[serde(rename = "move")]
    played: String,
    grade: String,
    better: Option<String>,
    text: String,
    cause: Option<String>,
    line: Vec<String>,
    captions: Vec<String>,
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
            position: judged.position().to_string(),
            played: judged.played.to_string(),
            grade: judged.grade.to_string(),
            better: judged.better().map(|better| better.to_string()),
            text: judged.explanation(None),
            cause: reason.cause().map(|cause| cause.to_string()),
            line: reason.line.iter().map(Move::to_string).collect(),
            captions: reason.captions(None),
            gains: reason.gains().map(|side| if side == Side::Dark { "dark" } else { "pale" }),
            sight: reason.sight(),
            chances: [judged.chances_before(mover), judged.chances_after(mover)]
                .map(|share| (100.0 * share).round() as u8),
        }
    }
}

impl Review {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let (mut engine, effort) =
            (Engine::with_tables(user_tables()), if self.deep { Effort::DEEP } else { Effort::REVIEW });
        if let Some(copy) = &self.out {
            return review_file(&self.file, copy, &mut engine, effort);
        }
        let (file, number) = (self.file.name(), self.index);
        let games = self.file.read(|_, _| {})?;
        let missing = || Failure::Input(format!("{file} has no game {number}: it holds {}", games.count()));
        let game = games.game(number.get() - 1).ok_or_else(missing)?;
        if let Some(record) = &game.record {
            if record.is_empty() {
                tell(format_args!("warning: game {number} has no moves"));
            }
            let bar = ProgressBar::new(100);
            let progress = |done: f32, _: &coach::Review| bar.set_position((100.0 * done) as u64);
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
pub(super) struct Hint {
    #[command(flatten)]
    position: PositionArguments,
    /// Print a JSON object, with the cause, line and captions
    #[arg(long)]
    json: bool,
}

/// A hint, as `--json` prints it.
#[derive(Serialize)]
struct HintRow {
    #[serde(rename = "move")]
    best: String,
    text: String,
    cause: Option<String>,
    line: Vec<String>,
    captions: Vec<String>,
}

impl Hint {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let (game, mut engine) = (History::new(self.position.position()?), Engine::with_tables(user_tables()));
        let hint = advice::hint(&mut engine, &game, Effort::ADVICE, &Stop::new());
        let Some((best, reason)) = hint.and_then(|reason| Some((*reason.line.first()?, reason))) else {
            return Err(Failure::Input("the game is over: the side to move has no move".into()));
        };
        let row = HintRow {
            best: best.to_string(),
            text: reason.words(None),
            cause: reason.cause().map(|cause| cause.to_string()),
            line: reason.line.iter().map(Move::to_string).collect(),
            captions: reason.captions(None),
        };
        if self.json {
            writeln!(out, "{}", serde_json::to_string(&row).map_err(std::io::Error::from)?)?;
        } else {
            writeln!(out, "{best}\t{}", row.text)?;
        }
        Ok(())
    }
}

fn review_file(file: &FileArguments, copy: &Path, engine: &mut Engine, effort: Effort) -> Result<(), Failure> {
    let (games, faults) = read_checked(file, |_, _| {})?;
    let (bar, mut is_first) = (ProgressBar::new(games.count() as u64), true);
    let reviewed = review_into(&disk(), copy, &games, engine, effort, &Stop::new(), |progress| {
        if std::mem::take(&mut is_first) && progress.done > 0 {
            bar.suspend(|| tell(format_args!("{} of {} games were already reviewed", progress.done, progress.total)));
        }
        bar.set_position(progress.done as u64);
    });
    bar.finish_and_clear();
    reviewed.map_err(Failure::input)?.earlier_copy_text().into_iter().for_each(tell);
    faults.report()
}
