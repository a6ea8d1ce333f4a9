//! Where a player's two ratings start, from what they said of themselves. Their first few results outweigh it.

use coach::rating::Strength;
use engine::ladder::Rating;
use rules::GameKind;
use store::progress::Experience;

pub(super) fn in_games(kind: GameKind, experience: Experience) -> Strength {
    let guess = match experience {
        Experience::New => 200,
        Experience::KnowsTheRules => 700,
        Experience::PlaysAtAClub => 1_800,
    };
    Strength::starting_at(kind, Rating(guess))
}

/// A little lower, so that the first puzzles are solved.
pub(super) fn at_puzzles(kind: GameKind, experience: Experience) -> Strength {
    match experience {
        Experience::New => Strength::unknown_at_puzzles(kind),
        Experience::KnowsTheRules => Strength::starting_at(kind, Rating(500)),
        Experience::PlaysAtAClub => Strength::starting_at(kind, Rating(1_400)),
    }
}
