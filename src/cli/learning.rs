//! `self-play` and `train`: the two halves of a round of learning.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use indicatif::ProgressBar;

use super::arguments::{GameArguments, user_tables};
use super::failure::{Failure, tell};
use crate::lab::games_file::GamesFile;
use crate::lab::samples::Samples;
use crate::lab::self_play::{self, Plan};
use crate::lab::trainer::{self, Schedule, Weights};

#[derive(Args)]
pub(super) struct SelfPlay {
    #[command(flatten)]
    game: GameArguments,
    /// How many games
    #[arg(long, value_name = "N")]
    games: usize,
    /// The positions searched for each move
    #[arg(long, value_name = "N", default_value_t = 500)]
    nodes: u64,
    /// The same seed gives the same games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The network to play by [default: the game's rule of thumb]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Where the games go
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl SelfPlay {
    pub fn run(self) -> Result<(), Failure> {
        let weights = self.weights.as_deref().map(read).transpose()?;
        let rules = self.game.rules()?;
        if let (Some(path), Some(bytes)) = (&self.weights, &weights) {
            let mut samples = Samples::default();
            samples.add(&GamesFile { rules, games: Vec::new() }).map_err(Failure::input)?;
            weights_for(&samples, path, bytes)?;
        }
        let plan = Plan { rules, games: self.games, nodes_per_move: self.nodes, seed: self.seed, weights };
        let progress = ProgressBar::new(self.games as u64);
        let played = self_play::play(&plan, &user_tables(), || progress.inc(1));
        write_whole(&self.out, |file| played.write(file))
    }
}

#[derive(Args)]
pub(super) struct Train {
    /// Files from self-play. The last hundredth of their positions is held out, to measure the error
    #[arg(required = true, value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// The network to start from [default: random weights]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Passes over the positions
    #[arg(long, value_name = "N", default_value_t = 4)]
    epochs: usize,
    /// The first learning rate
    #[arg(long, value_name = "R", default_value_t = 0.003)]
    rate: f32,
    /// The same seed gives the same network
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Where the network goes
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Train {
    pub fn run(self) -> Result<(), Failure> {
        let mut samples = Samples::default();
        for path in &self.files {
            let games = GamesFile::read(&read(path)?)
                .ok_or_else(|| fault(path, "it is not a whole file of self-play games"))?;
            samples.add(&games).map_err(|error| fault(path, error))?;
        }
        let mut weights = match &self.weights {
            Some(path) => weights_for(&samples, path, &read(path)?)?,
            None => Weights::random(samples.network_rows, self.seed),
        };
        tell(format_args!("{} positions", samples.samples.len()));
        trainer::train(
            &mut weights,
            &samples,
            &Schedule { epochs: self.epochs, rate: self.rate, seed: self.seed },
            |epoch| {
                tell(format_args!(
                    "error {:.5} in training, {:.5} held out",
                    epoch.training_error, epoch.held_out_error
                ));
            },
        );
        write_whole(&self.out, |file| file.write_all(&weights.into_bytes()))
    }
}

fn fault(path: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::Input(format!("cannot use {}: {cause}", path.display()))
}

fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    std::fs::read(path).map_err(|error| fault(path, error))
}

fn weights_for(samples: &Samples, path: &Path, bytes: &[u8]) -> Result<Weights, Failure> {
    Weights::from_bytes(samples.network_rows, bytes).ok_or_else(|| fault(path, "it is not a network for this game"))
}

/// The file appears whole or not at all, so a stopped run leaves nothing to trip over.
fn write_whole(path: &Path, write: impl FnOnce(&mut std::fs::File) -> io::Result<()>) -> Result<(), Failure> {
    let unfinished = path.with_added_extension("unfinished");
    let written = std::fs::File::create(&unfinished).and_then(|mut file| write(&mut file));
    written.and_then(|()| crate::file_system::rename(&unfinished, path)).map_err(|error| fault(path, error))
}
