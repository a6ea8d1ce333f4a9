//! Passing over the puzzles that are too easy or too hard, before much is spent on them.

use engine::{Engine, Rung};
use rules::{Move, Position};

use super::rating::choice;

/// The rungs that must find a puzzle's first move, and those that must miss it. With none, everything passes.
#[derive(Default)]
pub struct Sieve {
    pub found_by: Vec<Rung>,
    pub missed_by: Vec<Rung>,
}

impl Sieve {
    /// Whether the puzzles that are wanted lie deeper than a quick count of pieces can see.
    pub(super) fn wants_depth(&self) -> bool {
        !self.missed_by.is_empty()
    }

    /// Whether the rungs that must find the move all choose the same one. This is quicker to learn than the right move.
    pub(super) fn is_agreed(&self, engine: &mut Engine, start: &Position) -> bool {
        let mut choices = self.found_by.iter().map(|rung| first_choice(engine, *rung, start));
        choices.next().is_none_or(|first| choices.all(|other| other == first))
    }

    pub(super) fn passes(&self, engine: &mut Engine, start: &Position, first: Move) -> bool {
        let mut finds = |rung: &Rung| first_choice(engine, *rung, start) == Some(first);
        self.found_by.iter().all(&mut finds) && !self.missed_by.iter().any(finds)
    }
}

/// No rating uses this seed, so the luck that lets a puzzle through does not count again in its rating.
fn first_choice(engine: &mut Engine, rung: Rung, start: &Position) -> Option<Move> {
    choice(engine, rung, u64::from_le_bytes(start.stable_key().to_bytes()), start)
}
