//! Columns and semicolons, which can be read in two ways.

use rand::{RngExt, SeedableRng};
use rules::{Rules, Side};

use super::*;
use crate::GameResult;

const OPENING: &str = "11-15 23-19 8-11 22-17";

#[test]
fn random_games_are_read_down_their_columns() {
    for seed in 0..300 {
        let random = &mut StdRng::seed_from_u64(seed);
        let mut played = Record::blank(Rules::Checkers);
        (0..random.random_range(24..40)).try_fold(NodeId::ROOT, |at, _| add_random_move(&mut played, at, random));
        let moves = line(&played);
        let moves: Vec<&str> = moves.split(' ').collect();
        let (width, numbering) = (random.random_range(1..=2), *["", "#. ", "(#) ", "#) "].choose(random).unwrap());
        let cell =
            |(index, moves): (usize, &[&str])| numbering.replace('#', &(index + 1).to_string()) + &moves.join(" ");
        let mut cells: Vec<String> = moves.chunks(width).enumerate().map(cell).collect();
        let result = *["1-0", "Black wins"].choose(random).unwrap();
        *cells.last_mut().unwrap() += &format!(" {result}");
        let rows = cells.len().div_ceil(random.random_range(2..=4));
        let (gap, line_end) = (["   ", "\t"].choose(random).unwrap(), ["\n", "\r\n"].choose(random).unwrap());
        let row = |row| cells.iter().skip(row).step_by(rows).cloned().collect::<Vec<_>>().join(gap) + line_end;
        let table: String = (0..rows).map(row).collect();
        let text = format!("{}{table}\n1. 9-14 22-17 *", ["", "[Event \"x\"]\n"].choose(random).unwrap());
        assert_eq!(lines(&text), [&line(&played), "9-14 22-17"], "{text}");
        let first = games(&text).remove(0);
        assert!(messages(&first).contains("down the columns"), "{text}");
        let read = first.record.unwrap();
        assert!(read.result() == GameResult::Win(Side::Dark) || played.position(played.end()).legal_moves().is_empty());
    }
}

#[test]
fn a_table_is_read_across_where_only_that_is_legal_and_a_doubt_is_told() {
    assert_eq!(game("11-15  23-19  8-11\n22-17  4-8  17-13"), game(&format!("{OPENING} 4-8 17-13")));
    let either = game("9-13 24-20    10-14 28-24\n5-9 22-18");
    assert!(messages(&either).contains("read across, but are legal down the columns too"));
    assert_eq!(lines("1. 9-13 24-20    3. 10-14 28-24\n2. 5-9 22-18"), ["9-13 24-20 5-9 22-18 10-14 28-24"]);
}

#[test]
fn a_slip_in_a_column_is_told_with_its_line_and_notes_find_their_moves() {
    let read = game("1. 11-15 23-19(A)   3. 4-8 17-12\n2. 8-11 22-17   4. 15-18 24-20\n\nA - Usual.");
    assert!(messages(&read).contains("line 1: at ply 6, 17-12 is illegal"), "{}", messages(&read));
    let expected = "1. 11-15 23-19 {A - Usual.} 2. 8-11 22-17 3. 4-8 {Not read: 17-12 4. 15-18 24-20} *";
    assert_eq!(body(&read.record.unwrap()), expected);
}

#[test]
fn a_semicolon_starts_a_comment_or_parts_the_moves() {
    let texts = [
        "11-15; 23-19; 8-11; 22-17",
        "11-15 ; 23-19 ; 8-11 ; 22-17 ; White wins",
        "11-15 23-19; 8-11 {good}; 22-17 and so on",
        "11-15 23-19;\n8-11 22-17;",
        "1. 11-15 ; 23-19\n2. 8-11 ; 22-17",
        "1. 11-15 23-19; 2. 8-11(A) 22-17 1-0",
        "11-15 23-19; 8-11 is usual\n22-17",
        "11-15 23-19 ; 9-14 is next; 9-13 too\n8-11 22-17 ; 4-8",
        "11-15 23-19 ; 22-18\n8-11 22-17",
        "1. 11-15 23-19 ; 9-14 22-18\n2. 8-11 22-17",
        "; 9-14 22-18\n11-15 23-19\n;9-14 22-18\n8-11 22-17 ; White wins a man (1-0",
        "[Event \"a\"] ; 9-14 opens\n; so\n[Round \"1\"]\n11-15 23-19 8-11 22-17",
    ];
    for text in texts {
        assert_eq!(lines(text), [OPENING], "{text}");
    }
    let read = game("11-15 23-19 ; 8-11 comes next");
    assert!(messages(&read).contains("is a comment, so its moves are not played"));
    assert_eq!(body(&read.record.unwrap()), "1. 11-15 23-19 {8-11 comes next} *");
    assert!(messages(&game("11-15 23-19 ; 8-11")).contains("so its moves are played"));
    assert!(messages(&game("11-15; 23-19; 8-12")).contains("8-12 is illegal"));
}
