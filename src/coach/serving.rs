//! Choosing the next puzzle by how the player has done.

use std::collections::BTreeSet;

use super::puzzles::{HARDEST, Puzzle};
use crate::engine::key::PositionKey;

/// Four clean solutions lead one difficulty up, and two misses one down, so about two puzzles in three are solved.
const STEP_UP: f32 = 0.25;
const STEP_DOWN: f32 = 0.5;
/// A puzzle does not come back until this many others have been tried.
const REST: usize = 8;

impl Puzzle {
    /// Names the puzzle in stored progress. It stays the same when other puzzles come and go.
    pub fn id(&self) -> PositionKey {
        self.start.stable_key()
    }
}

/// The difficulty to aim for after a puzzle was solved with no help, or was not.
pub fn skill_after(skill: f32, solved: bool) -> f32 {
    (skill.max(1.0) + if solved { STEP_UP } else { -STEP_DOWN }).clamp(1.0, HARDEST.into())
}

/// An unsolved puzzle of the difficulty nearest to `skill`: a new one, or else the one that was tried longest ago.
pub fn next<'a>(
    puzzles: &'a [Puzzle],
    skill: f32,
    solved: &BTreeSet<PositionKey>,
    tried: &[PositionKey],
) -> Option<&'a Puzzle> {
    puzzles.iter().min_by_key(|puzzle| {
        let (id, distance) = (puzzle.id(), puzzle.difficulty.abs_diff(skill as u8));
        let last_try = tried.iter().position(|earlier| *earlier == id);
        (last_try.is_some_and(|place| place + REST >= tried.len()), solved.contains(&id), distance, last_try)
    })
}

/// Makes the puzzle the latest of those tried.
pub fn note_attempt(tried: &mut Vec<PositionKey>, puzzle: PositionKey) {
    tried.retain(|id| *id != puzzle);
    tried.push(puzzle);
}
