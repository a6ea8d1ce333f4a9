//! A position of either game. Code that uses it need not know which, and the games know nothing of it.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::bits::Bits;
use crate::game::Game;
pub use crate::game::Task;
use crate::{Cell, GameKind, Move, Piece, PositionError, Rules, Setup, Side, checkers, konane};

/// The pieces and the turn, under some [`Rules`]. It displays in its game's position notation.
///
/// Repetition and the 40-move count belong to a [`History`](super::History).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position(pub Inner);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Inner {
    Checkers(checkers::Position),
    Konane(konane::AnyPosition),
}

/// Evaluates `$body` with `$game` bound to the position's [`Game`], and `$native` to its own form of the position.
macro_rules! with_game {
    ($position:expr, |$game:ident, $native:ident| $body:expr) => {
        match &$position.0 {
            Inner::Checkers($native) => {
                let $game = &checkers::Checkers;
                $body
            }
            Inner::Konane(any) => {
                let ($game, $native) = (any.game(), &any.position);
                $body
            }
        }
    };
}

// These come after the macro, so that they can use it.
mod images;
mod likeness;
mod reading;
mod setup;

/// Evaluates `$body` with `$game` bound to the position's game in the form that is quickest to search, and
/// `$native` to that game's form of the position.
#[macro_export]
macro_rules! with_searchable {
    ($position:expr, |$game:ident, $native:ident| $body:expr) => {
        match $position.0 {
            $crate::position::Inner::Checkers($native) => {
                let $game = $crate::checkers::Checkers;
                $body
            }
            $crate::position::Inner::Konane(any) => {
                $crate::with_narrowest!(any, |$game, $native| $body)
            }
        }
    };
}

/// Why no move starts on a cell. It displays as a clause for the player, with no capital or full stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stuck {
    #[error("there is no piece there")]
    Empty,
    #[error("that piece belongs to the other side")]
    OtherSide,
    #[error("another piece can jump, and a jump must be taken")]
    JumpIsForced,
    #[error("that piece is blocked")]
    Blocked,
    #[error("that stone has nothing to jump")]
    NoJump,
    #[error("that stone is not one that may be removed")]
    NotRemovable,
}

impl Position {
    /// The position in which a game begins.
    pub fn start(rules: Rules) -> Position {
        Position(match rules {
            Rules::Checkers => Inner::Checkers(checkers::Position::START),
            Rules::Konane { size, removal } => Inner::Konane(konane::AnyPosition::start(size, removal)),
        })
    }

    /// Reads and checks a position: [`Setup::parse`], then [`Setup::check`].
    pub fn parse(rules: Rules, text: &str) -> Result<Position, PositionError> {
        Setup::parse(rules, text)?.check()
    }

    /// The game and its options.
    pub fn rules(&self) -> Rules {
        with_game!(self, |game, _native| game.rules())
    }

    /// The game.
    pub fn game(&self) -> GameKind {
        self.rules().game()
    }

    /// The side to move.
    pub fn turn(&self) -> Side {
        with_game!(self, |game, native| game.turn(native))
    }

    /// What stands on the cell.
    pub fn piece_at(&self, cell: Cell) -> Option<Piece> {
        with_game!(self, |game, native| game.piece_at(native, cell))
    }

    /// Every piece with its cell, rank by rank from `a1`.
    pub fn pieces(&self) -> impl Iterator<Item = (Cell, Piece)> + '_ {
        self.rules().size().cells().filter_map(|cell| Some((cell, self.piece_at(cell)?)))
    }

    /// How many pieces the side has.
    pub fn count(&self, side: Side) -> usize {
        self.pieces().filter(|(_, piece)| piece.side == side).count()
    }

    /// The pieces and the turn, in a form that can be edited.
    pub fn to_setup(&self) -> Setup {
        Setup { rules: self.rules(), turn: self.turn(), pieces: self.pieces().collect() }
    }

    /// Every legal move. With none, the side to move has lost.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.moves_where(|_| true)
    }

    /// The position after the move, or `None` if it is not legal here.
    #[must_use]
    pub fn play(&self, chosen: &Move) -> Option<Position> {
        with_game!(self, |game, native| Some(game.publish(&game.play(native, game.find(native, chosen)?))))
    }

    /// The number of lines of play that are `depth` moves long.
    pub fn perft(&self, depth: u8) -> u64 {
        with_searchable!(self, |game, native| game.perft(&native, depth))
    }

    pub fn task(&self) -> Task {
        with_game!(self, |game, native| game.task(native))
    }

    /// In Kōnane, a number of moves that the side can make one after another, whatever the opponent does.
    pub fn safe_moves(&self, side: Side) -> Option<usize> {
        with_game!(self, |game, native| game.safe_moves(native, side))
    }

    /// Why no legal move starts on the cell, or `None` if one does.
    pub fn why_stuck(&self, cell: Cell) -> Option<Stuck> {
        let stuck = match (self.piece_at(cell), self.task()) {
            (None, _) => Stuck::Empty,
            (Some(piece), _) if piece.side != self.turn() => Stuck::OtherSide,
            (_, Task::Remove) => Stuck::NotRemovable,
            (_, Task::Step) => Stuck::Blocked,
            (_, Task::ForcedJump) => Stuck::JumpIsForced,
            (_, Task::Jump) => Stuck::NoJump,
        };
        self.moves_where(|candidate| candidate.from() == cell).is_empty().then_some(stuck)
    }

    fn moves_where(&self, wanted: impl Fn(&Move) -> bool) -> Vec<Move> {
        let mut moves = Vec::new();
        with_game!(self, |game, native| game.generate(native, &mut |candidate| {
            moves.extend(Some(game.describe(native, candidate)).filter(&wanted));
        }));
        moves
    }
}

/// A game whose own form of a position converts to and from a [`Position`].
pub trait Convertible: Game {
    fn publish(&self, native: &Self::Position) -> Position;

    /// This game's own form of the position, if it is of this game and board.
    fn adopt(&self, position: &Position) -> Option<Self::Position>;
}

impl Convertible for checkers::Checkers {
    #[inline]
    fn publish(&self, native: &checkers::Position) -> Position {
        Position(Inner::Checkers(*native))
    }

    fn adopt(&self, position: &Position) -> Option<checkers::Position> {
        if let Inner::Checkers(native) = position.0 { Some(native) } else { None }
    }
}

impl<B: Bits> Convertible for konane::Konane<B> {
    fn publish(&self, native: &konane::Position<B>) -> Position {
        Position(Inner::Konane(konane::AnyPosition { layout: self.layout, position: native.resized() }))
    }

    fn adopt(&self, position: &Position) -> Option<konane::Position<B>> {
        match position.0 {
            Inner::Konane(any) if any.layout == self.layout => Some(any.position.resized()),
            _ => None,
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.0 {
            Inner::Checkers(native) => checkers::write_fen(&native),
            Inner::Konane(any) => konane::write_fen(&any),
        })
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A position is sent as its rules and its notation, which do not depend on how a game holds its board.
impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.rules(), self.to_string()).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Position, D::Error> {
        let (rules, text) = <(Rules, String)>::deserialize(deserializer)?;
        Position::parse(rules, &text).map_err(serde::de::Error::custom)
    }
}
