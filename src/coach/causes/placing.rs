//! Checkers: what is won without winning a piece.

use super::material::{restored, sheltered};
use super::{Case, looks_safe};
use crate::coach::claim::{Claim, Motif, Role};
use crate::coach::playout::{Playout, altered, jumps, lead, with_turn};
use crate::engine::position::Task;
use crate::engine::{Cell, Move, Piece, Side};

/// What happens later than this is no simple reason.
const HORIZON: usize = 14;
/// What the other line does no more than this many plies later, it does too.
const AS_SOON: usize = 4;

/// The winner's first crowning, if the king lives and the other line has none as soon.
fn new_king(case: &Case) -> Option<(usize, Move)> {
    let crowning = |line: &Playout, plies| line.moves_of(case.winner, plies).find(|(_, step)| step.crowns());
    let (ply, step) = crowning(case.line, HORIZON)?;
    let lives = case.line.follow(case.line.origin(step.from(), ply), ply + AS_SOON).is_some();
    (lives && case.other.is_none_or(|other| crowning(other, ply + AS_SOON).is_none())).then_some((ply, step))
}

/// A man gets through to be crowned. Without that, it is a man still, and back where it came from.
pub(super) fn crowning(case: &Case) -> Vec<Claim> {
    let claim = |(ply, step): (usize, Move)| {
        let (runner, plies) = (case.line.origin(step.from(), ply), case.line.pause_near(ply + 1));
        let lifted = case
            .line
            .follow(runner, plies)
            .and_then(|king| altered(case.line.after(plies), |setup| _ = setup.pieces.remove(&king)));
        let without = lifted.and_then(|position| sheltered(&position, Piece::man(case.winner), runner));
        let claim = Claim::new(Motif::Crowning, ply + 1).marking(Role::Attacker, [runner]);
        claim.marking(Role::Key, [step.to()]).tested_by(without)
    };
    Vec::from_iter(new_king(case).map(claim))
}

/// The move crowns a man, or takes it to where the next one will.
pub(super) fn crowns_next(case: &Case) -> Vec<Claim> {
    let is_runner = |claim: &Claim| claim.marks.first().map(|mark| mark.0) == case.line.moves().first().map(Move::from);
    crowning(case).into_iter().filter(|claim| claim.plies <= 3 && is_runner(claim)).collect()
}

/// A man leaves the back row, and a king is made on its square or by way of one that it guarded.
pub(super) fn back_row(case: &Case) -> Vec<Claim> {
    let Some(((_, crowning_move), guard)) = new_king(case).zip(case.line.moves().first()) else { return Vec::new() };
    let (gate, door) = (guard.from(), crowning_move.to());
    let was_guard = gate.rank == door.rank && case.start().piece_at(gate).is_some_and(|piece| !piece.king);
    let was_in_the_way = gate == door || gate.file.abs_diff(crowning_move.from().file) == 1;
    let opened = |claim: Claim| Claim { motif: Motif::BackRow, ..claim }.marking(Role::Gap, [gate]);
    crowning(case).into_iter().filter(|_| was_guard && was_in_the_way).map(opened).collect()
}

/// The side with more pieces soon gets an even trade, which the other line denies it.
pub(super) fn trade_ahead(case: &Case) -> Vec<Claim> {
    let Case { line, winner, .. } = *case;
    let ahead = lead(case.start(), winner);
    let within = if case.other.is_some() { AS_SOON + 2 } else { 3 };
    let traded =
        line.pauses().take_while(|plies| *plies <= within).find(|plies| !line.taken_by(winner, *plies).is_empty());
    let is_even =
        |plies: &usize| ahead > 0 && case.standing_lead() == ahead && lead(line.after(*plies), winner) == ahead;
    let is_avoidable = |plies: &usize| case.other.is_none_or(|other| other.taken_by(winner, plies + 2).is_empty());
    let claim = |plies: usize| {
        let [taken, given] = [winner, !winner].map(|side| line.taken_by(side, plies));
        let without = restored(line, plies, &[&taken[..], &given].concat());
        let left = [winner, !winner].map(|side| line.after(plies).count(side));
        let claim = Claim::new(Motif::TradeAhead, plies).counting(left[0], left[1]).tested_by(without);
        claim.marking(Role::Victim, taken).marking(Role::Attacker, given)
    };
    Vec::from_iter(traded.filter(is_even).filter(is_avoidable).map(claim))
}

/// The loser comes to have hardly a move that keeps its pieces, and would be better off if it need not move at all.
pub(super) fn few_safe_moves(case: &Case) -> Vec<Claim> {
    const FEW: usize = 2;
    let line = case.line;
    let claim = |(ply, _): (usize, Move)| {
        let position = line.after(ply);
        let is_calm = ply > 0 && position.task() == Task::Step && jumps(position, case.winner).is_empty();
        let moves = position.legal_moves();
        let (safe, unsafe_moves): (Vec<Move>, Vec<Move>) = moves.iter().partition(|step| looks_safe(position, **step));
        let held: Vec<Cell> = unsafe_moves.iter().map(|step| line.origin(step.from(), ply)).collect();
        let claim = Claim::new(Motif::FewSafeMoves, ply).counting(0, safe.len()).marking(Role::Victim, held);
        (is_calm && safe.len() <= FEW && safe.len() < moves.len())
            .then(|| claim.tested_by(with_turn(position, case.winner)))
    };
    let loser: Side = !case.winner;
    line.moves_of(loser, HORIZON).filter_map(claim).take(2).collect()
}
