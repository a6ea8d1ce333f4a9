//! What the player has done: lessons, and tries at puzzles, cards, endings and problems.
//!
//! It is a set of events, and all that is known of the player is worked out from them. So a better formula can be
//! applied to old events, and two windows can add to the file without undoing each other.

use std::collections::{BTreeMap, BTreeSet};

use engine::Opponent;
use jiff::Timestamp;
use rules::key::PositionKey;
use rules::{GameKind, Position};
use serde::{Deserialize, Serialize};

use super::Stored;
use super::versioned::{Fault, parse};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    games: BTreeMap<GameKind, GameProgress>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameProgress {
    /// What came before the first event.
    #[serde(skip_serializing_if = "Totals::is_empty")]
    pub totals: Totals,
    /// With their times in microseconds since 1970, which put them in order.
    events: BTreeSet<(i64, Event)>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Event {
    /// The lesson with this id was done.
    Lesson(String),
    Puzzle(PositionKey, Attempt),
    /// A game that the player won, lost or (`None`) drew. Older files have these, and results now come from My games.
    Game {
        seed: u64,
        opponent: Opponent,
        won: Option<bool>,
    },
    /// A try at one of the player's own mistakes, named by the position in which it was made.
    Card(PositionKey, Attempt),
    /// They want to see that card no more.
    Dropped(PositionKey),
    /// A try at an ending of the kind with this id.
    Ending(String, Attempt),
    /// A try at a problem from one of the player's files, named by its position.
    Problem(PositionKey, Attempt),
    /// What they said of themselves as a newcomer.
    Placed(Experience),
}

/// How well a newcomer knows a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Experience {
    New,
    KnowsTheRules,
    PlaysAtAClub,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Attempt {
    /// With no hint and no wrong move.
    Solved,
    Missed,
    /// It was left untouched.
    Skipped,
}

/// All that version 1 kept of a game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Totals {
    /// The ids of the lessons that are done.
    pub lessons: BTreeSet<String>,
    /// The puzzles that were solved with no help.
    pub solved: BTreeSet<u32>,
    /// The puzzles tried, the latest last.
    pub tried: Vec<u32>,
    /// The difficulty of puzzle to serve.
    pub skill: f32,
    pub run: Option<Run>,
    /// Each change of opponent that has been suggested, from and to.
    pub suggested: BTreeSet<(Opponent, Opponent)>,
}

/// Like results in a row against one opponent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub opponent: Opponent,
    /// Wins count up, and losses down.
    pub length: i32,
    /// The seed of the last game counted, so that undoing its end does not make it count twice.
    pub last_game: u64,
}

impl Progress {
    pub fn of(&self, game: GameKind) -> &GameProgress {
        static NOTHING: std::sync::LazyLock<GameProgress> = std::sync::LazyLock::new(GameProgress::default);
        self.games.get(&game).unwrap_or(&NOTHING)
    }

    /// Adds an event that happens now. It comes last even if the clock has been put back.
    pub fn add(&mut self, game: GameKind, event: Event, now: Timestamp) {
        let events = &mut self.games.entry(game).or_default().events;
        let after_last = events.last().map_or(0, |(time, _)| time.saturating_add(1));
        events.insert((now.as_microsecond().max(after_last), event));
    }

    /// Takes in whatever the other has that this lacks.
    pub fn merge(&mut self, other: &Progress) {
        for (game, theirs) in &other.games {
            let own = self.games.entry(*game).or_default();
            own.events.extend(theirs.events.iter().cloned());
            own.totals.merge(&theirs.totals);
        }
    }

    /// How many lessons, and tries at puzzles of any kind, this has that the other lacks.
    pub(super) fn exercises_beyond(&self, other: &Progress) -> usize {
        let beyond = |(game, own): (&GameKind, &GameProgress)| {
            let GameProgress { totals, events } = other.of(*game);
            own.events.difference(events).filter(|(_, event)| event.is_exercise()).count()
                + own.totals.lessons.difference(&totals.lessons).count()
                + own.totals.puzzles().difference(&totals.puzzles()).count()
        };
        self.games.iter().map(beyond).sum()
    }
}

impl Event {
    fn is_exercise(&self) -> bool {
        match self {
            Event::Lesson(_) | Event::Ending(..) => true,
            Event::Puzzle(_, attempt) | Event::Card(_, attempt) | Event::Problem(_, attempt) => {
                *attempt != Attempt::Skipped
            }
            Event::Game { .. } | Event::Dropped(_) | Event::Placed(_) => false,
        }
    }
}

impl GameProgress {
    /// What they first said of themselves, and when.
    pub fn experience(&self) -> Option<(Timestamp, Experience)> {
        self.events().find_map(|(time, event)| if let Event::Placed(said) = event { Some((time, *said)) } else { None })
    }

    /// The earliest first.
    pub fn events(&self) -> impl DoubleEndedIterator<Item = (Timestamp, &Event)> {
        self.events.iter().map(|(time, event)| (Timestamp::from_microsecond(*time).unwrap_or_default(), event))
    }
}

impl Totals {
    /// How version 1 names the puzzle that starts here.
    pub fn name_of(puzzle: &Position) -> u32 {
        crc32fast::hash(puzzle.to_string().as_bytes())
    }

    fn puzzles(&self) -> BTreeSet<&u32> {
        self.solved.iter().chain(&self.tried).collect()
    }

    /// It gives the same whichever side takes in the other, so that two devices come to agree.
    fn merge(&mut self, other: &Totals) {
        if self.is_empty() {
            self.clone_from(other);
        } else if !other.is_empty() {
            self.lessons.extend(other.lessons.iter().cloned());
            self.solved.extend(&other.solved);
            self.suggested.extend(&other.suggested);
            let mut both = [std::mem::take(&mut self.tried), other.tried.clone()];
            both.sort_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
            let [shorter, longer] = both;
            let known: BTreeSet<_> = longer.iter().collect();
            self.tried = longer.iter().chain(shorter.iter().filter(|name| !known.contains(name))).copied().collect();
            self.skill = self.skill.max(other.skill);
            self.run = self.run.into_iter().chain(other.run).max_by_key(|run| (run.last_game, run.length));
        }
    }

    fn is_empty(&self) -> bool {
        *self == Totals::default()
    }
}

impl Stored for Progress {
    /// Version 2 had no cards or endings, version 3 no problems, version 4 no placement, and version 5 no other rules.
    const VERSION: u32 = 6;

    fn upgrade(version: u32, file: &[u8]) -> Result<Progress, Fault> {
        if version > 1 {
            return parse(file);
        }
        #[derive(Default, Deserialize)]
        #[serde(default)]
        struct Version1 {
            games: BTreeMap<GameKind, Totals>,
        }
        let upgraded = |(game, totals)| (game, GameProgress { totals, events: BTreeSet::new() });
        Ok(Progress { games: parse::<Version1>(file)?.games.into_iter().map(upgraded).collect() })
    }
}
