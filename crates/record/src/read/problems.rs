//! Gathering a game's problems as it is read.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::scan::line_ends;

/// The most faults, and the most warnings, that are kept for a game. A junk file could give millions.
const MOST: usize = 10;

/// Something amiss in one game. It displays with the game's number and the line, and names any move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    game: usize,
    line: usize,
    is_fault: bool,
    message: String,
}

impl Problem {
    /// The line of the file, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Whether part of the game could not be read for sure. Otherwise this is a warning of something put right.
    pub fn is_fault(&self) -> bool {
        self.is_fault
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "game {}, line {}: {}", self.game, self.line, self.message)
    }
}

/// Problems by their offsets in the text.
#[derive(Debug, Default)]
pub(super) struct Problems {
    faults: Vec<(usize, String)>,
    warnings: Vec<(usize, String)>,
}

impl Problems {
    pub fn fault(&mut self, at: usize, message: impl FnOnce() -> String) {
        note(&mut self.faults, at, message);
    }

    pub fn warn(&mut self, at: usize, message: impl FnOnce() -> String) {
        note(&mut self.warnings, at, message);
    }

    /// Takes over the warnings that were gathered apart.
    pub fn absorb(&mut self, other: Problems) {
        other.warnings.into_iter().for_each(|(at, message)| self.warn(at, || message));
    }

    pub fn is_empty(&self) -> bool {
        self.faults.is_empty() && self.warnings.is_empty()
    }

    pub fn has_fault(&self) -> bool {
        !self.faults.is_empty()
    }

    /// Gives each the offset that it has in another text.
    pub fn relocate(&mut self, offset: impl Fn(usize) -> usize) {
        self.faults.iter_mut().chain(&mut self.warnings).for_each(|(at, _)| *at = offset(*at));
    }

    /// In the order of the text, for the game with this number, which starts at this offset and line.
    pub fn located(self, text: &str, game: usize, (mut offset, mut line): (usize, usize)) -> Vec<Problem> {
        let faults = self.faults.into_iter().map(|(at, message)| (at, true, message));
        let mut all: Vec<_> =
            faults.chain(self.warnings.into_iter().map(|(at, message)| (at, false, message))).collect();
        all.sort_by_key(|(at, ..)| *at);
        let locate = |(at, is_fault, message)| {
            line += text.get(offset..at).map_or(0, line_ends);
            offset = at;
            Problem { game, line, is_fault, message }
        };
        all.into_iter().map(locate).collect()
    }
}

fn note(list: &mut Vec<(usize, String)>, at: usize, message: impl FnOnce() -> String) {
    match list.len() {
        ..MOST => list.push((at, excerpt_of(&message(), 400))),
        MOST => list.push((at, "there are more problems from here on".into())),
        _ => {}
    }
}

/// A piece of the file that is fit to quote in a message: short, and on one line.
pub(super) fn excerpt(text: &str) -> String {
    excerpt_of(text, 60)
}

fn excerpt_of(text: &str, most: usize) -> String {
    let mut characters = text.chars().map(|character| if character.is_control() { ' ' } else { character });
    let excerpt: String = characters.by_ref().take(most).collect();
    if characters.next().is_some() { excerpt + "…" } else { excerpt }
}
