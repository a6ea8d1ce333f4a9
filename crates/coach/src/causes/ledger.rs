//! Checkers: what two lines with the same pieces come to differ in, and go on differing in.

use rules::{Position, Side};

use super::Case;
use crate::grading::grade::MOST_OF_A_MAN;
use crate::reasons::claim::{Claim, Role};
use crate::reasons::contrast::{Contrast, Measure};
use crate::reasons::motif::Motif;
use crate::reasons::playout::{Playout, jumps, lead};

/// A difference must show within so many plies, and is followed for so many.
const SOON: usize = 7;
const HORIZON: usize = 12;

/// The plies after which neither line has a jump pending, and both have the same lead in pieces.
fn calm_plies(line: &Playout, other: &Playout) -> Vec<usize> {
    let is_calm = |plies: &usize| {
        let [one, two] = [line, other].map(|line| lead(line.after(*plies), Side::Dark));
        !line.is_jump_due(*plies) && !other.is_jump_due(*plies) && one == two
    };
    (1..=HORIZON.min(line.moves().len()).min(other.moves().len())).filter(is_calm).collect()
}

/// Whether the count means much on this board.
fn matters(contrast: &Contrast, position: &Position) -> bool {
    let has_men = |side: Side| position.pieces().any(|(_, piece)| piece.side == side && !piece.king);
    let has_king = |side: Side| position.pieces().any(|(_, piece)| piece.side == side && piece.king);
    let fewest = contrast.counts[0].1.min(contrast.counts[1].1);
    match contrast.measure {
        Measure::Guards => fewest <= 2 && has_men(!contrast.side) && !has_king(!contrast.side),
        Measure::SafeMoves => {
            let is_free = position.turn() == contrast.side && jumps(position, !contrast.side).is_empty();
            is_free && fewest <= 3 && contrast.difference() >= 2
        }
        _ => true,
    }
}

/// The count that favours the winner most steadily, from the first ply at which it does.
pub(super) fn lasting_contrast(case: &Case, from: usize) -> Option<Contrast> {
    let (line, other) = (case.line, case.other?);
    let calm: Vec<usize> = calm_plies(line, other).into_iter().filter(|plies| *plies >= from).collect();
    let steadiest = |measure: Measure| {
        let both = |plies: usize| Side::BOTH.map(|side| Contrast::between([line, other], measure, side, plies));
        let net = |plies: &usize| both(*plies).iter().map(|contrast| contrast.favours(case.winner)).sum::<i32>();
        let nets: Vec<i32> = calm.iter().map(net).collect();
        let first = calm.iter().zip(&nets).enumerate().find_map(|(place, (plies, net))| {
            let later = &nets[place..];
            let lasts = *net > 0 && 3 * later.iter().filter(|net| **net > 0).count() >= 2 * later.len();
            let telling = both(*plies).into_iter().filter(|contrast| {
                contrast.favours(case.winner) > 0 && [line, other].iter().all(|at| matters(contrast, at.after(*plies)))
            });
            telling.max_by_key(Contrast::difference).filter(|_| lasts && *plies <= from + SOON)
        })?;
        // A safe move is worth about half as much as a piece that is well placed.
        Some((nets.iter().sum::<i32>() * if measure == Measure::SafeMoves { 1 } else { 2 }, first))
    };
    let found = [Measure::Centre, Measure::Guards, Measure::SafeMoves].into_iter().filter_map(steadiest);
    found.filter(|(weight, _)| *weight > 0).max_by_key(|(weight, _)| *weight).map(|(_, contrast)| contrast)
}

/// The move leaves its side worse placed, by a count. None accounts for a gap of most of a man, unless moves run out.
pub(super) fn worse_placed(case: &Case) -> Vec<Claim> {
    let claim = |contrast: Contrast| {
        let (Contrast { measure, side, plies, .. }, is_winners) = (contrast, contrast.side == case.winner);
        let motif = match (measure, is_winners) {
            (Measure::Centre, true) => Motif::YieldsCentre,
            (Measure::Centre, false) => Motif::LeavesCentre,
            (Measure::Guards, true) => Motif::SparesGuards,
            (Measure::Guards, false) => Motif::ThinsBackRow,
            (_, true) => Motif::GivesRoom,
            (_, false) => Motif::LacksRoom,
        };
        let pieces = measure.cells(case.line.after(plies), side).into_iter().map(|cell| case.line.origin(cell, plies));
        let claim = Claim { contrast: Some(contrast), ..Claim::new(motif, plies) };
        claim.marking(if is_winners { Role::Attacker } else { Role::Victim }, pieces)
    };
    let is_enough = |contrast: &Contrast| case.gap < MOST_OF_A_MAN || contrast.measure == Measure::SafeMoves;
    Vec::from_iter(lasting_contrast(case, 1).filter(is_enough).map(claim))
}
