//! Kōnane: the balance of two moves. Each leaves some jumps on the board that the other does not, and those that best
//! play goes on to make weigh the most.

use std::cmp::Reverse;

use rules::{Move, Side};

use super::Case;
use super::jumps::{about, are_mutual, hops, is_contested, is_open, is_safe, is_same_chain};
use crate::reasons::claim::Claim;
use crate::reasons::motif::Motif;
use crate::reasons::playout::{Playout, jumps};

/// A jump that is made within so many plies belongs to the fight that the first move began.
const SOON: usize = 7;
/// The weight of a jump, by when it is made. One that cannot be taken away at once weighs a little more.
const MADE_NEXT: i32 = 6;
const MADE_SOON: i32 = 4;
const UNMADE: i32 = 2;
/// What one jump that is soon made comes to, if nothing stands against it: it counts in its kind, and in the whole.
const WEIGHTY: i32 = 2 * MADE_SOON;

/// A jump that is there after one move, and not after the other.
#[derive(Clone, Copy)]
struct Entry {
    jump: Move,
    /// Whether the move made it, or else only left it.
    is_new: bool,
    weight: i32,
}

/// The side's entries for the line's first move, the weightiest first. The two moves themselves are left out.
fn entries(line: &Playout, other: &Playout, side: Side) -> Vec<Entry> {
    let after = line.after(1);
    let is_entry = |hop: &Move| {
        !is_open(other.after(1), side, *hop) && other.moves().first().is_none_or(|step| !is_same_chain(*step, *hop))
    };
    let entry = |hop: Move| {
        let made = line.moves_of(side, SOON).find(|(ply, step)| *ply > 0 && is_same_chain(*step, hop));
        // A chain may have grown by the time that it is made, so it is named only as far as it goes now.
        let is_made = |jump: &Move| made.is_some_and(|(_, made)| made.path().starts_with(jump.path()));
        let jump = jumps(after, side).into_iter().filter(is_made).max_by_key(|jump| jump.path().len());
        let weight = match made {
            Some((..=2, _)) => MADE_NEXT,
            Some(_) => MADE_SOON,
            None => UNMADE,
        };
        let is_new = !is_open(line.after(0), side, hop);
        Entry { jump: jump.unwrap_or(hop), is_new, weight: weight + i32::from(is_safe(after, side, hop)) }
    };
    let mut entries: Vec<Entry> = hops(after, side).into_iter().filter(is_entry).map(entry).collect();
    entries.sort_by_key(|entry| Reverse(entry.weight));
    entries
}

/// The side's new jumps, or its old ones, that the first line has and the second lacks, and how far they tip the
/// balance. There are none if the second line has as many of that kind.
fn surplus([line, other]: [&Playout; 2], side: Side, are_new: bool) -> (i32, Vec<Move>) {
    let (own, others) = (entries(line, other, side), entries(other, line, side));
    let net = |counts: &dyn Fn(&&Entry) -> bool| {
        let total = |entries: &[Entry]| entries.iter().filter(counts).map(|entry| entry.weight).sum::<i32>();
        total(&own) - total(&others)
    };
    let (whole, part) = (net(&|_| true), net(&|entry| entry.is_new == are_new));
    let named = own.iter().filter(|entry| entry.is_new == are_new && part > 0);
    (whole + part, named.map(|entry| entry.jump).collect())
}

fn weighed(motif: Motif, line: &Playout, plies: usize, jump: Move) -> Claim {
    Claim { is_weighed: true, ..about(motif, line, plies, jump) }
}

fn heaviest_first(claims: impl IntoIterator<Item = (i32, Option<Claim>)>, least: i32) -> Vec<Claim> {
    let mut claims: Vec<_> = claims.into_iter().filter(|(weight, _)| *weight >= least).collect();
    claims.sort_by_key(|(weight, _)| Reverse(*weight));
    claims.into_iter().filter_map(|(_, claim)| claim).collect()
}

/// The better move takes a stone that could have taken it, and now that stone can go first.
fn contest(case: &Case) -> Option<Claim> {
    let (after, better) = (case.line.after(1), *case.other?.moves().first()?);
    let jump = hops(after, case.winner).into_iter().find(|jump| are_mutual(*jump, better))?;
    (is_contested(case.start(), better) && is_open(after, !case.winner, better))
        .then(|| weighed(Motif::Contested, case.line, 1, jump))
}

/// And it does, at once.
pub(super) fn loses_contest(case: &Case) -> Vec<Claim> {
    let is_reply = |claim: &Claim| claim.key.zip(case.line.moves().get(1)).is_some_and(|(a, b)| is_same_chain(a, *b));
    Vec::from_iter(contest(case).filter(is_reply))
}

/// The jumps that the move gives the opponent, those that it leaves it, and those of its own that it destroys.
fn faults(case: &Case, least: i32) -> Vec<Claim> {
    let (line, Some(other)) = (case.line, case.other) else { return Vec::new() };
    let Some(played) = line.moves().first() else { return Vec::new() };
    let in_reach = |line: &Playout, jump: &Move| jump.captured().next() == line.moves().first().map(Move::to);
    let given = |given: Vec<Move>| {
        let (&jump, is_reply) = (given.first()?, given.first() == line.moves().get(1));
        let is_only_one = !jumps(other.after(1), case.winner).iter().any(|jump| in_reach(other, jump));
        let motif = match in_reach(line, &jump) {
            true if is_reply && is_only_one => Motif::LandsInReach,
            _ if given.len() > 1 => Motif::OpensJumps,
            true if case.start().piece_at(jump.path()[1]).is_none() => Motif::LandsInReach,
            _ => Motif::OpensJump,
        };
        Some(Claim { second: given.get(1).copied(), ..weighed(motif, line, 1, jump) })
    };
    let left = |left: Vec<Move>| {
        let contest = contest(case).filter(|claim| claim.key.is_some_and(|key| is_same_chain(key, left[0])));
        contest.unwrap_or_else(|| weighed(Motif::LeavesJump, line, 1, left[0]))
    };
    let [new, old] = [true, false].map(|are_new| surplus([line, other], case.winner, are_new));
    let own = surplus([other, line], !case.winner, false);
    let claims = [
        (new.0, given(new.1)),
        (old.0, Some(old.1).filter(|jumps| !jumps.is_empty()).map(left)),
        (own.0, own.1.into_iter().find(|jump| jump.from() != played.from()).map(|jump| destroyed(line, jump))),
    ];
    heaviest_first(claims, least)
}

pub(super) fn grave_faults(case: &Case) -> Vec<Claim> {
    faults(case, WEIGHTY)
}

pub(super) fn slight_faults(case: &Case) -> Vec<Claim> {
    faults(case, 1).into_iter().chain(contest(case)).chain(jumped_at_once(case)).collect()
}

/// The opponent keeps a jump that the better move takes away, and soon makes it, however the rest balances.
pub(super) fn concedes_jump(case: &Case) -> Vec<Claim> {
    let left = case.other.map(|other| entries(case.line, other, case.winner)).unwrap_or_default();
    let made = left.into_iter().filter(|entry| !entry.is_new && entry.weight >= MADE_SOON);
    made.map(|entry| weighed(Motif::LeavesJump, case.line, 1, entry.jump)).collect()
}

/// Every jump that the winner has after the line's first move alone, and every old one that the loser has after the
/// other's alone, however the rest balances.
pub(super) fn every_jump(case: &Case) -> Vec<Claim> {
    let (line, Some(other)) = (case.line, case.other) else { return Vec::new() };
    let Some(step) = line.moves().first() else { return Vec::new() };
    let is_own_move = case.winner == case.start().turn();
    let had = |Entry { jump, is_new, .. }| match (is_own_move, is_new) {
        (true, true) => Some(Claim { plies: 1, ..weighed(Motif::MakesJump, line, 1, jump) }),
        (true, false) => None,
        (false, true) if jump.captured().next() == Some(step.to()) => Some(weighed(Motif::LandsInReach, line, 1, jump)),
        (false, true) => Some(weighed(Motif::OpensJump, line, 1, jump)),
        (false, false) => Some(weighed(Motif::LeavesJump, line, 1, jump)),
    };
    let is_spoilt = |entry: &Entry| !is_own_move && !entry.is_new && entry.jump.from() != step.from();
    let spoilt =
        entries(other, line, !case.winner).into_iter().filter(is_spoilt).map(|entry| destroyed(line, entry.jump));
    entries(line, other, case.winner).into_iter().filter_map(had).chain(spoilt).collect()
}

fn destroyed(line: &Playout, jump: Move) -> Claim {
    Claim { plies: 1, ..weighed(Motif::DestroysOwnJump, line, 0, jump) }
}

/// The reply takes the stone that has just landed, if only by a chain that it has made longer.
fn jumped_at_once(case: &Case) -> Option<Claim> {
    let jump = |line: &Playout| {
        let landing = line.moves().first()?.to();
        line.moves().get(1).copied().filter(|reply| reply.captured().any(|cell| cell == landing))
    };
    let reply = jump(case.line).filter(|_| case.other.is_some_and(|other| jump(other).is_none()))?;
    Some(weighed(Motif::LandsInReach, case.line, 1, reply))
}

/// What the move does and the other does not: it wins a contest, takes a jump away or sets one up.
pub(super) fn merits(case: &Case) -> Vec<Claim> {
    let (line, Some(other)) = (case.line, case.other) else { return Vec::new() };
    let Some(&step) = line.moves().first() else { return Vec::new() };
    let is_lost = |jump: &Move| are_mutual(*jump, step) && is_open(other.after(1), !case.winner, *jump);
    let is_contest = hops(case.start(), !case.winner).iter().any(is_lost)
        && other.moves().first().is_none_or(|other| !is_contested(case.start(), *other));
    let claim = |motif: Motif, plies: usize, jump: Move| Claim { plies: 1, ..weighed(motif, line, plies, jump) };
    let (made, denied) = (surplus([line, other], case.winner, true), surplus([other, line], !case.winner, false));
    // A stone that is jumped at once has set nothing up.
    let lasts = |jump: &&Move| line.follow(line.origin(jump.from(), 1), 2).is_some();
    // To win a contest is to take a jump away, and is the plainer way to say it.
    let is_same = denied.1.first().is_some_and(|jump| are_mutual(*jump, step));
    let claims = [
        (
            if is_same { denied.0.max(WEIGHTY) } else { WEIGHTY },
            is_contest.then(|| claim(Motif::TakesContested, 0, step)),
        ),
        (made.0, made.1.iter().find(lasts).map(|jump| claim(Motif::MakesJump, 1, *jump))),
        (
            denied.0,
            denied
                .1
                .iter()
                .find(|jump| is_open(case.start(), !case.winner, **jump))
                .map(|jump| claim(Motif::DeniesJump, 0, *jump)),
        ),
    ];
    heaviest_first(claims, 1)
}
