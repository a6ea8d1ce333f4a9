//! Checkers: what is won without winning a piece.

use engine::checkers::can_force_kings;
use rules::{Cell, Move, Piece, Position};

use super::material::withdrawn;
use super::{Case, looks_safe};
use crate::reasons::claim::{Claim, Role};
use crate::reasons::motif::Motif;
use crate::reasons::playout::{Playout, altered, jumps, with_turn};

/// What happens later than this is no simple reason.
const HORIZON: usize = 14;
/// What the other line does no more than this many plies later, it does too.
pub(super) const AS_SOON: usize = 4;

/// The winner soon crowns a man that lives, and in the other line it has none, or none until much later.
fn new_king(case: &Case) -> Option<(usize, Move)> {
    const SOON: usize = 10;
    let crowning = |line: &Playout, plies| line.moves_of(case.winner, plies).find(|(_, step)| step.crowns());
    let (ply, step) = crowning(case.line, SOON)?;
    let lives = case.line.follow(case.line.origin(step.from(), ply), ply + AS_SOON).is_some();
    let is_only_here = case.other.is_none_or(|other| crowning(other, ply + SOON).is_none());
    (lives && is_only_here && needs_no_help(case, ply)).then_some((ply, step))
}

/// Whether the crowning at this ply comes against any defence, and not only because this one steps aside.
fn needs_no_help(case: &Case, ply: usize) -> bool {
    let (line, winner) = (case.line, case.winner);
    let own = |position: &Position| Vec::from_iter(position.pieces().filter(|(_, piece)| piece.side == winner));
    let kings = own(line.after(ply + 1)).iter().filter(|(_, piece)| piece.king).count();
    let movers: Vec<Cell> = line.moves_of(winner, ply + 1).map(|(_, step)| step.from()).collect();
    let idle: Vec<Cell> = own(line.after(1)).iter().map(|(cell, _)| *cell).filter(|at| !movers.contains(at)).collect();
    let steps = line.moves()[1..=ply].iter().filter(|step| !step.is_capture()).count();
    ply == 0 || [0, 2].into_iter().any(|delay| can_force_kings(line.after(1), winner, kings, &idle, steps + delay))
}

/// A man gets through to be crowned. Without that, it is a man still, and back where it came from.
pub(super) fn crowning(case: &Case) -> Vec<Claim> {
    let claim = |(ply, step): (usize, Move)| {
        let (runner, plies) = (case.line.origin(step.from(), ply), case.line.pause_near(ply + 1));
        let without = case.line.follow(runner, plies).and_then(|king| withdrawn(case.line.after(plies), king, runner));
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

/// A man leaves the back row, by the move or in the exchange that it starts, and a king is then made on its square or
/// by way of one that it guarded. It is tried by putting the man back.
pub(super) fn back_row(case: &Case) -> Vec<Claim> {
    let (line, loser, plies) = (case.line, !case.winner, case.line.pause_near(1));
    let claim = |(_, guard): (usize, Move)| {
        let gate = guard.from();
        let goes_through =
            |step: &Move| step.crowns() && (step.to() == gate || step.from().file.abs_diff(gate.file) == 1);
        let (ply, crowning) = line.moves_of(case.winner, HORIZON + AS_SOON).find(|(_, step)| goes_through(step))?;
        let man = case.start().piece_at(gate).filter(|piece| !piece.king && case.board().is_home(gate, loser))?;
        let stays = |other: &Playout| other.follow(gate, plies + AS_SOON) == Some(gate);
        let cell = line.follow(gate, plies).filter(|_| case.other.is_some_and(stays))?;
        let without = altered(line.after(plies), |setup| {
            setup.pieces.remove(&cell);
            setup.pieces.insert(gate, man);
        });
        let claim = Claim::new(Motif::BackRow, ply + 1).marking(Role::Attacker, [line.origin(crowning.from(), ply)]);
        let is_denied = |other: &Playout| other.moves_of(case.winner, ply + AS_SOON).all(|(_, step)| !step.crowns());
        (line.after(plies).piece_at(gate).is_none() && case.other.is_some_and(is_denied) && needs_no_help(case, ply))
            .then(|| claim.marking(Role::Gap, [gate]).tested_by(without))
    };
    line.moves_of(loser, plies).filter_map(claim).take(1).collect()
}

/// The winner soon plants a man in the loser's half and keeps that square, which the other line denies it. It is tried
/// by sending the man back.
pub(super) fn outpost(case: &Case) -> Vec<Claim> {
    let Case { line, winner, .. } = *case;
    let claim = |(ply, step): (usize, Move)| {
        let (square, plies) = (step.to(), line.pause_near(ply + 1));
        let holds = |line: &Playout, plies: usize| line.after(plies).piece_at(square) == Some(Piece::man(winner));
        let is_kept = holds(line, plies) && holds(line, line.pause_near(plies + AS_SOON));
        let is_denied = case.other.is_some_and(|other| {
            other.pauses().take_while(|pause| *pause <= plies + AS_SOON).all(|pause| !holds(other, pause))
        });
        let is_forward = case.board().is_forward(square, winner) && !case.board().is_on_side(square);
        // A man that is made to jump there later on has not been planted.
        let is_own_idea = !step.is_capture() || ply <= 2;
        let man = line.origin(square, plies);
        let claim = Claim::new(Motif::Outpost, plies).marking(Role::Attacker, [man]).marking(Role::Key, [square]);
        (is_forward && is_own_idea && is_kept && is_denied)
            .then(|| claim.tested_by(withdrawn(line.after(plies), square, man)))
    };
    line.moves_of(winner, 2 * AS_SOON).filter_map(claim).take(2).collect()
}

/// One piece can be taken in two ways, and the better one lands nearer the centre.
pub(super) fn towards_centre(case: &Case) -> Vec<Claim> {
    let off_centre = |step: &Move| case.board().off_centre(step.to())[0];
    let moves = case.line.moves().first().zip(case.other.and_then(|other| other.moves().first()));
    let is_choice = |(better, played): &(&Move, &Move)| {
        better.is_capture() && better.captured().eq(played.captured()) && off_centre(better) < off_centre(played)
    };
    let claim = |(better, _): (&Move, &Move)| {
        Claim::new(Motif::TowardsCentre, 1).marking(Role::Attacker, [better.from()]).marking(Role::Key, [better.to()])
    };
    Vec::from_iter(moves.filter(is_choice).map(claim))
}

/// A man steps to the edge of the board, where the better move takes the same man towards the centre.
pub(super) fn to_the_edge(case: &Case) -> Vec<Claim> {
    let moves = case.line.moves().first().zip(case.other.and_then(|other| other.moves().first()));
    let is_choice = |(better, played): &(&Move, &Move)| {
        let is_man = case.start().piece_at(played.from()).is_some_and(|piece| !piece.king);
        let are_steps = !played.is_capture() && !better.is_capture();
        is_man && are_steps && better.from() == played.from() && case.board().is_on_side(played.to())
    };
    let claim = |(better, _): (&Move, &Move)| {
        Claim::new(Motif::ToTheEdge, 1).marking(Role::Attacker, [better.from()]).marking(Role::Key, [better.to()])
    };
    Vec::from_iter(moves.filter(is_choice).map(claim))
}

/// The loser comes to have hardly a move that keeps its pieces, and would be better off if it need not move at all.
pub(super) fn few_safe_moves(case: &Case) -> Vec<Claim> {
    const FEW: usize = 3;
    let line = case.line;
    let claim = |(ply, _): (usize, Move)| {
        let position = line.after(ply);
        let is_calm = ply > 0 && !line.is_jump_due(ply) && jumps(position, case.winner).is_empty();
        let moves = position.legal_moves();
        let (safe, unsafe_moves): (Vec<Move>, Vec<Move>) = moves.iter().partition(|step| looks_safe(position, **step));
        let held: Vec<Cell> = unsafe_moves.iter().map(|step| line.origin(step.from(), ply)).collect();
        let claim = Claim::new(Motif::FewSafeMoves, ply).counting(0, safe.len()).marking(Role::Victim, held);
        (is_calm && safe.len() <= FEW && 2 * safe.len() <= moves.len())
            .then(|| claim.tested_by(with_turn(position, case.winner)))
    };
    let mut claims: Vec<Claim> = line.moves_of(!case.winner, HORIZON / 2).filter_map(claim).collect();
    claims.sort_by_key(|claim| claim.counts[1]);
    claims.truncate(2);
    claims
}
