//! Runs of wins and losses against one opponent, and the other opponent that a run earns a suggestion of.

use std::collections::BTreeSet;

use super::GameInPlay;
use crate::coach::ladder;
use crate::engine::Opponent;
use crate::session::common::Disk;
use crate::store::progress::{Event, GameProgress, Progress, Run};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Suggestion {
    pub opponent: Opponent,
    pub is_harder: bool,
}

pub(super) struct Streak {
    progress: Progress,
    /// The seed of the last game that was looked at, with the suggestion that it earned.
    latest: Option<(u64, Option<Suggestion>)>,
}

impl Streak {
    pub fn new(progress: Progress) -> Streak {
        Streak { progress, latest: None }
    }

    pub fn suggestion_after(&self, game: &GameInPlay) -> Option<Suggestion> {
        self.latest.filter(|(seed, _)| *seed == game.saved().seed && game.ending().is_some())?.1
    }

    /// Records the game's result, if it has one that is not yet counted.
    pub fn count(&mut self, game: &GameInPlay, disk: &Disk) {
        let (kind, seed) = (game.kind(), game.saved().seed);
        let (Some(ending), Some(opponent), Some(player)) = (game.ending(), game.opponent(), game.player()) else {
            return;
        };
        if self.latest.is_some_and(|(latest, _)| latest == seed) || !game.has_begun() {
            return;
        }
        self.latest = Some((seed, None));
        if replay(self.progress.of(kind)).0.is_none_or(|run| run.last_game != seed) {
            let won = ending.winner().map(|winner| winner == player);
            disk.add_event(&mut self.progress, kind, Event::Game { seed, opponent, won });
            self.latest = Some((seed, replay(self.progress.of(kind)).1));
        }
    }
}

/// The run after every game so far, and the suggestion that the last game earned. Each is made only once.
fn replay(progress: &GameProgress) -> (Option<Run>, Option<Suggestion>) {
    let (mut run, mut suggestion) = (progress.totals.run, None);
    let mut suggested: BTreeSet<(Opponent, Opponent)> = progress.totals.suggested.clone();
    for event in progress.events() {
        let Event::Game { seed, opponent, won } = *event else { continue };
        let length = ladder::run_after(run.filter(|run| run.opponent == opponent).map_or(0, |run| run.length), won);
        run = Some(Run { opponent, length, last_game: seed });
        let next = ladder::suggestion(opponent, length).filter(|next| suggested.insert((opponent, *next)));
        suggestion = next.map(|opponent| Suggestion { opponent, is_harder: length > 0 });
    }
    (run, suggestion)
}
