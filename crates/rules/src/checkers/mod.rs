//! English draughts.

mod moves;
mod position;
pub mod squares;

pub use moves::Move;
pub use position::Position;
pub use squares::{cell_of, number_of};

use crate::bits::{Bits, scramble};
use crate::game::{Game, MoveSink, Task};
use crate::{Cell, GameKind, Piece, Rules, Side};

/// The rules of checkers. There is one board, so it holds nothing.
#[derive(Clone, Copy, Debug)]
pub struct Checkers;

impl Game for Checkers {
    type Position = Position;
    type Move = Move;

    fn rules(&self) -> Rules {
        Rules::Checkers
    }

    #[inline(always)]
    fn turn(&self, position: &Position) -> Side {
        position.turn
    }

    fn piece_at(&self, position: &Position, cell: Cell) -> Option<Piece> {
        position.piece_at(cell)
    }

    #[inline(always)]
    fn task(&self, position: &Position) -> Task {
        if position.jumpers() == 0 { Task::Step } else { Task::ForcedJump }
    }

    #[inline(always)]
    fn generate(&self, position: &Position, sink: &mut impl MoveSink<Move>) {
        position.generate(sink);
    }

    #[inline(always)]
    fn play(&self, position: &Position, chosen: Move) -> Position {
        position.play(chosen)
    }

    #[inline(always)]
    fn key(&self, position: &Position) -> u64 {
        let (turn, kings) = (position.turn as u64, position.kings.wrapping_mul(0xD6E8_FEB8_6659_FD93));
        scramble(scramble(position.mover | turn << 63) ^ position.enemy ^ kings.rotate_left(32))
    }

    fn describe(&self, position: &Position, chosen: Move) -> crate::Move {
        let crowns = !position.kings.has(chosen.from()) && squares::crowning_row(position.turn).has(chosen.to());
        let mut described = crate::Move::starting_at(GameKind::Checkers, squares::cell_of_bit(chosen.from()), crowns);
        for (jumped, landing) in chosen.hops() {
            described.add_hop(jumped.map(squares::cell_of_bit), squares::cell_of_bit(landing));
        }
        described
    }
}
