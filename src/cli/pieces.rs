//! `prove-pieces` and `train-guide`: a Kōnane proof that is too large for one run, and the network that guides it.

use std::io::Write;
use std::num::{NonZeroU16, NonZeroUsize};
use std::path::PathBuf;
use std::time::Instant;

use clap::{Args, ValueEnum};
use engine::{Limits, network_shape};
use lab::proof::Proof;
use lab::proof::pieces::{GuideTrainer, PieceProver, Standing};
use lab::trainer::Weights;
use store::FileKind;

use super::arguments::PositionArguments;
use super::failure::{Failure, tell};
use super::lab_files::{check_out, fault, read, read_network, write_whole};
use super::proofs::{LongRun, TIME_BETWEEN_CHECKPOINTS, not_small_konane, verdict};

/// A result for the side to move.
#[derive(Clone, Copy, ValueEnum)]
enum Claim {
    Win,
    Loss,
}

#[derive(Args)]
pub(super) struct ProvePieces {
    #[command(flatten)]
    position: PositionArguments,
    /// The proof so far. It is taken up if it is there, and saved every two minutes
    #[arg(value_name = "FILE")]
    file: PathBuf,
    /// The result to prove, for the side to move
    #[arg(long, value_name = "RESULT", default_value = "loss")]
    claim: Claim,
    /// A network from `train-guide`
    #[arg(long, value_name = "FILE")]
    guide: PathBuf,
    #[command(flatten)]
    run: LongRun,
    /// Megabytes for the lost positions. Plans take a sixteenth as much again
    #[arg(long, value_name = "MB", default_value = "1024")]
    hash: NonZeroU16,
}

impl ProvePieces {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let (proof, started) = (self.proof_so_far()?, Instant::now());
        let (position, winner) = (proof.position, proof.winner);
        let guide = read_network(&self.guide, position.rules())?;
        let mut prover = PieceProver::new(proof, guide, self.hash.get().into(), self.run.threads.count())
            .map_err(|flaw| fault(&self.file, flaw))?;
        match prover.proof.pieces.len() {
            0 => tell(format_args!("beginning a new proof in {}", self.file.display())),
            pieces => tell(format_args!("going on from {pieces} pieces")),
        }
        let left = || self.run.time_left(started);
        loop {
            let standing = prover.work(Limits::NONE.time(left().min(TIME_BETWEEN_CHECKPOINTS)));
            let standing = standing.map_err(|flaw| Failure::Input(format!("a position failed its check: {flaw}")))?;
            write_whole(&self.file, |file| prover.proof.write_by_pieces(file))?;
            let (seconds, pieces) = (started.elapsed().as_secs(), prover.proof.pieces.len());
            if let Standing::Open(to_go) = standing {
                let proved = prover.proved;
                tell(format_args!(
                    "{seconds} s: {proved} more positions proved, perhaps {to_go:.1e} to go; {pieces} pieces"
                ));
            }
            match standing {
                Standing::Proved => return Ok(writeln!(out, "{}", verdict(&position, winner))?),
                Standing::False => {
                    return Err(Failure::Input(format!("no {} can be proved there", verdict(&position, winner))));
                }
                Standing::Open(_) if left().as_millis() == 0 => return Ok(writeln!(out, "unknown")?),
                Standing::Open(_) => {}
            }
        }
    }

    fn proof_so_far(&self) -> Result<Proof, Failure> {
        let position = self.position.position()?;
        if !lab::proof::takes(&position) {
            return Err(not_small_konane("prove-pieces"));
        }
        check_out(&self.file, FileKind::Pieces)?;
        let winner = if matches!(self.claim, Claim::Win) { position.turn() } else { !position.turn() };
        if !self.file.exists() {
            return Ok(Proof { position, winner, lost: Vec::new(), pieces: Vec::new() });
        }
        let proof =
            Proof::read_by_pieces(&read(&self.file)?).ok_or_else(|| fault(&self.file, "it is not a whole proof"))?;
        if (proof.position, proof.winner) != (position, winner) {
            let claim = verdict(&proof.position, proof.winner);
            let rules =
                if proof.position.rules() == position.rules() { "" } else { ", with another --size or --removal" };
            return Err(fault(&self.file, format_args!("it is for a {claim} at \"{}\"{rules}", proof.position)));
        }
        Ok(proof)
    }
}

#[derive(Args)]
pub(super) struct TrainGuide {
    #[command(flatten)]
    position: PositionArguments,
    /// The network to start from: a guide, or the one that plays on this board
    #[arg(long, value_name = "FILE")]
    weights: PathBuf,
    /// How many rounds of sizing positions and training on them
    #[arg(long, value_name = "N")]
    rounds: u16,
    /// The new positions in each round
    #[arg(long, value_name = "N", default_value = "400000")]
    positions: NonZeroUsize,
    /// The first learning rate of each round
    #[arg(long, value_name = "R", default_value_t = 0.001)]
    rate: f32,
    /// The same seed gives the same guide
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Where the guide goes, after each round
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl TrainGuide {
    pub fn run(self) -> Result<(), Failure> {
        let position = self.position.position()?;
        let weights = Weights::from_file(network_shape(position.rules()), &read(&self.weights)?);
        let weights = weights.map_err(|error| fault(&self.weights, error))?;
        let mut trainer =
            GuideTrainer::new(&position, weights, self.seed).ok_or_else(|| not_small_konane("train-guide"))?;
        check_out(&self.out, FileKind::Network)?;
        for _ in 0..self.rounds {
            let error = trainer.round(self.positions.get(), self.rate).map_err(Failure::input)?;
            write_whole(&self.out, |file| file.write_all(&trainer.file()))?;
            tell(format_args!("sizes were out by a factor of {:.2}", error.exp2()));
        }
        Ok(())
    }
}
