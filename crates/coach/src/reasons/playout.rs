//! A line of play laid out position by position, for the detectors to read.

use rules::position::Task;
use rules::{Cell, Move, Position, Setup, Side};

pub struct Playout {
    moves: Vec<Move>,
    /// The start, then the position after each move.
    positions: Vec<Position>,
}

impl Playout {
    /// As far as the moves are legal.
    pub fn new(start: &Position, moves: &[Move]) -> Playout {
        let mut positions = vec![*start];
        positions.extend(moves.iter().scan(*start, |position, step| {
            *position = position.play(step)?;
            Some(*position)
        }));
        Playout { moves: moves[..positions.len() - 1].to_vec(), positions }
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The position after so many plies, or at the end if there are fewer.
    pub fn after(&self, plies: usize) -> &Position {
        &self.positions[plies.min(self.moves.len())]
    }

    /// The side's moves among the first `plies`, each with the plies played before it.
    pub fn moves_of(&self, side: Side, plies: usize) -> impl DoubleEndedIterator<Item = (usize, Move)> + '_ {
        let numbered = self.moves.iter().copied().enumerate().take(plies);
        numbered.filter(move |(ply, _)| self.positions[*ply].turn() == side)
    }

    /// Whether a checkers jump comes next after so many plies.
    pub fn is_jump_due(&self, plies: usize) -> bool {
        is_jump_due(self.after(plies), self.moves.get(plies))
    }

    /// The numbers of plies after which no jump is due.
    pub fn pauses(&self) -> impl DoubleEndedIterator<Item = usize> + '_ {
        (1..self.positions.len()).filter(|plies| !self.is_jump_due(*plies))
    }

    /// The first pause from `plies` on, so that a line does not break off in mid-trade.
    pub fn pause_near(&self, plies: usize) -> usize {
        self.pauses().find(|pause| *pause >= plies).unwrap_or(self.moves.len())
    }

    /// The line from so many plies on.
    pub fn rest(&self, plies: usize) -> Playout {
        let plies = plies.min(self.moves.len());
        Playout { moves: self.moves[plies..].to_vec(), positions: self.positions[plies..].to_vec() }
    }

    /// The pieces that the side takes in the first `plies`, each by the cell that it started on.
    pub fn taken_by(&self, side: Side, plies: usize) -> Vec<Cell> {
        let taken = |(ply, step): (usize, Move)| step.captured().map(|cell| self.origin(cell, ply)).collect::<Vec<_>>();
        self.moves_of(side, plies).flat_map(taken).collect()
    }

    /// Where the piece started that stands on the cell after so many plies.
    pub fn origin(&self, cell: Cell, plies: usize) -> Cell {
        self.moves.iter().take(plies).rfold(cell, |cell, step| if step.to() == cell { step.from() } else { cell })
    }

    /// Where the piece that started on the cell stands after so many plies, unless it has been taken.
    pub fn follow(&self, cell: Cell, plies: usize) -> Option<Cell> {
        self.moves.iter().take(plies).try_fold(cell, |cell, step| match step.from() == cell {
            true => (!step.is_removal()).then(|| step.to()),
            false => step.captured().all(|taken| taken != cell).then_some(cell),
        })
    }
}

/// Whether a checkers jump comes next. One that may be passed up does if it is the `next` move, or if that is not known.
pub(crate) fn is_jump_due(position: &Position, next: Option<&Move>) -> bool {
    let may_jump = || are_jumps_optional(position) && position.legal_moves().iter().any(Move::is_capture);
    match position.task() {
        Task::Step => next.map_or_else(may_jump, Move::is_capture),
        task => task == Task::ForcedJump,
    }
}

pub(crate) fn are_jumps_optional(position: &Position) -> bool {
    position.rules().laws().is_some_and(|laws| !laws.must_capture)
}

pub(crate) fn do_kings_fly(position: &Position) -> bool {
    position.rules().laws().is_some_and(|laws| laws.kings_fly)
}

/// The winner of a game that ends here, because the side to move has no move.
pub(crate) fn winner_at_end(position: &Position) -> Side {
    if position.rules().laws().is_some_and(|laws| laws.is_giveaway) { position.turn() } else { !position.turn() }
}

/// The position with something changed, if the rules allow one like that.
pub(crate) fn altered(position: &Position, change: impl FnOnce(&mut Setup)) -> Option<Position> {
    let mut setup = position.to_setup();
    change(&mut setup);
    setup.check().ok()
}

/// The position with this side to move.
pub(crate) fn with_turn(position: &Position, side: Side) -> Option<Position> {
    if position.turn() == side { Some(*position) } else { altered(position, |setup| setup.turn = side) }
}

/// The jumps that the side could make if it were its turn.
pub fn jumps(position: &Position, side: Side) -> Vec<Move> {
    let moves = with_turn(position, side).map(|position| position.legal_moves()).unwrap_or_default();
    moves.into_iter().filter(Move::is_capture).collect()
}

/// The side's pieces that could jump if it were its turn.
pub(crate) fn jumpers(position: &Position, side: Side) -> Vec<Cell> {
    let mut cells: Vec<Cell> = jumps(position, side).iter().map(Move::from).collect();
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// How many more pieces the side has than the other.
pub fn lead(position: &Position, side: Side) -> i32 {
    position.pieces().map(|(_, piece)| if piece.side == side { 1 } else { -1 }).sum()
}
