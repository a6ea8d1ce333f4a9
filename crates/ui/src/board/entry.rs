//! Entering a move cell by cell. It narrows the list of legal paths, and knows no rule.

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
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Refusal::Stuck(Stuck::Empty) => f.write_str("Pick one of your pieces first."),
            Refusal::Stuck(stuck) => f.write_str(&sentence(stuck)),
            Refusal::OutOfReach => f.write_str("That piece cannot go there."),
            Refusal::MustJump => f.write_str("That piece can jump, and a jump must be taken."),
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

    /// Takes one more cell, and returns the move if that completes it.
    pub fn choose(&mut self, position: &Position, cell: Cell) -> Result<Option<Move>, Refusal> {
        let legal = position.legal_moves();
        let routes = self.routes(&legal);
        if routes.iter().any(|route| self.next_hop(route) == Some(cell)) {
            self.path.push(cell);
            return Ok(self.settle(&legal));
        }
        if self.head() == Some(cell) {
            *self = Entry::default();
            return Ok(None);
        }
        if routes.iter().any(|route| route.to() == cell) {
            self.goal = Some(cell);
            return Ok(self.settle(&legal));
        }
        if self.path.len() > 1 && self.path.first() != Some(&cell) {
            return Err(Refusal::MidChain);
        }
        let was_lifted = !std::mem::take(self).path.is_empty();
        match position.why_stuck(cell) {
            None => {
                self.path.push(cell);
                Ok(self.settle(&legal))
            }
            Some(Stuck::Empty) if was_lifted && position.task() == Task::ForcedJump => Err(Refusal::MustJump),
            Some(Stuck::Empty) if was_lifted => Err(Refusal::OutOfReach),
            Some(stuck) => Err(Refusal::Stuck(stuck)),
        }
    }

    /// Finishes the move if nothing is left to choose. On the way to a goal, makes the hops that all routes share.
    fn settle(&mut self, legal: &[Move]) -> Option<Move> {
        let routes = self.routes(legal);
        let only_route = routes.first().filter(|_| self.goal.is_some() && routes.len() == 1);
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
