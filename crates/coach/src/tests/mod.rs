//! The positions here are proved or plainly tactical, so that no test hangs on a network's exact numbers.

mod causes;
pub mod course;
mod differences;
mod practice;
pub mod problems;
mod proved;
mod rating;
mod review;
mod teaching;
mod variations;

use engine::score::{UNTIMED_WIN, Value};
use engine::{Engine, Limits, Score, Verdict};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rules::{GameKind, History, Position, Rules, Stop};
use testing::{checkers, played, stop_early};

use super::{Effort, JudgedMove, what_if};

pub const QUICK: Effort = Effort(20_000);
const WON: Value = UNTIMED_WIN;

/// The last of the moves, judged on its own.
fn judged(start: Position, moves: &str) -> JudgedMove {
    let mut game = played(start, moves);
    let last = game.undo().unwrap();
    what_if(&mut Engine::new(), &game, last, None, QUICK, &Stop::new()).unwrap()
}

fn small_board() -> Rules {
    Rules::Konane { size: "6x6".parse().unwrap(), removal: Default::default() }
}

fn random_game(rules: Rules, seed: u64) -> History {
    let (mut game, mut rng) = (History::new(Position::start(rules)), Xoshiro256PlusPlus::seed_from_u64(seed));
    while let Some(step) = game.position().legal_moves().choose(&mut rng).filter(|_| game.moves().len() < 50) {
        game.play(*step).unwrap();
    }
    game
}

/// Whether the side to move wins a small game of Kōnane.
fn wins(engine: &mut Engine, position: &Position) -> bool {
    matches!(engine.solve(position, Limits::NONE, &Stop::new()).unwrap().score.verdict(), Verdict::Win { .. })
}
