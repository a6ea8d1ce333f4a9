//! Solving a Kōnane board over many runs, and writing out the proof so that anyone can check it.

mod checker;
mod checkpoint;
mod file;
mod lost_set;
pub mod pieces;
mod prover;
#[cfg(test)]
mod tests;

pub use checker::{Flaw, check, check_so_far};
pub use file::Proof;
pub use prover::Prover;

use rules::Position;
use rules::game::Game;
use rules::konane::{self, Konane};
use rules::position::{Convertible, Inner};

/// A proof names a position by one word, so its board has at most 64 cells.
type SmallKonane = Konane<u64>;
type SmallPosition = konane::Position<u64>;
/// A position's occupied cells: `a1` is the lowest bit, and rank follows rank.
type Stones = u64;

fn native(position: &Position) -> Option<(SmallKonane, SmallPosition)> {
    let Inner::Konane(any) = position.0 else { return None };
    let game = (any.layout.size.area() <= u64::BITS as usize).then(|| SmallKonane::new(any.layout))?;
    game.adopt(position).map(|native| (game, native))
}

/// Whether a proof can be of this position.
pub fn takes(position: &Position) -> bool {
    native(position).is_some()
}

/// The positions that the moves lead to.
fn children<'a>(game: &'a SmallKonane, position: &'a SmallPosition) -> impl Iterator<Item = SmallPosition> + 'a {
    game.moves(position).into_iter().map(|step| game.play(position, step))
}

/// The same, with no allocation.
#[inline(always)]
fn for_each_child(game: &SmallKonane, position: &SmallPosition, mut visit: impl FnMut(SmallPosition)) {
    game.for_each_move(
        position,
        #[inline(always)]
        |step| visit(game.play(position, step)),
    );
}
