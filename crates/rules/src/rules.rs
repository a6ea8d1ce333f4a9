//! Which game is played, and with what options.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{BoardSize, Cell, Piece, Side, checkers};

/// A game that Leapstone plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum GameKind {
    /// English draughts.
    Checkers,
    /// The Hawaiian jumping game.
    Konane,
}

/// What a game has. Code that serves every game asks this, and not which game it is.
#[derive(Clone, Copy, Debug)]
pub struct Features {
    /// Men are crowned on the far row.
    pub has_kings: bool,
    /// A game can end in a draw.
    pub has_draws: bool,
    /// Play is on the dark squares of a chequered board, which the notation numbers.
    pub has_numbered_squares: bool,
    /// A game can begin from an opening that is drawn from a deck.
    pub has_ballots: bool,
    /// Its openings have traditional names.
    pub has_named_openings: bool,
    /// Endings with few pieces can be looked up.
    pub has_endgame_tables: bool,
    /// It is played on boards of many sizes.
    pub has_choice_of_board: bool,
    /// The side with more pieces is usually winning.
    pub material_counts: bool,
    /// By custom, a player picks one of two closed hands to find their side.
    pub draws_lots_for_sides: bool,
}

/// A value for each game, indexed by [`GameKind`].
#[derive(Clone, Debug, Default)]
pub struct PerGame<T>([T; GameKind::ALL.len()]);

impl<T> PerGame<T> {
    pub fn new(mut value_for: impl FnMut(GameKind) -> T) -> PerGame<T> {
        PerGame(std::array::from_fn(|index| value_for(GameKind::ALL[index])))
    }
}

impl<T> Index<GameKind> for PerGame<T> {
    type Output = T;

    fn index(&self, game: GameKind) -> &T {
        &self.0[game as usize]
    }
}

impl<T> IndexMut<GameKind> for PerGame<T> {
    fn index_mut(&mut self, game: GameKind) -> &mut T {
        &mut self.0[game as usize]
    }
}

/// A word that is none of the choices.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{word}\" is not {expected}")]
pub struct UnknownChoice {
    word: String,
    expected: &'static str,
}

impl GameKind {
    /// Every game, in the order of the variants.
    pub const ALL: &[GameKind] = &[GameKind::Checkers, GameKind::Konane];

    /// The name to show to a player.
    pub const fn title(self) -> &'static str {
        match self {
            GameKind::Checkers => "Checkers",
            GameKind::Konane => "Kōnane",
        }
    }

    /// What players of this game call the side.
    pub const fn side_name(self, side: Side) -> &'static str {
        match (self, side) {
            (GameKind::Checkers, Side::Dark) => "Dark",
            (GameKind::Checkers, Side::Pale) => "Pale",
            (GameKind::Konane, Side::Dark) => "Black",
            (GameKind::Konane, Side::Pale) => "White",
        }
    }

    /// What players of this game call the piece.
    pub const fn piece_name(self, piece: Piece) -> &'static str {
        match (self, piece.king) {
            (GameKind::Checkers, false) => "man",
            (GameKind::Checkers, true) => "king",
            (GameKind::Konane, _) => "stone",
        }
    }

    /// The cell as the game's notation writes it: `22` in checkers, `c3` in Kōnane and on a checkers board's
    /// light squares.
    pub fn cell_name(self, cell: Cell) -> String {
        let number = self.features().has_numbered_squares.then(|| checkers::number_of(cell)).flatten();
        number.map_or_else(|| cell.to_string(), |number| number.to_string())
    }

    /// What the game has.
    pub const fn features(self) -> Features {
        match self {
            GameKind::Checkers => Features {
                has_kings: true,
                has_draws: true,
                has_numbered_squares: true,
                has_ballots: true,
                has_named_openings: true,
                has_endgame_tables: true,
                has_choice_of_board: false,
                material_counts: true,
                draws_lots_for_sides: false,
            },
            GameKind::Konane => Features {
                has_kings: false,
                has_draws: false,
                has_numbered_squares: false,
                has_ballots: false,
                has_named_openings: false,
                has_endgame_tables: false,
                has_choice_of_board: true,
                material_counts: false,
                draws_lots_for_sides: true,
            },
        }
    }

    /// The rules with every option at its default.
    pub const fn standard_rules(self) -> Rules {
        match self {
            GameKind::Checkers => Rules::Checkers,
            GameKind::Konane => Rules::Konane { size: BoardSize::STANDARD, removal: Removal::Centre },
        }
    }
}

/// Writes the name that the command line and file names use: `checkers` or `konane`.
impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            GameKind::Checkers => "checkers",
            GameKind::Konane => "konane",
        })
    }
}

impl FromStr for GameKind {
    type Err = UnknownChoice;

    fn from_str(word: &str) -> Result<GameKind, UnknownChoice> {
        choose(GameKind::ALL, &word.replace(['ō', 'Ō'], "o"), "a game: choose checkers or konane")
    }
}

/// Which black stones may be lifted to open a game of Kōnane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Removal {
    /// One of those nearest the centre.
    #[default]
    Centre,
    /// One of those nearest the centre, or one in a corner.
    CentreOrCorner,
    /// Any of them.
    Any,
}

impl Removal {
    /// Every removal rule.
    pub const ALL: &[Removal] = &[Removal::Centre, Removal::CentreOrCorner, Removal::Any];
}

/// Writes the name that the command line and records use.
impl fmt::Display for Removal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Removal::Centre => "centre",
            Removal::CentreOrCorner => "centre-or-corner",
            Removal::Any => "any",
        })
    }
}

impl FromStr for Removal {
    type Err = UnknownChoice;

    fn from_str(word: &str) -> Result<Removal, UnknownChoice> {
        let spelled = word.trim().to_lowercase().replace("center", "centre").replace(' ', "-");
        choose(Removal::ALL, &spelled, "a removal rule: choose centre, centre-or-corner or any")
    }
}

fn choose<T: Copy + fmt::Display>(choices: &[T], word: &str, expected: &'static str) -> Result<T, UnknownChoice> {
    let choice = choices.iter().find(|choice| choice.to_string().eq_ignore_ascii_case(word.trim()));
    choice.copied().ok_or_else(|| UnknownChoice { word: word.to_owned(), expected })
}

/// A game together with its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Rules {
    /// English draughts, which has no options.
    Checkers,
    /// Kōnane.
    Konane {
        /// The board.
        size: BoardSize,
        /// Black's choice of opening.
        removal: Removal,
    },
}

impl Rules {
    /// The game.
    pub const fn game(self) -> GameKind {
        match self {
            Rules::Checkers => GameKind::Checkers,
            Rules::Konane { .. } => GameKind::Konane,
        }
    }

    /// The board's size.
    pub const fn size(self) -> BoardSize {
        match self {
            Rules::Checkers => BoardSize::STANDARD,
            Rules::Konane { size, .. } => size,
        }
    }

    /// Whether a piece can ever stand on the cell.
    pub fn is_playable(self, cell: Cell) -> bool {
        match self {
            Rules::Checkers => checkers::number_of(cell).is_some(),
            Rules::Konane { size, .. } => size.contains(cell),
        }
    }
}
