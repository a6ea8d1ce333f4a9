//! `prove` and `check-proof`: long solves of Kōnane, and their evidence.

use std::io::Write;
use std::num::NonZeroU16;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use engine::Limits;
use lab::proof::{self, Proof, Prover};
use rules::{Position, Side};
use store::FileKind;

use super::arguments::PositionArguments;
use super::failure::{Failure, tell};
use super::lab_files::{check_out, fault, read, write_whole};
use super::solve::{ThreadsArgument, read_seconds};

pub(super) const TIME_BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(120);

// The time and threads of a solve that saves as it goes.
#[derive(Args)]
pub(super) struct LongRun {
    /// How long to try [default: until it is solved]
    #[arg(long, value_name = "SECONDS", value_parser = read_seconds)]
    time: Option<Duration>,
    #[command(flatten)]
    pub threads: ThreadsArgument,
}

impl LongRun {
    pub fn time_left(&self, started: Instant) -> Duration {
        self.time.unwrap_or(Duration::MAX).saturating_sub(started.elapsed())
    }
}

#[derive(Args)]
pub(super) struct Prove {
    #[command(flatten)]
    position: PositionArguments,
    #[command(flatten)]
    run: LongRun,
    /// Megabytes for the table of results. Proof numbers take an eighth as much again
    #[arg(long, value_name = "MB", default_value = "1024")]
    hash: NonZeroU16,
    /// Go on from this file if it is there, and save to it every two minutes
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Where the proof goes
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Prove {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let position = self.position.position()?;
        self.out.iter().try_for_each(|path| check_out(path, FileKind::Proof))?;
        self.checkpoint.iter().try_for_each(|path| check_out(path, FileKind::Checkpoint))?;
        let mut prover = Prover::new(&position, self.hash.get().into(), self.run.threads.count())
            .ok_or_else(|| not_small_konane("prove"))?;
        if let Some(path) = self.checkpoint.as_ref().filter(|path| path.exists()) {
            prover.resume(&read(path)?).map_err(|error| fault(path, error))?;
        }
        let Some(winner) = self.solve(&mut prover)? else {
            writeln!(out, "unknown")?;
            let mut progress = prover.progress().into_iter();
            return Ok(progress.try_for_each(|at| writeln!(out, "{}\t{}\t{}", at.position, at.refuted, at.moves))?);
        };
        writeln!(out, "{}", verdict(&position, winner))?;
        let Some(path) = &self.out else { return Ok(()) };
        // The checkpoint may have been given the same name.
        check_out(path, FileKind::Proof)?;
        let proof =
            prover.proof(winner).ok_or_else(|| Failure::input("the result did not hold when it was retraced"))?;
        tell(format_args!("{} lost positions", proof.lost.len()));
        write_whole(path, |file| proof.write(file))
    }

    fn solve(&self, prover: &mut Prover) -> Result<Option<Side>, Failure> {
        let started = Instant::now();
        loop {
            let left = self.run.time_left(started);
            let winner = prover.work(Limits::NONE.time(left.min(TIME_BETWEEN_CHECKPOINTS)));
            tell(format_args!(
                "{} s: {} million positions searched",
                started.elapsed().as_secs(),
                prover.nodes / 1_000_000
            ));
            if let Some(path) = &self.checkpoint {
                write_whole(path, |file| prover.write_checkpoint(file))?;
            }
            if winner.is_some() || left <= TIME_BETWEEN_CHECKPOINTS {
                return Ok(winner);
            }
        }
    }
}

#[derive(Args)]
pub(super) struct CheckProof {
    /// A file from `prove --out` or `prove-pieces`
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// Then list the pieces that it takes on trust, a position to a line
    #[arg(long)]
    pieces: bool,
}

impl CheckProof {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let file = read(&self.file)?;
        let flawed = |flaw| Failure::Input(format!("{} does not hold: {flaw}", self.file.display()));
        if let Some(proof) = Proof::read_by_pieces(&file) {
            proof::check_so_far(&proof).map_err(flawed)?;
            let result = if proof::check(&proof).is_ok() { verdict(&proof.position, proof.winner) } else { "unknown" };
            writeln!(out, "{result}\t{}\t{}\t{}", proof.position, proof.lost.len(), proof.pieces.len())?;
            let pieces = proof.positions(if self.pieces { &proof.pieces } else { &[] });
            return Ok(pieces.iter().try_for_each(|piece| writeln!(out, "{piece}"))?);
        }
        let proof = Proof::read(&file).ok_or_else(|| fault(&self.file, "it is not a whole proof"))?;
        proof::check(&proof).map_err(flawed)?;
        Ok(writeln!(out, "{}\t{}", verdict(&proof.position, proof.winner), proof.position)?)
    }
}

/// For the side to move, as `solve` gives it.
pub(super) fn verdict(position: &Position, winner: Side) -> &'static str {
    if winner == position.turn() { "win" } else { "loss" }
}

pub(super) fn not_small_konane(command: &str) -> Failure {
    Failure::Call(format!("{command} takes Kōnane, on a board of up to 64 cells"))
}
