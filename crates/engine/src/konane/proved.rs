//! What is proved of the standard game from its start: positions in which Black is to move and loses.
//!
//! They are the words after the first line of a proof by pieces, each a position's occupied cells.

use std::collections::HashSet;
use std::sync::LazyLock;

use platform::{asset, assets};
use rules::konane::Konane;
use rules::konane::board::Layout;
use rules::mirror::Mirror;
use rules::position::Convertible;
use rules::{BoardSize, Move, Position, Removal, Side};

use crate::Score;
use crate::score::UNTIMED_WIN;

static GAME: LazyLock<Konane<u64>> =
    LazyLock::new(|| Konane::new(Layout::standard(BoardSize::STANDARD, Removal::Centre)));

fn is_lost(position: &Position) -> bool {
    static LOST: LazyLock<HashSet<u64>> = LazyLock::new(|| {
        let file = asset!("konane.pieces");
        let words = file.splitn(2, |byte| *byte == b'\n').nth(1).unwrap_or_default().as_chunks().0;
        words.iter().map(|word| u64::from_le_bytes(*word)).collect()
    });
    let native = GAME.adopt(position).filter(|native| native.turn == Side::Dark && assets::have_arrived());
    native.is_some_and(|native| {
        Mirror::all_for(position.rules()).any(|mirror| LOST.contains(&GAME.image(&native, mirror).stones))
    })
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
