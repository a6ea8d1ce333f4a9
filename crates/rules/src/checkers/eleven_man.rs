//! The eleven-man ballots, which leave more games decided than the three-move ones do.
//!
//! Each side loses one man from its two front rows, and then makes one move that is not from its back row.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::number_of;
use crate::{Cell, History, Position, Rules};

/// The squares of the two front rows, Dark's and Pale's.
const FRONT_ROWS: [RangeInclusive<u8>; 2] = [5..=12, 21..=28];

fn is_in_front_rows(cell: Cell) -> bool {
    number_of(cell).is_some_and(|square| FRONT_ROWS.iter().any(|rows| rows.contains(&square)))
}

/// All 2,500, each as a game with its two moves played. Where several ways lead to one position, the first stands.
pub fn eleven_man_ballots() -> Vec<History> {
    let [dark, pale] = FRONT_ROWS;
    let start_without = |removed: [u8; 2]| {
        let mut setup = Position::start(Rules::Checkers).to_setup();
        setup.pieces.retain(|cell, _| number_of(*cell).is_none_or(|square| !removed.contains(&square)));
        setup.check().ok().map(History::new)
    };
    let after_each_move = |game: History| {
        let moves = game.position().legal_moves().into_iter().filter(|step| is_in_front_rows(step.from()));
        moves.filter_map(move |step| {
            let mut game = game.clone();
            game.play(step).ok().map(|()| game)
        })
    };
    let removals = dark.flat_map(|dark| pale.clone().map(move |pale| [dark, pale]));
    let games = removals.filter_map(start_without).flat_map(after_each_move).flat_map(after_each_move);
    let mut seen = HashSet::new();
    games.filter(|game| seen.insert(*game.position())).collect()
}
