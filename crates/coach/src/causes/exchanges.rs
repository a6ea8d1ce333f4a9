//! Checkers: even exchanges that help one side.

use rules::{Cell, Move, Piece, Side};

use super::Case;
use super::ledger::lasting_contrast;
use super::material::{restored, withdrawn};
use super::placing::AS_SOON;
use crate::reasons::claim::{Claim, Role};
use crate::reasons::motif::Motif;
use crate::reasons::playout::{jumps, lead, with_turn};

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

/// The winner soon gives up a piece, to force an even exchange that the other line does not allow. It is tried by
/// taking that piece back a step, so that it cannot be given.
pub(super) fn forced_exchange(case: &Case) -> Vec<Claim> {
    let Case { line, winner, .. } = *case;
    let claim =
        |(ply, pitch): (usize, Move)| {
            let since = |side: Side, plies: usize| line.taken_by(side, plies).split_off(line.taken_by(side, ply).len());
            let is_level = lead(line.after(ply), winner) == lead(case.start(), winner);
            let is_even = |plies: &usize| {
                *plies > ply
                    && !since(winner, *plies).is_empty()
                    && since(winner, *plies).len() == since(!winner, *plies).len()
            };
            let plies = line.pauses().take_while(|plies| *plies <= ply + 2 * AS_SOON).find(is_even)?;
            let [taken, given] = [winner, !winner].map(|side| since(side, plies));
            let is_offered = given.first() == Some(&line.origin(pitch.from(), ply)) || line.is_jump_due(ply + 1);
            let is_denied =
                case.other.is_some_and(|other| other.moves_of(winner, ply + 2).all(|(_, step)| step != pitch));
            let motif = if ply > 1 { Motif::PreparesExchange } else { Motif::ForcedExchange };
            let claim = (Claim::new(motif, plies).naming(pitch).counting(taken.len(), given.len()))
                .tested_by(withdrawn(line.after(ply), pitch.from(), pitch.from()));
            (!pitch.is_capture() && (ply <= 1 || is_level) && is_offered && is_denied)
                .then(|| exchanging(case, claim, taken, given))
        };
    line.moves_of(winner, AS_SOON).filter_map(claim).collect()
}

/// The move itself starts an even exchange, which the better move does not. It is tried by making no move at all: if
/// that is better, the harm is in the exchange.
pub(super) fn bad_exchange(case: &Case) -> Vec<Claim> {
    let (line, winner, plies) = (case.line, case.winner, case.line.pause_near(1));
    let [taken, given] = [winner, !winner].map(|side| line.taken_by(side, plies));
    let is_avoided = case.other.is_some_and(|other| other.taken_by(winner, other.pause_near(1)).len() < taken.len());
    let is_even = !line.is_jump_due(0) && taken.len() == given.len();
    let was_threatened = line.moves().get(1).is_some_and(|jump| jumps(case.start(), winner).contains(jump));
    let Some((ply, last)) = line.moves_of(!winner, plies).rfind(|(_, step)| step.is_capture()) else {
        return Vec::new();
    };
    let is_man = line.after(plies).piece_at(last.to()) == Some(Piece::man(!winner));
    let motif = match line.after(ply).legal_moves().len() {
        _ if was_threatened => Motif::IgnoresAttack,
        1 if is_man && case.board().is_home(last.from(), !winner) => Motif::TradeDrawsGuard,
        _ if is_man && case.board().is_on_side(last.to()) => Motif::TradeToSide,
        _ if is_man && case.board().is_forward(last.to(), !winner) => Motif::TradeOverreaches,
        _ => Motif::BadExchange,
    };
    let claim = (Claim::new(motif, plies).marking(Role::Gap, [last.from()]).marking(Role::Key, [last.to()]))
        .counting(taken.len(), given.len())
        .tested_by(with_turn(case.start(), winner));
    Vec::from_iter((is_even && is_avoided).then(|| exchanging(case, claim, taken, given)))
}

/// The claim with the pieces that the winner takes and gives, and any count that the exchange changes.
fn exchanging(case: &Case, claim: Claim, taken: Vec<Cell>, given: Vec<Cell>) -> Claim {
    let claim = Claim { contrast: lasting_contrast(case, claim.plies), ..claim };
    claim.marking(Role::Victim, taken).marking(Role::Attacker, given)
}
