//! A position of any game. Code that uses it need not know which, and the games know nothing of it.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::bits::Bits;
use crate::draughts::{self, Draughts, Precedence};
use crate::game::Game;
pub use crate::game::Task;
use crate::{Cell, GameKind, HouseRule, Laws, Move, Piece, PositionError, Rules, Setup, Side, checkers, fen, konane};

/// The pieces and the turn, under some [`Rules`]. It displays in its game's position notation.
///
/// Repetition and the 40-move count belong to a [`History`](super::History).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position(pub Inner);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Inner {
    Checkers(checkers::Position),
    Konane(konane::AnyPosition),
    Draughts(&'static Draughts, draughts::Position),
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
            Inner::Draughts($game, $native) => $body,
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
            $crate::position::Inner::Draughts(&$game, $native) => $body,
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
    #[error("you must take the most pieces")]
    TakesFewer,
    #[error("you must jump with a king, when one can")]
    KingComesFirst,
    #[error("you must take the most kings")]
    TakesFewerKings,
    #[error("you must take a king as soon as you can")]
    TakesKingLater,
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
            _ => Inner::Draughts(Draughts::of(rules), Draughts::of(rules).start()),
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

    /// Every legal move. With none, the game is over.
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
            (_, Task::ForcedJump) => self.why_outranked(|route| route.from() == cell).unwrap_or(Stuck::JumpIsForced),
            (_, Task::Jump) => Stuck::NoJump,
        };
        self.moves_where(|candidate| candidate.from() == cell).is_empty().then_some(stuck)
    }

    /// If some of the captures that the pieces could make are wanted, and none of those is legal: why another comes first.
    pub fn why_outranked(&self, is_wanted: impl Fn(&Move) -> bool) -> Option<Stuck> {
        let Inner::Draughts(game, native) = self.0 else { return None };
        let (legal, mut wanted) = (self.routes(), Vec::new());
        game.chains(&native, game.jumpers(&native), |chain, rank, hops| wanted.push((rank, game.along(chain, hops))));
        let (_, own) = wanted.into_iter().filter(|(_, route)| is_wanted(route)).max_by_key(|(rank, _)| *rank)?;
        let best = legal.first().filter(|_| !legal.contains(&own))?;
        let is_king = |cell: Cell| self.piece_at(cell).is_some_and(|piece| piece.king);
        let [kings, own_kings] = [best, &own].map(|route| route.captured().filter(|cell| is_king(*cell)).count());
        Some(match game.laws.precedence {
            Precedence::KingsFirst => Stuck::KingComesFirst,
            _ if own.path().len() < best.path().len() => Stuck::TakesFewer,
            Precedence::Italian if is_king(best.from()) && !is_king(own.from()) => Stuck::KingComesFirst,
            _ if own_kings < kings => Stuck::TakesFewerKings,
            _ => Stuck::TakesKingLater,
        })
    }

    /// The legal moves, with every route of a capture that has several. [`Position::usual_route`] makes them one again.
    pub fn routes(&self) -> Vec<Move> {
        let Inner::Draughts(game, native) = self.0 else { return self.legal_moves() };
        let captures = game.routes(&native, game.jumpers(&native)).into_iter().map(|(_, route)| route);
        captures.chain(self.moves_where(|step| !step.is_capture())).collect()
    }

    /// The move as [`Position::legal_moves`] has it.
    pub fn usual_route(&self, route: Move) -> Move {
        with_game!(self, |game, native| game.find(native, &route).map_or(route, |found| game.describe(native, found)))
    }

    /// In checkers, a house rule that would let a piece go from the one cell to the other, as it cannot now.
    pub fn rule_that_allows(&self, from: Cell, to: Cell) -> Option<HouseRule> {
        let (house, goes) =
            (self.rules().house_rules()?, |route: &Move| route.from() == from && route.path()[1..].contains(&to));
        let allows = |rule: &HouseRule| {
            let changed = Setup { rules: Rules::with_house_rules(house.with(*rule, true)), ..self.to_setup() }.check();
            changed.is_ok_and(|changed| changed.routes().iter().any(goes))
        };
        HouseRule::ALL.into_iter().find(allows).filter(|_| !self.routes().iter().any(goes))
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

impl Convertible for Draughts {
    fn publish(&self, native: &draughts::Position) -> Position {
        Position(Inner::Draughts(Draughts::of(self.rules()), *native))
    }

    fn adopt(&self, position: &Position) -> Option<draughts::Position> {
        match position.0 {
            Inner::Draughts(game, native) if game.rules() == self.rules() => Some(native),
            _ => None,
        }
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
            Inner::Konane(any) => konane::write_fen(&any),
            _ => fen::write_fen(self, self.game().laws().unwrap_or(&Laws::AMERICAN)),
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
