//! English draughts.

mod ballots;
mod eleven_man;
mod fen;
mod moves;
mod position;
pub mod squares;

pub use ballots::Ballot;
pub use eleven_man::eleven_man_ballots;
pub use fen::{read_fen, write_fen};
pub use moves::Move;
pub use position::{Position, is_stranded};
pub use squares::{cell_of, number_of};

use crate::bits::{Bits, scramble};
use crate::game::{Game, MoveSink};
use crate::position::{Inner, Task};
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
        scramble(scramble(position.mover | turn << 63) ^ position.waiter ^ kings.rotate_left(32))
    }

    fn describe(&self, position: &Position, chosen: Move) -> crate::Move {
        let crowns = !position.kings.has(chosen.from()) && squares::crowning_row(position.turn).has(chosen.to());
        let landings = chosen.landings().map(squares::cell_of_bit);
        crate::Move::new(GameKind::Checkers, squares::cell_of_bit(chosen.from()), landings, crowns)
    }

    fn publish(&self, position: &Position) -> crate::Position {
        (*position).into()
    }

    fn adopt(&self, position: &crate::Position) -> Option<Position> {
        match position.0 {
            Inner::Checkers(native) => Some(native),
            _ => None,
        }
    }
}
