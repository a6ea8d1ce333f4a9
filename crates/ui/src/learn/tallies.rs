//! How far the player has got with each of Learn's pages, in a few words.

use app::career::{Career, Schedule};
use app::learn::Learn;

use super::contents::Page;

/// For the side panel. It may be empty.
pub fn short(page: Page, learn: &Learn) -> String {
    let some = |count: usize, state: &str| if count > 0 { format!("{count} {state}") } else { String::new() };
    match page {
        Page::Course => {
            let (done, all) = lessons(learn);
            format!("{done} of {all}")
        }
        Page::Puzzles => some(learn.achievements().solver.solved.len(), "solved"),
        Page::Mistakes => some(learn.due_cards(None).count(), "ready"),
        _ => String::new(),
    }
}

/// For the page's tile, and for screen readers. It is empty for a page that has no tile.
pub fn long(page: Page, learn: &Learn, career: &Career) -> String {
    let short = short(page, learn);
    match page {
        Page::Course => format!("{short} lessons"),
        Page::Puzzles if short.is_empty() => format!("{} to solve", learn.puzzles(None).count()),
        Page::Mistakes if short.is_empty() => {
            let known = learn.cards().filter(|(_, schedule)| *schedule == Schedule::Known).count();
            match learn.cards().count() {
                0 => "None yet".to_owned(),
                all => format!("{known} of {all} known"),
            }
        }
        Page::Progress => {
            career.strength.rating().map_or("What to work on".to_owned(), |rating| format!("Rating {rating}"))
        }
        _ => short,
    }
}

/// Those that are done, and all of them.
pub fn lessons(learn: &Learn) -> (usize, usize) {
    let lessons = || learn.course().lessons();
    (lessons().filter(|lesson| learn.is_done(lesson)).count(), lessons().count())
}

/// "1 game" or "3 games".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
