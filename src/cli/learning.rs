//! `self-play` and `train`: the two halves of a round of learning.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use engine::network_shape;
use indicatif::ProgressBar;
use lab::games_file::{GamesFile, Starts};
use lab::samples::Samples;
use lab::self_play::{self, SelfPlayOptions};
use lab::trainer::{self, Schedule, Weights};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use store::FileKind;

use super::arguments::{GameArguments, user_tables};
use super::failure::{Failure, tell};
use super::lab_files::{check_out, fault, read, read_network, write_whole};

#[derive(Args)]
pub(super) struct SelfPlay {
    #[command(flatten)]
    game: GameArguments,
    /// How many games
    #[arg(long, value_name = "N")]
    games: usize,
    /// Start from the eleven-man ballots, in checkers
    #[arg(long)]
    eleven_man: bool,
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
        let rules = self.game.rules()?;
        let network = self.weights.as_deref().map(|path| read_network(path, rules)).transpose()?;
        if self.eleven_man && !rules.game().features().has_ballots {
            return Err(Failure::Call("--eleven-man goes with --game checkers".into()));
        }
        check_out(&self.out, FileKind::SelfPlay)?;
        let starts = if self.eleven_man { Starts::ElevenMan } else { Starts::Usual };
        let options =
            SelfPlayOptions { rules, starts, games: self.games, nodes_per_move: self.nodes, seed: self.seed, network };
        let progress = ProgressBar::new(self.games as u64);
        let played = self_play::play(&options, &user_tables(), || progress.inc(1));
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
        let (mut samples, mut rng) = (None, Xoshiro256PlusPlus::seed_from_u64(self.seed));
        for path in &self.files {
            let games = GamesFile::read(&read(path)?)
                .ok_or_else(|| fault(path, "it is not a whole file of self-play games"))?;
            let samples = samples.get_or_insert_with(|| Samples::new(network_shape(games.rules)));
            samples.add(&games, &mut rng).map_err(|error| fault(path, error))?;
        }
        let samples = samples.ok_or_else(|| Failure::Call("name a file of self-play games".into()))?;
        let mut weights = match &self.weights {
            Some(path) => Weights::from_file(samples.shape, &read(path)?).map_err(|error| fault(path, error))?,
            None => Weights::random(samples.shape, self.seed),
        };
        check_out(&self.out, FileKind::Network)?;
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
        let network = weights.into_file(samples.shape);
        write_whole(&self.out, |file| file.write_all(&network))
    }
}
