mod backups;
mod files;
mod games;
mod kill;
pub mod released;

use engine::{Level, Opponent};
use platform::Folders;
use record::Record;
use rules::{GameKind, Position, Side};
use tempfile::TempDir;

use super::autosave::Autosave;
use super::*;

const STEADY: Players = Players::Computer { opponent: Opponent::Level(Level::Steady), side: Side::Dark };

fn disk() -> platform::Files {
    std::sync::Arc::new(platform::Disk::default())
}

fn home() -> (TempDir, Folders) {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::under(home.path().join("leapstone"));
    (home, folders)
}

fn add_line(record: &mut Record, from: record::NodeId, moves: &str) -> record::NodeId {
    moves
        .split_whitespace()
        .fold(from, |at, text| record.add(at, record.position(at).parse_move(text).unwrap()).unwrap())
}

fn new_play(kind: GameKind, moves: &str) -> SavedGame {
    let mut game = SavedGame::new(
        Record::new(Position::start(kind.standard_rules())),
        STEADY,
        rand::random(),
        jiff::Timestamp::now(),
    );
    game.at = add_line(&mut game.record, game.at, moves);
    game
}

impl Autosave {
    fn save(&mut self, game: &SavedGame) -> Vec<Trouble> {
        self.set(game);
        self.flush()
    }

    fn save_resumed(&mut self, kept: &Kept) -> (SavedGame, Vec<Trouble>) {
        let game = kept.resumed(rand::random()).unwrap();
        self.resume(kept, &game);
        (game, self.flush())
    }
}

/// A window that finds nothing amiss.
fn window(folders: &Folders) -> Autosave {
    let (autosave, troubles) = Autosave::open(&disk(), folders);
    assert_eq!(troubles, []);
    autosave
}

fn my_games(folders: &Folders) -> Vec<Kept> {
    let (games, troubles) = MyGames::of(&disk(), folders).list();
    assert_eq!(troubles, []);
    games.games
}
