//! The ladder: each game's opponents in small, measured steps of strength.

use std::fmt;
use std::sync::LazyLock;

use rules::{GameKind, PerGame};
use serde::{Deserialize, Serialize};

use super::{Character, Level, Opponent};
use crate::score::{MAN, Value};
use crate::search::Tenths;

/// How a rung plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// It looks so many plies ahead and overlooks nothing, with the handcrafted estimate.
    Plain { plies: u8, noise: Value },
    /// It rushes at the enemy on so many moves in a hundred, and never looks at the reply.
    Rash { percent: u8 },
    /// It looks so many plies ahead, and overlooks some of what is beyond its sight. Its judgement is the handcrafted
    /// estimate, with a percentage of the network's for insight.
    Fallible { plies: u8, sight: Tenths, insight: u8, noise: Value },
    /// The whole engine, on a small budget.
    Searching { nodes: u64, noise: Value },
    /// The whole engine. Among equal moves, it sets traps.
    Trappy,
    /// The whole engine. It sets no traps, and gives up only this much to vary its openings.
    Masterly { nodes: u64, variety: Value },
}

/// A sight that reaches past any rung's look-ahead.
const CLEAR: Tenths = 99;

const fn fallible(plies: u8, sight: Tenths, insight: u8, noise: Value) -> Style {
    Style::Fallible { plies, sight, insight, noise }
}

// Any change to these, or to the search or the networks, calls for `measure-ladder` again.
const CHECKERS_STYLES: &[Style] = &[
    Style::Rash { percent: 27 },
    Style::Rash { percent: 10 },
    Style::Plain { plies: 1, noise: MAN / 10 },
    fallible(2, -12, 0, 60),
    fallible(2, -4, 0, 60),
    fallible(2, 3, 0, 60),
    fallible(2, 8, 0, 60),
    fallible(2, 12, 0, 60),
    fallible(2, 16, 0, 60),
    fallible(2, 22, 0, 60),
    fallible(2, 30, 0, 60),
    Style::Plain { plies: 2, noise: MAN / 4 },
    fallible(4, 39, 0, 50),
    fallible(6, 45, 0, 30),
    fallible(6, 53, 0, 20),
    fallible(6, 64, 0, 15),
    Style::Plain { plies: 6, noise: MAN / 20 },
    fallible(6, CLEAR, 5, 15),
    fallible(6, CLEAR, 12, 15),
    fallible(6, CLEAR, 26, 15),
    fallible(6, CLEAR, 50, 15),
    fallible(6, CLEAR, 100, 15),
    Style::Searching { nodes: 6_500, noise: 15 },
    Style::Searching { nodes: 22_000, noise: 10 },
    Style::Trappy,
    Style::Masterly { nodes: 600_000, variety: 45 },
];
/// The national games' ladders, which house rules borrow. They look less far, as flying kings have many moves.
const DRAUGHTS_STYLES: &[Style] = &[
    Style::Rash { percent: 27 },
    Style::Plain { plies: 1, noise: MAN / 10 },
    fallible(2, -14, 0, 60),
    fallible(2, 3, 0, 60),
    fallible(2, 8, 0, 60),
    fallible(2, 12, 0, 60),
    fallible(2, 16, 0, 60),
    fallible(2, 22, 0, 60),
    fallible(2, 30, 0, 60),
    Style::Plain { plies: 2, noise: MAN / 4 },
    fallible(4, 46, 0, 40),
    Style::Plain { plies: 4, noise: MAN / 10 },
    fallible(4, CLEAR, 8, 15),
    fallible(4, CLEAR, 22, 15),
    fallible(4, CLEAR, 70, 15),
    Style::Searching { nodes: 3_000, noise: 12 },
    Style::Searching { nodes: 9_000, noise: 8 },
    Style::Masterly { nodes: 32_000, variety: 15 },
];
const KONANE_STYLES: &[Style] = &[
    Style::Rash { percent: 15 },
    fallible(1, 0, 0, 3_000),
    Style::Plain { plies: 1, noise: 900 },
    fallible(2, -10, 0, 430),
    fallible(2, -1, 0, 340),
    fallible(2, 11, 0, 270),
    Style::Plain { plies: 2, noise: 150 },
    fallible(4, 13, 0, 120),
    fallible(4, 20, 0, 95),
    Style::Plain { plies: 4, noise: 20 },
    fallible(4, CLEAR, 4, 20),
    fallible(4, CLEAR, 10, 20),
    fallible(4, CLEAR, 17, 20),
    fallible(4, CLEAR, 25, 20),
    fallible(4, CLEAR, 36, 20),
    fallible(4, CLEAR, 53, 20),
    fallible(4, CLEAR, 90, 20),
    Style::Searching { nodes: 1_000, noise: 15 },
    Style::Searching { nodes: 1_750, noise: 15 },
    Style::Searching { nodes: 3_200, noise: 15 },
    Style::Searching { nodes: 6_000, noise: 10 },
    Style::Searching { nodes: 12_000, noise: 10 },
    Style::Searching { nodes: 26_000, noise: 10 },
    Style::Searching { nodes: 60_000, noise: 10 },
    Style::Trappy,
    Style::Masterly { nodes: 200_000, variety: 80 },
];

/// A strength, on our own scale: 400 points are odds of ten to one, as in Elo's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rating(pub i32);

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A place on one game's ladder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "(GameKind, u8)", into = "(GameKind, u8)")]
pub struct Rung {
    game: GameKind,
    number: u8,
}

/// A number that is not on the ladder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no rung {number} in {game}: its ladder goes from 1 to {}", Rung::highest(*game).number)]
pub struct NoSuchRung {
    game: GameKind,
    number: u8,
}

/// One game's opponents.
pub(super) struct Ladder {
    styles: &'static [Style],
    /// The number of the rung that each [`Level`] names.
    levels: [u8; Level::ALL.len()],
    /// What an opponent gives up to vary its openings, with the handcrafted estimate and with the whole engine.
    pub plain_variety: Value,
    pub searching_variety: Value,
    /// What `measure-ladder` printed.
    measurements: &'static str,
}

impl Ladder {
    pub fn of(game: GameKind) -> Ladder {
        match game {
            GameKind::Checkers => Ladder {
                styles: CHECKERS_STYLES,
                levels: [3, 12, 17, 25],
                plain_variety: MAN / 4,
                searching_variety: MAN / 5,
                measurements: include_str!("../../../../assets/ladder-checkers.tsv"),
            },
            GameKind::Konane => Ladder {
                styles: KONANE_STYLES,
                levels: [3, 7, 10, 25],
                plain_variety: 130,
                searching_variety: 100,
                measurements: include_str!("../../../../assets/ladder-konane.tsv"),
            },
            _ => Ladder {
                styles: DRAUGHTS_STYLES,
                levels: [2, 10, 12, 18],
                measurements: national_measurements(game),
                ..Ladder::of(GameKind::Checkers)
            },
        }
    }
}

/// House rules have none.
fn national_measurements(game: GameKind) -> &'static str {
    // Each game's rows follow a line that names it.
    let sections = include_str!("../../../../assets/ladder-national.tsv").split("# ");
    sections.filter_map(|section| section.strip_prefix(&game.to_string())).next().unwrap_or_default()
}

/// For each rung but the first, its wins, draws and losses against the one below.
pub(crate) fn measurements(game: GameKind) -> impl Iterator<Item = [u32; 3]> {
    let counts = |row: &str| row.split('\t').skip(1).take(3).flat_map(str::parse).collect::<Vec<u32>>().try_into().ok();
    Ladder::of(game).measurements.lines().filter_map(counts)
}

/// Each step is worth what its match says, and the sums are rounded to tens.
fn ratings(game: GameKind) -> Vec<Rating> {
    const LOWEST: f64 = 200.0;
    let step =
        |[wins, draws, losses]: [u32; 3]| 400.0 * (f64::from(2 * wins + draws) / f64::from(2 * losses + draws)).log10();
    let steps = std::iter::once(LOWEST).chain(measurements(game).map(step));
    let sums = steps.scan(0.0, |sum, step| {
        *sum += step;
        Some(Rating(10 * (*sum / 10.0).round() as i32))
    });
    sums.collect()
}

impl Level {
    /// The rung of the game's ladder that has this name.
    pub fn rung(self, game: GameKind) -> Rung {
        Rung { game, number: Ladder::of(game).levels[self as usize] }
    }
}

impl Rung {
    /// The weakest first.
    pub fn all(game: GameKind) -> impl DoubleEndedIterator<Item = Rung> + Clone {
        (1..=Rung::highest(game).number).map(move |number| Rung { game, number })
    }

    pub fn lowest(game: GameKind) -> Rung {
        Rung { game, number: 1 }
    }

    pub fn highest(game: GameKind) -> Rung {
        Rung { game, number: Ladder::of(game).styles.len() as u8 }
    }

    /// Where the opponent stands, if it is on this game's ladder.
    pub fn of(game: GameKind, opponent: Opponent) -> Option<Rung> {
        Rung::all(game).find(|rung| rung.opponent() == opponent)
    }

    /// From 1.
    pub fn number(self) -> u8 {
        self.number
    }

    pub fn above(self) -> Option<Rung> {
        Rung::try_from((self.game, self.number + 1)).ok()
    }

    pub fn below(self) -> Option<Rung> {
        Rung::try_from((self.game, self.number - 1)).ok()
    }

    pub fn opponent(self) -> Opponent {
        self.level().map_or(Opponent::Rung(self), Opponent::Level)
    }

    /// `None` for a rung that a [`Level`] names.
    pub fn character(self) -> Option<Character> {
        let rungs = Rung::all(self.game).filter(|rung| rung.level().is_none());
        rungs.zip(Character::ALL).find_map(|(rung, character)| (rung == self).then_some(character))
    }

    /// `None` for a rung that a [`Character`] names.
    pub fn level(self) -> Option<Level> {
        Level::ALL.into_iter().find(|level| level.rung(self.game) == self)
    }

    pub fn rating(self) -> Rating {
        static RATINGS: LazyLock<PerGame<Vec<Rating>>> = LazyLock::new(|| PerGame::new(ratings));
        RATINGS[self.game].get(self.place()).copied().unwrap_or(Rating(0))
    }

    pub(super) fn style(self) -> Style {
        Ladder::of(self.game).styles[self.place()]
    }

    fn place(self) -> usize {
        usize::from(self.number - 1)
    }
}

impl TryFrom<(GameKind, u8)> for Rung {
    type Error = NoSuchRung;

    fn try_from((game, number): (GameKind, u8)) -> Result<Rung, NoSuchRung> {
        Rung::all(game).find(|rung| rung.number == number).ok_or(NoSuchRung { game, number })
    }
}

impl From<Rung> for (GameKind, u8) {
    fn from(rung: Rung) -> (GameKind, u8) {
        (rung.game, rung.number)
    }
}

impl fmt::Display for Rung {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.level(), self.character()) {
            (Some(level), _) => level.fmt(f),
            (_, Some(character)) => character.fmt(f),
            _ => f.pad(&format!("Rung {}", self.number)),
        }
    }
}
