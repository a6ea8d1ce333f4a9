//! What a search is allowed, and what it finds.

use std::time::Duration;

use rules::{BoardSize, Move};
use serde::{Deserialize, Serialize};

use super::Score;

/// Where a search must end: at the first limit that it meets.
///
/// With no time limit and one thread, a search gives the same result on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub depth: Option<u8>,
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
}

impl Limits {
    /// Search until stopped, or until there is nothing more to learn.
    pub const NONE: Limits = Limits { depth: None, nodes: None, time: None };

    /// Look no further than this many plies, forced play aside.
    #[must_use]
    pub fn depth(self, plies: u8) -> Limits {
        Limits { depth: tighter(self.depth, plies), ..self }
    }

    /// Visit about this many positions at most.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Limits {
        Limits { nodes: tighter(self.nodes, nodes), ..self }
    }

    /// Answer within this time.
    #[must_use]
    pub fn time(self, time: Duration) -> Limits {
        Limits { time: tighter(self.time, time), ..self }
    }
}

fn tighter<T: Ord + Copy>(old: Option<T>, new: T) -> Option<T> {
    Some(old.map_or(new, |old| old.min(new)))
}

/// A budget of nodes that was chosen on 8x8, as it is on another board.
///
/// A larger board has more moves, so a small budget grows, or a fixed look-ahead would overtake it. Past 100 cells each
/// node takes longer too, so the whole shrinks, to take about the same time.
pub fn nodes_on_board(nodes: u64, size: BoardSize) -> u64 {
    const NODES_PER_EXTRA_CELL: u64 = 60;
    const LARGEST_QUICK_BOARD: u64 = 100;
    let extra_cells = size.area().saturating_sub(BoardSize::STANDARD.area()) as u64;
    (nodes + NODES_PER_EXTRA_CELL * extra_cells) * LARGEST_QUICK_BOARD / (size.area() as u64).max(LARGEST_QUICK_BOARD)
}

/// A move, how good it is, and the play expected after it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    /// For the side that makes the first move.
    pub score: Score,
    /// Never empty.
    pub moves: Vec<Move>,
}

/// What a search knows so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// The plies looked ahead, forced play aside.
    pub depth: u8,
    /// The positions visited.
    pub nodes: u64,
    /// Best first. Empty only where no move is legal.
    pub lines: Vec<Line>,
}

/// A position's result with best play, leaving out the 40-move rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    /// Always proved. Its plies, where it has them, are exact.
    pub score: Score,
    /// A move that gets that result, unless no move is legal.
    pub best: Option<Move>,
}
