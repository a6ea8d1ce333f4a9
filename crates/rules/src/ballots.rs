//! The openings that tournament checkers draws from, so that games differ, and starts at odds.

use std::collections::HashSet;
use std::fmt;
use std::ops::RangeInclusive;

use crate::checkers::number_of;
use crate::{Cell, History, Position, Rules};

/// A line for each opening in play: its number in the full deck, a tab, and its moves. The numbers that are missing
/// belong to openings barred as lost.
const DECK: &str = include_str!("../../../assets/ballots.tsv");

/// One of the 156 three-move openings of tournament checkers. It displays as its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ballot {
    number: u8,
    moves: &'static str,
}

impl Ballot {
    /// Every ballot, by number.
    pub fn all() -> Vec<Ballot> {
        let read = |line: &'static str| {
            let (number, moves) = line.split_once('\t')?;
            Some(Ballot { number: number.parse().ok()?, moves })
        };
        DECK.lines().filter_map(read).collect()
    }

    /// Its number in the deck of 174.
    pub fn number(self) -> u8 {
        self.number
    }

    /// A game with the three moves played.
    pub fn history(self) -> History {
        History::from_line(Position::start(Rules::Checkers), self.moves).expect("the tests play every ballot")
    }
}

impl fmt::Display for Ballot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.moves)
    }
}

/// The squares of the two front rows, Dark's and Pale's.
const FRONT_ROWS: [RangeInclusive<u8>; 2] = [5..=12, 21..=28];

fn is_in_front_rows(cell: Cell) -> bool {
    number_of(cell).is_some_and(|square| FRONT_ROWS.iter().any(|rows| rows.contains(&square)))
}

/// The 2,500 eleven-man ballots, which leave more games decided than the three-move ones do. Each side loses one man
/// from its two front rows, and then makes one move that is not from its back row. Where several ways lead to one
/// position, the first stands.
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

pub const MOST_MEN_OFF: u8 = 8;

/// The checkers start with so many of Dark's and of Pale's men left off, from the front. The back row stays whole.
pub fn start_at_odds(men_off: [u8; 2]) -> Position {
    let (start, [dark, pale]) = (Position::start(Rules::Checkers), men_off.map(|count| count.min(MOST_MEN_OFF)));
    let empty = FRONT_ROWS[0].end() + 1 - dark..FRONT_ROWS[1].start() + pale;
    let mut setup = start.to_setup();
    setup.pieces.retain(|cell, _| number_of(*cell).is_none_or(|square| !empty.contains(&square)));
    setup.check().unwrap_or(start)
}
