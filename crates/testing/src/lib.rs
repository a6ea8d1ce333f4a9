//! What the tests of several crates share. No program may depend on it.

use std::path::{Path, PathBuf};

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rules::{BoardSize, GameKind, History, Position, Removal, Rules};

pub fn checkers(text: &str) -> Position {
    Position::parse(GameKind::Checkers.standard_rules(), text).unwrap()
}

pub fn konane(text: &str) -> Position {
    Position::parse(GameKind::Konane.standard_rules(), text).unwrap()
}

pub fn played(start: Position, moves: &str) -> History {
    History::from_line(start, moves).unwrap()
}

/// The tab-separated fields of each line that is not a comment.
pub fn rows(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().filter(|line| !line.starts_with('#')).map(|line| line.split('\t').collect())
}

pub fn konane_rules(width: usize, height: usize) -> Rules {
    Rules::Konane { size: BoardSize::new(width, height).unwrap(), removal: Removal::Centre }
}

/// A position of either game.
pub fn position(fen: &str) -> Position {
    Position::parse(if fen.contains('/') { konane_rules(8, 8) } else { Rules::Checkers }, fen).unwrap()
}

pub fn game(fen: &str, moves: &str) -> History {
    played(position(fen), moves)
}

/// Every position of a game of random moves, cut off after 300 plies.
pub fn random_game(rules: Rules, seed: u64) -> Vec<Position> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let next = |position: &Position| position.play(position.legal_moves().choose(&mut rng)?);
    std::iter::successors(Some(Position::start(rules)), next).take(300).collect()
}

/// Black wins with a1-a3, and loses with a1-a5.
pub fn stop_early() -> Position {
    konane(".....b/....../w...../....../w...../bwb... b")
}

/// A data folder as the release with this commit wrote it. Opening it would change it.
pub fn released_home(commit: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("homes").join(commit)
}

/// Maren's backup, as the first release with this version of the format wrote it.
pub fn released_backup(version: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("backups/version-{version}.leapstone"))
}

/// Six plies into standard Kōnane, and in the top of the proof that ships.
pub const PROVED_LOST: &str = "bwbwbwbw/w.w..bwb/bwbwbwbw/wbw..bwb/bwb.bwbw/wbwbwbwb/bwbwbwbw/wbwbwbwb b";
