//! Checkers: naming the way in which pieces are won.

use super::material::{Haul, haul, restored};
use super::{Case, looks_safe};
use crate::coach::claim::{Claim, Motif, Role};
use crate::coach::playout::{jumps, lead};
use crate::engine::{Cell, Move};

/// A haul, and the run of play in which it is made.
struct Stroke<'a> {
    case: &'a Case<'a>,
    haul: Haul,
    /// The ply from which the loser does nothing but jump.
    begins: usize,
}

/// The winner gains pieces against the best defence.
pub(super) fn wins_pieces(case: &Case) -> Vec<Claim> {
    const WAYS: [fn(&Stroke) -> Option<Claim>; 6] =
        [free_piece, uneven_exchange, shot, double_attack, no_safe_move, squeeze];
    let Some(haul) = haul(case) else { return Vec::new() };
    let last_step = case.line.moves_of(!case.winner, haul.plies).rfind(|(_, step)| !step.is_capture());
    let stroke = Stroke { case, begins: last_step.map_or(0, |(ply, _)| ply + 1), haul };
    let Haul { plies, taken, paid, .. } = &stroke.haul;
    let gains = lead(case.line.after(*plies), case.winner) > case.recent_lead();
    let without = restored(case.line, *plies, &taken[*paid..]);
    let claim = WAYS.iter().find_map(|way| way(&stroke)).filter(|_| gains || case.other.is_some());
    Vec::from_iter(claim.map(|claim| Claim { gains, without, ..claim }))
}

impl Stroke<'_> {
    /// The winner's first move of the run, and the plies before it.
    fn opening_move(&self) -> Option<(usize, Move)> {
        self.case.line.moves_of(self.case.winner, self.haul.plies).find(|(ply, _)| *ply >= self.begins)
    }

    /// Whether the loser has no say from the first move on.
    fn is_immediate(&self) -> bool {
        self.begins <= 1 && self.haul.is_forced
    }

    /// A claim that shows every piece that is taken, and the pieces that take them and where they land.
    fn showing_jumps(&self, motif: Motif, key: Move) -> Claim {
        let (line, Haul { plies, taken, paid, .. }) = (self.case.line, &self.haul);
        let own = || line.moves_of(self.case.winner, *plies).filter(|(ply, _)| *ply >= self.begins);
        let landings = own().filter(|(_, step)| step.is_capture()).flat_map(|(_, step)| step.path()[1..].to_vec());
        (Claim::new(motif, *plies).naming(key).counting(taken.len(), *paid))
            .marking(Role::Victim, taken.iter().copied())
            .marking(Role::Attacker, own().map(|(ply, step)| line.origin(step.from(), ply)))
            .marking(Role::Gap, landings)
    }

    /// The pieces that the winner's move at this ply newly threatens to jump, each by its cell at the start.
    fn attacked_by(&self, ply: usize, step: Move) -> Vec<Cell> {
        let (line, winner) = (self.case.line, self.case.winner);
        let prey = |plies: usize| {
            jumps(line.after(plies), winner).into_iter().filter_map(|jump| Some((jump.from(), jump.captured().next()?)))
        };
        let before: Vec<(Cell, Cell)> = prey(ply).collect();
        let is_new = |threat: &(Cell, Cell)| threat.0 == step.to() || !before.contains(threat);
        let mut cells: Vec<Cell> = prey(ply + 1).filter(is_new).map(|(_, cell)| line.origin(cell, ply + 1)).collect();
        cells.dedup();
        cells
    }

    /// The piece that is won in the end.
    fn prize(&self) -> Option<Cell> {
        self.haul.taken.last().copied()
    }
}

/// A piece is left where it can be jumped, and nothing comes back for it.
fn free_piece(stroke: &Stroke) -> Option<Claim> {
    let (ply, jump) = stroke.opening_move().filter(|(_, jump)| jump.is_capture())?;
    let taken = stroke.haul.taken.len();
    if !stroke.is_immediate() || stroke.haul.paid > 0 || taken != jump.captured().count() {
        return None;
    }
    let motif = match stroke.case.line.moves().first().filter(|_| ply == 1) {
        _ if taken > 1 => Motif::FreePieces,
        Some(slip) if jump.captured().any(|cell| cell == slip.to()) => Motif::StepsIntoJump,
        Some(slip) if jump.to() == slip.from() => Motif::OpensLanding,
        _ => Motif::FreePiece,
    };
    Some(stroke.showing_jumps(motif, jump))
}

/// Jumps are exchanged at once, and the winner makes more of them.
fn uneven_exchange(stroke: &Stroke) -> Option<Claim> {
    let (_, jump) = stroke.opening_move().filter(|(_, jump)| jump.is_capture() && stroke.is_immediate())?;
    let motif = if stroke.haul.paid == 0 { Motif::FreePieces } else { Motif::UnevenExchange };
    Some(stroke.showing_jumps(motif, jump))
}

/// The winner gives pieces up, to take more. In an in-and-out, the man that takes one is crowned and must jump out again.
fn shot(stroke: &Stroke) -> Option<Claim> {
    let (line, haul) = (stroke.case.line, &stroke.haul);
    let (_, pitch) = stroke.opening_move()?;
    let forced: Vec<Move> = line
        .moves_of(!stroke.case.winner, haul.plies)
        .filter(|(ply, _)| *ply > stroke.begins)
        .map(|(_, jump)| jump)
        .collect();
    forced.first()?;
    let goes_in_and_out = forced.windows(2).any(|pair| pair[0].crowns() && pair[1].from() == pair[0].to());
    let motif = match (haul.taken.len(), haul.paid) {
        _ if !stroke.is_immediate() => Motif::PreparedShot,
        _ if goes_in_and_out => Motif::InAndOut,
        (2, 1) => Motif::TwoForOne,
        _ => Motif::Shot,
    };
    // A double attack that ends in a scramble is still a double attack.
    double_attack(stroke).filter(|_| motif == Motif::PreparedShot).or(Some(stroke.showing_jumps(motif, pitch)))
}

/// One king attacks two pieces: from between them it is the breeches, and otherwise a fork.
fn double_attack(stroke: &Stroke) -> Option<Claim> {
    let line = stroke.case.line;
    line.moves_of(stroke.case.winner, stroke.haul.plies).find_map(|(ply, step)| {
        let [one, other, ..] = stroke.attacked_by(ply, step)[..] else { return None };
        let [here, there] = [line.follow(one, ply + 1)?, line.follow(other, ply + 1)?];
        let is_beside = |cell: Cell| cell.file.abs_diff(step.to().file) == 1 && cell.rank.abs_diff(step.to().rank) == 1;
        let is_between = here.file != there.file && here.rank != there.rank;
        let falls = [one, other].iter().any(|cell| stroke.haul.taken.contains(cell));
        let claim = Claim::new(if is_between { Motif::Breeches } else { Motif::Fork }, stroke.haul.plies).naming(step);
        let claim = claim.marking(Role::Victim, [one, other]).marking(Role::Attacker, [line.origin(step.from(), ply)]);
        (falls && is_beside(here) && is_beside(there)).then(|| claim.marking(Role::Key, [step.to()]))
    })
}

/// Nothing is threatened, but the loser has to move and every move loses a piece.
fn no_safe_move(stroke: &Stroke) -> Option<Claim> {
    let (line, winner) = (stroke.case.line, stroke.case.winner);
    let ply = stroke.begins.checked_sub(1).filter(|ply| *ply > 0)?;
    let (position, moves) = (line.after(ply), line.after(ply).legal_moves());
    let is_stuck = jumps(position, winner).is_empty() && moves.iter().all(|step| !looks_safe(position, *step));
    let movable = moves.iter().map(|step| line.origin(step.from(), ply));
    is_stuck.then(|| Claim::new(Motif::NoSafeMove, stroke.haul.plies).marking(Role::Victim, movable))
}

/// One piece cannot be saved: it is attacked and has nowhere to go, or is held until help comes up.
fn squeeze(stroke: &Stroke) -> Option<Claim> {
    let (line, prize, plies) = (stroke.case.line, stroke.prize()?, stroke.haul.plies);
    let own = || line.moves_of(stroke.case.winner, plies);
    let attack = own().find(|(ply, step)| !step.is_capture() && stroke.attacked_by(*ply, *step).contains(&prize));
    let (last, capture) = own().rfind(|(_, step)| step.is_capture())?;
    let (ply, key) = attack.or((last > 1).then_some((last, capture)))?;
    let motif = match stroke.case.start().piece_at(prize)? {
        _ if attack.is_none() && line.follow(prize, last) != line.follow(prize, 1) && last > 5 => return None,
        piece if piece.king => Motif::TrappedKing,
        _ if ply <= 1 => Motif::Squeeze,
        _ => Motif::Pin,
    };
    let attackers = [line.origin(key.from(), ply), line.origin(capture.from(), last)];
    Some(Claim::new(motif, plies).naming(key).marking(Role::Victim, [prize]).marking(Role::Attacker, attackers))
}

/// The loser soon has pieces left and no move.
pub(super) fn blockade(case: &Case) -> Vec<Claim> {
    let blocked = |win: Claim| {
        let pieces = case.line.after(win.plies).pieces().filter(|(_, piece)| piece.side != case.winner);
        let cells: Vec<Cell> = pieces.map(|(cell, _)| case.line.origin(cell, win.plies)).collect();
        (!cells.is_empty()).then(|| Claim::new(Motif::Blockade, win.plies).marking(Role::Victim, cells))
    };
    Vec::from_iter(case.quick_win().and_then(blocked))
}
