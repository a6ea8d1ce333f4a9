//! Checkers: naming the way in which pieces are won.

use rules::position::Task;
use rules::{Cell, Move};

use super::material::{MaterialGain, lasting_lead, material_gain, rescued, restored};
use super::named_shots::{NamedShot, goes_in_and_out};
use super::needs::is_sound;
use super::placing::AS_SOON;
use super::{Case, looks_safe};
use crate::grading::grade::SLIP;
use crate::reasons::claim::{Claim, Role};
use crate::reasons::motif::Motif;
use crate::reasons::playout::jumps;

const FOLLOWABLE: usize = 10;

/// A gain of material, and the run of play in which it is made.
struct Stroke<'a> {
    case: &'a Case<'a>,
    material_gain: MaterialGain,
    /// The ply from which the loser does nothing but jump.
    begins: usize,
}

/// The winner gains pieces against the best defence.
pub(super) fn wins_pieces(case: &Case) -> Vec<Claim> {
    const WAYS: [fn(&Stroke) -> Option<Claim>; 9] =
        [free_piece, uneven_exchange, slip, shot, double_attack, squeeze, no_safe_move, pin, strays];
    let Some(material_gain) = material_gain(case) else { return Vec::new() };
    let last_step = case.line.moves_of(!case.winner, material_gain.plies).rfind(|(_, step)| !step.is_capture());
    let stroke = Stroke { case, begins: last_step.map_or(0, |(ply, _)| ply + 1), material_gain };
    let MaterialGain { plies, taken, paid, .. } = &stroke.material_gain;
    let gains = lasting_lead(case.line, case.winner, *plies) > case.recent_lead();
    let without = restored(case.line, *plies, &taken[*paid..]);
    // A stroke at the far end of a long line is not what tells two moves apart.
    let is_near = case.other.is_none() || *plies <= FOLLOWABLE + 4;
    let way = WAYS
        .iter()
        .filter_map(|way| way(&stroke))
        .find(|claim| is_sound(claim.motif, case.start()))
        .filter(|_| is_near);
    let claim = way.unwrap_or(Claim::new(Motif::WinsPiece, *plies));
    // A move is not praised for a gain too far off to follow.
    let is_followable = stroke.material_gain.is_forced || *plies <= FOLLOWABLE;
    // Nor, if the next best does as well, for one that has no name or for a jump that had to be made.
    let is_the_point = case.gap >= SLIP || claim.motif != Motif::WinsPiece && case.start().task() == Task::Step;
    let is_worth_telling = case.other.is_some() || gains && is_followable && is_the_point;
    Vec::from_iter(is_worth_telling.then_some(Claim { gains, without, ..claim }))
}

/// A piece is won, however that comes about.
pub(super) fn wins_in_the_end(case: &Case) -> Vec<Claim> {
    let plainly = |claim: Claim| Claim { gains: claim.gains, ..Claim::new(Motif::WinsPiece, claim.plies) };
    wins_pieces(case).into_iter().filter(|claim| claim.gains && claim.plies <= FOLLOWABLE + 4).map(plainly).collect()
}

/// A piece is won in no way that has a name. Each of those that fall is tried as the weak one, by moving it to safety.
pub(super) fn wears_down(case: &Case) -> Vec<Claim> {
    let (line, plies) = (case.line, case.line.pause_near(1));
    let Some((gain, material_gain)) =
        wins_pieces(case).pop().filter(|claim| claim.motif == Motif::WinsPiece).zip(material_gain(case))
    else {
        return Vec::new();
    };
    let claim = |prey: Cell| {
        let without = Some(rescued(line.after(plies), line.follow(prey, plies)?)?);
        Some(Claim { motif: Motif::WeakPiece, without, ..gain.clone() }.marking(Role::Victim, [prey]))
    };
    let has_left_home = |prey: &Cell| {
        case.start().piece_at(*prey).is_some_and(|piece| piece.king || case.board().advance(*prey, piece.side) > 1)
    };
    material_gain.taken.into_iter().rev().filter(has_left_home).filter_map(claim).collect()
}

/// The move attacks a piece that cannot be saved, which only makes up for one that was lost.
pub(super) fn wins_back(case: &Case) -> Vec<Claim> {
    let stroke = material_gain(case).filter(|material_gain| material_gain.is_forced).map(|material_gain| Stroke {
        case,
        material_gain,
        begins: 0,
    });
    let attack = stroke.as_ref().and_then(squeeze).filter(|_| case.standing_lead() < case.recent_lead());
    Vec::from_iter(attack.map(|claim| Claim { motif: Motif::WinsBack, ..claim }))
}

impl Stroke<'_> {
    /// The winner's first move of the run, and the plies before it.
    fn opening_move(&self) -> Option<(usize, Move)> {
        self.case.line.moves_of(self.case.winner, self.material_gain.plies).find(|(ply, _)| *ply >= self.begins)
    }

    /// Whether the loser has no say from the first move on.
    fn is_immediate(&self) -> bool {
        self.begins <= 1 && self.material_gain.is_forced
    }

    /// Whether the winner's moves, from its first until the pieces are won, make this shot.
    fn is_named(&self, shot: NamedShot) -> bool {
        let (line, plies) = (self.case.line, self.material_gain.plies);
        let first = line.moves_of(self.case.winner, plies).next();
        first.is_some_and(|(ply, _)| shot.is_in(line.after(ply), &line.moves()[ply..plies]))
    }

    /// A claim that shows every piece that is taken, and the pieces that take them and where they land.
    fn showing_jumps(&self, motif: Motif, key: Move) -> Claim {
        let (line, MaterialGain { plies, taken, paid, .. }) = (self.case.line, &self.material_gain);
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
        // A piece that answers by jumping the attacker has been offered a trade, and not hunted.
        let hits_back = |cell: Cell| {
            let reply = line.moves().get(ply + 1);
            reply.is_some_and(|reply| reply.from() == cell && reply.captured().any(|taken| taken == step.to()))
        };
        let threats = prey(ply + 1).filter(|threat| is_new(threat) && !hits_back(threat.1));
        let mut cells: Vec<Cell> = threats.map(|(_, cell)| line.origin(cell, ply + 1)).collect();
        cells.dedup();
        cells
    }

    /// A claim that one piece is hunted down by the winner's move at this ply.
    fn hunting(&self, motif: Motif, prey: Cell, ply: usize, key: Move) -> Claim {
        let is_king = self.case.start().piece_at(prey).is_some_and(|piece| piece.king);
        (Claim::new(if is_king { Motif::TrappedKing } else { motif }, self.material_gain.plies).naming(key))
            .marking(Role::Victim, [prey])
            .marking(Role::Attacker, [self.case.line.origin(key.from(), ply)])
    }
}

/// A piece is left where it can be jumped, and nothing comes back for it.
fn free_piece(stroke: &Stroke) -> Option<Claim> {
    let (ply, jump) = stroke.opening_move().filter(|(_, jump)| jump.is_capture())?;
    let taken = stroke.material_gain.taken.len();
    let is_at_once = stroke.is_immediate() || ply == 1 && stroke.material_gain.plies == 2;
    if !is_at_once || stroke.material_gain.paid > 0 || taken != jump.captured().count() {
        return None;
    }
    let motif = match stroke.case.line.moves().first().filter(|_| ply == 1) {
        _ if taken > 1 => Motif::FreePieces,
        Some(slip) if jump.captured().any(|cell| cell == slip.to()) => Motif::StepsIntoJump,
        Some(slip) if stroke.case.board().gap_for(jump) == Some(slip.from()) => Motif::OpensLanding,
        _ => Motif::FreePiece,
    };
    Some(stroke.showing_jumps(motif, jump))
}

/// Jumps are exchanged at once, and the winner makes more of them.
fn uneven_exchange(stroke: &Stroke) -> Option<Claim> {
    let (_, jump) = stroke.opening_move().filter(|(_, jump)| jump.is_capture() && stroke.is_immediate())?;
    let motif = if stroke.material_gain.paid == 0 { Motif::FreePieces } else { Motif::UnevenExchange };
    Some(stroke.showing_jumps(motif, jump))
}

/// The winner's first move is a gift, and its second slips away to make two threats.
fn slip(stroke: &Stroke) -> Option<Claim> {
    let line = stroke.case.line;
    let (ply, gift) = line.moves_of(stroke.case.winner, 2).next().filter(|(_, gift)| !gift.is_capture())?;
    let is_slip = NamedShot::Slip.is_in(line.after(ply), line.moves().get(ply..ply + 3)?);
    (is_slip && stroke.material_gain.is_forced).then(|| stroke.showing_jumps(Motif::Slip, gift))
}

/// The winner gives pieces up, to take more. In an in-and-out, the man that takes one is crowned and must jump out again.
fn shot(stroke: &Stroke) -> Option<Claim> {
    let (line, material_gain) = (stroke.case.line, &stroke.material_gain);
    let (_, pitch) = stroke.opening_move().filter(|(_, pitch)| !pitch.is_capture())?;
    let forced: Vec<Move> = line
        .moves_of(!stroke.case.winner, material_gain.plies)
        .filter(|(ply, _)| *ply > stroke.begins)
        .map(|(_, jump)| jump)
        .collect();
    forced.first()?;
    let motif = match (material_gain.taken.len(), material_gain.paid) {
        _ if !stroke.is_immediate() => Motif::PreparedShot,
        _ if goes_in_and_out(&forced) => Motif::InAndOut,
        (2, 1) => Motif::TwoForOne,
        _ if stroke.is_named(NamedShot::Rebound) => Motif::Rebound,
        _ if stroke.is_named(NamedShot::Compound) => Motif::Compound,
        _ => Motif::Shot,
    };
    // An attack that ends in a scramble is still that attack.
    let attack = || double_attack(stroke).or_else(|| squeeze(stroke));
    (motif == Motif::PreparedShot).then(attack).flatten().or(Some(stroke.showing_jumps(motif, pitch)))
}

/// One piece attacks two: by a king from between them it is the breeches, and otherwise a fork.
fn double_attack(stroke: &Stroke) -> Option<Claim> {
    let line = stroke.case.line;
    line.moves_of(stroke.case.winner, stroke.material_gain.plies).find_map(|(ply, step)| {
        let [one, other, ..] = stroke.attacked_by(ply, step)[..] else { return None };
        let [here, there] = [line.follow(one, ply + 1)?, line.follow(other, ply + 1)?];
        let is_beside = |cell: Cell| cell.file.abs_diff(step.to().file) == 1 && cell.rank.abs_diff(step.to().rank) == 1;
        let is_king = line.after(ply + 1).piece_at(step.to())?.king;
        let is_between = is_king && here.file != there.file && here.rank != there.rank;
        let falls = [one, other].iter().any(|cell| stroke.material_gain.taken.contains(cell));
        let claim =
            Claim::new(if is_between { Motif::Breeches } else { Motif::Fork }, stroke.material_gain.plies).naming(step);
        let claim = claim.marking(Role::Victim, [one, other]).marking(Role::Attacker, [line.origin(step.from(), ply)]);
        (falls && is_beside(here) && is_beside(there)).then(|| claim.marking(Role::Key, [step.to()]))
    })
}

/// Nothing is threatened, but the loser has to move and every move loses a piece.
fn no_safe_move(stroke: &Stroke) -> Option<Claim> {
    let (line, winner) = (stroke.case.line, stroke.case.winner);
    let ply = stroke.begins.checked_sub(1)?;
    let (position, moves) = (line.after(ply), line.after(ply).legal_moves());
    let is_stuck = jumps(position, winner).is_empty()
        && ply > 0
        && line.moves_of(winner, 2).all(|(_, step)| !step.is_capture())
        && moves.iter().all(|step| !looks_safe(position, *step));
    let movable = moves.iter().map(|step| line.origin(step.from(), ply));
    is_stuck.then(|| Claim::new(Motif::NoSafeMove, stroke.material_gain.plies).marking(Role::Victim, movable))
}

/// The winner's first move attacks a piece, which cannot be saved.
fn squeeze(stroke: &Stroke) -> Option<Claim> {
    let (ply, attack) =
        stroke.case.line.moves_of(stroke.case.winner, 2).next().filter(|(_, step)| !step.is_capture())?;
    let prey = stroke.attacked_by(ply, attack).into_iter().find(|cell| stroke.material_gain.taken.contains(cell))?;
    // A piece that is jumped at once was given away, whatever it stood beside.
    stroke.case.line.follow(stroke.case.line.origin(attack.from(), ply), ply + 2)?;
    Some(stroke.hunting(Motif::Squeeze, prey, ply, attack))
}

/// A piece is held, or can only run into a corner, until the winner comes up to attack it.
fn pin(stroke: &Stroke) -> Option<Claim> {
    let (line, material_gain) = (stroke.case.line, &stroke.material_gain);
    let caught = |prey: &Cell| {
        let mut own = line.moves_of(stroke.case.winner, material_gain.plies).filter(|(_, step)| !step.is_capture());
        let (ply, attack) = own.find(|(ply, step)| stroke.attacked_by(*ply, *step).contains(prey))?;
        let (square, is_king) = (line.follow(*prey, ply)?, stroke.case.start().piece_at(*prey)?.king);
        let motif = match line.follow(*prey, 1) {
            cell if is_king || cell == Some(square) => Motif::Pin,
            _ if line.follow(*prey, line.pause_near(1)) == Some(square) => Motif::CutOff,
            _ => return None,
        };
        Some(stroke.hunting(motif, *prey, ply, attack).marking(Role::Key, [square]))
    };
    // In a line that is not forced, the defender may save this piece and give up another.
    material_gain.taken.iter().rev().find_map(caught).filter(|_| material_gain.is_forced)
}

/// The piece that moves is the first to fall, and in the other line it lives on.
fn strays(stroke: &Stroke) -> Option<Claim> {
    let (case, MaterialGain { plies, taken, .. }) = (stroke.case, &stroke.material_gain);
    let piece = case.line.moves().first().filter(|_| case.start().turn() != case.winner)?.from();
    let lives = case.other?.follow(piece, plies + AS_SOON).is_some();
    (lives && taken[..] == [piece]).then(|| Claim::new(Motif::Strays, *plies).marking(Role::Victim, [piece]))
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
