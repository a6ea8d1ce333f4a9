//! How good a position is: the searcher's numbers, and what they mean to everyone else.

use std::ops::Neg;

use serde::{Deserialize, Serialize};

/// The searcher's number for a position, for the side to move. Its bands, from the top:
///
/// | from | to | meaning |
/// | --- | --- | --- |
/// | [`TIMED_WIN`] | [`WIN`] | a proved win, in `WIN - value` plies |
/// | [`PROVED_WIN`] | [`TIMED_WIN`] | a proved win of unknown length, [`UNTIMED_WIN`] give or take an estimate |
/// | [`DECIDED`] | [`PROVED_WIN`] | a table win that the 40-move rule or a repetition may yet spoil: [`SLOW_WIN`] less its plies, or [`TABLE_WIN`] give or take an estimate |
/// | `-`[`MOST_ESTIMATE`] | [`MOST_ESTIMATE`] | an estimate: the log-odds of winning, times [`LOGIT`] |
pub type Value = i32;

pub const INFINITE: Value = 31_000;
pub const WIN: Value = 30_000;
pub const TIMED_WIN: Value = 29_000;
pub const UNTIMED_WIN: Value = 25_000;
pub(crate) const PROVED_WIN: Value = 21_000;
pub const SLOW_WIN: Value = 20_000;
pub const TABLE_WIN: Value = 15_000;
pub const DECIDED: Value = TABLE_WIN - MOST_ESTIMATE;
pub(crate) const MOST_ESTIMATE: Value = 3_500;
pub(crate) const LOGIT: Value = 128;
/// About what an extra man is worth in the middle game of checkers.
pub const MAN: Value = 300;

/// Whether the value counts plies to the end, and so depends on where the counting starts.
pub fn counts_plies(value: Value) -> bool {
    value.abs() >= TIMED_WIN || (SLOW_WIN - 1_000..=SLOW_WIN).contains(&value.abs())
}

/// The share of the points that the side to move can expect.
pub fn expected_points(value: Value) -> f32 {
    1.0 / (1.0 + (-value as f32 / LOGIT as f32).exp())
}

/// The engine's opinion of a position or a move, for the side to move. A greater score is a better one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Score {
    value: Value,
    proved_draw: bool,
}

/// What a [`Score`] says. A win, a loss and a draw are proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A judgement, in hundredths of a checkers man. In Kōnane the same number stands for the same chances.
    Estimate(i32),
    /// The side to move wins.
    Win {
        /// It takes at most this many plies, where that is known.
        plies: Option<u16>,
    },
    /// The side to move loses.
    Loss {
        /// It takes at most this many plies, where that is known.
        plies: Option<u16>,
    },
    /// Neither side can win.
    Draw,
    /// The endgame tables give a win, which the 40-move rule or a repetition could still spoil.
    TableWin,
    /// The endgame tables give a loss, from which the 40-move rule or a repetition could still save it.
    TableLoss,
}

impl Score {
    /// A proved draw.
    pub const DRAW: Score = Score { value: 0, proved_draw: true };
    /// The side to move has no move.
    pub const LOST: Score = Score::of(-WIN);

    pub const fn of(value: Value) -> Score {
        Score { value, proved_draw: false }
    }

    pub const fn value(self) -> Value {
        self.value
    }

    /// What the score says.
    pub fn verdict(self) -> Verdict {
        let plies = (self.value.abs() >= TIMED_WIN).then(|| (WIN - self.value.abs()) as u16);
        match self.value {
            _ if self.proved_draw => Verdict::Draw,
            PROVED_WIN.. => Verdict::Win { plies },
            value if value <= -PROVED_WIN => Verdict::Loss { plies },
            DECIDED.. => Verdict::TableWin,
            value if value <= -DECIDED => Verdict::TableLoss,
            _ => Verdict::Estimate(self.hundredths()),
        }
    }

    /// The score as a number, in the hundredths of [`Verdict::Estimate`]. Where the result is decided, it is larger than
    /// any estimate and is no count of men.
    pub fn hundredths(self) -> i32 {
        self.value * 100 / MAN
    }

    /// Whether the result is certain.
    pub fn is_proved(self) -> bool {
        self.proved_draw || self.value.abs() >= PROVED_WIN
    }

    /// Whether the result is proved, or known from a table but for the drawing rules.
    pub fn is_decided(self) -> bool {
        self.proved_draw || self.value.abs() >= DECIDED
    }

    /// The share of the points that the side to move can expect, from 0 to 1, with a draw as a half.
    pub fn winning_chances(self) -> f32 {
        expected_points(self.value)
    }
}

impl Neg for Score {
    type Output = Score;

    fn neg(self) -> Score {
        Score { value: -self.value, ..self }
    }
}
