//! How far the player has got with the course, the puzzles and the cards.

use app::career::Schedule;
use app::learn::Learn;

use super::contents::Page;

pub struct Tally {
    /// The wording for the side panel. It may be empty.
    pub short: String,
    pub long: String,
    pub share: f32,
}

pub fn of(page: Page, learn: &Learn) -> Option<Tally> {
    let (short, long, done, all) = match page {
        Page::Course => {
            let lessons = || learn.course().lessons();
            let (done, all) = (lessons().filter(|lesson| learn.is_done(lesson)).count(), lessons().count());
            (format!("{done} of {all}"), format!("{done} of {all} lessons"), done, all)
        }
        Page::Puzzles => {
            let (solver, all) = (&learn.achievements().solver, learn.puzzles(None).count());
            let (done, rating) = (solver.solved.len(), solver.strength.rating());
            let long = match rating {
                Some(rating) => format!("{done} solved, rating {rating}"),
                None if done > 0 => format!("{done} solved"),
                None => format!("{all} to solve"),
            };
            (if done > 0 { format!("{done} solved") } else { String::new() }, long, done, all)
        }
        Page::Mistakes => {
            let known = learn.cards().filter(|(_, schedule)| *schedule == Schedule::Known).count();
            let (all, due) = (learn.cards().count(), learn.due_cards(None).count());
            let long = if all == 0 { "None yet".to_owned() } else { format!("{known} of {all} known") };
            (if due > 0 { format!("{due} ready") } else { String::new() }, long, known, all)
        }
        _ => return None,
    };
    Some(Tally { short, long, share: done as f32 / all.max(1) as f32 })
}

/// "1 game" or "3 games".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
