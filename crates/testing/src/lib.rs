//! What the tests of several crates share. No program may depend on it.

use std::fs;
use std::path::Path;

use rules::{GameKind, History, Position};
use tempfile::TempDir;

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

/// A copy of a release's folder, to open and change.
pub fn released_home(commit: &str) -> TempDir {
    fn copy(from: &Path, to: &Path) {
        fs::create_dir_all(to).unwrap();
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            let (from, to) = (entry.path(), to.join(entry.file_name()));
            if from.is_dir() { copy(&from, &to) } else { fs::write(to, fs::read(from).unwrap()).unwrap() }
        }
    }
    let home = tempfile::tempdir().unwrap();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("homes/{commit}")), home.path());
    home
}
