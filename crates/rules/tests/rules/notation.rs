use leapstone_rules::{BoardSize, MoveError, Position, Rules};
use testing::{konane_rules, position};

#[test]
fn a_move_is_read_however_it_is_written() {
    let start = Position::start(Rules::Checkers);
    for text in ["11-15", "11x15", " 11 - 15 ", "011–015", "11:15", "f6-e5", "F6E5", "11 15", "1115", "11.15"] {
        assert_eq!(start.parse_move(text).unwrap().to_string(), "11-15", "{text}");
    }
    assert_eq!(position("B:W6,14,15,23:B1,11").parse_move("1x26").unwrap().to_string(), "1x10x19x26");
    let row = position("bw.w.w../......../......../.......b b");
    assert_eq!(row.parse_move("a4-c4-e4").unwrap().to_string(), "a4-e4");
}

#[test]
fn not_a_move_illegal_and_ambiguous_are_told_apart() {
    let forked = position("B:W6,7,14,15:B2,4");
    let fault = |text: &str| forked.parse_move(text).unwrap_err().to_string();
    for text in ["", "11", "11-", "-15", "999-1", "z1-z2", "é", "2x18 29-25"] {
        assert_eq!(forked.parse_move(text), Err(MoveError::NotAMove(text.into())));
    }
    assert_eq!(fault("4-8"), "4-8 is illegal here: another piece can jump, and a jump must be taken");
    assert_eq!(fault("2-40"), "2-40 is illegal here: this board has no square 40 to play on");
    assert_eq!(fault("2x9"), "2x9 is illegal here: that piece can only play 2x9x18 2x11x18");
    assert_eq!(fault("218"), "218 is ambiguous here: write one of 2x9x18 2x11x18");
    assert_eq!(fault("219"), "219 is illegal here: no legal move has these squares");
    assert_eq!(fault("2x18"), "2x18 is ambiguous here: write one of 2x9x18 2x11x18");
}

#[test]
fn a_checkers_position_is_read_in_any_of_its_forms() {
    for fen in ["B:W21-32:B1-12", "b:b1-12:w21-32.", " ? : W 21-31, 32 : B 1–12 ", "B:W21-32:B1-12:H0:F1"] {
        assert_eq!(position(fen), Position::start(Rules::Checkers), "{fen}");
    }
    assert_eq!(position("W:BK9,5:WK22,18").to_string(), "W:W18,K22:B5,K9");
}

#[test]
fn a_bad_position_is_refused_with_its_fault() {
    let checkers = [
        ("W:W18", "three parts"),
        ("X:W18:B5", "the turn is \"X\""),
        ("W:W18:W5", "one list of squares must start with W"),
        ("W:W33:B5", "no square 33"),
        ("W:W18:B18", "square 18 is given twice"),
        ("W:W1x:B5", "\"1X\" is not a square"),
        ("W:W2:B5", "the man on 2"),
        ("W:W32:B1-13", "Dark has 13 pieces"),
        ("W:W:B", "no pieces"),
    ];
    let stones = [
        ("bwbw/wbwb/bwbw/wbwb", "a space and the turn"),
        ("bwbw/wbwb/bwbw/wbwb w", "awaits Black's removal"),
        ("bwbw/w.wb/bwbw/wbwb b", "awaits White's removal"),
        ("bwbw/wb.b/bwbw/wbwb w", "Black removes the first stone"),
        ("bbbw/w..b/bwbw/wbwb b", "no checkerboard"),
        ("bwbw/w..b/bwb/wbwb b", "row 3 has 3 cells"),
        ("bwb/wbw/bwb b", "no 3x3 board"),
        ("bwbw/w.xb/bwbw/wbwb b", "c3 is \"x\""),
    ];
    let cases =
        checkers.map(|case| (Rules::Checkers, case)).into_iter().chain(stones.map(|case| (konane_rules(8, 8), case)));
    for (rules, (fen, expected)) in cases {
        let fault = Position::parse(rules, fen).unwrap_err().to_string();
        assert!(fault.contains(expected), "{fen}: {fault}");
    }
}

#[test]
fn a_konane_position_brings_its_own_size_and_colouring() {
    let other_way_round = position("wbwbw/b..wb/wbwbw/bwbwb b");
    assert_eq!(other_way_round.rules(), konane_rules(5, 4));
    assert_eq!(position("wbwb/bwbw/wbwb/bwbw b").legal_moves().len(), 2);
    assert_eq!("14×17".parse(), BoardSize::new(14, 17));
    assert_eq!(
        "21x8".parse::<BoardSize>().unwrap_err().to_string(),
        "there is no 21x8 board: the width and height run from 4 to 20"
    );
}
