//! Solving a Kōnane board over many runs, and writing out the proof so that anyone can check it.

mod checker;
mod checkpoint;
mod file;
mod prover;
#[cfg(test)]
mod tests;

pub(crate) use checker::check;
pub(crate) use file::Proof;
pub(crate) use prover::Prover;

use crate::engine::Position;
use crate::engine::game_rules::GameRules;
use crate::engine::konane::{self, Konane};
use crate::engine::position::Inner;

/// A proof names a position by one word, so its board has at most 64 cells.
type Game = Konane<u64>;
type Native = konane::Position<u64>;

fn native(position: &Position) -> Option<(Game, Native)> {
    let Inner::Konane(any) = position.0 else { return None };
    let game = (any.layout.size.area() <= u64::BITS as usize).then(|| Game::new(any.layout))?;
    game.adopt(position).map(|native| (game, native))
}

/// The positions that the moves lead to.
fn children<'a>(game: &'a Game, position: &'a Native) -> impl Iterator<Item = Native> + 'a {
    game.moves(position).into_iter().map(|step| game.play(position, step))
}
