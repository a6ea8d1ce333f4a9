//! The three-move openings that tournament checkers draws from, so that games differ.

use std::fmt;

use crate::{History, Position, Rules};

/// A line for each opening in play: its number in the full deck, a tab, and its moves. The numbers that are missing
/// belong to openings barred as lost.
const DECK: &str = include_str!("../../../../assets/ballots.tsv");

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
        let mut game = History::new(Position::start(Rules::Checkers));
        let played = self.moves.split(' ').try_for_each(|text| game.play_text(text));
        debug_assert_eq!(played, Ok(()));
        game
    }
}

impl fmt::Display for Ballot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.moves)
    }
}
