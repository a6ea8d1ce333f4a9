//! Counts that come out one way after one move, and another way after another.

use rules::{Cell, Move, Piece, Position, Side};
use serde::{Deserialize, Serialize};

use super::playout::{Playout, jumpers, with_turn};
use super::wording::counted;
use crate::causes::{Board, looks_safe};

/// What can be counted on the board, for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Measure {
    /// Kōnane: the stones that can jump.
    Jumpers,
    /// Kōnane: the moves that it can make whatever the other side does.
    Reserve,
    /// Checkers: the pieces on the four middle squares.
    Centre,
    /// Checkers: the men on the back row.
    Guards,
    /// Checkers: the moves that lose no piece at once.
    SafeMoves,
}

impl Measure {
    pub fn of(self, position: &Position, side: Side) -> usize {
        let safe =
            |position: Position| position.legal_moves().into_iter().filter(|step| looks_safe(&position, *step)).count();
        match self {
            Measure::Reserve => position.safe_moves(side).unwrap_or(0),
            Measure::SafeMoves => with_turn(position, side).map_or(0, safe),
            Measure::Jumpers | Measure::Centre | Measure::Guards => self.cells(position, side).len(),
        }
    }

    /// The pieces that are counted. There are none where moves are.
    pub fn cells(self, position: &Position, side: Side) -> Vec<Cell> {
        let is_counted = |(cell, piece): &(Cell, Piece)| match self {
            Measure::Centre => piece.side == side && Board::of(position).is_central(*cell),
            Measure::Guards => *piece == Piece::man(side) && Board::of(position).is_home(*cell, side),
            _ => false,
        };
        match self {
            Measure::Jumpers => jumpers(position, side),
            _ => position.pieces().filter(is_counted).map(|(cell, _)| cell).collect(),
        }
    }

    /// Such as "two stones that can jump".
    pub fn words(self, count: usize) -> String {
        match self {
            Measure::Jumpers => format!("{} that can jump", counted(count, "stone")),
            Measure::Reserve => format!("{} in reserve", counted(count, "move")),
            Measure::Centre => format!("{} on the four centre squares", counted(count, "piece")),
            Measure::Guards => format!("{} on the back row", counted(count, "guard")),
            Measure::SafeMoves => counted(count, "safe move"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contrast {
    pub measure: Measure,
    pub side: Side,
    /// How far along both lines it is taken.
    pub plies: usize,
    /// The first move of each line, and its count. The claim's own line is first.
    pub counts: [(Move, usize); 2],
}

impl Contrast {
    /// Neither line may be empty.
    pub fn between(lines: [&Playout; 2], measure: Measure, side: Side, plies: usize) -> Contrast {
        let counts = lines.map(|line| (line.moves()[0], measure.of(line.after(plies), side)));
        Contrast { measure, side, plies, counts }
    }

    /// By how much the claim's own line is the better for this side.
    pub fn favours(&self, side: Side) -> i32 {
        let more = self.counts[0].1 as i32 - self.counts[1].1 as i32;
        if side == self.side { more } else { -more }
    }

    /// The same counts, for a claim about the other line.
    pub fn reversed(self) -> Contrast {
        Contrast { counts: [self.counts[1], self.counts[0]], ..self }
    }

    pub fn difference(&self) -> usize {
        self.counts[0].1.abs_diff(self.counts[1].1)
    }

    /// Whether the difference is large beside the counts. Fifteen against fourteen explains nothing.
    pub fn is_telling(&self) -> bool {
        7 * self.difference() > self.counts[0].1.min(self.counts[1].1) + 3
    }

    /// Whether it is one move in reserve that is some way off, which is too little to be a reason alone.
    pub fn is_remote(&self) -> bool {
        self.measure == Measure::Reserve && self.plies > 1 && self.difference() < 2
    }
}
