//! `explore`, `games --reaching`, `convert --to html`, `review --out` and `diagram`.

use crate::console::{output, run};

const GAMES: &str =
    "11-15 23-19 9-14 27-23 1-0\n10-14 0-1\n9-14 23-19 11-15 27-23 1/2-1/2\n11-15 23-19 9-14 22-17 0-1\n";
const AFTER_THREE: &str = "W:W19,21,22,24-32:B1-8,10,12,14,15";

#[test]
fn explore_prints_each_move_with_its_games_and_results() {
    assert_eq!(run(&["explore", "-"], GAMES).1, "11-15\t2\t1\t0\t1\n10-14\t1\t0\t0\t1\n9-14\t1\t0\t1\t0\n");
    let explored = run(&["explore", "-", "--fen", AFTER_THREE], GAMES);
    assert_eq!(explored, (Some(0), "27-23\t2\t1\t1\t0\n22-17\t1\t0\t0\t1\n".into(), String::new()));
    assert_eq!(run(&["explore", "-"], "[Variant \"Konane\"] [Board \"6x6\"] c4 c3 0-1").1, "c4\t1\t0\t0\t1\n");
}

#[test]
fn games_that_reach_a_position_keep_their_lines() {
    let all = run(&["games", "-"], GAMES).1;
    let expected: String = all.split_inclusive('\n').filter(|line| !line.starts_with('2')).collect();
    assert_eq!(run(&["games", "-", "--reaching", AFTER_THREE], GAMES).1, expected);
    let (status, _, said) = run(&["games", "none.pdn", "--reaching", "W:W5:B5"], "");
    assert!(status == Some(1) && said.contains("square 5 is given twice"), "{said}");
}

#[test]
fn a_file_becomes_one_page_or_a_reviewed_copy() {
    let page = run(&["convert", "-", "--to", "html"], GAMES).1;
    assert!(page.starts_with("<!DOCTYPE html>") && page.matches("<article").count() == 4);

    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("copy.pdn");
    let review = || run(&["review", "-", "--out", copy.to_str().unwrap()], GAMES);
    assert_eq!(review(), (Some(0), String::new(), String::new()));
    assert_eq!(review().2, "4 of 4 games were already reviewed\n");
    assert_eq!(output(&["games", copy.to_str().unwrap()]), run(&["games", "-"], GAMES).1);
}

#[test]
fn a_diagram_is_written_in_the_format_that_its_name_gives() {
    let folder = tempfile::tempdir().unwrap();
    for (game, name, start) in
        [("checkers", "a.svg", Some(&b"<svg"[..])), ("konane", "a.PNG", Some(b"\x89PNG")), ("konane", "a.gif", None)]
    {
        let path = folder.path().join(name);
        let (status, printed, _) = run(&["diagram", "--game", game, "--out", path.to_str().unwrap()], "");
        assert_eq!((status, printed.as_str()), (Some(if start.is_some() { 0 } else { 2 }), ""));
        assert_eq!(std::fs::read(path).ok().as_ref().map(|bytes| &bytes[..4]), start);
    }
}
