//! Checkers: the shots that have names of their own. Each is a predicate on a line that wins pieces.

use rules::{Move, Position};

use crate::reasons::playout::{Playout, jumps};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NamedShot {
    InAndOut,
    Rebound,
    Slip,
    Compound,
    /// A quiet move comes first, and the gift later.
    Prepared,
}

impl NamedShot {
    pub const ALL: [NamedShot; 5] =
        [NamedShot::InAndOut, NamedShot::Rebound, NamedShot::Slip, NamedShot::Compound, NamedShot::Prepared];

    /// Whether the side that starts the line plays this shot in it.
    pub fn is_in(self, start: &Position, moves: &[Move]) -> bool {
        let line = Playout::new(start, moves);
        let mut turns = line.moves_of(start.turn(), usize::MAX).skip(1);
        match self {
            NamedShot::InAndOut => goes_in_and_out(&Vec::from_iter(moves.iter().copied().skip(1).step_by(2))),
            NamedShot::Rebound => turns.any(|(ply, _)| rebounds(&moves[ply..])),
            NamedShot::Slip => turns.any(|(ply, step)| slips(&line, ply, step)),
            NamedShot::Compound => turns.any(|(ply, jump)| takes_two_decoys(&line, ply, jump)),
            NamedShot::Prepared => !is_gift(moves) && turns.any(|(ply, _)| is_gift(&moves[ply..])),
        }
    }
}

/// One of the loser's men jumps in to be crowned, and must jump straight out again.
pub(super) fn goes_in_and_out(losers_moves: &[Move]) -> bool {
    let is_out = |inward: Move, outward: Move| outward.from() == inward.to() && outward.is_capture();
    losers_moves.windows(2).any(|pair| pair[0].is_capture() && pair[0].crowns() && is_out(pair[0], pair[1]))
}

fn is_gift(moves: &[Move]) -> bool {
    matches!(moves, [step, jump, ..] if !step.is_capture() && jump.is_capture())
}

/// A piece jumps and is taken in its turn, and then its taker is taken.
fn rebounds(moves: &[Move]) -> bool {
    let takes = |jump: Move, before: Move| jump.captured().any(|cell| cell == before.to());
    matches!(*moves, [first, back, last, ..] if first.is_capture() && takes(back, first) && takes(last, back))
}

/// A piece steps out from behind the one that has just jumped. That opens a jump over it, and the step makes a second
/// threat too.
fn slips(line: &Playout, ply: usize, step: Move) -> bool {
    let (lured, threats) = (line.moves()[ply - 1], jumps(line.after(ply + 1), line.after(ply).turn()));
    let is_opened = |jump: &Move| jump.captured().next() == Some(lured.to()) && jump.path()[1] == step.from();
    let is_new = |jump: &Move| jump.from() == step.to();
    lured.is_capture() && !step.is_capture() && threats.iter().any(is_opened) && threats.iter().any(is_new)
}

/// One jump takes two pieces that were each drawn to their squares by a gift.
fn takes_two_decoys(line: &Playout, ply: usize, jump: Move) -> bool {
    let forced = || line.moves_of(!line.after(ply).turn(), ply).filter(|(_, forced)| forced.is_capture());
    jump.captured().filter(|cell| forced().any(|(_, forced)| forced.to() == *cell)).count() >= 2
}
