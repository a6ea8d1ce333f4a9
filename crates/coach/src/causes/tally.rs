//! Kōnane: counting. A jump given or lost is a reason only if the counts after the two moves differ, and in its favour.

use engine::Verdict;
use engine::konane::counted_parts;
use rules::{Move, Position, Side};

use super::jumps::is_same_chain;
use super::{Case, Rival};
use crate::grading::grade::SLIP;
use crate::reasons::claim::{Claim, Role};
use crate::reasons::contrast::{Contrast, Measure};
use crate::reasons::motif::Motif;
use crate::reasons::playout::{Playout, jumpers};

/// Lines are compared within so many plies, and a count of spare moves is given within so many.
const HORIZON: usize = 4;
const COUNT_HORIZON: usize = 8;
/// More spare moves than this, of both sides together, are too many to count out.
const MOST_SPARE: usize = 12;

/// Every count of both sides, after so many plies of two lines that are both so long.
fn contrasts(lines: [&Playout; 2], plies: usize) -> Vec<Contrast> {
    let are_long = lines.iter().all(|line| line.moves().len() >= plies);
    let measures = [Measure::Jumpers, Measure::Reserve].into_iter().filter(|_| are_long);
    measures.flat_map(|measure| Side::BOTH.map(|side| Contrast::between(lines, measure, side, plies))).collect()
}

/// By how much the winner does better in its line than in the other, all counts together.
fn net(case: &Case, other: &Playout, plies: usize) -> i32 {
    contrasts([case.line, other], plies).iter().map(|contrast| contrast.favours(case.winner)).sum()
}

/// Whether the counts after so many plies show at least half of the gap that soon opens between the lines. A small gap
/// is all in any count that shows it.
fn shows_gap(case: &Case, other: &Playout, plies: usize) -> bool {
    const SMALL: i32 = 4;
    let widest = (1..=HORIZON).map(|plies| net(case, other, plies)).max().unwrap_or(0);
    widest <= SMALL || 2 * net(case, other, plies) >= widest
}

/// The count that does most for the winner after so many plies, if all of them together favour it. With a `side`, only
/// that side's counts will do, and it must be at least half of the story.
fn greatest(case: &Case, other: &Playout, plies: usize, side: Option<Side>) -> Option<Contrast> {
    let (all, favours) = (contrasts([case.line, other], plies), |contrast: &Contrast| contrast.favours(case.winner));
    let wanted = || all.iter().filter(|contrast| side.is_none_or(|side| side == contrast.side));
    let (whole, part) = (all.iter().map(favours).sum::<i32>(), wanted().map(favours).sum::<i32>());
    // Of equal counts the last is taken, which is the reserve: it is the surer.
    let telling = wanted().copied().filter(|contrast| contrast.is_telling() && favours(contrast) > 0);
    telling.max_by_key(favours).filter(|_| whole > 0 && 2 * part >= whole)
}

/// The lines to compare with: that of the other move, or else those of the worse moves, the likeliest first.
fn foils<'a>(case: &'a Case) -> Vec<&'a Playout> {
    let worse = |least| case.rivals.iter().filter(move |rival: &&Rival| rival.gap >= least).map(|rival| &rival.line);
    let least = [SLIP, super::NOTICEABLE].into_iter().find(|least| worse(*least).next().is_some()).unwrap_or(0);
    case.other.map_or_else(|| worse(least).collect(), |other| vec![other])
}

/// The contrast with the likeliest foil that has one, provided that at least half of the foils do.
fn against_most(case: &Case, contrast: impl Fn(&Playout) -> Option<Contrast>) -> Option<Contrast> {
    let foils = foils(case);
    let found: Vec<Contrast> = foils.iter().filter_map(|foil| contrast(foil)).collect();
    found.first().copied().filter(|_| 2 * found.len() >= foils.len())
}

/// A claim about one jump, with the count that bears it out. `None` if the counts do not.
pub(super) fn borne_out(case: &Case, claim: Claim) -> Option<Claim> {
    use Motif::*;
    let (winner, loser) = (Some(case.winner), Some(!case.winner));
    let with_any_contrast = |claim: Claim| {
        let contrast = (1..=HORIZON).find_map(|plies| greatest(case, case.other?, plies, None));
        Claim { contrast, ..claim }
    };
    if claim.is_weighed {
        let side = match claim.motif {
            LandsInReach | OpensJump | OpensJumps | LeavesJump | MakesJump => winner,
            _ => loser,
        };
        let contrast = case.other.and_then(|other| greatest(case, other, 1, side));
        return Some(Claim { contrast, ..claim });
    }
    let is_reply = claim.key.zip(case.line.moves().get(1)).is_some_and(|(key, reply)| is_same_chain(key, *reply));
    // A move lost to the reply is a count in itself, so it is enough that the others do not say the opposite.
    if matches!(claim.motif, WrongOrder | Urgent) {
        let is_denied = |other: &Playout| (1..=COUNT_HORIZON).map(|plies| net(case, other, plies)).sum::<i32>() < 0;
        return (case.score.is_proved() || !case.other.is_some_and(is_denied)).then(|| with_any_contrast(claim));
    }
    let (side, plies) = match claim.motif {
        _ if claim.contrast.is_some() || foils(case).is_empty() => return Some(claim),
        MakesSafeJump => (winner, 1..=1),
        TakesJumpAway => (loser, 1..=1),
        TakesContested | SpendsSafeMove => (None, 1..=2),
        AllowsNewJump => (winner, 2..=2),
        LosesJump | LosesJumpLater => (loser, claim.plies..=claim.plies),
        Strands => (loser, 1..=HORIZON),
        // The two moves differ in nothing else, so these stand even where no count shows why.
        ChainTooLong | ChainTooShort | KeepsReserve => return Some(with_any_contrast(claim)),
        _ => return Some(claim),
    };
    let is_enough = |foil: &Playout, plies: usize| case.other.is_none() || shows_gap(case, foil, plies);
    let at =
        |plies: usize| against_most(case, |foil| greatest(case, foil, plies, side).filter(|_| is_enough(foil, plies)));
    if let Some(contrast) = plies.clone().find_map(at) {
        return Some(Claim { contrast: Some(contrast), ..claim });
    }
    // Where the result is proved so is the claim's trial. If the reply shows the claim, it is enough that the counts
    // do not say the opposite.
    let other = case.other.filter(|_| case.score.is_proved() && case.gap > 0)?;
    let is_shown = is_reply || matches!(claim.motif, LosesJump | SpendsSafeMove);
    let counts = contrasts([case.line, other], *plies.start());
    let own = counts.iter().filter(|count| side.is_none_or(|side| side == count.side));
    let part: i32 = own.map(|count| count.favours(case.winner)).sum();
    (is_shown && part >= 0).then(|| with_any_contrast(claim))
}

/// The counts favour the winner soon, and go on doing so, with no one jump to account for it.
pub(super) fn counts_differ(case: &Case) -> Vec<Claim> {
    let at = |plies: usize| {
        against_most(case, |foil| {
            let lasts = || (plies..=plies + HORIZON).map(|plies| net(case, foil, plies)).sum::<i32>() > 0;
            greatest(case, foil, plies, None).filter(|_| lasts() && shows_gap(case, foil, plies))
        })
    };
    let contrast = (1..=HORIZON + 2).filter_map(at).find(|contrast| case.other.is_none() || !contrast.is_remote());
    Vec::from_iter(contrast.map(|contrast| counted_claim(case, contrast)))
}

/// Every count that favours the winner soon.
pub(super) fn every_count(case: &Case) -> Vec<Claim> {
    let all = case
        .other
        .into_iter()
        .flat_map(|other| (1..=HORIZON + 2).flat_map(|plies| contrasts([case.line, other], plies)));
    let telling = all.filter(|contrast| contrast.is_telling() && contrast.favours(case.winner) > 0);
    telling.map(|contrast| counted_claim(case, contrast)).collect()
}

/// The counts favour the winner on the whole, and clearly at some point, over one of the moves that are worse if not over most.
pub(super) fn counts_differ_once(case: &Case) -> Vec<Claim> {
    let widest = |foil: &Playout| {
        let nets = || (1..=COUNT_HORIZON).rev().map(|plies| (net(case, foil, plies), plies));
        let telling = nets().filter_map(|(net, plies)| Some((net, greatest(case, foil, plies, None)?)));
        let (_, contrast) = telling.max_by_key(|(net, _)| *net)?;
        (nets().map(|(net, _)| net).sum::<i32>() >= 0).then_some(contrast)
    };
    Vec::from_iter(foils(case).into_iter().find_map(widest).map(|contrast| counted_claim(case, contrast)))
}

fn counted_claim(case: &Case, contrast: Contrast) -> Claim {
    let Contrast { measure, side, plies, counts: [(_, count), _] } = contrast;
    let (before, is_movers) = (measure.of(case.start(), side), side == case.start().turn());
    let is_gain = side == case.winner && count > before;
    let motif = match (measure, is_movers) {
        (Measure::Reserve, true) if is_gain => Motif::BuildsReserve,
        (Measure::Reserve, true) => Motif::SavesReserve,
        (Measure::Reserve, false) => Motif::GivesReserve,
        (_, true) if is_gain => Motif::MakesJumps,
        (_, true) if plies > 1 => Motif::LosesJumps,
        (_, true) => Motif::KeepsJumps,
        (_, false) if side == case.winner && count <= before || plies == 1 && count < before => Motif::LeavesJumps,
        (_, false) => Motif::GivesJumps,
    };
    let stones = measure.cells(case.line.after(plies), side).into_iter().map(|cell| case.line.origin(cell, plies));
    let role = if side == case.winner { Role::Attacker } else { Role::Victim };
    let claim = Claim { contrast: Some(contrast), ..Claim::new(motif, plies) };
    claim.marking(role, stones)
}

/// The exact spare moves of each [`Side`], if every part of the board has a whole number of them.
fn spare_moves(position: &Position) -> Option<[usize; 2]> {
    let parts = counted_parts(position)?;
    Some(Side::BOTH.map(|side| parts.iter().filter(|part| part.owner == side).map(|part| part.spare_moves).sum()))
}

fn safe_moves(position: &Position) -> Option<[usize; 2]> {
    Some(Side::BOTH.map(|side| Measure::Reserve.of(position, side)))
}

/// The moves that follow, for as long as each can use just one of the mover's count and leave the other's alone.
fn countdown(start: &Position, count: fn(&Position) -> Option<[usize; 2]>) -> Vec<Move> {
    let next = |(_, position): &(Option<Move>, Position)| {
        let (mut left, mover) = (count(position)?, position.turn() as usize);
        left[mover] = left[mover].checked_sub(1)?;
        let mut moves = position.legal_moves().into_iter().filter_map(|step| Some((Some(step), position.play(&step)?)));
        moves.find(|(_, after)| count(after) == Some(left))
    };
    std::iter::successors(Some((None, *start)), next).filter_map(|(step, _)| step).collect()
}

/// The count of spare moves after so many plies, where it shows that the winner wins. In a `plain` one they are all
/// safe moves, and the loser ends with no jump at all.
fn count(case: &Case, plies: usize, plain: bool) -> Option<Claim> {
    let (winner, position) = (case.winner, case.line.after(plies));
    let counter = if plain { safe_moves } else { spare_moves };
    let counts = matches!(case.score.verdict(), Verdict::Win { .. }).then(|| counter(position))??;
    let [own, other] = [winner, !winner].map(|side| counts[side as usize]);
    let wins = own > other || own == other && position.turn() != winner;
    let countdown = (wins && own > 0 && own + other <= MOST_SPARE).then(|| countdown(position, counter))?;
    let is_played_out = Playout::new(position, &countdown).after(countdown.len()).legal_moves().is_empty();
    // The safe moves are only the least that each side has, so the exact count must agree with them.
    let is_exact = !plain || is_played_out && spare_moves(position) == Some(counts);
    let stones = |side: Side| jumpers(position, side).into_iter().map(|cell| case.line.origin(cell, plies));
    let claim = Claim { countdown, ..Claim::new(if plies == 1 { Motif::Count } else { Motif::CountAhead }, plies) };
    let claim = claim.counting(own, other).marking(Role::Attacker, stones(winner));
    is_exact.then(|| claim.marking(Role::Victim, stones(!winner)))
}

/// The game can be counted out straight after the move.
pub(super) fn count_now(case: &Case) -> Vec<Claim> {
    Vec::from_iter(count(case, 1, true).or_else(|| count(case, 1, false)))
}

/// Within a few moves, the game comes to a count that a child could make.
pub(super) fn count_ahead(case: &Case) -> Vec<Claim> {
    Vec::from_iter((1..=COUNT_HORIZON.min(case.line.moves().len())).find_map(|plies| count(case, plies, true)))
}
