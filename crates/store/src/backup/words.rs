//! Telling the player what a backup or a restore has done.

use std::fmt;

use super::restore::Welcome;
use super::{BackedUp, Restored};

const PREPARATION: &str = "your preparation";
const CLUB: &str = "the club";

impl fmt::Display for BackedUp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let more = [self.has_preparation.then_some(PREPARATION), self.has_club.then_some(CLUB), Some("the settings")];
        write!(f, "Backed up {}.", list(self.games, self.exercises, &more.into_iter().flatten().collect::<Vec<_>>()))?;
        if !self.troubles.is_empty() {
            write!(f, " What could not be read is left out.")?;
        }
        Ok(())
    }
}

impl fmt::Display for Restored {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let has_draft = self.draft.is_some() || self.has_waiting_draft;
        let more = [
            self.has_preparation.then_some(PREPARATION),
            has_draft.then_some("unsaved work in Study"),
            self.has_club.then_some(CLUB),
            self.settings.as_ref().map(|_| "the settings"),
        ];
        let brought = list(self.games, self.exercises, &more.into_iter().flatten().collect::<Vec<_>>());
        let player = self.player.as_deref().unwrap_or_default();
        let for_whom = if player.is_empty() { String::new() } else { format!(" for {player}") };
        match () {
            () if !brought.is_empty() => write!(f, "Restored {brought}{for_whom}."),
            () if self.stopped_by.is_some() => write!(f, "Nothing was restored{for_whom}."),
            () if self.has_details => write!(f, "There were no new games, lessons or puzzles{for_whom}."),
            () => write!(f, "There was nothing new{for_whom} in that backup."),
        }?;
        match self.welcome {
            Some(Welcome::Added) => write!(f, " {player} has been added to the players.")?,
            Some(Welcome::Named) => write!(f, " The player who had no name is now called {player}.")?,
            None => {}
        }
        if self.has_waiting_draft {
            write!(f, " The work in Study opens at a later start, once what is there now is saved.")?;
        }
        self.stopped_by.iter().try_for_each(|trouble| write!(f, " {trouble} Restore it again for the rest."))
    }
}

fn list(games: usize, exercises: usize, more: &[&str]) -> String {
    let counted = [(games, "game", "games"), (exercises, "lesson or puzzle", "lessons and puzzles")];
    let counted = counted.into_iter().filter(|(count, ..)| *count > 0);
    let counted = counted.map(|(count, one, many)| format!("{count} {}", if count == 1 { one } else { many }));
    match &counted.chain(more.iter().map(ToString::to_string)).collect::<Vec<_>>()[..] {
        [one, other] => format!("{one} and {other}"),
        [first @ .., last] if !first.is_empty() => format!("{}, and {last}", first.join(", ")),
        items => items.concat(),
    }
}
