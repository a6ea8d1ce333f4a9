//! What the stored events add up to in Learn.

use std::collections::{BTreeMap, BTreeSet};

use coach::puzzles::Puzzle;
use coach::serving::Solver;
use jiff::Timestamp;
use rules::GameKind;
use rules::key::PositionKey;
use store::progress::{Attempt, Event, GameProgress, Totals};

use super::{RatingPoint, Schedule, placement};

#[derive(Clone, Debug)]
pub struct Achievements {
    /// The ids of the lessons that are done.
    pub lessons: BTreeSet<String>,
    pub solver: Solver,
    /// One for each puzzle that was rated since a puzzle rating was first shown, the earliest first.
    pub rating_history: Vec<RatingPoint>,
    /// For each kind of ending, by its id, how many were played out with no slip and no hint.
    pub endings: BTreeMap<String, usize>,
    pub cards: BTreeMap<PositionKey, Schedule>,
    kind: GameKind,
    puzzles: BTreeMap<PositionKey, &'static Puzzle>,
}

impl Achievements {
    pub fn of(kind: GameKind, progress: &GameProgress) -> Achievements {
        let mut achievements = Achievements {
            lessons: progress.totals.lessons.clone(),
            solver: Solver::new(kind),
            rating_history: Vec::new(),
            kind,
            endings: BTreeMap::new(),
            cards: BTreeMap::new(),
            puzzles: Puzzle::all(kind).iter().map(|puzzle| (puzzle.id, puzzle)).collect(),
        };
        achievements.take_in(&progress.totals);
        progress.events().for_each(|(time, event)| achievements.apply(time, event));
        achievements
    }

    fn take_in(&mut self, Totals { solved, tried, .. }: &Totals) {
        if solved.is_empty() && tried.is_empty() {
            return;
        }
        let named: BTreeMap<u32, &Puzzle> =
            self.puzzles.values().map(|puzzle| (Totals::name_of(&puzzle.start), *puzzle)).collect();
        for name in solved.iter().filter(|name| !tried.contains(name)).chain(tried) {
            match named.get(name) {
                // Version 1 did not tell a miss from a skip.
                Some(puzzle) => self.solver.add(puzzle, solved.contains(name).then_some(true)),
                // It has left the set since, so its name is all there is to count it by.
                None if solved.contains(name) => {
                    self.solver.solved.insert(PositionKey::from_bytes(u64::from(*name).to_le_bytes()));
                }
                None => {}
            }
        }
    }

    pub fn apply(&mut self, time: Timestamp, event: &Event) {
        match *event {
            Event::Lesson(ref id) => _ = self.lessons.insert(id.clone()),
            Event::Puzzle(id, attempt) => match self.puzzles.get(&id) {
                Some(puzzle) => {
                    let rated = self.solver.strength.games();
                    self.solver.add(puzzle, (attempt != Attempt::Skipped).then_some(attempt == Attempt::Solved));
                    let rating = self.solver.strength.rating().filter(|_| self.solver.strength.games() > rated);
                    let point = |rating| RatingPoint { date: platform::local_date(time), rating };
                    self.rating_history.extend(rating.map(point));
                }
                // It has left the set since, and was solved all the same.
                None => self.solver.solved.extend((attempt == Attempt::Solved).then_some(id)),
            },
            Event::Card(id, attempt) => self.cards.entry(id).or_default().add(time, attempt),
            Event::Dropped(id) => _ = self.cards.insert(id, Schedule::Dropped),
            Event::Ending(ref id, Attempt::Solved) => *self.endings.entry(id.clone()).or_default() += 1,
            Event::Placed(experience) if self.solver.strength.games() == 0 => {
                self.solver.strength = placement::at_puzzles(self.kind, experience)
            }
            Event::Placed(_) | Event::Ending(..) | Event::Problem(..) | Event::Game { .. } => {}
        }
    }
}
