//! What the stored events add up to in Learn.

use std::collections::{BTreeMap, BTreeSet};

use crate::coach::puzzles::Puzzle;
use crate::coach::serving;
use crate::engine::GameKind;
use crate::engine::key::PositionKey;
use crate::store::progress::{Attempt, Event, GameProgress, Totals};

#[derive(Clone, Debug, PartialEq)]
pub struct Achievements {
    /// The ids of the lessons that are done.
    pub lessons: BTreeSet<String>,
    /// The puzzles that were solved with no help.
    pub solved: BTreeSet<PositionKey>,
    /// The puzzles tried, the latest last.
    pub tried: Vec<PositionKey>,
    /// The difficulty of puzzle to serve.
    pub skill: f32,
}

impl Achievements {
    pub(super) fn of(kind: GameKind, progress: &GameProgress) -> Achievements {
        let mut achievements = Achievements::of_totals(kind, &progress.totals);
        progress.events().for_each(|event| achievements.apply(event));
        achievements
    }

    fn of_totals(kind: GameKind, totals: &Totals) -> Achievements {
        let has_puzzles = !totals.tried.is_empty() || !totals.solved.is_empty();
        let puzzles = if has_puzzles { Puzzle::all(kind) } else { &[] };
        let keys: BTreeMap<u32, PositionKey> =
            puzzles.iter().map(|puzzle| (Totals::name_of(&puzzle.start), puzzle.id())).collect();
        let key = |name: &u32| keys.get(name).copied();
        Achievements {
            lessons: totals.lessons.clone(),
            solved: totals.solved.iter().filter_map(key).collect(),
            tried: totals.tried.iter().filter_map(key).collect(),
            skill: totals.skill,
        }
    }

    pub(super) fn apply(&mut self, event: &Event) {
        match *event {
            Event::Lesson(ref id) => _ = self.lessons.insert(id.clone()),
            Event::Puzzle(puzzle, attempt) => {
                serving::note_attempt(&mut self.tried, puzzle);
                self.solved.extend((attempt == Attempt::Solved).then_some(puzzle));
                if attempt != Attempt::Skipped {
                    self.skill = serving::skill_after(self.skill, attempt == Attempt::Solved);
                }
            }
            Event::Game { .. } => {}
        }
    }

    pub(super) fn next_puzzle<'a>(&self, puzzles: &'a [Puzzle]) -> Option<&'a Puzzle> {
        serving::next(puzzles, self.skill, &self.solved, &self.tried)
    }
}
