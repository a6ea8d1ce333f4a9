//! A position of either game. Above this facade, nothing needs to know which.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::notation::MoveText;
use super::{Cell, GameKind, Move, MoveError, Piece, PositionError, Rules, Setup, Side, checkers, konane};
use crate::game::Game;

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

/// What the rules ask of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Lift a stone off the board.
    Remove,
    /// Move, with nothing to capture.
    Step,
    /// Capture, where stepping is the usual move.
    ForcedJump,
    /// Capture, where every move does.
    Jump,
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
        match rules {
            Rules::Checkers => checkers::Position::START.into(),
            Rules::Konane { size, removal } => konane::AnyPosition::start(size, removal).into(),
        }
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

    /// The same pieces, to edit.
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

    /// The legal move that the text names. A short capture such as `22x8` will do where only one route fits.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        text.parse().map_or_else(|_| self.parse_digits(text), |written| self.resolve(&written))
    }

    /// The number of lines of play that are `depth` moves long.
    pub fn perft(&self, depth: u8) -> u64 {
        with_searchable!(self, |game, native| game.perft(&native, depth))
    }

    pub fn resolve(&self, text: &MoveText) -> Result<Move, MoveError> {
        let game = self.game();
        let routes = self.moves_where(|candidate| text.fits(candidate, game));
        let spelled_out = routes.iter().find(|route| route.path().len() == text.squares().len());
        match (&routes[..], spelled_out) {
            ([route], _) | (_, Some(route)) => Ok(*route),
            ([], _) => Err(MoveError::Illegal { text: text.to_string(), reason: self.why_illegal(text) }),
            _ => Err(MoveError::Ambiguous { text: text.to_string(), routes }),
        }
    }

    /// [`Position::resolve`] and [`Position::play`] in one pass over the moves, for reading large files.
    pub fn advance(&self, text: &MoveText) -> Result<(Move, Position), MoveError> {
        let kind = self.game();
        let (mut routes, mut found) = (0, None);
        with_game!(self, |game, native| game.generate(native, &mut |candidate| {
            let described = game.describe(native, candidate);
            if text.fits(&described, kind) {
                routes += 1;
                found = Some((described, game.publish(&game.play(native, candidate))));
            }
        }));
        match found {
            Some(only) if routes == 1 => Ok(only),
            _ => self.resolve(text).map(|chosen| (chosen, self.play(&chosen).unwrap_or(*self))),
        }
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

    fn why_illegal(&self, text: &MoveText) -> String {
        let rules = self.rules();
        let mut cells = Vec::new();
        for square in text.squares() {
            match square.cell(rules.game()).filter(|cell| rules.is_playable(*cell)) {
                Some(cell) => cells.push(cell),
                None => return format!("this board has no square {square} to play on"),
            }
        }
        let from = cells.first().copied().unwrap_or_default();
        match self.why_stuck(from) {
            Some(stuck) => stuck.to_string(),
            None => format!("that piece can only play {}", super::moves::join(&self.moves_where(|m| m.from() == from))),
        }
    }

    fn moves_where(&self, wanted: impl Fn(&Move) -> bool) -> Vec<Move> {
        let mut moves = Vec::new();
        with_game!(self, |game, native| game.generate(native, &mut |candidate| {
            moves.extend(Some(game.describe(native, candidate)).filter(&wanted));
        }));
        moves
    }
}

impl From<checkers::Position> for Position {
    fn from(native: checkers::Position) -> Position {
        Position(Inner::Checkers(native))
    }
}

impl From<konane::AnyPosition> for Position {
    fn from(native: konane::AnyPosition) -> Position {
        Position(Inner::Konane(native))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.0 {
            Inner::Checkers(native) => checkers::write_fen(&native),
            Inner::Konane(_) => konane::write_fen(self),
        })
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// As its rules and its notation, which do not depend on how a game holds its board.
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
