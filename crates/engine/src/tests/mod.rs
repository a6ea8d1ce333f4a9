//! The engine's tests, and what they share.

mod book;
mod draw_rules;
mod ladder;
mod network;
mod opponents;
mod search;
mod solving;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rules::{BoardSize, History, Position, Removal, Rules};

/// The tab-separated fields of each line that is not a comment.
fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().filter(|line| !line.starts_with('#')).map(|line| line.split('\t').collect())
}

fn konane(width: usize, height: usize) -> Rules {
    Rules::Konane { size: BoardSize::new(width, height).unwrap(), removal: Removal::Centre }
}

/// A position of either game.
fn position(fen: &str) -> Position {
    Position::parse(if fen.contains('/') { konane(8, 8) } else { Rules::Checkers }, fen).unwrap()
}

fn game(fen: &str, moves: &str) -> History {
    let mut game = History::new(position(fen));
    moves.split_whitespace().for_each(|text| game.play_text(text).unwrap());
    game
}

/// Every position of a game of random moves, cut off after 300 plies.
fn random_game(rules: Rules, seed: u64) -> Vec<Position> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let next = |position: &Position| position.play(position.legal_moves().choose(&mut rng)?);
    std::iter::successors(Some(Position::start(rules)), next).take(300).collect()
}
