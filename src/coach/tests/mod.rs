//! The positions here are proved or plainly tactical, so that no test hangs on a network's exact numbers.

mod causes;
mod review;
mod teaching;

use super::{Effort, JudgedMove, what_if};
use crate::engine::score::{UNTIMED_WIN, Value};
use crate::engine::{Engine, GameKind, History, Position, Score, Stop};

pub const QUICK: Effort = Effort(20_000);
const WON: Value = UNTIMED_WIN;

pub fn checkers(text: &str) -> Position {
    Position::parse(GameKind::Checkers.standard_rules(), text).unwrap()
}

pub fn konane(text: &str) -> Position {
    Position::parse(GameKind::Konane.standard_rules(), text).unwrap()
}

pub fn played(start: Position, moves: &str) -> History {
    let mut game = History::new(start);
    moves.split_whitespace().for_each(|text| game.play_text(text).unwrap());
    game
}

/// Black wins with a1-a3, and loses with a1-a5.
pub fn stop_early() -> Position {
    konane(".....b/....../w...../....../w...../bwb... b")
}

/// The last of the moves, judged on its own.
fn judged(start: Position, moves: &str) -> JudgedMove {
    let mut game = played(start, moves);
    let last = game.undo().unwrap();
    what_if(&mut Engine::new(), &game, last, None, QUICK, &Stop::new()).unwrap()
}
