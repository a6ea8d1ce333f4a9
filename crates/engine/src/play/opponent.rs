//! The opponents that a player can choose.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::ladder::Rung;

/// The name of one of four rungs, which every game's ladder has. Each thinks to a fixed depth or number of positions on one thread, so a
/// seed gives the same game on any machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Level {
    /// Considers only its own next move.
    EasyGoing,
    /// Sees the reply, and the end of an exchange.
    Steady,
    /// Looks a few moves ahead.
    Keen,
    /// Looks many moves ahead, and sets traps.
    Sharp,
}

impl Level {
    /// From the weakest to the strongest.
    pub const ALL: [Level; 4] = [Level::EasyGoing, Level::Steady, Level::Keen, Level::Sharp];
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Level::EasyGoing => "Easy-going",
            Level::Steady => "Steady",
            Level::Keen => "Keen",
            Level::Sharp => "Sharp",
        })
    }
}

/// How the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Opponent {
    /// The rung of this name, in whichever game is played.
    Level(Level),
    /// The lower levels' simple judgement, at a chosen depth.
    LookAhead {
        /// How many moves it looks ahead, counting each side's, within [`Opponent::LOOK_AHEADS`].
        plies: u8,
    },
    /// Everything that the engine has.
    FullStrength {
        /// How long it thinks about a move. In draughts that is an average, and one move may take six times as long.
        think: Duration,
    },
    /// A rung of the ladder that no [`Level`] names.
    Rung(Rung),
}

impl fmt::Display for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Opponent::Level(level) => level.fmt(f),
            Opponent::LookAhead { plies } => f.pad(&format!("Look-ahead {plies}")),
            Opponent::FullStrength { .. } => f.pad("Full strength"),
            Opponent::Rung(rung) => rung.fmt(f),
        }
    }
}

impl Opponent {
    /// The depths that [`Opponent::LookAhead`] offers.
    pub const LOOK_AHEADS: RangeInclusive<u8> = 1..=12;
    /// Full strength, for someone who has named no think time.
    pub const USUAL_FULL_STRENGTH: Opponent = Opponent::FullStrength { think: Duration::from_secs(1) };
}
