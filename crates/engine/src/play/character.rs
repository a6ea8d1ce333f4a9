//! The names of the rungs that are not levels.

use std::fmt;

/// Who sits on a rung that no [`Level`](super::Level) names. Every ladder has them in this order, as far as it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Character {
    Playful,
    Giddy,
    Dreamy,
    Merry,
    Curious,
    Eager,
    Plucky,
    Breezy,
    Bold,
    Nimble,
    Careful,
    Patient,
    Watchful,
    Canny,
    Stubborn,
    Crafty,
    Shrewd,
    Wily,
    Stern,
    Wise,
    Mighty,
    Masterly,
}

impl Character {
    /// From the weakest to the strongest.
    #[rustfmt::skip]
    pub const ALL: [Character; 22] = {
        use Character::*;
        [
            Playful, Giddy, Dreamy, Merry, Curious, Eager, Plucky, Breezy, Bold, Nimble, Careful, Patient, Watchful,
            Canny, Stubborn, Crafty, Shrewd, Wily, Stern, Wise, Mighty, Masterly,
        ]
    };
}

impl fmt::Display for Character {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}"))
    }
}
