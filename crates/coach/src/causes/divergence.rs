//! Where two lines of best play part. What happens in both is no reason.

use rules::Move;

use super::Case;
use super::jumps::{is_open, is_same_chain};
use super::material::lasting_lead;
use crate::grading::grade::MOST_OF_A_MAN;
use crate::reasons::claim::Claim;
use crate::reasons::motif::Motif;
use crate::reasons::playout::{Playout, lead};

/// What the other line does within so many more plies, it does too.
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

/// The pieces that the claim wins are won in the other line too, only later, and the scores agree.
pub(super) fn comes_later(case: &Case, claim: &Claim) -> Option<Claim> {
    let (other, winner) = (case.other?, case.winner);
    let is_won = claim.plies > 2 && (claim.motif.wins_pieces() || claim.motif == Motif::WinsPiece);
    let reached = lead(case.line.after(claim.plies), winner);
    let catches_up = other.pauses().find(|plies| lasting_lead(other, winner, *plies) >= reached)?;
    let is_later = (claim.plies + 1..=claim.plies + 2 * SOON).contains(&catches_up);
    let motif = if winner == case.start().turn() { Motif::WonLater } else { Motif::LostLater };
    (is_won && is_later && case.margin < MOST_OF_A_MAN / 2).then(|| Claim::new(motif, 1))
}
