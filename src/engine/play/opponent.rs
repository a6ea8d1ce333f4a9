//! The opponents that a player can choose, and how each thinks.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::engine::book::BOOK_MARGIN;
use crate::engine::score::{MAN, Value};
use crate::engine::search::SearchOptions;
use crate::engine::{GameKind, History, Limits, Position};

/// Moves this close in value are equally good.
pub(super) const EQUALLY_GOOD: Value = MAN / 50;
/// For this long from the start, every opponent varies its play.
const OPENING_PLIES: usize = 10;

/// One of the four standing opponents. Each thinks to a fixed depth or number of positions on one thread, so a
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
///
/// ```
/// use leapstone::engine::{Engine, History, Level, Opponent, Position, Rules, Stop};
///
/// let (game, steady) = (History::new(Position::start(Rules::Checkers)), Opponent::Level(Level::Steady));
/// let choose = |seed| Engine::new().choose(&game, steady, seed, &Stop::new());
/// assert_eq!(choose(7), choose(7));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Opponent {
    /// One of the four.
    Level(Level),
    /// The lower levels' simple judgement, at a chosen depth.
    LookAhead {
        /// How many moves it looks ahead, counting each side's, within [`Opponent::LOOK_AHEADS`].
        plies: u8,
    },
    /// Everything that the engine has.
    FullStrength {
        /// The longest that it thinks about a move.
        think: Duration,
    },
}

impl fmt::Display for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Opponent::Level(level) => level.fmt(f),
            Opponent::LookAhead { plies } => f.pad(&format!("Look-ahead {plies}")),
            Opponent::FullStrength { .. } => f.pad("Full strength"),
        }
    }
}

/// How an opponent picks among the moves that it has scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Selection {
    /// The best after random noise of up to this much is added to each score.
    Noisy(Value),
    /// Of the equally good, the one that leaves the most replies that look good and lose.
    Trappy,
    /// The best.
    Best,
}

/// An opponent's way of searching and choosing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Skill {
    pub options: SearchOptions,
    pub selection: Selection,
    /// In the opening, it plays any move that is at most this much worse than the best.
    pub variety: Value,
    pub limits: Limits,
}

impl Skill {
    /// How much it will give up to vary its play, early in a game that began at the usual start.
    pub fn opening_margin(&self, game: &History) -> Option<Value> {
        match (game.moves().len(), self.selection) {
            _ if *game.start() != Position::start(game.start().rules()) => None,
            (OPENING_PLIES.., _) => None,
            (3.., Selection::Best) => Some(EQUALLY_GOOD),
            _ => Some(self.variety),
        }
    }
}

impl Opponent {
    /// The depths that [`Opponent::LookAhead`] offers.
    pub const LOOK_AHEADS: RangeInclusive<u8> = 1..=12;

    /// How it thinks, within whatever `outer` allows.
    pub(super) fn skill(self, game: GameKind, outer: Limits) -> Skill {
        let by_game = |checkers: Value, konane: Value| if game == GameKind::Checkers { checkers } else { konane };
        let noisy = |plies: u8, noise: Value| Skill {
            options: SearchOptions { quiescence: plies > 1, uses_transpositions: plies > 6, ..SearchOptions::PLAIN },
            selection: Selection::Noisy(noise),
            variety: by_game(MAN / 4, 130),
            // The cap on nodes keeps a deep look at a large board to about a second.
            limits: outer.depth(plies).nodes(if plies > 6 { 6_000_000 } else { 2_000_000 }),
        };
        match self {
            Opponent::Level(Level::EasyGoing) => noisy(1, by_game(MAN / 10, 900)),
            Opponent::Level(Level::Steady) => noisy(2, by_game(MAN / 4, 150)),
            Opponent::Level(Level::Keen) => noisy(by_game(6, 4) as u8, by_game(MAN / 20, 20)),
            Opponent::Level(Level::Sharp) => Skill {
                options: SearchOptions::FULL,
                selection: Selection::Trappy,
                variety: by_game(MAN / 5, 100),
                limits: outer.nodes(200_000),
            },
            Opponent::LookAhead { plies } => noisy(plies.max(1), MAN / 30),
            Opponent::FullStrength { think } => Skill {
                options: SearchOptions::FULL,
                selection: Selection::Best,
                variety: BOOK_MARGIN,
                limits: outer.time(think),
            },
        }
    }
}
