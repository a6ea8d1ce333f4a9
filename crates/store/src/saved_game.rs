//! One game that the user plays or has played, as it is stored.

use std::fmt;

use engine::Opponent;
use jiff::Timestamp;
use record::link::Token;
use record::{GameResult, NodeId, Record};
use rules::{Outcome, Rules, Side};
use serde::{Deserialize, Serialize};

use super::backup::Stage;
use super::draft::{read_place, write_place};
use super::{Name, Post, Profile, Seats, Stored};

/// Who sits at the board.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Players {
    /// The user plays `side`.
    Computer { opponent: Opponent, side: Side },
    /// Both are at this screen, and the game's [`Seats`] say who they are.
    TwoPeople,
    /// The user plays `side`, by link.
    Friend { side: Side, token: Token },
}

/// What a record calls a person whose name is not known.
const PERSON: &str = "Player";

impl Players {
    /// The computer's way of playing, unless two people play.
    pub fn opponent(self) -> Option<Opponent> {
        match self {
            Players::Computer { opponent, .. } => Some(opponent),
            Players::TwoPeople | Players::Friend { .. } => None,
        }
    }

    /// Set for a game by link.
    pub fn token(self) -> Option<Token> {
        if let Players::Friend { token, .. } = self { Some(token) } else { None }
    }

    /// The side of the one person at this screen, unless there are two.
    pub fn you(self) -> Option<Side> {
        match self {
            Players::Computer { side, .. } | Players::Friend { side, .. } => Some(side),
            Players::TwoPeople => None,
        }
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    AllCaptured { winner: Side },
    NoMove { winner: Side },
    Resignation { winner: Side },
    Repetition,
    FortyMoves,
    DrawAgreed,
    GaveAway { winner: Side },
    QuietMoves { moves: u8 },
    LongEnding { moves: u8 },
}

impl Ending {
    /// Who won, or `None` for a draw.
    pub fn winner(self) -> Option<Side> {
        match self {
            Ending::AllCaptured { winner }
            | Ending::NoMove { winner }
            | Ending::Resignation { winner }
            | Ending::GaveAway { winner } => Some(winner),
            _ => None,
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
            Outcome::GaveAway { winner } => Ending::GaveAway { winner },
            Outcome::QuietMoves { moves } => Ending::QuietMoves { moves },
            Outcome::LongEnding { moves } => Ending::LongEnding { moves },
        }
    }
}

/// What the player has had besides their own eyes. Only a game with none of it counts towards a rating.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aid {
    None,
    Hint,
    TakeBack,
    Analysis,
    /// They chose the position from which it began.
    ChosenStart,
    /// Version 1 did not say.
    #[default]
    Unknown,
}

/// Tells a game from every other, and sorts by when it began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GameId {
    /// Microseconds since 1970.
    began: i64,
    salt: u32,
}

impl GameId {
    /// The day on which the game began, in the user's time zone.
    pub fn date(self) -> jiff::civil::Date {
        let began = Timestamp::from_microsecond(self.began).unwrap_or_default();
        platform::local_date(began)
    }
}

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:08x}", self.began, self.salt)
    }
}

/// What all copies of a game share, even one that was resumed under a new id: when it began, and its seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Origin(i64, u64);

impl Origin {
    /// A game by link begins at another time on each device, so it goes by its token.
    fn of(id: GameId, seed: u64, players: Players) -> Origin {
        players.token().map_or(Origin(id.began, seed), |token| Origin(0, token.0.into()))
    }
}

/// A game with all that it takes to carry on with it. Change its fields as it goes; a new game is a new `SavedGame`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct SavedGame {
    pub id: GameId,
    pub record: Record,
    /// Where the player stands. The moves after it can be redone.
    pub at: NodeId,
    pub players: Players,
    pub seats: Seats,
    pub post: Post,
    /// For the computer's choices.
    pub seed: u64,
    pub ending: Option<Ending>,
    pub aid: Aid,
    /// When the last move was made, in microseconds since 1970. Ratings take games in this order.
    pub last_played: i64,
    /// The named player in whose folder it is. It is not stored, so that a new name reaches their old games.
    pub owner: Option<Name>,
    /// Whether it has ended and gone into My games, so that it is not put back there after the user deletes it.
    pub(super) kept: bool,
}

impl SavedGame {
    /// The tag for the plies that were there before play began, and cannot be undone: a ballot, or a game played on from.
    pub const PRESET_PLIES: &str = "PresetPlies";

    /// A game that goes on from the end of the record.
    pub fn new(record: Record, players: Players, seed: u64, now: Timestamp) -> SavedGame {
        let (id, at) = (GameId { began: now.as_microsecond(), salt: seed as u32 }, record.end());
        SavedGame {
            id,
            at,
            record,
            players,
            seats: Seats::default(),
            post: Post::default(),
            seed,
            ending: None,
            aid: Aid::None,
            last_played: id.began,
            owner: None,
            kept: false,
        }
    }

    pub fn summary(&self) -> Summary {
        let SavedGame { id, players, ending, aid, last_played, ref record, .. } = *self;
        Summary {
            id,
            rules: record.rules(),
            players,
            you: players.you().or(self.seats.own),
            ending,
            aid,
            last_played,
            moves: record.move_number(record.end()),
        }
    }

    /// The record to study, copy or export: with its result, and the date and players where it has none.
    pub fn to_record(&self) -> Record {
        let mut record = self.record.clone();
        record.set_result(self.summary().result());
        if record.tag("Date").is_none() {
            record.set_date(self.id.date());
        }
        for named in Side::BOTH.into_iter().filter(|side| self.record.player(*side).is_none()) {
            let owner = self.owner.as_ref().filter(|_| self.players.you() == Some(named)).map(Name::as_str);
            match self.players {
                Players::Computer { opponent, side } if side != named => {
                    record.set_player(named, &format!("Leapstone ({opponent})"));
                }
                _ => record.set_player(named, owner.or(self.seats[named].name()).unwrap_or(PERSON)),
            }
        }
        if let Some(token) = self.players.token().filter(|_| self.ending.is_none()) {
            record.set_tag(Token::TAG, &token.to_string()).ok();
        }
        record
    }

    /// The record to study, copy or export, without the moves that have been undone.
    pub fn to_record_so_far(&self) -> Record {
        let mut record = self.to_record();
        record.truncate(self.at);
        record
    }

    pub fn preset_plies(&self) -> usize {
        self.record.tag(SavedGame::PRESET_PLIES).and_then(|plies| plies.parse().ok()).unwrap_or(0)
    }

    /// Whether a person has made a move, even one that is now undone.
    pub fn has_begun(&self) -> bool {
        let you = self.players.you().filter(|_| self.players.opponent().is_some());
        let is_by_person = |step| you.is_none_or(|you| you != self.record.position(step).turn());
        self.post.plies > 0 || self.record.main_line().skip(self.preset_plies()).any(is_by_person)
    }

    /// Of two copies of a game by link, the one with more of this is the later.
    pub fn progress_by_link(&self) -> impl Ord + use<> {
        (self.ending.is_some(), self.post.plies, self.last_played, !self.post.is_due)
    }

    /// Whether the other can take its place on the board with no loss: this has not begun, or the other carries it on.
    pub fn gives_way_to(&self, other: &SavedGame) -> bool {
        self.ending.is_none() && (!self.has_begun() || Stage::of(other).covers(&Stage::of(self)))
    }

    pub(super) fn origin(&self) -> Origin {
        Origin::of(self.id, self.seed, self.players)
    }

    /// The moves of the main line, each with a space after it.
    pub(super) fn line(&self) -> String {
        self.record.main_line().filter_map(|at| self.record.played(at)).map(|played| format!("{played} ")).collect()
    }

    /// A copy under a new id, so that two windows can each play on from it.
    pub(super) fn forked(&self, seed: u64) -> SavedGame {
        SavedGame { id: GameId { salt: seed as u32, ..self.id }, ..self.clone() }
    }
}

impl Stored for SavedGame {
    /// Version 1 had no `aid`, `last_played` or `outline`, and no rungs among its opponents. Version 2 had no `seats`
    /// or `post`, and no friend by link.
    const VERSION: u32 = 3;
}

/// As much of a [`SavedGame`] as a list or a rating needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    pub id: GameId,
    pub rules: Rules,
    pub players: Players,
    /// The side of the player whose game it is. Of two guests, neither is.
    pub you: Option<Side>,
    pub ending: Option<Ending>,
    pub aid: Aid,
    pub last_played: i64,
    pub moves: usize,
}

impl Summary {
    pub fn result(&self) -> GameResult {
        self.ending.map_or(GameResult::Unknown, |ending| GameResult::won_by(ending.winner()))
    }
}

/// A [`SavedGame`] that has been checked, and is held as text: its moves would take twenty times the memory.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub(super) struct Packed {
    pub summary: Summary,
    written: Written,
}

impl Packed {
    pub fn origin(&self) -> Origin {
        Origin::of(self.written.id, self.written.seed, self.written.players)
    }

    pub fn seats(&self) -> Option<&Seats> {
        self.written.seats.as_deref()
    }

    /// Gives the named players at its seats the names that they have now.
    pub fn follow(&mut self, players: &[&Profile]) {
        self.written.seats.iter_mut().for_each(|seats| seats.follow(players));
    }

    /// As it goes into a backup.
    pub fn travelling(&self) -> Packed {
        let mut packed = self.clone();
        packed.written.seats.iter_mut().for_each(|seats| seats.forget_ids());
        packed
    }

    pub fn is_same_as(&self, other: &Packed) -> bool {
        self.summary == other.summary && self.written.record == other.written.record
    }

    pub fn unpack(&self) -> Option<SavedGame> {
        self.written.clone().try_into().ok()
    }
}

impl Stored for Packed {
    const VERSION: u32 = SavedGame::VERSION;
}

impl TryFrom<Written> for Packed {
    type Error = String;

    fn try_from(written: Written) -> Result<Packed, String> {
        let Written { id, players, ending, aid, last_played, outline, .. } = written;
        let you = players.you().or(written.seats.as_ref().and_then(|seats| seats.own));
        let summary = match outline.filter(|outline| outline.checksum == checksum(&written.record, written.at)) {
            Some(Outline { rules, moves, .. }) => Summary { id, rules, players, you, ending, aid, last_played, moves },
            None => SavedGame::try_from(written.clone())?.summary(),
        };
        Ok(Packed { summary, written })
    }
}

impl From<&SavedGame> for Packed {
    fn from(game: &SavedGame) -> Packed {
        Packed { summary: game.summary(), written: game.clone().into() }
    }
}

impl From<Packed> for Written {
    fn from(packed: Packed) -> Written {
        packed.written
    }
}

/// A [`SavedGame`] in its file.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Written {
    id: GameId,
    players: Players,
    #[serde(default)]
    seats: Option<Box<Seats>>,
    #[serde(default)]
    post: Option<Post>,
    seed: u64,
    ending: Option<Ending>,
    #[serde(default)]
    aid: Aid,
    #[serde(default)]
    last_played: i64,
    kept: bool,
    #[serde(default)]
    outline: Option<Outline>,
    at: usize,
    record: String,
}

/// What a list needs to know of the record, so that it need not play every game through.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Outline {
    rules: Rules,
    moves: usize,
    /// A record that has been changed since is read in full.
    checksum: u32,
}

fn checksum(record: &str, at: usize) -> u32 {
    crc32fast::hash(record.as_bytes()) ^ at as u32
}

impl From<SavedGame> for Written {
    fn from(game: SavedGame) -> Written {
        let SavedGame { id, record, at, players, seats, post, seed, ending, aid, last_played, kept, .. } = game;
        let (seats, post) = ((seats != Seats::default()).then(|| Box::new(seats)), players.token().map(|_| post));
        let (rules, moves) = (record.rules(), record.move_number(record.end()));
        let (record, at) = write_place(&record, at);
        let outline = Some(Outline { rules, moves, checksum: checksum(&record, at) });
        Written { id, players, seats, post, seed, ending, aid, last_played, kept, outline, at, record }
    }
}

impl TryFrom<Written> for SavedGame {
    type Error = String;

    fn try_from(
        Written { id, players, seats, post, seed, ending, aid, last_played, kept, at, record, .. }: Written,
    ) -> Result<SavedGame, String> {
        let (record, at) = read_place(&record, at)?;
        let (seats, post) = (*seats.unwrap_or_default(), post.unwrap_or_default());
        Ok(SavedGame { id, record, at, players, seats, post, seed, ending, aid, last_played, owner: None, kept })
    }
}
