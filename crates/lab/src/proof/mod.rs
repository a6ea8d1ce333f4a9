//! Solving a Kōnane board over many runs, and writing out the proof so that anyone can check it.

mod checker;
mod checkpoint;
mod file;
mod prover;
#[cfg(test)]
mod tests;

pub use checker::check;
pub use file::Proof;
pub use prover::Prover;

use rules::Position;
use rules::game::Game;
use rules::konane::{self, Konane};
use rules::position::{Convertible, Inner};

/// A proof names a position by one word, so its board has at most 64 cells.
type SmallKonane = Konane<u64>;
type SmallPosition = konane::Position<u64>;

fn native(position: &Position) -> Option<(SmallKonane, SmallPosition)> {
    let Inner::Konane(any) = position.0 else { return None };
    let game = (any.layout.size.area() <= u64::BITS as usize).then(|| SmallKonane::new(any.layout))?;
    game.adopt(position).map(|native| (game, native))
}

/// The positions that the moves lead to.
fn children<'a>(game: &'a SmallKonane, position: &'a SmallPosition) -> impl Iterator<Item = SmallPosition> + 'a {
    game.moves(position).into_iter().map(|step| game.play(position, step))
}
