//! Who can play in a match: any program that speaks the engine protocol, and two plain yardsticks.

use std::io;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rules::{History, Move, Position};

use super::program::{Program, TimeControl};

pub trait Player {
    fn new_game(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// A legal move, in a game that has one.
    fn choose(&mut self, game: &History) -> io::Result<Move>;

    /// The nodes that it says it has searched, and the time up to when it said so.
    fn effort(&self) -> (u64, Duration) {
        (0, Duration::ZERO)
    }
}

/// Starts the player that the text names: `random`, `material`, or a command line.
pub fn start(name: &str, control: TimeControl, seed: u64) -> io::Result<Box<dyn Player>> {
    let rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    Ok(match name {
        "random" => Box::new(RandomMover(rng)),
        "material" => Box::new(MaterialCounter(rng)),
        command => Box::new(Program::start(command, control)?),
    })
}

impl Player for Program {
    fn new_game(&mut self) -> io::Result<()> {
        self.start_game()
    }

    fn choose(&mut self, game: &History) -> io::Result<Move> {
        self.best_move(game)
    }

    fn effort(&self) -> (u64, Duration) {
        self.effort
    }
}

struct RandomMover(Xoshiro256PlusPlus);

impl Player for RandomMover {
    fn choose(&mut self, game: &History) -> io::Result<Move> {
        game.position().legal_moves().choose(&mut self.0).copied().ok_or_else(no_move)
    }
}

/// A beginner: it looks three plies ahead and counts pieces, with a king as one and a half.
struct MaterialCounter(Xoshiro256PlusPlus);

impl MaterialCounter {
    fn value_of(position: &Position, chosen: &Move, plies_after: u8) -> i32 {
        const WON: i32 = 1_000;
        let Some(after) = position.play(chosen) else { return -WON };
        let aim = if position.rules().laws().is_some_and(|laws| laws.is_giveaway) { -1 } else { 1 };
        let worth = |(_, piece): (_, rules::Piece)| {
            (if piece.king { 3 } else { 2 }) * if piece.side == position.turn() { 1 } else { -1 }
        };
        match plies_after.checked_sub(1) {
            None => aim * after.pieces().map(worth).sum::<i32>(),
            Some(left) => {
                after.legal_moves().iter().map(|reply| -Self::value_of(&after, reply, left)).min().unwrap_or(aim * WON)
            }
        }
    }
}

impl Player for MaterialCounter {
    fn choose(&mut self, game: &History) -> io::Result<Move> {
        let mut moves = game.position().legal_moves();
        moves.shuffle(&mut self.0);
        moves.into_iter().max_by_key(|chosen| Self::value_of(game.position(), chosen, 2)).ok_or_else(no_move)
    }
}

fn no_move() -> io::Error {
    io::Error::other("it was asked to move with no legal move")
}
