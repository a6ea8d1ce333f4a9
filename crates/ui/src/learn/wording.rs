//! What the panel says of each kind of practice.

use app::learn::{Learn, Practice, Subject};
use coach::lessons::{Lesson, Step};
use coach::puzzles::Puzzle;
use engine::Rung;

use crate::panels::exercise::Wording;
use crate::panels::milestone::Milestone;

pub fn of(learn: &Learn, Practice { subject, drill, .. }: &Practice) -> Option<Wording> {
    let wording = match *subject {
        Subject::Lesson { lesson, step } => {
            let Step { say, nudge, done, .. } = lesson.steps.get(step)?;
            let next = match learn.course().lesson_after(lesson) {
                _ if drill.is_watched() => "Now you try",
                _ if step + 1 < lesson.steps.len() => "Next step",
                Some(_) => "Next lesson",
                None if learn.puzzles(None).next().is_none() => "Done",
                None => "Try a puzzle",
            };
            Wording {
                title: lesson.title.clone(),
                subtitle: format!("Lesson, step {} of {}", step + 1, lesson.steps.len()),
                task: say.clone(),
                nudge: if nudge.is_empty() { "That is not what this step asks for." } else { "" },
                tip: nudge,
                praise: done,
                milestone: (step + 1 == lesson.steps.len()).then(|| milestone(learn, lesson)).flatten(),
                foil: "At the start, why not",
                next,
                skip: "Skip",
                leave: "Close the lesson",
                ..Wording::default()
            }
        }
        Subject::Puzzle { puzzle, among, is_daily } => {
            let own = learn.achievements().solver.strength.rating();
            let task = match puzzle.start.game().features().material_counts {
                true if puzzle.only_holds() => "You are in danger, and only one move holds. Find it.",
                true => "Only one move wins a piece or the game. Find it.",
                false => "Only one move wins. Find it.",
            };
            Wording {
                title: among
                    .map_or(if is_daily { "The puzzle of the day" } else { "Puzzle" }, |theme| theme.title())
                    .into(),
                subtitle: format!(
                    "{}{}",
                    rated(puzzle),
                    own.map_or(String::new(), |own| format!(" · Your rating {own}"))
                ),
                task: task.into(),
                nudge: if puzzle.only_holds() { "That does not hold." } else { "That lets the chance slip." },
                afterword: if drill.is_clean() {
                    ""
                } else if drill.was_hinted() {
                    "Your rating counts only what you find alone. This one will come back later."
                } else {
                    "Your rating counts only the first try. This one will come back later."
                },
                foil: "At the start, why not",
                next: "Next puzzle",
                skip: "Another",
                leave: "Close the puzzle",
                ..Wording::default()
            }
        }
        Subject::Card { card, among } => {
            let is_repeated = drill.game().moves().first() == Some(&card.played);
            let is_disguised = card.position.stable_key() != card.id;
            let has_more = learn.due_cards(among).any(|(other, _)| other.id != card.id);
            Wording {
                title: "Your mistake".into(),
                subtitle: format!(
                    "From your game of {}{}",
                    card.game.date(),
                    if is_disguised { ", in disguise" } else { "" }
                ),
                task: "You once went wrong here. Find a good move.".into(),
                nudge: "There is a better move than that.",
                tip: if is_repeated { "It is the move that you played in the game." } else { "" },
                praise: "That is a good move.",
                afterword: if drill.is_clean() {
                    ""
                } else {
                    "This one will come back soon, for you to solve unaided."
                },
                foil: "In the game you played",
                next: if has_more { "Next card" } else { "Done for now" },
                skip: "Later",
                leave: "Close the card",
                ..Wording::default()
            }
        }
        Subject::Ending(kind) => Wording {
            title: kind.title.into(),
            subtitle: "An ending, against perfect play".into(),
            task: kind.task.into(),
            praise: kind.praise(),
            next: "Another ending",
            skip: "Another",
            leave: "Close the ending",
            ..Wording::default()
        },
    };
    let has_more_steps = matches!(subject, Subject::Lesson { lesson, step } if step + 1 < lesson.steps.len());
    Some(super::homework::reword(learn, wording, !has_more_steps))
}

/// Where finishing the lesson leaves the player in its chapter.
fn milestone(learn: &Learn, lesson: &Lesson) -> Option<Milestone> {
    let chapter =
        learn.course().chapters.iter().find(|chapter| chapter.lessons.iter().any(|other| other.id == lesson.id))?;
    let done: Vec<bool> = chapter.lessons.iter().map(|lesson| learn.is_done(lesson)).collect();
    let title = match done.iter().filter(|is_done| !**is_done).count() {
        _ if learn.course().lessons().all(|lesson| learn.is_done(lesson)) => "The whole course is finished".to_owned(),
        0 => "You have won the medal".to_owned(),
        left => format!("{} to the medal", super::tallies::counted(left, "lesson")),
    };
    Some(Milestone { title, subject: chapter.title.clone(), done })
}

/// Below the lowest rung, the figure would only be a guess.
pub fn rated(puzzle: &Puzzle) -> String {
    let is_measured = puzzle.rating >= Rung::lowest(puzzle.start.game()).rating();
    if is_measured { format!("Rated {}", puzzle.rating) } else { "An easy one".to_owned() }
}
