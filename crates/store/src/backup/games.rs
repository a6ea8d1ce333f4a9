//! Merging a backup's games with a player's own, so that each is there once, as far as either side has played it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use rules::GameKind;

use super::Place;
use crate::saved_game::{Origin, Packed};
use crate::{Aid, Kept, Listing, SavedGame, Shelf, Summary};

/// How far one copy of a game has got.
pub(crate) struct Stage {
    origin: Origin,
    summary: Summary,
    /// As [`SavedGame::line`] gives it.
    pub line: String,
}

impl Stage {
    pub fn of(game: &SavedGame) -> Stage {
        Stage { origin: game.origin(), summary: game.summary(), line: game.line() }
    }

    /// Whether the other is the same game, and adds nothing to this. Copies that went different ways are both kept.
    pub fn covers(&self, other: &Stage) -> bool {
        self.origin == other.origin
            && if other.is_finished() {
                (self.summary.id, &self.line) == (other.summary.id, &other.line) && self.rank() <= other.rank()
            } else {
                self.line.starts_with(&other.line)
            }
    }

    fn kind(&self) -> GameKind {
        self.summary.rules.game()
    }

    fn is_finished(&self) -> bool {
        self.summary.ending.is_some()
    }

    /// My games has room for one end to the same moves. The least is the one that a rating would count.
    fn rank(&self) -> impl Ord + use<> {
        (!self.is_finished(), self.summary.aid != Aid::None, self.summary.last_played)
    }
}

/// A game for My games.
pub(super) struct NewGame {
    pub game: Arc<Packed>,
    pub stage: Stage,
    pub shelf: Shelf,
    /// The player's own copies that have not got as far.
    pub replaces: Vec<Kept>,
    /// Whether it was on the backup's board and this one is free, or it carries on from the game here.
    pub is_for_board: bool,
}

/// Those of the backup's games that the player lacks. A game in the bin is not lacking, so it stays deleted.
pub(super) fn new_games(theirs: &[(Place, Arc<Packed>)], listing: &Listing, in_play: &[SavedGame]) -> Vec<NewGame> {
    let mut shelved = BTreeMap::<Origin, Vec<(Shelf, &Kept)>>::new();
    listing.shelved().for_each(|(shelf, kept)| shelved.entry(kept.packed.origin()).or_default().push((shelf, kept)));
    let copies_of = |game: &Packed| shelved.get(&game.origin()).into_iter().flatten();
    let in_play: Vec<Stage> = in_play.iter().map(Stage::of).collect();

    // Most games of a later backup are here just as they are, and need not be played through.
    let unknown = theirs.iter().filter(|(_, game)| !copies_of(game).any(|(_, kept)| kept.packed.is_same_as(game)));
    let mut unknown: Vec<_> =
        unknown.filter_map(|(place, game)| Some((*place, game, Stage::of(&game.unpack()?)))).collect();
    // No copy then comes after one that it leaves behind.
    unknown.sort_by_key(|(place, _, stage)| {
        (stage.origin, Reverse(stage.line.len()), !stage.is_finished(), *place != Place::Board, stage.rank())
    });

    let mut new: Vec<NewGame> = Vec::new();
    for (place, game, stage) in unknown {
        let own: Vec<_> =
            copies_of(game).filter_map(|(shelf, kept)| Some((*shelf, *kept, Stage::of(&kept.game()?)))).collect();
        let taken = new.iter().rev().map(|new| &new.stage).take_while(|taken| taken.origin == stage.origin);
        if taken.chain(own.iter().map(|(.., own)| own)).chain(&in_play).any(|known| known.covers(&stage)) {
            continue;
        }
        let behind = || own.iter().filter(|(.., own)| stage.covers(own));
        let shelf = match (behind().find(|(.., own)| own.is_finished()), place) {
            (Some(&(shelf, ..)), _) | (None, Place::Shelf(shelf)) => shelf,
            (None, Place::Board) => Shelf::Listed,
        };
        new.push(NewGame {
            game: game.clone(),
            shelf,
            replaces: behind().map(|(_, kept, _)| (*kept).clone()).collect(),
            is_for_board: place == Place::Board && in_play.iter().all(|own| own.kind() != stage.kind())
                || in_play.iter().any(|own| stage.covers(own)),
            stage,
        });
    }
    new
}
