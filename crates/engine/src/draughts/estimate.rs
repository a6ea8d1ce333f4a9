//! The handcrafted evaluation, which holds under any laws. House rules have no other.

use rules::bits::Bits;
use rules::draughts::squares::STEPS;
use rules::draughts::{Draughts, Position};
use rules::game::Game;

use crate::score::{MAN, Value};

/// Fewer pieces than this cannot catch a flying king.
const TO_CATCH_A_KING: Value = 4;

fn count(squares: u64) -> Value {
    squares.count() as Value
}

/// The squares with a step added in every direction.
fn spread(game: &Draughts, squares: u64) -> u64 {
    STEPS.iter().fold(squares, |wider, step| wider | squares.shifted(*step)) & game.board
}

pub(super) fn estimate(game: &Draughts, position: &Position) -> Value {
    if game.laws.is_giveaway {
        return giveaway(game, position);
    }
    let crown = if game.laws.kings_fly { 2 * MAN } else { MAN * 2 / 5 };
    let material = |pieces: u64| MAN * count(pieces) + crown * count(pieces & position.kings);
    let lead = material(position.mover) - material(position.enemy);
    let (hunters, quarry) = if lead > 0 { (position.mover, position.enemy) } else { (position.enemy, position.mover) };
    // The side ahead wants trades, and kings that do not fly must close in to get them.
    let all = Value::from(game.laws.rows_of_men() * game.laws.side);
    let urgency = lead * (all - count(position.occupied())) * 3 / (4 * all);
    let chase = if game.laws.kings_fly { 0 } else { distance_to_cover(game, hunters & position.kings, quarry) };
    let value =
        lead + urgency - lead.signum() * MAN / 40 * chase + placing(game, position) - placing(game, &position.passed());
    let is_safe = game.laws.kings_fly && quarry & position.kings != 0 && count(hunters) < TO_CATCH_A_KING;
    if is_safe { value / 8 } else { value }
}

/// The mover's guarded back row, pieces off the edge, room to move, and men near to crowning.
fn placing(game: &Draughts, position: &Position) -> Value {
    let (men, side) = (position.mover & !position.kings, position.turn);
    let guards = if position.enemy & !position.kings == 0 { 0 } else { men & game.far_row(!side) };
    let inner = STEPS.iter().fold(position.mover, |inner, step| inner & game.board.shifted(*step));
    let near = spread(game, spread(game, game.far_row(side)));
    MAN / 16 * count(guards)
        + MAN / 30 * count(inner)
        + MAN / 40 * count(game.safe_steps(position))
        + MAN / 10 * count(men & near)
}

/// The steps that the kings need, between them, to come next to their nearest enemies on an empty board.
fn distance_to_cover(game: &Draughts, mut kings: u64, quarry: u64) -> Value {
    let (mut reached, mut steps) = (quarry, 0);
    while kings != 0 && quarry != 0 {
        reached = spread(game, reached);
        kings &= !reached;
        steps += count(kings);
    }
    steps
}

/// A side with few moves is fed what the other wants rid of, so it is room to move that counts most. Kings are hard to
/// give away, and so are men on the back row or about to be crowned.
fn giveaway(game: &Draughts, position: &Position) -> Value {
    let freedom = |seen: &Position| {
        let (men, near) = (seen.mover & !seen.kings, spread(game, spread(game, game.far_row(seen.turn))));
        let burden = 5 * count(men) + 4 * count(men & game.far_row(!seen.turn)) + 12 * count(men & near);
        8 * game.count_moves(seen) as Value - burden - 20 * count(seen.mover & seen.kings)
    };
    freedom(position) - freedom(&position.passed())
}
