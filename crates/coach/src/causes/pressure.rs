//! Checkers: men that are short of support, and the attacks on them.

use rules::{Cell, Move, Piece, Side};

use super::material::withdrawn;
use super::placing::AS_SOON;
use super::{Board, Case};
use crate::reasons::claim::{Claim, Role};
use crate::reasons::motif::Motif;
use crate::reasons::playout::{Playout, jumps, with_turn};

/// The move, or the exchange that it starts, leaves a man far forward, where it is soon attacked. It is tried by
/// bringing the man back.
pub(super) fn exposed_man(case: &Case) -> Vec<Claim> {
    let (line, loser, plies) = (case.line, !case.winner, case.line.pause_near(1));
    let claim = |(ply, step): (usize, Move)| {
        let man = line.origin(step.from(), ply);
        let square = line.follow(man, plies).filter(|cell| case.board().is_forward(*cell, loser))?;
        let attacks = |ply: usize| {
            let is_prey = |jump: &Move| jump.captured().any(|cell| line.origin(cell, ply + 1) == man);
            jumps(line.after(ply + 1), case.winner).iter().any(is_prey)
        };
        let mut quiet = line.moves_of(case.winner, plies + 2 * AS_SOON).filter(|(_, step)| !step.is_capture());
        let (ply, attack) = quiet.find(|(ply, _)| *ply >= plies && attacks(*ply))?;
        let claim = (Claim::new(Motif::ExposedMan, ply + 1).naming(attack).marking(Role::Victim, [man]))
            .marking(Role::Attacker, [line.origin(attack.from(), ply)])
            .marking(Role::Key, [square]);
        let is_man = line.after(plies).piece_at(square).is_some_and(|piece| !piece.king);
        is_man.then(|| claim.tested_by(withdrawn(line.after(plies), square, square)))
    };
    line.moves_of(loser, plies).filter_map(claim).collect()
}

/// The loser's men that stand in the winner's half, both at the start and after so many plies.
fn forward_men<'a>(case: &'a Case, plies: usize) -> impl Iterator<Item = Cell> + 'a {
    let is_forward = |(cell, piece): &(Cell, Piece)| {
        *piece == Piece::man(!case.winner) && case.board().is_forward(*cell, piece.side)
    };
    let men = case.start().pieces().filter(is_forward).map(|(cell, _)| cell);
    men.filter(move |man| case.line.follow(*man, plies) == Some(*man))
}

/// The side's first step within so many plies that brings a piece face to face with the man. That threatens it, or
/// else pins the man behind it.
fn approach(line: &Playout, side: Side, man: Cell, plies: usize) -> Option<(usize, Move)> {
    line.moves_of(side, plies).find(|(ply, step)| {
        let is_facing = Board::of(line.after(0)).ahead(step.to(), side).any(|cell| cell == man);
        !step.is_capture() && is_facing && line.follow(man, *ply) == Some(man)
    })
}

/// The winner goes after a man that was already far forward, which it does not get to do in the other line. It is
/// tried by bringing the man back.
pub(super) fn presses_man(case: &Case) -> Vec<Claim> {
    let (line, winner, plies) = (case.line, case.winner, case.line.pause_near(1));
    let claim = |man: Cell| {
        let (ply, attack) = approach(line, winner, man, AS_SOON + 2)?;
        let is_denied = |other: &Playout| approach(other, winner, man, ply + 2).is_none_or(|(_, step)| step != attack);
        let claim = (Claim::new(Motif::PressesMan, ply + 1).naming(attack).marking(Role::Victim, [man]))
            .marking(Role::Attacker, [line.origin(attack.from(), ply)]);
        case.other.is_some_and(is_denied).then(|| claim.tested_by(withdrawn(line.after(plies), man, man)))
    };
    forward_men(case, plies).filter_map(claim).collect()
}

/// The move empties the square behind a man, which is then attacked with a jump that would land there. It is tried by
/// making no move at all.
pub(super) fn unguards(case: &Case) -> Vec<Claim> {
    let (line, winner) = (case.line, case.winner);
    let Some(gap) = line.moves().first().filter(|step| !step.is_capture()).map(Move::from) else { return Vec::new() };
    let claim = |(ply, attack): (usize, Move)| {
        let threat =
            jumps(line.after(ply + 1), winner).into_iter().find(|jump| case.board().gap_for(*jump) == Some(gap))?;
        let man = threat.captured().next().filter(|man| line.origin(*man, ply + 1) == *man && !attack.is_capture())?;
        let claim = (Claim::new(Motif::Unguards, ply + 1).naming(attack).marking(Role::Victim, [man]))
            .marking(Role::Attacker, [line.origin(threat.from(), ply + 1)]);
        Some(claim.marking(Role::Gap, [gap]).tested_by(with_turn(case.start(), winner)))
    };
    Vec::from_iter(line.moves_of(winner, AS_SOON + 2).find_map(claim))
}

/// A man steps off the back row, or on its own into the other half, and the better move leaves it where it was. It is
/// tried by making no move at all.
pub(super) fn moves_too_soon(case: &Case) -> Vec<Claim> {
    let (start, mover, board) = (case.start(), !case.winner, case.board());
    let claim = |(played, better): (&Move, &Move)| {
        let is_behind = |cell: Cell| cell.file.abs_diff(played.to().file) == 1 && cell.rank == played.from().rank;
        let is_alone = !case.line.after(1).pieces().any(|(cell, piece)| piece.side == mover && is_behind(cell));
        let can_be_crowned = start.pieces().any(|(_, piece)| piece == Piece::man(case.winner));
        let motif = match board.advance(played.from(), mover) {
            0 if can_be_crowned && !board.is_home(better.from(), mover) => Motif::LeavesHome,
            _ if board.is_forward(played.to(), mover) && is_alone && !played.crowns() => Motif::Overreaches,
            _ => return None,
        };
        let is_man = start.piece_at(played.from()) == Some(Piece::man(mover));
        let claim = Claim::new(motif, 1).marking(Role::Victim, [played.from()]).marking(Role::Gap, [played.from()]);
        let stays = case.other.is_some_and(|other| other.follow(played.from(), AS_SOON) == Some(played.from()));
        (is_man && !played.is_capture() && case.line.pause_near(1) == 1 && stays)
            .then(|| claim.tested_by(with_turn(start, case.winner)))
    };
    Vec::from_iter(case.line.moves().first().zip(case.other.and_then(|other| other.moves().first())).and_then(claim))
}
