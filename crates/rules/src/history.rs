//! The moves that led to a position, and the ends of a game that depend on them.

use serde::{Deserialize, Serialize};

use super::draughts::EndingLimit;
use super::{GameKind, Move, MoveError, Position, Side};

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
    /// In giveaway, the winner has no move left.
    GaveAway {
        /// The side to move.
        winner: Side,
    },
    /// The position stands for the third time, or in Italian draughts the fourth.
    Repetition,
    /// Each side has made 40 moves with no capture and no man moved.
    FortyMoves,
    /// The same, under rules that allow fewer moves.
    QuietMoves {
        /// How many each side has made.
        moves: u8,
    },
    /// An ending has gone on for as long as the rules allow it.
    LongEnding {
        /// How many moves each side has made in it.
        moves: u8,
    },
}

impl Outcome {
    /// Who won, or `None` for a draw.
    pub const fn winner(self) -> Option<Side> {
        match self {
            Outcome::AllCaptured { winner } | Outcome::NoMove { winner } | Outcome::GaveAway { winner } => Some(winner),
            _ => None,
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
        let (loser, draws) = (self.current.turn(), self.current.game().draws());
        if self.current.legal_moves().is_empty() {
            Some(match self.current.game() {
                GameKind::Giveaway => Outcome::GaveAway { winner: loser },
                _ if self.current.count(loser) == 0 => Outcome::AllCaptured { winner: !loser },
                _ => Outcome::NoMove { winner: !loser },
            })
        } else if self.repetitions() >= draws.repetitions.into() {
            Some(Outcome::Repetition)
        } else if self.quiet_plies() >= draws.quiet_plies() {
            Some(if draws.quiet_moves == 40 {
                Outcome::FortyMoves
            } else {
                Outcome::QuietMoves { moves: draws.quiet_moves }
            })
        } else {
            let (limit, plies) = self.ending_limit()?;
            (plies >= 2 * usize::from(limit.moves())).then_some(Outcome::LongEnding { moves: limit.moves() })
        }
    }

    /// Of the limits on this ending, the one that will run out first, and the plies that it has counted.
    pub fn ending_limit(&self) -> Option<(&'static EndingLimit, usize)> {
        let (limits, now) = (self.current.game().draws().endings, self.current.material());
        let counted = |limit: &'static EndingLimit| {
            (limit, self.earlier.iter().rev().take_while(|then| limit.counts(then.material(), now)).count())
        };
        let running = limits.iter().filter(|limit| limit.counts(now, now)).map(counted);
        running.min_by_key(|(limit, plies)| (2 * usize::from(limit.moves())).saturating_sub(*plies))
    }

    /// The earlier positions that play can still return to, oldest first.
    pub fn repeatable(&self) -> &[Position] {
        &self.earlier[self.earlier.len() - self.quiet_plies()..]
    }
}
