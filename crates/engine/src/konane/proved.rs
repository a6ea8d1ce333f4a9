//! What is proved of the standard game from its start: positions in which Black is to move and loses.
//!
//! They are the words after the first line of a proof by pieces, each a position's occupied cells.

use std::collections::HashSet;
use std::sync::LazyLock;

use platform::{asset, assets};
use rules::game::Game;
use rules::konane::board::Layout;
use rules::konane::{self, Konane};
use rules::mirror::Mirror;
use rules::position::Convertible;
use rules::{BoardSize, Move, Position, Removal, Side};

use crate::Score;
use crate::score::UNTIMED_WIN;

static GAME: LazyLock<Konane<u64>> =
    LazyLock::new(|| Konane::new(Layout::standard(BoardSize::STANDARD, Removal::Centre)));

fn is_listed(position: &konane::Position<u64>) -> bool {
    static LOST: LazyLock<HashSet<u64>> = LazyLock::new(|| {
        let file = asset!("konane.pieces");
        let words = file.splitn(2, |byte| *byte == b'\n').nth(1).unwrap_or_default().as_chunks().0;
        words.iter().map(|word| u64::from_le_bytes(*word)).collect()
    });
    position.turn == Side::Dark && LOST.contains(&position.stones)
}

/// Whether a position that is proved lost is at most so many plies away.
fn is_lost_within(position: &Position, plies: u8) -> bool {
    fn reaches(at: &konane::Position<u64>, plies: u8) -> bool {
        is_listed(at) || plies > 0 && GAME.moves(at).into_iter().any(|step| reaches(&GAME.play(at, step), plies - 1))
    }
    let native = GAME.adopt(position).filter(|_| assets::have_arrived());
    native.is_some_and(|native| {
        Mirror::all_for(position.rules()).any(|mirror| reaches(&GAME.image(&native, mirror), plies))
    })
}

fn is_lost(position: &Position) -> bool {
    is_lost_within(position, 0)
}

/// Whether any move has a [`proved_score`]. Every search asks, so this is far quicker than asking about each move.
pub(crate) fn has_proved_move(position: &Position) -> bool {
    is_lost_within(position, if position.turn() == Side::Dark { 2 } else { 1 })
}

/// The moves that are proved to win. Others may win too.
pub fn proved_wins(position: &Position) -> Vec<Move> {
    let mut moves = if position.turn() == Side::Pale && GAME.adopt(position).is_some() {
        position.legal_moves()
    } else {
        Vec::new()
    };
    moves.retain(|step| position.play(step).is_some_and(|after| is_lost(&after)));
    moves
}

/// A legal move's result, if it is proved.
pub fn proved_score(position: &Position, step: Move) -> Option<Score> {
    let after = GAME.adopt(position).and_then(|_| position.play(&step))?;
    if is_lost(&after) {
        Some(Score::of(UNTIMED_WIN))
    } else {
        (is_lost(position) || !proved_wins(&after).is_empty()).then_some(Score::of(-UNTIMED_WIN))
    }
}
