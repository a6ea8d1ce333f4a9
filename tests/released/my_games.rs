//! `my-games` and `players`, on the releases' data folders.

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
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/crates/testing/homes/b27cb01/games")).unwrap() {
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

#[test]
fn players_are_listed_with_their_figures_and_their_games_carry_their_names() {
    // Neither command writes to a folder that is whole.
    let home = concat!(env!("CARGO_MANIFEST_DIR"), "/crates/testing/homes/63736a5");
    let run = |call: &[&str]| {
        let done = Command::new(PROGRAM).args(call).env("LEAPSTONE_HOME", home).output().unwrap();
        assert!(done.status.success());
        String::from_utf8(done.stdout).unwrap()
    };
    let figures = |games: u8, lessons: u8, puzzles: u8| serde_json::json!({"rating": null, "games": games, "lessons": lessons, "puzzles": puzzles});
    let expected = [
        serde_json::json!({"name": "Maren", "checkers": figures(2, 1, 1), "konane": figures(2, 0, 0)}),
        serde_json::json!({"name": "Tobias", "checkers": figures(1, 0, 0), "konane": figures(1, 1, 0)}),
    ];
    let parse = |line: &str| line.parse::<serde_json::Value>().unwrap();
    assert_eq!(run(&["players", "--json"]).lines().map(parse).collect::<Vec<_>>(), expected);
    assert!(run(&["players", "--csv"]).lines().nth(1).unwrap().starts_with("Maren,,2,1,1,"));
    assert!(run(&["players"]).starts_with("Maren\tcheckers\t-\t2\t1\t1\n"));

    assert_eq!(run(&["my-games", "--game", "checkers"]).matches("[White \"Maren\"]").count(), 2);
    assert!(run(&["my-games", "--game", "konane", "--player", "tobias"]).contains("[Black \"Tobias\"]"));
}
