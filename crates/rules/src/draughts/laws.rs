//! What sets one kind of draughts apart from another: a few constants for each.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::draws::{Draws, EndingLimit};
use crate::rules::choose;
use crate::{Side, UnknownChoice};

/// A game of the family that a federation plays. Links hold these by their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum National {
    Pool,
    Russian,
    Brazilian,
    Czech,
    Italian,
    Spanish,
    International,
}

/// Which captures a player may choose among.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Precedence {
    Any,
    KingsFirst,
    MostPieces,
    MostPiecesThenKings,
    /// The most pieces; then by a king; then the most kings; then a king soonest.
    Italian,
}

/// What becomes of a man that meets the far row in the middle of a capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FarRow {
    StopsCrowned,
    GoesOnAsMan,
    GoesOnAsKing,
}

/// How a square is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Squares {
    /// From 1, at White's far left.
    Numbers,
    /// From 1, at White's near right.
    NumbersFromWhite,
    /// `a1` is at White's left hand.
    Letters,
}

/// The rules of one kind of draughts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Laws {
    pub title: &'static str,
    /// Its number in PDN's `GameType` tag.
    pub game_type: u8,
    /// The squares along a side of the board: 8 or 10.
    pub side: u8,
    pub plays_on_a1: bool,
    pub first: Side,
    pub men_capture_backwards: bool,
    pub men_capture_kings: bool,
    pub kings_fly: bool,
    pub must_capture: bool,
    pub precedence: Precedence,
    pub far_row: FarRow,
    /// The side that cannot move wins.
    pub is_giveaway: bool,
    pub squares: Squares,
    pub capture_sign: &'static str,
    pub draws: Draws,
}

impl Laws {
    pub const AMERICAN: Laws = Laws {
        title: "Checkers",
        game_type: 21,
        side: 8,
        plays_on_a1: true,
        first: Side::Dark,
        men_capture_backwards: false,
        men_capture_kings: true,
        kings_fly: false,
        must_capture: true,
        precedence: Precedence::Any,
        far_row: FarRow::StopsCrowned,
        is_giveaway: false,
        squares: Squares::Numbers,
        capture_sign: "x",
        draws: Draws::after(40, &[]),
    };
}

const POOL: Laws = Laws {
    title: "Pool",
    game_type: 23,
    men_capture_backwards: true,
    kings_fly: true,
    far_row: FarRow::GoesOnAsMan,
    draws: Draws::after(30, &[EndingLimit::KingsAgainstOne { kings: 3..=3, moves: 13 }]),
    ..Laws::AMERICAN
};
const RUSSIAN: Laws = Laws {
    title: "Russian",
    game_type: 25,
    first: Side::Pale,
    far_row: FarRow::GoesOnAsKing,
    squares: Squares::Letters,
    capture_sign: ":",
    draws: Draws::after(
        15,
        &[
            EndingLimit::KingsAgainstOne { kings: 3..=12, moves: 15 },
            EndingLimit::SameMaterial { pieces: 2..=3, moves: 5 },
            EndingLimit::SameMaterial { pieces: 4..=5, moves: 30 },
            EndingLimit::SameMaterial { pieces: 6..=7, moves: 60 },
        ],
    ),
    ..POOL
};
const BRAZILIAN: Laws = Laws {
    title: "Brazilian",
    game_type: 26,
    precedence: Precedence::MostPieces,
    far_row: FarRow::GoesOnAsMan,
    capture_sign: "x",
    ..RUSSIAN
};
const CZECH: Laws = Laws {
    title: "Czech",
    game_type: 29,
    first: Side::Pale,
    kings_fly: true,
    precedence: Precedence::KingsFirst,
    squares: Squares::Letters,
    draws: Draws::after(15, &[]),
    ..Laws::AMERICAN
};
const ITALIAN: Laws = Laws {
    title: "Italian",
    game_type: 22,
    plays_on_a1: false,
    first: Side::Pale,
    men_capture_kings: false,
    precedence: Precedence::Italian,
    draws: Draws { repetitions: 4, ..Laws::AMERICAN.draws },
    ..Laws::AMERICAN
};
const SPANISH: Laws = Laws {
    title: "Spanish",
    game_type: 24,
    plays_on_a1: false,
    precedence: Precedence::MostPiecesThenKings,
    squares: Squares::NumbersFromWhite,
    draws: Draws::after(20, &[EndingLimit::KingsAgainstOne { kings: 3..=3, moves: 12 }]),
    ..CZECH
};
const INTERNATIONAL: Laws = Laws {
    title: "International",
    game_type: 20,
    side: 10,
    squares: Squares::Numbers,
    draws: Draws::after(
        25,
        &[EndingLimit::AgainstOneKing { most: 2, moves: 5 }, EndingLimit::AgainstOneKing { most: 3, moves: 16 }],
    ),
    ..BRAZILIAN
};

impl National {
    /// In the order of the variants.
    pub const ALL: [National; 7] = {
        use National::*;
        [Pool, Russian, Brazilian, Czech, Italian, Spanish, International]
    };

    pub const fn laws(self) -> &'static Laws {
        [&POOL, &RUSSIAN, &BRAZILIAN, &CZECH, &ITALIAN, &SPANISH, &INTERNATIONAL][self as usize]
    }
}

/// Writes the name that the command line and file names use, such as `russian`.
impl fmt::Display for National {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.laws().title.to_lowercase())
    }
}

/// One change that a household makes to American checkers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum HouseRule {
    /// A jump may be passed up. One that is begun is finished.
    OptionalCaptures,
    BackwardCaptures,
    FlyingKings,
    /// The side that runs out of pieces or moves wins.
    Giveaway,
}

impl HouseRule {
    pub const ALL: [HouseRule; 4] =
        [HouseRule::OptionalCaptures, HouseRule::BackwardCaptures, HouseRule::FlyingKings, HouseRule::Giveaway];
}

/// Writes the name that the command line and records use.
impl fmt::Display for HouseRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["optional-captures", "backward-captures", "flying-kings", "giveaway"][*self as usize])
    }
}

/// A set of house rules. It displays as their names, with commas between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<HouseRule>", into = "Vec<HouseRule>")]
pub struct HouseRules([bool; HouseRule::ALL.len()]);

impl HouseRules {
    pub const NONE: HouseRules = HouseRules([false; HouseRule::ALL.len()]);

    pub const fn has(self, rule: HouseRule) -> bool {
        self.0[rule as usize]
    }

    #[must_use]
    pub const fn with(mut self, rule: HouseRule, holds: bool) -> HouseRules {
        self.0[rule as usize] = holds;
        self
    }

    pub fn iter(self) -> impl Iterator<Item = HouseRule> {
        HouseRule::ALL.into_iter().filter(move |rule| self.has(*rule))
    }

    pub const fn laws(self) -> Laws {
        Laws {
            must_capture: !self.has(HouseRule::OptionalCaptures),
            men_capture_backwards: self.has(HouseRule::BackwardCaptures),
            kings_fly: self.has(HouseRule::FlyingKings),
            is_giveaway: self.has(HouseRule::Giveaway),
            ..Laws::AMERICAN
        }
    }
}

impl From<Vec<HouseRule>> for HouseRules {
    fn from(rules: Vec<HouseRule>) -> HouseRules {
        HouseRules(HouseRule::ALL.map(|rule| rules.contains(&rule)))
    }
}

impl From<HouseRules> for Vec<HouseRule> {
    fn from(rules: HouseRules) -> Vec<HouseRule> {
        rules.iter().collect()
    }
}

impl fmt::Display for HouseRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Vec::from_iter(self.iter().map(|rule| rule.to_string())).join(", "))
    }
}

impl FromStr for HouseRules {
    type Err = UnknownChoice;

    fn from_str(text: &str) -> Result<HouseRules, UnknownChoice> {
        const EXPECTED: &str = "a house rule: choose optional-captures, backward-captures, flying-kings or giveaway";
        let names = text.split([',', ';']).map(str::trim).filter(|name| !name.is_empty());
        let rules = names.map(|name| choose(&HouseRule::ALL, &name.replace(' ', "-"), EXPECTED));
        Ok(rules.collect::<Result<Vec<_>, _>>()?.into())
    }
}
