//! What the panel says of each kind of practice.

use crate::coach::lessons::Step;
use crate::coach::puzzles::HARDEST;
use crate::session::learn::{Practice, Subject, lesson_after};
use crate::ui::panels::exercise::Wording;

pub fn of(Practice { subject, drill, .. }: &Practice) -> Option<Wording> {
    Some(match *subject {
        Subject::Puzzle(puzzle) => Wording {
            title: "Puzzle".into(),
            subtitle: format!("Difficulty {} of {HARDEST}", puzzle.difficulty),
            task: format!(
                "Only one move wins{}. Find it.",
                if puzzle.start.game().has_draws() { " a piece or the game" } else { "" }
            ),
            nudge: "That lets the chance slip.",
            praise: "",
            afterword: if drill.is_clean() { "" } else { "This one will come back later, for you to solve unaided." },
            next: "Next puzzle",
            skip: "Another",
            leave: "Close the puzzle",
        },
        Subject::Lesson { lesson, step } => {
            let Step { say, nudge, done, .. } = lesson.steps.get(step)?;
            let after_last = if lesson_after(lesson).is_some() { "Next lesson" } else { "Try a puzzle" };
            Wording {
                title: lesson.title.clone(),
                subtitle: format!("Lesson, step {} of {}", step + 1, lesson.steps.len()),
                task: say.clone(),
                nudge,
                praise: done,
                afterword: "",
                next: if step + 1 < lesson.steps.len() { "Next step" } else { after_last },
                skip: "Skip",
                leave: "Close the lesson",
            }
        }
    })
}
