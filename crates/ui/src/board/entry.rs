//! Entering a move cell by cell. It narrows the list of legal routes, and says why a cell is on none of them.

use std::fmt;

use app::common::sentence;
use rules::position::{Stuck, Task};
use rules::{Cell, Move, Position};

/// Why a chosen cell did nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Stuck(Stuck),
    OutOfReach,
    MustJump,
    MidChain,
    MustJumpOn,
    ManAgainstKing,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Refusal::Stuck(Stuck::Empty) => f.write_str("Pick one of your pieces first."),
            Refusal::Stuck(stuck) => f.write_str(&sentence(stuck)),
            Refusal::OutOfReach => f.write_str("That piece cannot go there."),
            Refusal::MustJump => f.write_str("That piece can jump, and a jump must be taken."),
            Refusal::MustJumpOn => f.write_str("The king must land where it can jump again."),
            Refusal::ManAgainstKing => f.write_str("A man cannot jump a king."),
            Refusal::MidChain => f.write_str("Finish this jump first, or choose the piece to put it back."),
        }
    }
}

/// The part of a move that has been entered.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    /// The lifted piece's cell, then each hop made.
    path: Vec<Cell>,
    /// An end square that was chosen, and that several routes share.
    goal: Option<Cell>,
}

impl Entry {
    pub fn path(&self) -> &[Cell] {
        &self.path
    }

    /// Where the lifted piece is now.
    pub fn head(&self) -> Option<Cell> {
        self.path.last().copied()
    }

    pub fn is_choosing_route(&self) -> bool {
        self.goal.is_some()
    }

    /// The moves that the entry can still become. None until a piece is lifted.
    pub fn routes(&self, legal: &[Move]) -> Vec<Move> {
        let fits = |route: &&Move| {
            !self.path.is_empty()
                && route.path().starts_with(&self.path)
                && self.goal.is_none_or(|goal| route.to() == goal)
        };
        legal.iter().filter(fits).copied().collect()
    }

    /// The cell on which a route lands next.
    pub fn next_hop(&self, route: &Move) -> Option<Cell> {
        route.path().get(self.path.len()).copied()
    }

    /// Takes one more cell, and returns the route if that completes it.
    pub fn choose(&mut self, position: &Position, cell: Cell) -> Result<Option<Move>, Refusal> {
        let legal = position.routes();
        let routes = self.routes(&legal);
        if routes.iter().any(|route| self.next_hop(route) == Some(cell)) {
            self.path.push(cell);
            return Ok(self.settle(position, &legal));
        }
        if self.head() == Some(cell) {
            *self = Entry::default();
            return Ok(None);
        }
        if routes.iter().any(|route| route.to() == cell) {
            self.goal = Some(cell);
            return Ok(self.settle(position, &legal));
        }
        if let Some(refusal) = self.why_not_jump_to(position, &routes, cell) {
            return Err(refusal);
        }
        if self.path.len() > 1 && self.path.first() != Some(&cell) {
            return Err(Refusal::MidChain);
        }
        let was_lifted = !std::mem::take(self).path.is_empty();
        match position.why_stuck(cell) {
            None => {
                self.path.push(cell);
                Ok(self.settle(position, &legal))
            }
            Some(Stuck::Empty) if was_lifted && position.task() == Task::ForcedJump => Err(Refusal::MustJump),
            Some(Stuck::Empty) if was_lifted => Err(Refusal::OutOfReach),
            Some(stuck) => Err(Refusal::Stuck(stuck)),
        }
    }

    /// What is wrong with a jump that the lifted piece looks able to make.
    fn why_not_jump_to(&self, position: &Position, routes: &[Move], cell: Cell) -> Option<Refusal> {
        let (head, laws) = self.head().zip(position.rules().laws()).filter(|_| position.piece_at(cell).is_none())?;
        let passed = Vec::from_iter(between(head, cell)?.filter(|passed| position.piece_at(*passed).is_some()));
        let [victim] = passed[..] else { return None };
        let is_king = |cell: Cell| position.piece_at(cell).is_some_and(|piece| piece.king);
        let is_enemy = position.piece_at(victim).is_some_and(|piece| piece.side != position.turn());
        let is_meant = |route: &Move| route.path().starts_with(&self.path) && self.next_hop(route) == Some(cell);
        let takes_it = |route: &Move| route.captured().nth(self.path.len() - 1) == Some(victim);
        match position.why_outranked(is_meant) {
            Some(stuck) => Some(Refusal::Stuck(stuck)),
            None if !laws.men_capture_kings && is_enemy && is_king(victim) && !is_king(self.path[0]) => {
                Some(Refusal::ManAgainstKing)
            }
            None if laws.kings_fly && is_king(self.path[0]) && self.goal.is_none() && routes.iter().any(takes_it) => {
                Some(Refusal::MustJumpOn)
            }
            None => None,
        }
    }

    /// Finishes the move if nothing is left to choose. On the way to a goal, makes the hops that all routes share.
    fn settle(&mut self, position: &Position, legal: &[Move]) -> Option<Move> {
        let routes = self.routes(legal);
        // Routes that take the same pieces to the same end are one move.
        let is_one_move =
            |first: &&Move| routes.iter().all(|route| position.usual_route(*route) == position.usual_route(**first));
        let only_route = routes.first().filter(|first| self.goal.is_some() && is_one_move(first));
        if let Some(complete) = routes.iter().find(|route| route.path() == self.path).or(only_route) {
            *self = Entry::default();
            return Some(*complete);
        }
        while let Some(hop) = self.goal.and(routes.first()).and_then(|route| self.next_hop(route))
            && routes.iter().all(|route| self.next_hop(route) == Some(hop))
        {
            self.path.push(hop);
        }
        None
    }
}

/// The cells between two on one diagonal.
fn between(from: Cell, to: Cell) -> Option<impl Iterator<Item = Cell>> {
    let distance = from.file.abs_diff(to.file);
    let along = |from: u8, to: u8, steps: u8| if to > from { from + steps } else { from - steps };
    let cell = move |steps| Cell::new(along(from.file, to.file, steps), along(from.rank, to.rank, steps));
    (distance == from.rank.abs_diff(to.rank)).then(|| (1..distance).map(cell))
}
