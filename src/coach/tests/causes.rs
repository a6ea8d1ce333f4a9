//! Each kind of cause, in words and against its position.

use super::*;
use crate::engine::Rules;

#[test]
fn a_piece_left_to_be_taken_is_named() {
    let slip = judged(Position::start(Rules::Checkers), "11-15 22-17 7-11 23-18 15x22 25x18 3-7 24-19 10-14");
    assert_eq!(slip.reason.words(None), "This lets Pale play 17x10x3, and take two pieces for nothing.");
}
