//! English draughts.

mod ballots;
mod eleven_man;
mod endgames;
mod fen;
mod forcing;
mod inputs;
mod knowledge;
mod moves;
mod position;
mod squares;
pub(crate) mod tables;

pub use ballots::Ballot;
pub(crate) use eleven_man::eleven_man_ballots;
#[cfg(any(test, feature = "gui"))]
pub(crate) use eleven_man::playable_eleven_man_ballots;
pub(crate) use endgames::{Endgames, TableScope};
pub(crate) use fen::{read_fen, write_fen};
pub(crate) use moves::Move;
pub(crate) use position::{Position, is_stranded};
pub(crate) use squares::{cell_of, number_of};

use crate::engine::bits::{Bits, scramble};
use crate::engine::game_rules::{GameRules, MoveSink};
use crate::engine::position::{Inner, Task};
use crate::engine::{self, Cell, GameKind, Piece, Rules, Side};

/// The rules of checkers. There is one board, so it holds nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Checkers;

impl GameRules for Checkers {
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

    fn describe(&self, position: &Position, chosen: Move) -> engine::Move {
        let crowns = !position.kings.has(chosen.from()) && squares::crowning_row(position.turn).has(chosen.to());
        let landings = chosen.landings().map(squares::cell_of_bit);
        engine::Move::new(GameKind::Checkers, squares::cell_of_bit(chosen.from()), landings, crowns)
    }

    fn publish(&self, position: &Position) -> engine::Position {
        (*position).into()
    }

    fn adopt(&self, position: &engine::Position) -> Option<Position> {
        match position.0 {
            Inner::Checkers(native) => Some(native),
            _ => None,
        }
    }
}
