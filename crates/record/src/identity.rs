//! Knowing one game in two files, which seldom spell its players alike.

use std::cmp::Reverse;

use rules::Side;
use serde::{Deserialize, Serialize};

use super::search::words_of;
use super::{GameResult, Record};

/// Shorter words are initials.
const SHORTEST_NAME: usize = 3;

/// What can be compared of a game. A zero is something that its file does not say.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Identity {
    /// A digest of the main line's positions.
    pub line: u64,
    /// For each side, digests of the longest words of the player's name.
    names: [[u16; 3]; 2],
    year: u16,
    result: GameResult,
}

impl Identity {
    pub fn of(record: &Record, line: u64) -> Identity {
        let digests = |side: Side| {
            let mut words = words_of(record.known_tag(super::model::tags::player_tag(side)).unwrap_or_default());
            words.retain(|word| word.len() >= SHORTEST_NAME);
            words.sort_by_key(|word| Reverse(word.len()));
            std::array::from_fn(|place| words.get(place).map_or(0, |word| crc32fast::hash(word.as_bytes()) as u16 | 1))
        };
        let year = ["Date", "Event"].into_iter().find_map(|tag| year_in(record.tag(tag)?)?.parse().ok());
        Identity { line, names: Side::BOTH.map(digests), year: year.unwrap_or(0), result: record.result() }
    }

    /// For games of the same moves: whether nothing tells them apart. Masters do repeat each other's draws.
    pub fn agrees_with(&self, other: &Identity) -> bool {
        let is_one_player = |(own, theirs): (&[u16; 3], &[u16; 3])| {
            own[0] == 0 || theirs[0] == 0 || own.iter().any(|word| *word != 0 && theirs.contains(word))
        };
        let results = [self.result, other.result];
        (self.year == other.year || self.year == 0 || other.year == 0)
            && (self.result == other.result || results.contains(&GameResult::Unknown))
            && self.names.iter().zip(&other.names).all(is_one_player)
    }
}

/// Files write dates in every order, but a year always has four digits.
pub fn year_in(text: &str) -> Option<&str> {
    text.split(|sign: char| !sign.is_ascii_digit()).find(|number| number.len() == 4)
}
