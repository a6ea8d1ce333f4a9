//! Choosing the next puzzle by how the player has done, and the puzzle of the day.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use rules::GameKind;
use rules::key::PositionKey;

use super::puzzles::Puzzle;
use super::rating::{Finish, Strength};

/// A player solves three in four of the puzzles that are rated this far below them.
const EASE: i32 = 190;
/// After so many solved in a row the player may be far stronger than their rating, and gets even puzzles until they
/// miss one. Those move a rating twice as fast.
const LONG_RUN: usize = 6;
/// A puzzle does not come back until this many others have been tried.
const REST: usize = 20;
/// Puzzles whose ratings are this close to the one wanted suit as well as each other.
const BAND: u32 = 60;

/// How a player has done at one game's puzzles.
#[derive(Clone, Debug)]
pub struct Solver {
    pub strength: Strength,
    /// Those that were solved with no help.
    pub solved: BTreeSet<PositionKey>,
    /// For each puzzle that has been served, how many tries at any puzzle came before its last.
    served: BTreeMap<PositionKey, usize>,
    rated: BTreeSet<PositionKey>,
    tries: usize,
    /// How many of the latest first tries were solved in a row.
    run: usize,
}

impl Solver {
    pub fn new(game: GameKind) -> Solver {
        let (solved, served, rated) = Default::default();
        Solver { strength: Strength::unknown_at_puzzles(game), solved, served, rated, tries: 0, run: 0 }
    }

    /// `is_solved` is `None` for a puzzle that was left untouched. Only the first real try counts towards the rating.
    pub fn add(&mut self, puzzle: &Puzzle, is_solved: Option<bool>) {
        self.served.insert(puzzle.id, self.tries);
        self.tries += 1;
        let Some(is_solved) = is_solved else { return };
        self.solved.extend(is_solved.then_some(puzzle.id));
        if self.rated.insert(puzzle.id) {
            self.strength.add(puzzle.rating, if is_solved { Finish::Won } else { Finish::Lost });
            self.run = if is_solved { self.run + 1 } else { 0 };
        }
    }

    pub fn has_tried(&self, puzzle: &Puzzle) -> bool {
        self.rated.contains(&puzzle.id)
    }

    /// An unsolved puzzle that suits the player. Of those that suit, one that they once missed comes first.
    pub fn next<'a>(&self, puzzles: impl IntoIterator<Item = &'a Puzzle>) -> Option<&'a Puzzle> {
        let wanted = self.strength.estimate().0 - if self.run < LONG_RUN { EASE } else { 0 };
        puzzles.into_iter().min_by_key(|puzzle| {
            let last = self.served.get(&puzzle.id);
            let (is_resting, is_solved) =
                (last.filter(|last| *last + REST >= self.tries), self.solved.contains(&puzzle.id));
            let bands_off = puzzle.rating.0.abs_diff(wanted) / BAND;
            // The key is a hash, so it mixes the themes.
            (is_resting, last.filter(|_| is_solved), bands_off, !self.has_tried(puzzle), last, puzzle.id)
        })
    }
}

/// One of the middle half by rating. None comes twice until they have all been used.
pub fn puzzle_of_the_day(game: GameKind, date: Date) -> Option<&'static Puzzle> {
    // A prime that is larger than the number of puzzles.
    const STRIDE: i64 = 104_729;
    let all = Puzzle::all(game);
    let middle = &all[all.len() / 4..3 * all.len() / 4];
    let days = date.duration_since(Date::ZERO).as_hours() / 24;
    middle.get((days * STRIDE).checked_rem_euclid(middle.len() as i64)? as usize)
}
