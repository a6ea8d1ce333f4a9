//! What the tests of several crates share. No program may depend on it.

use std::path::{Path, PathBuf};

use rules::{GameKind, History, Position};

pub fn checkers(text: &str) -> Position {
    Position::parse(GameKind::Checkers.standard_rules(), text).unwrap()
}

pub fn konane(text: &str) -> Position {
    Position::parse(GameKind::Konane.standard_rules(), text).unwrap()
}

pub fn played(start: Position, moves: &str) -> History {
    let mut game = History::new(start);
    moves.split_whitespace().for_each(|text| game.play_text(text).unwrap());
    game
}

/// Black wins with a1-a3, and loses with a1-a5.
pub fn stop_early() -> Position {
    konane(".....b/....../w...../....../w...../bwb... b")
}

/// A data folder as the release with this commit wrote it. Opening it would change it.
pub fn released_home(commit: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("homes").join(commit)
}
