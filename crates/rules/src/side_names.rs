//! The two ways to name the sides of checkers.

use serde::{Deserialize, Serialize};

use super::{GameKind, Side};

/// Kōnane's sides are Black and White under both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SideNames {
    /// As the pieces look.
    #[default]
    DarkAndPale,
    /// As books and files have them.
    BlackAndWhite,
}

impl SideNames {
    /// Whether the choice makes any difference to the game.
    pub fn apply_to(game: GameKind) -> bool {
        SideNames::DarkAndPale.of(game, Side::Dark) != SideNames::BlackAndWhite.of(game, Side::Dark)
    }

    pub const fn of(self, game: GameKind, side: Side) -> &'static str {
        match (self, side) {
            (SideNames::DarkAndPale, _) => game.side_name(side),
            (SideNames::BlackAndWhite, Side::Dark) => "Black",
            (SideNames::BlackAndWhite, Side::Pale) => "White",
        }
    }

    /// Puts these names into one of the program's own sentences. It is not for users' text, where Dark may be anyone.
    pub fn reword(self, sentence: &str) -> String {
        let game = GameKind::Checkers;
        Side::BOTH
            .into_iter()
            .fold(sentence.to_owned(), |text, side| text.replace(game.side_name(side), self.of(game, side)))
    }
}
