//! The homework that the player has been given, and working through it.

use club::homework::{Assignment, Mark, Tally};
use club::{Club, Id};

use super::{Learn, Subject};
use crate::club::{lesson_of, puzzle_of, work_of};

#[derive(Default)]
pub(super) struct Satchel {
    /// Whose it is.
    name: String,
    given: Vec<Given>,
    /// That whose link was last opened, and whether the window has yet to turn to it.
    linked: Option<(Id, bool)>,
    /// The homework that the exercise on the board is from, and the index of its task.
    pub(super) open: Option<(Id, usize)>,
}

pub struct Given {
    pub assignment: Assignment,
    /// One for each task.
    pub marks: Vec<Mark>,
}

impl Given {
    pub fn tally(&self) -> Tally {
        Tally::of(&self.marks)
    }

    /// The index of the first task from this one on that is still to do, and that this release has.
    fn next(&self, from: usize) -> Option<(usize, Subject)> {
        let homework = &self.assignment.homework;
        let mut to_do =
            homework.tasks.iter().enumerate().skip(from).filter(|(index, _)| self.marks[*index] == Mark::ToDo);
        to_do.find_map(|(index, task)| {
            let lesson = lesson_of(homework.game, task).map(|lesson| Subject::Lesson { lesson, step: 0 });
            let puzzle = || {
                puzzle_of(homework.game, task).map(|puzzle| Subject::Puzzle { puzzle, among: None, is_daily: false })
            };
            Some((index, lesson.or_else(puzzle)?))
        })
    }

    pub fn has_task_from(&self, index: usize) -> bool {
        self.next(index).is_some()
    }
}

impl Learn {
    /// What is unfinished, and even if it is finished the latest homework, and that whose link was last opened. The
    /// latest comes first.
    pub fn homework(&self) -> impl Iterator<Item = &Given> {
        let latest_first = self.satchel.given.iter().rev().enumerate();
        let is_linked = |given: &Given| self.satchel.linked.is_some_and(|(id, _)| id == given.assignment.homework.id);
        let shown =
            latest_first.filter(move |(age, given)| *age == 0 || is_linked(given) || !given.tally().is_finished());
        shown.map(|(_, given)| given)
    }

    /// Says, once, that the overview is to be shown for the homework on it.
    pub fn take_homework_news(&mut self) -> bool {
        self.satchel.linked.as_mut().is_some_and(|(_, is_new)| std::mem::take(is_new))
    }

    pub(crate) fn show_homework(&mut self, id: Id) {
        self.leave_practice();
        self.satchel.linked = Some((id, true));
    }

    pub fn given(&self, id: Id) -> Option<&Given> {
        self.satchel.given.iter().find(|given| given.assignment.homework.id == id)
    }

    /// The homework that the exercise on the board is from, and the index of its task.
    pub fn open_task(&self) -> Option<(&Given, usize)> {
        let (id, task) = self.satchel.open.filter(|_| self.practice.is_some())?;
        Some((self.given(id)?, task))
    }

    pub(crate) fn take_in_homework(&mut self, name: &str, club: &Club) {
        let given = |assignment: &Assignment| Given { assignment: assignment.clone(), marks: Vec::new() };
        (self.satchel.name, self.satchel.given) = (name.to_owned(), club.assignments_of(name).map(given).collect());
        self.mark_homework();
    }

    pub(super) fn mark_homework(&mut self) {
        for Given { assignment, marks } in &mut self.satchel.given {
            *marks = assignment.marks(&self.satchel.name, &work_of(self.progress.of(assignment.homework.game)));
        }
    }

    /// Opens the first task from this index on that is still to do. With none, the board is put away.
    pub(crate) fn open_homework(&mut self, id: Id, from: usize) {
        self.leave_practice();
        let next = self.given(id).and_then(|given| given.next(from));
        self.satchel.open = next.map(|(task, _)| (id, task));
        next.into_iter().for_each(|(_, subject)| self.present(subject));
    }
}
