//! What a detector finds: a motif, the pieces that take part in it, and how to test that it matters.

use std::fmt;

use rules::{Cell, Move, Position};
use serde::{Deserialize, Serialize};

use super::contrast::Contrast;
use super::motif::Motif;

/// Whose achievement a claim is, and along which line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Angle {
    /// The mover's, after the move.
    Achieves,
    /// The opponent's, after the move.
    Allows,
    /// The mover's, after a better move.
    Misses,
}

/// The part that a cell plays in a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    /// A piece that is taken, or that comes off worse.
    Victim,
    /// A piece that does the damage.
    Attacker,
    /// A square that a jump lands on.
    Gap,
    /// Any other square that matters.
    Key,
}

/// A kind of cause, which a learner can work on. It displays as a short fixed word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Cause {
    HangingPiece,
    TwoForOne,
    Shot,
    Breeches,
    Fork,
    Squeeze,
    TrappedKing,
    OutOfMoves,
    BackRow,
    King,
    ExposedMan,
    Support,
    Outpost,
    Exchange,
    Centre,
    Trade,
    Opposition,
    Ending,
    ContestedJump,
    JumpGiven,
    JumpLeft,
    JumpDestroyed,
    JumpLost,
    JumpMade,
    SafeMoveSpent,
    ChainTooLong,
    ChainTooShort,
    StrandedStone,
    MoveCount,
}

impl Cause {
    #[rustfmt::skip]
    pub const ALL: [Cause; 29] = {
        use Cause::*;
        [
            HangingPiece, TwoForOne, Shot, Breeches, Fork, Squeeze, TrappedKing, OutOfMoves, BackRow, King, ExposedMan,
            Support, Outpost, Exchange, Centre, Trade, Opposition, Ending, ContestedJump, JumpGiven, JumpLeft,
            JumpDestroyed, JumpLost, JumpMade, SafeMoveSpent, ChainTooLong, ChainTooShort, StrandedStone, MoveCount,
        ]
    };

    /// The cause that displays as this word.
    pub fn named(word: &str) -> Option<Cause> {
        Cause::ALL.into_iter().find(|cause| cause.word() == word)
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

/// Something that one side, the winner, gets out of a line of play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    pub motif: Motif,
    /// The plies of the line after which it is plain to see.
    pub plies: usize,
    /// The move that the sentence names.
    pub key: Option<Move>,
    /// Another of the same kind.
    pub second: Option<Move>,
    /// The cells that it speaks of. A piece is given by its cell at the start of the line.
    pub marks: Vec<(Cell, Role)>,
    /// What the sentence counts, for the winner and for the loser.
    pub counts: [usize; 2],
    pub contrast: Option<Contrast>,
    /// Moves that take the place of the line's own after `plies`, to use the spare moves up one by one.
    pub countdown: Vec<Move>,
    /// Whether the winner ends with a greater lead in pieces than it has lately had.
    pub gains: bool,
    /// Whether it has been weighed against the other line already, so that it needs no count to bear it out.
    pub is_weighed: bool,
    /// The position with the thing that is named taken away, in which the winner should have nothing to show.
    pub without: Option<Position>,
}

impl Claim {
    pub fn new(motif: Motif, plies: usize) -> Claim {
        Claim {
            motif,
            plies,
            key: None,
            second: None,
            marks: Vec::new(),
            counts: [0; 2],
            contrast: None,
            countdown: Vec::new(),
            gains: false,
            is_weighed: false,
            without: None,
        }
    }

    /// The plies of the line that the board plays. A jump that is only there to be made is pointed at, and a reply
    /// that the sentence does not speak of is left out.
    pub fn plies_shown(&self, line: &[Move]) -> usize {
        use Motif::*;
        let is_waiting = matches!(self.motif, Contested | LandsInReach | OpensJump | OpensJumps | LeavesJump)
            && self.key.zip(line.get(1)).is_none_or(|(key, reply)| !reply.path().starts_with(key.path()));
        let shown = if is_waiting { 1 } else { self.plies };
        self.contrast.map_or(shown, |contrast| contrast.plies.max(shown))
    }

    /// Whether the loser gives up pieces, for good or not.
    pub fn costs_pieces(&self) -> bool {
        self.motif.wins_pieces() || matches!(self.motif, Motif::GivesPiece | Motif::LosesInJumps)
    }

    /// Whether it is the count of spare moves.
    pub fn is_count(&self) -> bool {
        self.motif.cause() == Some(Cause::MoveCount)
    }

    pub fn naming(self, key: Move) -> Claim {
        Claim { key: Some(key), ..self }
    }

    pub fn marking(mut self, role: Role, cells: impl IntoIterator<Item = Cell>) -> Claim {
        self.marks.extend(cells.into_iter().map(|cell| (cell, role)));
        self
    }

    pub fn counting(self, winners: usize, losers: usize) -> Claim {
        Claim { counts: [winners, losers], ..self }
    }

    pub fn tested_by(self, without: Option<Position>) -> Claim {
        Claim { without, ..self }
    }
}
