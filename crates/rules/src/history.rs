//! The moves that led to a position, and the ends of a game that depend on them.

use serde::{Deserialize, Serialize};

use super::{Move, MoveError, Position, Side};

/// A position is a draw when it stands for this many times.
pub const REPETITIONS_TO_DRAW: usize = 3;
/// Forty moves each with no capture and no man moved.
pub const QUIET_PLIES_TO_DRAW: usize = 80;

/// How the rules end a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The other side has no pieces left.
    AllCaptured {
        /// The side that took them.
        winner: Side,
    },
    /// The other side has pieces, and no move.
    NoMove {
        /// The side that moved last.
        winner: Side,
    },
    /// The position stands for the third time.
    Repetition,
    /// Each side has made 40 moves with no capture and no man moved.
    FortyMoves,
}

impl Outcome {
    /// Who won, or `None` for a draw.
    pub const fn winner(self) -> Option<Side> {
        match self {
            Outcome::AllCaptured { winner } | Outcome::NoMove { winner } => Some(winner),
            Outcome::Repetition | Outcome::FortyMoves => None,
        }
    }
}

/// A start and the legal moves played from it.
///
/// It reports a draw but does not enforce one, because recorded games do play on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct History {
    /// The position before each move.
    earlier: Vec<Position>,
    moves: Vec<Move>,
    current: Position,
}

impl History {
    /// A game that begins here.
    pub fn new(start: Position) -> History {
        History { earlier: Vec::new(), moves: Vec::new(), current: start }
    }

    /// Where the game began.
    pub fn start(&self) -> &Position {
        self.earlier.first().unwrap_or(&self.current)
    }

    /// The position now.
    pub fn position(&self) -> &Position {
        &self.current
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The last move, and the position in which it was made.
    pub fn last(&self) -> Option<(&Position, &Move)> {
        self.earlier.last().zip(self.moves.last())
    }

    /// Plays a move. An illegal one changes nothing.
    pub fn play(&mut self, chosen: Move) -> Result<(), MoveError> {
        let illegal = || MoveError::Illegal { text: chosen.to_string(), reason: "it is from another position".into() };
        let next = self.current.play(&chosen).ok_or_else(illegal)?;
        self.earlier.push(std::mem::replace(&mut self.current, next));
        self.moves.push(chosen);
        Ok(())
    }

    /// The game after these moves, which have spaces between them.
    pub fn from_line(start: Position, moves: &str) -> Result<History, MoveError> {
        let mut game = History::new(start);
        moves.split_whitespace().try_for_each(|text| game.play_text(text)).map(|()| game)
    }

    /// Plays the move that the text names.
    pub fn play_text(&mut self, text: &str) -> Result<(), MoveError> {
        self.play(self.current.parse_move(text)?)
    }

    /// Takes back the last move, and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        self.current = self.earlier.pop()?;
        self.moves.pop()
    }

    /// The plies since the last capture, or the last move of anything but a king.
    pub fn quiet_plies(&self) -> usize {
        let quiet = |(before, played): &(&Position, &Move)| {
            !played.is_capture() && before.piece_at(played.from()).is_some_and(|piece| piece.king)
        };
        self.earlier.iter().zip(&self.moves).rev().take_while(quiet).count()
    }

    /// How many times the present position has stood, this time included.
    pub fn repetitions(&self) -> usize {
        1 + self.repeatable().iter().filter(|earlier| **earlier == self.current).count()
    }

    /// How the game has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        let winner = !self.current.turn();
        if self.current.legal_moves().is_empty() {
            let wiped_out = self.current.count(!winner) == 0;
            Some(if wiped_out { Outcome::AllCaptured { winner } } else { Outcome::NoMove { winner } })
        } else if self.repetitions() >= REPETITIONS_TO_DRAW {
            Some(Outcome::Repetition)
        } else {
            (self.quiet_plies() >= QUIET_PLIES_TO_DRAW).then_some(Outcome::FortyMoves)
        }
    }

    /// The earlier positions that play can still return to, oldest first.
    pub fn repeatable(&self) -> &[Position] {
        &self.earlier[self.earlier.len() - self.quiet_plies()..]
    }
}
