//! `book`, `grow-book` and `engine --book`.

use crate::console::{output, run, words};

#[test]
fn book_lists_legal_moves_and_their_scores_best_first() {
    for game in ["checkers", "konane"] {
        let (legal, known) = (output(&["moves", "--game", game]), output(&["book", "--game", game]));
        let rows: Vec<(&str, i32)> =
            known.lines().map(|line| line.split_once('\t').unwrap()).map(|(a, b)| (a, b.parse().unwrap())).collect();
        assert!(!rows.is_empty() && rows.is_sorted_by_key(|(_, score)| -score), "{known}");
        assert!(rows.iter().all(|(step, _)| legal.lines().any(|line| line == *step)), "{known}");
    }
    assert_eq!(output(&words("book --game checkers --fen B:WK32:BK1")), "");
}

#[test]
fn the_engine_plays_from_the_book_only_when_asked() {
    let searches = |call| run(&words(call), "position start\ngo depth 3\n").1.contains("info depth 3");
    assert!(searches("engine --game checkers"));
    assert!(!searches("engine --game checkers --book"));
}

#[test]
fn growing_a_book_leaves_a_file_that_is_no_book_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes.book");
    std::fs::write(&path, "my notes").unwrap();
    let (status, _, errors) = run(&["grow-book", "--game", "konane", "--positions", "5", path.to_str().unwrap()], "");
    assert!(status == Some(1) && errors.contains("not a whole book"), "{errors}");
    assert_eq!(std::fs::read_to_string(path).unwrap(), "my notes");
}
