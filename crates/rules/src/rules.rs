//! Which game is played, and with what options.

use std::fmt;
use std::ops::{Index, IndexMut};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::draughts::{Draws, Squares};
use super::{BoardSize, Cell, HouseRule, HouseRules, Laws, National, Piece, Side};

/// A game that Leapstone plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum GameKind {
    /// English draughts.
    Checkers,
    /// The Hawaiian jumping game.
    Konane,
    /// Another country's draughts.
    National(National),
    /// Checkers under house rules.
    House,
    /// Checkers in which the side that runs out of moves wins, with any other house rules.
    Giveaway,
}

/// What a game has. Code that serves every game asks this, and not which game it is.
#[derive(Clone, Copy, Debug)]
pub struct Features {
    /// Men are crowned on the far row.
    pub has_kings: bool,
    /// A game can end in a draw.
    pub has_draws: bool,
    /// Play is on the dark squares of a chequered board.
    pub is_chequered: bool,
    /// The notation numbers those squares.
    pub has_numbered_squares: bool,
    /// It has an opening book, a course, and endings to practise.
    pub is_taught: bool,
    /// Its ladder has been measured, so that games against it give a rating.
    pub is_rated: bool,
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
        &self.0[game.place()]
    }
}

impl<T> IndexMut<GameKind> for PerGame<T> {
    fn index_mut(&mut self, game: GameKind) -> &mut T {
        &mut self.0[game.place()]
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
    /// The two games that everyone has.
    pub const MAIN: &[GameKind] = &[GameKind::Checkers, GameKind::Konane];
    /// Every game: the main ones, those under house rules, and the national ones.
    pub const ALL: &[GameKind] = &{
        let mut all = [GameKind::Giveaway; 4 + National::ALL.len()];
        (all[0], all[1], all[2]) = (GameKind::Checkers, GameKind::Konane, GameKind::House);
        let mut place = 0;
        while place < National::ALL.len() {
            all[4 + place] = GameKind::National(National::ALL[place]);
            place += 1;
        }
        all
    };

    fn place(self) -> usize {
        GameKind::ALL.iter().position(|game| *game == self).unwrap_or(0)
    }

    /// For a kind of draughts, its board, notation and draws. How its pieces move is for [`Rules::laws`] to say.
    #[inline]
    pub const fn laws(self) -> Option<&'static Laws> {
        match self {
            GameKind::Konane => None,
            GameKind::National(game) => Some(game.laws()),
            _ => Some(&Laws::AMERICAN),
        }
    }

    /// The main game that it is a kind of.
    pub const fn family(self) -> GameKind {
        if self.laws().is_some() { GameKind::Checkers } else { self }
    }

    pub fn first_mover(self) -> Side {
        self.laws().map_or(Side::Dark, |laws| laws.first)
    }

    pub fn draws(self) -> Draws {
        self.laws().unwrap_or(&Laws::AMERICAN).draws
    }

    /// The name to show to a player.
    pub const fn title(self) -> &'static str {
        match self {
            GameKind::Checkers => "Checkers",
            GameKind::Konane => "Kōnane",
            GameKind::National(game) => game.laws().title,
            GameKind::House => "House rules",
            GameKind::Giveaway => "Giveaway",
        }
    }

    /// What players of this game call the side.
    pub const fn side_name(self, side: Side) -> &'static str {
        match (self, side) {
            (GameKind::Konane | GameKind::National(_), Side::Dark) => "Black",
            (GameKind::Konane | GameKind::National(_), Side::Pale) => "White",
            (_, Side::Dark) => "Dark",
            (_, Side::Pale) => "Pale",
        }
    }

    /// What players of this game call the piece.
    pub const fn piece_name(self, piece: Piece) -> &'static str {
        match (self, piece.king) {
            (GameKind::Konane, _) => "stone",
            (_, false) => "man",
            (_, true) => "king",
        }
    }

    /// The cell as the game's notation writes it: `22` in checkers, and `c3` where squares have no numbers.
    pub fn cell_name(self, cell: Cell) -> String {
        let number = self.laws().filter(|laws| laws.squares != Squares::Letters).and_then(|laws| laws.number_of(cell));
        number.map_or_else(|| cell.to_string(), |number| number.to_string())
    }

    /// What the game has.
    pub const fn features(self) -> Features {
        let (is_american, is_konane) = (matches!(self, GameKind::Checkers), matches!(self, GameKind::Konane));
        Features {
            has_kings: !is_konane,
            has_draws: !is_konane,
            is_chequered: !is_konane,
            has_numbered_squares: !matches!(self.laws(), None | Some(Laws { squares: Squares::Letters, .. })),
            is_taught: is_american || is_konane,
            is_rated: !matches!(self, GameKind::House | GameKind::Giveaway),
            has_ballots: is_american,
            has_named_openings: is_american,
            has_endgame_tables: is_american,
            has_choice_of_board: is_konane,
            material_counts: !matches!(self, GameKind::Konane | GameKind::Giveaway),
            draws_lots_for_sides: is_konane,
        }
    }

    /// The rules with every option at its default.
    pub const fn standard_rules(self) -> Rules {
        match self {
            GameKind::Checkers => Rules::Checkers,
            GameKind::Konane => Rules::Konane { size: BoardSize::STANDARD, removal: Removal::Centre },
            GameKind::National(game) => Rules::National(game),
            GameKind::House => Rules::House(HouseRules::NONE.with(HouseRule::OptionalCaptures, true)),
            GameKind::Giveaway => Rules::House(HouseRules::NONE.with(HouseRule::Giveaway, true)),
        }
    }
}

/// Writes the name that the command line and file names use, such as `checkers`, `konane` or `russian`.
impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            GameKind::Checkers => "checkers",
            GameKind::Konane => "konane",
            GameKind::National(game) => return game.fmt(f),
            GameKind::House => "house",
            GameKind::Giveaway => "giveaway",
        })
    }
}

impl FromStr for GameKind {
    type Err = UnknownChoice;

    fn from_str(word: &str) -> Result<GameKind, UnknownChoice> {
        choose(GameKind::MAIN, &word.replace(['ō', 'Ō'], "o"), "a game: choose checkers or konane")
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

pub(crate) fn choose<T: Copy + fmt::Display>(
    choices: &[T],
    word: &str,
    expected: &'static str,
) -> Result<T, UnknownChoice> {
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
    /// Another country's draughts.
    National(National),
    /// Checkers with at least one house rule. [`Rules::with_house_rules`] makes it.
    House(HouseRules),
}

impl Rules {
    /// Checkers, with any of these changes.
    pub fn with_house_rules(house: HouseRules) -> Rules {
        if house == HouseRules::NONE { Rules::Checkers } else { Rules::House(house) }
    }

    /// The kind of draughts that has this name: `american`, or a national game's.
    pub fn named(name: &str) -> Result<Rules, UnknownChoice> {
        const EXPECTED: &str =
            "a set of rules: choose american, pool, russian, brazilian, czech, italian, spanish or international";
        let is_american = ["american", "english"].iter().any(|known| known.eq_ignore_ascii_case(name.trim()));
        if is_american { Ok(Rules::Checkers) } else { choose(&National::ALL, name, EXPECTED).map(Rules::National) }
    }

    /// Every kind of draughts but American checkers.
    pub fn all_draughts() -> impl Iterator<Item = Rules> {
        let set = |bits: usize| {
            HouseRules::from(Vec::from_iter(HouseRule::ALL.into_iter().filter(|rule| bits >> *rule as usize & 1 == 1)))
        };
        (1..1 << HouseRule::ALL.len()).map(set).map(Rules::House).chain(National::ALL.map(Rules::National))
    }

    /// The game.
    pub const fn game(self) -> GameKind {
        match self {
            Rules::Checkers => GameKind::Checkers,
            Rules::Konane { .. } => GameKind::Konane,
            Rules::National(game) => GameKind::National(game),
            Rules::House(house) if house.has(HouseRule::Giveaway) => GameKind::Giveaway,
            Rules::House(_) => GameKind::House,
        }
    }

    /// `None` unless it is checkers, with or without them.
    pub const fn house_rules(self) -> Option<HouseRules> {
        match self {
            Rules::Checkers => Some(HouseRules::NONE),
            Rules::House(house) => Some(house),
            _ => None,
        }
    }

    /// `None` for Kōnane.
    pub fn laws(self) -> Option<Laws> {
        self.house_rules().map(HouseRules::laws).or(self.game().laws().copied())
    }

    /// The board's size.
    pub const fn size(self) -> BoardSize {
        match self {
            Rules::Konane { size, .. } => size,
            Rules::National(game) => game.laws().size(),
            _ => BoardSize::STANDARD,
        }
    }

    /// Whether a piece can ever stand on the cell.
    pub fn is_playable(self, cell: Cell) -> bool {
        self.game().laws().map_or(self.size().contains(cell), |laws| laws.is_playable(cell))
    }
}
