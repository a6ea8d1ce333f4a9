//! Homework's tasks as the course and the puzzles have them: choosing them, finding them again, and printing them.

use std::ops::RangeInclusive;

use club::Club;
use club::homework::{Homework, Task, Work};
use coach::Theme;
use coach::lessons::{Course, Lesson};
use coach::puzzles::Puzzle;
use rules::GameKind;
use store::progress::{Attempt, Event, GameProgress};

/// A third of a game's puzzles, by their rating.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
}

/// Which puzzles to set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PuzzleChoice {
    pub game: GameKind,
    /// `None` for any.
    pub theme: Option<Theme>,
    pub difficulty: Difficulty,
}

impl PuzzleChoice {
    pub const COUNTS: RangeInclusive<u8> = 1..=Homework::MOST_TASKS as u8;

    /// All that fit, the easiest first.
    pub fn puzzles(self) -> impl Iterator<Item = &'static Puzzle> {
        let all = Puzzle::all(self.game);
        let third = all.chunks(all.len().div_ceil(3).max(1)).nth(self.difficulty as usize).unwrap_or_default();
        third.iter().filter(move |puzzle| self.theme.is_none_or(|theme| puzzle.themes.contains(&theme)))
    }

    /// At most so many, the easiest first. Those that the club has been set before are taken last.
    pub fn pick(self, count: usize, club: &Club) -> Vec<Task> {
        let earlier: Vec<&Task> = club.assignments.iter().flat_map(|assignment| &assignment.homework.tasks).collect();
        let task = |puzzle: &Puzzle| Task::Puzzle(puzzle.id.to_bytes());
        let mut puzzles: Vec<&Puzzle> = self.puzzles().collect();
        // The key is a hash, so it mixes them.
        puzzles.sort_by_cached_key(|puzzle| (earlier.contains(&&task(puzzle)), puzzle.id));
        puzzles.truncate(count);
        puzzles.sort_by_key(|puzzle| puzzle.rating);
        puzzles.into_iter().map(task).collect()
    }
}

/// `None` too for a puzzle that this release does not have.
pub fn puzzle_of(game: GameKind, task: &Task) -> Option<&'static Puzzle> {
    let Task::Puzzle(key) = task else { return None };
    Puzzle::all(game).iter().find(|puzzle| puzzle.id.to_bytes() == *key)
}

pub fn lesson_of(game: GameKind, task: &Task) -> Option<&'static Lesson> {
    let Task::Lesson(id) = task else { return None };
    Course::of(game).lessons().find(|lesson| lesson.id == *id)
}

/// Such as "6 puzzles, due 7 Jan".
pub fn summary(homework: &Homework) -> String {
    let due = homework.due.and_then(|day| day.date()).map(|date| format!(", due {}", day_and_month(date)));
    homework.contents() + &due.unwrap_or_default()
}

/// By hand, since the library's formatter is large for a page.
pub fn day_and_month(date: jiff::civil::Date) -> String {
    const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
    format!("{} {}", date.day(), MONTHS[date.month() as usize - 1])
}

/// The page to print. `None` if there is nothing in it to find.
pub fn worksheet(homework: &Homework) -> Option<String> {
    let Homework { title, game, tasks, .. } = homework;
    let lessons: Vec<_> = tasks.iter().filter_map(|task| lesson_of(*game, task)).collect();
    let puzzles: Vec<_> = tasks.iter().filter_map(|task| puzzle_of(*game, task)).collect();
    let remark = format!("{}: {}. Write down the first move.", game.title(), summary(homework));
    export::homework_sheet(title, &remark, *game, &lessons, &puzzles).ok()
}

pub(crate) fn work_of(progress: &GameProgress) -> Work {
    let mut work = Work { lessons: progress.totals.lessons.clone(), ..Work::default() };
    for (time, event) in progress.events() {
        match event {
            Event::Lesson(id) => _ = work.lessons.insert(id.clone()),
            Event::Puzzle(key, attempt) if *attempt != Attempt::Skipped => {
                work.tries.insert((*key, time.as_microsecond()), *attempt == Attempt::Solved);
            }
            _ => {}
        }
    }
    work
}
