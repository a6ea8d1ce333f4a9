//! `leapstone-cli review`, `hint` and `puzzles`, run as a user runs them.

use std::process::Command;

use serde_json::{Value, json};

const GAMES: &str = "[Variant \"Konane\"]\n[FEN \".....b/....../w...../....../w...../bwb... b\"]\n1. a1-a5 b1-d1 0-1\n\n\
    [Variant \"Konane\"]\n[FEN \".....b/....../w...../....../w...../bwb... b\"]\n1. a1-a3 a1-a3 *\n";

/// Runs in a folder that holds `GAMES` as games.konane. Gives the exit status, standard output and standard error.
fn run(arguments: &str) -> (Option<i32>, String, String) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("games.konane"), GAMES).unwrap();
    let mut call = Command::new(env!("CARGO_BIN_EXE_leapstone-cli"));
    call.args(arguments.split(' ')).current_dir(&folder).env("LEAPSTONE_HOME", folder.path());
    let done = call.output().unwrap();
    let [printed, said] = [done.stdout, done.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (done.status.code(), printed, said)
}

#[test]
fn a_review_has_a_line_for_each_move() {
    let (status, printed, said) = run("review games.konane");
    assert_eq!((status, said.as_str()), (Some(0), ""));
    let rows: Vec<Vec<&str>> = printed.lines().map(|line| line.split('\t').collect()).collect();
    assert_eq!(rows[0][..4], ["1", "a1-a5", "blunder", "a1-a3"]);
    assert!(rows[0][4].starts_with("This takes the chain too far."), "{printed}");
    assert_eq!(rows[1..], [["2", "b1-d1", "best", "-", "This is the only legal move."]]);
}

#[test]
fn a_review_in_json_gives_the_cause_the_line_and_the_sight() {
    let (status, printed, _) = run("review games.konane --json");
    let rows: Vec<Value> = printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((status, rows.len()), (Some(0), 2));
    let fields =
        |row: &Value| json!(["ply", "move", "grade", "better", "cause", "gains", "sight"].map(|name| &row[name]));
    assert_eq!(fields(&rows[0]), json!([1, "a1-a5", "blunder", "a1-a3", "chain-too-long", null, 1]));
    assert_eq!(fields(&rows[1]), json!([2, "b1-d1", "best", null, null, null, null]));
    assert_eq!((&rows[0]["line"][0], &rows[0]["chances"]), (&json!("a1-a3"), &json!([100, 0])));
    assert_eq!(rows[1]["text"], "This is the only legal move.");
    for row in &rows {
        assert_eq!(row["captions"].as_array().unwrap().len(), row["line"].as_array().unwrap().len());
    }
    assert_eq!(rows[0]["position"], ".....b/....../w...../....../w...../bwb... b");
}

#[test]
fn a_hint_gives_a_move_its_reason_and_a_caption_for_each_move_of_its_line() {
    let (status, printed, _) = run("hint --game checkers --fen W:WK19,28,29,30:B1,2,5,11,18 --json");
    let row: Value = serde_json::from_str(&printed).unwrap();
    assert_eq!((status, &row["move"], &row["cause"]), (Some(0), &json!("19-15"), &json!("breeches")));
    let [line, captions] = ["line", "captions"].map(|name| row[name].as_array().unwrap());
    assert_eq!((&line[0], line.len()), (&row["move"], captions.len()));
    let plain = run("hint --game checkers --fen W:WK19,28,29,30:B1,2,5,11,18").1;
    assert_eq!(plain, format!("19-15\t{}\n", row["text"].as_str().unwrap()));
}

#[test]
fn there_is_no_hint_once_the_game_is_over() {
    let (status, printed, said) = run("hint --game checkers --fen B:W32:B28 --json");
    assert_eq!((status, printed.as_str()), (Some(1), ""));
    assert!(said.contains("the game is over"), "{said}");
}

#[test]
fn a_faulty_game_is_reviewed_as_far_as_it_is_legal() {
    let (status, printed, said) = run("review games.konane --index 2");
    assert_eq!((status, printed.lines().count()), (Some(1), 1));
    assert!(said.contains("a1-a3 is illegal"), "{said}");
}

#[test]
fn a_game_that_is_not_there_is_named() {
    let (status, _, said) = run("review games.konane --index 3");
    assert_eq!((status, said.as_str()), (Some(1), "error: games.konane has no game 3: it holds 2\n"));
    assert_eq!(run("review games.konane --index 0").0, Some(2));
    assert_eq!(run("review missing.pdn").0, Some(1));
}

#[test]
fn puzzles_are_listed_in_three_columns() {
    for game in ["checkers", "konane", "checkers --rules russian", "checkers --rules international"] {
        let (status, printed, _) = run(&format!("puzzles --game {game}"));
        assert_eq!(status, Some(0));
        assert!(printed.lines().count() >= 200 && printed.lines().all(|line| line.split('\t').count() == 3));
    }
}

#[test]
fn rules_that_have_no_puzzles_say_so() {
    let (status, printed, said) = run("puzzles --game checkers --rules czech");
    assert!(status == Some(0) && printed.is_empty() && said.contains("no puzzles"), "{said}");
    let (status, _, said) = run("mine-puzzles --game checkers --giveaway");
    assert!(status == Some(2) && said.contains("no ratings"), "{said}");
}

#[test]
fn puzzles_in_json_have_a_rating_and_themes() {
    for game in ["checkers", "konane"] {
        let [plain, objects] = ["", " --json"].map(|flag| run(&format!("puzzles --game {game}{flag}")).1);
        assert_eq!(plain.lines().count(), objects.lines().count());
        for (line, object) in plain.lines().zip(objects.lines()) {
            let (columns, row) = (Vec::from_iter(line.split('\t')), serde_json::from_str::<Value>(object).unwrap());
            assert_eq!(
                (&row["position"], &row["solution"]),
                (&json!(columns[0]), &json!(Vec::from_iter(columns[1].split(' '))))
            );
            assert!(row["rating"].is_u64() && row["themes"].is_array(), "{object}");
        }
    }
}

#[test]
fn a_file_that_holds_no_puzzles_is_refused_by_its_line() {
    let (status, _, said) = run("select-puzzles --game konane games.konane");
    assert_eq!((status, said.as_str()), (Some(1), "error: games.konane: line 1 is not a puzzle of this game\n"));
}
