//! Making one set of puzzles out of several runs of the miner.

use std::collections::{BTreeMap, HashSet};

use coach::Theme;
use coach::puzzles::Puzzle;

use super::shape::shape;

/// A theme with fewer puzzles than this would soon repeat itself, so it is not named.
const FEWEST_OF_A_THEME: usize = 40;
/// At most one puzzle in so many is a single move.
pub(super) const ONE_MOVE_IN: usize = 5;

/// The easiest first. Where some must go, the earlier ones stay.
pub fn select(mut puzzles: Vec<Puzzle>) -> Vec<Puzzle> {
    let mut seen = HashSet::new();
    puzzles.retain(|puzzle| seen.insert(shape(&puzzle.start)));
    let mut room = puzzles.iter().filter(|puzzle| puzzle.solution.len() > 1).count() / (ONE_MOVE_IN - 1);
    puzzles.retain(|puzzle| puzzle.solution.len() > 1 || room.checked_sub(1).map(|less| room = less).is_some());
    let mut counts: BTreeMap<Theme, usize> = BTreeMap::new();
    puzzles.iter().flat_map(|puzzle| &puzzle.themes).for_each(|theme| *counts.entry(*theme).or_default() += 1);
    for puzzle in &mut puzzles {
        puzzle.themes.retain(|theme| *theme == Theme::Defence || counts[theme] >= FEWEST_OF_A_THEME);
    }
    puzzles.sort_by_key(|puzzle| (puzzle.rating, puzzle.id));
    puzzles
}
