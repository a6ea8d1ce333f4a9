use rules::Stop;

use super::*;
use crate::{EditError, MAX_FILE_BYTES, MAX_NESTING, MAX_PLIES, ReadError};

#[test]
fn variations_lie_200_deep_and_no_deeper() {
    let text = |depth: usize| format!("11-15 {}{} 23-19", "(9-13 ".repeat(depth), ")".repeat(depth));
    assert!(!game(&text(MAX_NESTING)).is_faulty());
    for depth in [MAX_NESTING + 1, 100_000] {
        let read = game(&text(depth));
        assert!(messages(&read).contains("more than 200 deep") && plies(&read) == 2);
    }
}

#[test]
fn no_edit_makes_a_record_too_deep_to_read_back() {
    // Each king has two moves at every turn: to and fro in its double corner, or out of it.
    let mut deep = record(KINGS);
    let mut at = NodeId::ROOT;
    for home in SHUFFLE.split_whitespace().cycle().take(MAX_NESTING + 1) {
        let home = deep.position(at).parse_move(home).unwrap();
        let away = deep.position(at).legal_moves().into_iter().find(|other| *other != home).unwrap();
        deep.add(at, away).unwrap();
        match deep.add(at, home) {
            Ok(next) => at = next,
            Err(fault) => assert_eq!((fault, deep.nesting(at)), (EditError::TooDeep, MAX_NESTING)),
        }
    }
    assert_eq!(record(&deep.to_string()), deep);
    deep.promote(deep.path(at)[0]).unwrap();
    let next = add_line(&mut deep, at, "1-5");
    assert_eq!(deep.nesting(next), MAX_NESTING);
    let (before, aside) = (deep.clone(), add_line(&mut deep, NodeId::ROOT, "1-6"));
    assert_eq!((deep.promote(aside), &deep), (Err(EditError::TooDeep), &before));
}

#[test]
fn a_game_has_10_000_plies_and_no_more() {
    let longest = format!("{KINGS}{}", SHUFFLE.repeat(MAX_PLIES / 4));
    let mut read = record(&longest);
    assert_eq!(record(&read.to_string()), read);
    let more = read.position(read.end()).parse_move("1-5").unwrap();
    assert_eq!(read.add(read.end(), more), Err(EditError::TooLong));
    let too_long = game(&format!("{longest} 1-5"));
    assert!(too_long.is_faulty() && plies(&too_long) == MAX_PLIES && messages(&too_long).contains("10,000 plies"));
}

#[test]
fn a_comment_of_5_mb_loses_nothing() {
    let comment = "a {long} note, 11-15 & (more)\n[Event \"é\"]\n".repeat(125_000);
    let mut long = record("11-15 23-19");
    long.set_comment(long.end(), &comment);
    assert!(comment.len() > 5_000_000 && record(&long.to_string()) == long);
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(MAX_FILE_BYTES + 1).unwrap();
    assert!(matches!(Collection::open(file.path(), &Stop::new(), |_| {}), Err(ReadError::TooLarge)));
}

#[test]
fn a_game_has_a_bounded_number_of_problems() {
    let read = game(&format!("11-15 {}", "(1-2) ) ".repeat(1000)));
    assert!(read.problems.len() < 30 && messages(&read).contains("more problems"));
}
