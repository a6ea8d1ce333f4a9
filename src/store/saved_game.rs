//! One game that the user plays or has played, as it is stored.

use std::fmt;
use std::time::{SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::Stored;
use super::draft::{read_place, write_place};
use crate::engine::{Opponent, Outcome, Side};
use crate::record::{GameResult, NodeId, Record};

/// Who sits at the board.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Players {
    /// The user plays `side`.
    Computer {
        opponent: Opponent,
        side: Side,
    },
    TwoPeople,
}

/// The name that a person gets in a record.
const PERSON: &str = "Player";

impl Players {
    /// The computer's way of playing, unless two people play.
    pub fn opponent(self) -> Option<Opponent> {
        match self {
            Players::Computer { opponent, .. } => Some(opponent),
            Players::TwoPeople => None,
        }
    }

    /// The side of the one person who plays the computer.
    pub fn you(self) -> Option<Side> {
        match self {
            Players::Computer { side, .. } => Some(side),
            Players::TwoPeople => None,
        }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Ending {
    AllCaptured { winner: Side },
    NoMove { winner: Side },
    Resignation { winner: Side },
    Repetition,
    FortyMoves,
    DrawAgreed,
}

impl Ending {
    /// Who won, or `None` for a draw.
    pub fn winner(self) -> Option<Side> {
        match self {
            Ending::AllCaptured { winner } | Ending::NoMove { winner } | Ending::Resignation { winner } => Some(winner),
            Ending::Repetition | Ending::FortyMoves | Ending::DrawAgreed => None,
        }
    }
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Ending {
        match outcome {
            Outcome::AllCaptured { winner } => Ending::AllCaptured { winner },
            Outcome::NoMove { winner } => Ending::NoMove { winner },
            Outcome::Repetition => Ending::Repetition,
            Outcome::FortyMoves => Ending::FortyMoves,
        }
    }
}

/// Tells a game from every other, and sorts by when it began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct GameId {
    /// Microseconds since 1970.
    began: i64,
    salt: u32,
}

impl GameId {
    fn fresh() -> GameId {
        let since_1970 = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        GameId { began: since_1970.as_micros() as i64, salt: rand::random() }
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:08x}", self.began, self.salt)
    }
}

/// A game with all that it takes to carry on with it. Change its fields as it goes; a new game is a new `SavedGame`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub(crate) struct SavedGame {
    pub(super) id: GameId,
    pub record: Record,
    /// Where the player stands. The moves after it can be redone.
    pub at: NodeId,
    pub players: Players,
    /// For the computer's choices.
    pub seed: u64,
    pub ending: Option<Ending>,
    /// Whether it has ended and gone into My games, so that it is not put back there after the user deletes it.
    pub(super) kept: bool,
}

impl SavedGame {
    /// A game that goes on from the end of the record.
    pub fn new(record: Record, players: Players, seed: u64) -> SavedGame {
        SavedGame { id: GameId::fresh(), at: record.end(), record, players, seed, ending: None, kept: false }
    }

    /// The day on which it began, in the user's time zone.
    pub fn date(&self) -> jiff::civil::Date {
        let began = jiff::Timestamp::from_microsecond(self.id.began).unwrap_or_default();
        began.to_zoned(jiff::tz::TimeZone::system()).date()
    }

    pub fn result(&self) -> GameResult {
        self.ending.map_or(GameResult::Unknown, |ending| GameResult::won_by(ending.winner()))
    }

    /// The record to study, copy or export: with its result, and the date and players where it has none.
    pub fn to_record(&self) -> Record {
        let mut record = self.record.clone();
        record.set_result(self.result());
        if record.tag("Date").is_none() {
            // The name is a good one, so this cannot fail.
            let _ = record.set_tag("Date", &self.date().strftime("%Y.%m.%d").to_string());
        }
        for named in Side::BOTH.into_iter().filter(|side| self.record.player(*side).is_none()) {
            match self.players {
                Players::Computer { opponent, side } if side != named => {
                    record.set_player(named, &format!("Leapstone ({opponent})"));
                }
                _ => record.set_player(named, PERSON),
            }
        }
        record
    }

    /// The same, without the moves that have been undone.
    pub fn to_record_so_far(&self) -> Record {
        let mut record = self.to_record();
        record.truncate(self.at);
        record
    }

    /// The same game under a new id, so that two windows can each play on from it.
    pub(super) fn forked(&self) -> SavedGame {
        SavedGame { id: GameId { salt: rand::random(), ..self.id }, ..self.clone() }
    }
}

impl Stored for SavedGame {
    const VERSION: u32 = 1;
}

/// A [`SavedGame`] in its file.
#[derive(Serialize, Deserialize)]
struct Written {
    id: GameId,
    players: Players,
    seed: u64,
    ending: Option<Ending>,
    kept: bool,
    at: usize,
    record: String,
}

impl From<SavedGame> for Written {
    fn from(SavedGame { id, record, at, players, seed, ending, kept }: SavedGame) -> Written {
        let (record, at) = write_place(&record, at);
        Written { id, players, seed, ending, kept, at, record }
    }
}

impl TryFrom<Written> for SavedGame {
    type Error = String;

    fn try_from(Written { id, players, seed, ending, kept, at, record }: Written) -> Result<SavedGame, String> {
        let (record, at) = read_place(&record, at)?;
        Ok(SavedGame { id, record, at, players, seed, ending, kept })
    }
}
