//! Where two lines of best play part. What happens in both is no reason. A Kōnane jump that is made in one, and cannot
//! be in the other, needs no count.

use rules::{Move, Side};

use super::Case;
use super::jumps::{about, are_mutual, is_contested, is_open, is_same_chain};
use crate::reasons::claim::Claim;
use crate::reasons::motif::Motif;
use crate::reasons::playout::{Playout, jumps};

/// A jump that is made within so many plies belongs to the fight that the first move began.
const SOON: usize = 5;

/// Whether the claim could be made just as well of the other move.
pub(super) fn holds_for_both(case: &Case, claim: &Claim) -> bool {
    if claim.motif.wins_pieces() && case.winner == case.start().turn() {
        let made = |line: &Playout, plies| Vec::from_iter(line.moves_of(case.winner, plies).map(|(_, step)| step));
        let anyway = case.other.map(|other| made(other, claim.plies + SOON)).unwrap_or_default();
        let mut captures = made(case.line, claim.plies).into_iter().filter(Move::is_capture).peekable();
        return captures.peek().is_some() && captures.all(|capture| anyway.contains(&capture));
    }
    let Some((other, key)) = case.other.zip(claim.key) else { return false };
    let (Some(&played), Some(&better)) = (case.line.moves().first(), other.moves().first()) else { return false };
    let same_reply = case.line.moves().get(1).and_then(|reply| other.after(1).play(reply));
    let takes_its_stone = |jump: &Move| jump.captured().any(|cell| cell == better.to());
    match claim.motif {
        Motif::LandsInReach => jumps(other.after(1), case.winner).iter().any(takes_its_stone),
        Motif::AllowsNewJump => same_reply.is_some_and(|after| is_open(&after, case.winner, key)),
        Motif::LosesJump | Motif::LosesJumpLater if key.from() == played.to() => {
            other.moves().get(1).is_some_and(takes_its_stone)
        }
        Motif::LosesJump => {
            !is_same_chain(better, key) && same_reply.is_some_and(|after| !is_open(&after, !case.winner, key))
        }
        _ => false,
    }
}

/// The jumps that the side has after the line's first move and soon makes, and does not have after the other's.
fn made_only_in<'a>(line: &'a Playout, other: &'a Playout, side: Side) -> impl Iterator<Item = Move> + 'a {
    let made = line.moves_of(side, SOON).filter(|(ply, _)| *ply > 0).map(|(_, jump)| jump);
    // A chain may have grown by the time that it is made, so it is named only as far as it goes now.
    let as_now = move |made: Move| {
        let open = jumps(line.after(1), side).into_iter().filter(|jump| made.path().starts_with(jump.path()));
        open.max_by_key(|jump| jump.path().len())
    };
    made.filter_map(as_now).filter(move |jump| !is_open(other.after(1), side, *jump))
}

fn acted_out(motif: Motif, line: &Playout, plies: usize, jump: Move) -> Claim {
    Claim { is_acted_out: true, ..about(motif, line, plies, jump) }
}

/// The better move takes a stone that could have taken it, and that stone goes first.
pub(super) fn loses_contest(case: &Case) -> Vec<Claim> {
    let claim = |other: &Playout| {
        let better = *other.moves().first().filter(|better| is_contested(case.start(), **better))?;
        let jump = made_only_in(case.line, other, case.winner).find(|jump| are_mutual(*jump, better))?;
        is_open(case.line.after(1), !case.winner, better).then(|| acted_out(Motif::Contested, case.line, 1, jump))
    };
    Vec::from_iter(case.other.and_then(claim))
}

/// The opponent makes a jump that the better move denies it.
pub(super) fn concedes_jump(case: &Case) -> Vec<Claim> {
    let motif = |jump: Move| match jump.captured().next() == case.line.moves().first().map(Move::to) {
        _ if is_open(case.start(), case.winner, jump) => Motif::LeavesJump,
        true => Motif::LandsInReach,
        false => Motif::OpensJump,
    };
    let jumps = case.other.into_iter().flat_map(|other| made_only_in(case.line, other, case.winner));
    jumps.map(|jump| acted_out(motif(jump), case.line, 1, jump)).collect()
}

/// The move spoils a jump of another of its own stones, which the better line goes on to make.
pub(super) fn spoils_jump(case: &Case) -> Vec<Claim> {
    let (mover, moved) = (!case.winner, case.line.moves().first().map(Move::from));
    let jumps = case.other.into_iter().flat_map(|other| made_only_in(other, case.line, mover));
    let spoilt = jumps.filter(|jump| Some(jump.from()) != moved && is_open(case.start(), mover, *jump));
    spoilt.map(|jump| Claim { plies: 1, ..acted_out(Motif::DestroysOwnJump, case.line, 0, jump) }).collect()
}

/// The move sets up a jump that its side goes on to make.
pub(super) fn gains_jump(case: &Case) -> Vec<Claim> {
    let jumps = case.other.into_iter().flat_map(|other| made_only_in(case.line, other, case.winner));
    let new = jumps.filter(|jump| !is_open(case.start(), case.winner, *jump));
    new.map(|jump| Claim { plies: 1, ..acted_out(Motif::MakesJump, case.line, 1, jump) }).collect()
}
