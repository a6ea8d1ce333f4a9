//! Choosing the defence that is hardest to answer, in a position that is lost.
//!
//! The longest defence is often not that one: it may give a piece away, and leave nothing to find.

use std::cmp::Reverse;

use engine::{Engine, Line, Verdict};
use rules::{Move, Position, Stop};

use super::grading::chances::winning_value;

/// A defence that holds out for more of the winner's moves than this is not told apart by how many.
const MOVES_AHEAD: usize = 3;
/// Stands for the plies of a win whose end is out of sight.
const LONG_WIN: u16 = 100;

/// Of the moves that hold out longest before `is_won`, the one with the most still to do: the plies to the end, divided
/// by the share of the replies that win. `is_won` is asked of positions in which the defender is to move.
pub(super) fn hardest_defence(
    engine: &mut Engine,
    position: &Position,
    is_won: &dyn Fn(&Position) -> bool,
    stop: &Stop,
) -> Option<Move> {
    let lines = engine.ranked_lines(position, stop);
    let hardness = |line: &Line| {
        let next = position.play(&line.moves[0])?;
        let holds_out = (1..=MOVES_AHEAD).take_while(|&moves| !wins_within(engine, &next, moves, is_won, stop)).count();
        let known = engine.look_up(&next, stop);
        let plies = [known, Some(line.score.verdict())].into_iter().find_map(|verdict| match verdict? {
            Verdict::Win { plies } | Verdict::Loss { plies } => plies,
            _ => None,
        });
        let winning_replies = if known.is_some() {
            successors(&next).filter(|after| may_be_lost(engine, after, stop)).count()
        } else {
            engine.ranked_lines(&next, stop).iter().filter(|reply| reply.score.value() >= winning_value(&next)).count()
        };
        Some((holds_out, usize::from(plies.unwrap_or(LONG_WIN)) * next.legal_moves().len() / winning_replies.max(1)))
    };
    // Of equals, this takes the first, which the search likes best.
    let (hardest, _) = lines.iter().zip(lines.iter().map(hardness)).min_by_key(|(_, hardness)| Reverse(*hardness))?;
    Some(hardest.moves[0])
}

/// Whether the side to move can force a won position, or leave the defender no move, within so many moves.
fn wins_within(
    engine: &Engine,
    position: &Position,
    moves: usize,
    is_won: &dyn Fn(&Position) -> bool,
    stop: &Stop,
) -> bool {
    moves > 0
        && successors(position).filter(|after| may_be_lost(engine, after, stop)).any(|after| {
            is_won(&after) || successors(&after).all(|next| wins_within(engine, &next, moves - 1, is_won, stop))
        })
}

fn may_be_lost(engine: &Engine, position: &Position, stop: &Stop) -> bool {
    matches!(engine.look_up(position, stop), Some(Verdict::Loss { .. }) | None)
}

fn successors(position: &Position) -> impl Iterator<Item = Position> {
    position.legal_moves().into_iter().filter_map(|step| position.play(&step))
}
