//! What a record says about a game or a move in symbols.

use std::fmt;

use rules::{GameKind, National, Side};
use serde::{Deserialize, Serialize};

/// How a recorded game ended. It displays as in American checkers: `1-0` (Dark won), `0-1`, `1/2-1/2` or `*`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum GameResult {
    /// This side won.
    Win(Side),
    /// Neither did.
    Draw,
    /// The game is unfinished, or the record does not say.
    #[default]
    Unknown,
}

impl GameResult {
    /// The result of a finished game with this winner, or with none.
    pub fn won_by(winner: Option<Side>) -> GameResult {
        winner.map_or(GameResult::Draw, GameResult::Win)
    }

    /// As the game's records have it, with the first mover's points first. A win in International is worth two.
    pub fn text_in(self, game: GameKind) -> &'static str {
        let is_of_two = game == GameKind::National(National::International);
        let [first, second, draw] = if is_of_two { ["2-0", "0-2", "1-1"] } else { ["1-0", "0-1", "1/2-1/2"] };
        match self {
            GameResult::Win(side) if side == game.first_mover() => first,
            GameResult::Win(_) => second,
            GameResult::Draw => draw,
            GameResult::Unknown => "*",
        }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.text_in(GameKind::Checkers))
    }
}

/// A mark on a move, by its number in PDN. It displays as its symbol, such as `!?`, or else as `$14`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Mark(pub u8);

impl Mark {
    /// `!`
    pub const GOOD: Mark = Mark(1);
    /// `?`
    pub const MISTAKE: Mark = Mark(2);
    /// `!!`
    pub const BRILLIANT: Mark = Mark(3);
    /// `??`
    pub const BLUNDER: Mark = Mark(4);
    /// `!?`
    pub const INTERESTING: Mark = Mark(5);
    /// `?!`
    pub const DUBIOUS: Mark = Mark(6);
    /// `*`, the star move of checkers books: the only one that holds.
    pub const ONLY_MOVE: Mark = Mark(7);
    /// The marks that have a symbol.
    pub const SYMBOLIC: [Mark; 7] =
        [Mark::GOOD, Mark::MISTAKE, Mark::BRILLIANT, Mark::BLUNDER, Mark::INTERESTING, Mark::DUBIOUS, Mark::ONLY_MOVE];

    pub fn symbol(self) -> Option<&'static str> {
        ["!", "?", "!!", "??", "!?", "?!", "*"].get(usize::from(self.0).checked_sub(1)?).copied()
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.symbol() {
            Some(symbol) => f.pad(symbol),
            None => write!(f, "${}", self.0),
        }
    }
}
