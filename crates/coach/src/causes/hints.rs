//! The reason for a hint: how much the choice matters, what the move does, and what goes wrong after a worse one.

use engine::score::MAN;
use rules::History;
use rules::position::Task;

use super::field::Field;
use super::syllabus::syllabus;
use super::{Case, Comparison, praise};
use crate::grading::Assessment;
use crate::grading::examiner::Examiner;
use crate::reasons::claim::{Angle, Cause, Claim, Role};
use crate::reasons::motif::Motif;
use crate::reasons::playout::{Playout, is_jump_due, lead};
use crate::reasons::reason::Reason;
use crate::reasons::standing::Standing;

/// A worse move, and its fault.
struct Foil {
    comparison: Comparison,
    angle: Angle,
    claim: Claim,
}

pub(crate) fn for_hint(examiner: &mut Examiner, game: &History, assessment: Assessment) -> Reason {
    let mut field = Field::new(examiner, game, assessment);
    let hinted = syllabus(game.position()).hinted;
    let own = praise(examiner, game, &field.assessment, field.assessment.best_move(), [hinted, &[]]);
    let speaks_for_itself =
        |claim: &Claim| claim.motif.wins_pieces() || matches!(claim.motif, Motif::WinsAtOnce | Motif::WinsBack);
    if own.claim.as_ref().is_some_and(speaks_for_itself) {
        return own;
    }
    let foil = foil(examiner, game, &mut field);
    let standing = field.standing(foil.as_ref().map(|foil| &foil.claim));
    let reason = match foil {
        Some(foil) => beside(own, foil),
        None if standing == Some(Standing::AllLose) => defeat(examiner, game, &field.assessment).unwrap_or(own),
        None if own.cause() == Some(Cause::Trade) => own,
        None => own.adding(plan(&field.assessment)),
    };
    reason.prefaced(standing)
}

/// The next best move, if even that is clearly worse. Otherwise the best of those whose fault is plain to see.
fn foil(examiner: &mut Examiner, game: &History, field: &mut Field) -> Option<Foil> {
    let mut passed_over = Vec::new();
    while let Some(step) = field.worse_move(examiner, &passed_over) {
        let comparison = Comparison::beside(examiner, game, &field.assessment, field.assessment.best(), step);
        let is_next_best = passed_over.is_empty() && field.has_one_best();
        let found = comparison.plain_fault().or_else(|| is_next_best.then(|| comparison.difference(examiner, true))?);
        if let Some((angle, claim)) = found {
            return Some(Foil { comparison, angle, claim });
        }
        passed_over.push(step);
    }
    None
}

/// What the move does that the foil does not, and then the foil's fault.
fn beside(own: Reason, Foil { comparison, angle, claim }: Foil) -> Reason {
    let case = comparison.case(Angle::Misses);
    let told = |claim: Claim| case.reason(Angle::Achieves, Some(claim), own.outcome().cloned());
    let fault = comparison.telling(angle, Some(claim.clone()));
    if angle == Angle::Misses && matches!(own.cause(), Some(Cause::HangingPiece | Cause::Shot)) {
        // A threat that is made or met comes before what follows from it.
        return own;
    } else if angle == Angle::Misses {
        return told(Claim { contrast: None, ..claim }).beside(fault.is_oversight().then_some(fault));
    }
    let avoids = |cause: Cause| {
        let motif = if case.start().task() == Task::ForcedJump { Motif::SafestJump } else { Motif::Avoids(cause) };
        Claim::new(motif, 1).marking(Role::Attacker, own.line.first().map(|step| step.from()))
    };
    let avoided = claim.motif.cause().filter(|_| case.start().task() != Task::ForcedJump || claim.costs_pieces());
    // Where pieces do not count, nothing is good in itself, but only beside another move.
    let is_relative = !case.start().game().features().material_counts && own.cause() != Some(Cause::MoveCount);
    let merit = comparison.merit(Some(&claim)).filter(|_| is_relative).map(|merit| Claim { contrast: None, ..merit });
    // A move that gives up a piece, or loses all the same, must not be said to keep out of trouble.
    let is_costly = |claim: &Claim| matches!(claim.motif, Motif::LeastHarm | Motif::OffersPiece | Motif::ProvedLoss);
    let offers_piece = !case.line.is_jump_due(0) && case.line.is_jump_due(1);
    let says_nothing = own.cause().is_none() && !offers_piece && !own.claim.as_ref().is_some_and(is_costly);
    let better = merit.or_else(|| avoided.filter(|_| says_nothing).map(avoids));
    better.map_or_else(|| own.clone(), told).beside(Some(fault))
}

/// How the game is lost, even after the best move.
fn defeat(examiner: &mut Examiner, game: &History, assessment: &Assessment) -> Option<Reason> {
    let (start, best, syllabus) = (game.position(), assessment.best(), syllabus(game.position()));
    let line = &Playout::new(start, &examiner.extended(game, best, syllabus.plies));
    let case = Case::alone(line, !start.turn(), -best.score);
    Some(case.reason(Angle::Allows, Some(case.first_of(syllabus.defeats)?), None))
}

/// What to play for, where one side is well ahead in pieces.
fn plan(assessment: &Assessment) -> Option<Motif> {
    let (start, value) = (assessment.position(), assessment.best().score.value());
    match lead(start, start.turn()) {
        _ if !start.game().features().material_counts || is_jump_due(start, Some(&assessment.best_move())) => None,
        1.. if value >= MAN => Some(Motif::WellAhead),
        ..=-1 if value <= -MAN => Some(Motif::WellBehind),
        _ => None,
    }
}
