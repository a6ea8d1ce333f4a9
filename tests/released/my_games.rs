//! `my-games`, on the first release's data folder.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::console::{PROGRAM, output};

fn my_games(home: &Path, game: &str) -> (Option<i32>, String) {
    let done = Command::new(PROGRAM).args(["my-games", "--game", game]).env("LEAPSTONE_HOME", home).output().unwrap();
    (done.status.code(), String::from_utf8(done.stdout).unwrap())
}

#[test]
fn my_games_are_printed_as_convert_would_print_them() {
    let home = tempfile::tempdir().unwrap();
    assert_eq!(my_games(home.path(), "checkers"), (Some(0), String::new()));
    let games = home.path().join("games");
    fs::create_dir(&games).unwrap();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/home-b27cb01/games")).unwrap() {
        let file = file.unwrap();
        for copy in ["first", "second"] {
            fs::copy(file.path(), games.join(format!("{copy}-{}", file.file_name().display()))).unwrap();
        }
    }
    let printed = home.path().join("printed.txt");
    for (game, listed) in [("checkers", "2\t91\t1-0\t"), ("konane", "2\t41\t1-0\t")] {
        let (status, text) = my_games(home.path(), game);
        fs::write(&printed, &text).unwrap();
        assert_eq!((status, output(&["convert", printed.to_str().unwrap()])), (Some(0), text));
        assert!(output(&["games", printed.to_str().unwrap()]).lines().last().unwrap().starts_with(listed));
    }

    fs::write(games.join("newer.ron"), "(version: 99, data: ())").unwrap();
    let (status, text) = my_games(home.path(), "konane");
    assert_eq!((status, text.matches("[Variant").count()), (Some(1), 2));
}
