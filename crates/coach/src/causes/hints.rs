//! The reason for a hint. There is time to find what is wrong with the likeliest move that is clearly worse.

use engine::Line;
use engine::score::MAN;
use rules::position::Task;
use rules::{History, Move};

use super::{Comparison, NOTICEABLE, gap, praise};
use crate::grading::Assessment;
use crate::grading::examiner::{Examiner, Look};
use crate::reasons::claim::{Angle, Claim, Role};
use crate::reasons::contrast::Contrast;
use crate::reasons::motif::Motif;
use crate::reasons::playout::lead;
use crate::reasons::reason::Reason;

/// So many of the next best moves get a search of their own.
const LIKELY: usize = 3;

pub(crate) fn for_hint(examiner: &mut Examiner, game: &History, mut assessment: Assessment) -> Reason {
    let best = assessment.best().clone();
    let likely: Vec<Move> = assessment.others().iter().take(LIKELY).map(|line| line.moves[0]).collect();
    for step in likely {
        let line = examiner.after(game, step, Look::First);
        assessment.take(Line { score: line.score.min(best.score), ..line });
        assessment.take(best.clone());
    }
    let (reason, is_enough) = praise(examiner, game, &assessment, best.moves[0]);
    let remark = remark(&assessment, is_enough);
    match beside_rival(examiner, game, &assessment, &reason, is_enough) {
        Some(beside) => beside.adding(remark.filter(|remark| *remark == Motif::OneOfSeveral)),
        None => reason.adding(remark),
    }
}

/// The reason with the fault of a worse move. If that is the next best, the difference between the two is the point.
fn beside_rival(
    examiner: &mut Examiner,
    game: &History,
    assessment: &Assessment,
    reason: &Reason,
    is_enough: bool,
) -> Option<Reason> {
    let start = game.position();
    let is_about_safety =
        reason.claim.as_ref().is_some_and(|claim| matches!(claim.motif, Motif::OnlySafeMove | Motif::Waits));
    // Where pieces do not count, nothing is good in itself, but only beside the next best.
    let is_enough = is_enough && (start.game().features().material_counts || reason.cause().is_none());
    if is_enough && !is_about_safety {
        return None;
    }
    let is_worse = |line: &Line| gap([assessment.best().score, line.score], start) >= NOTICEABLE;
    let place = assessment.others().iter().take(LIKELY).position(is_worse)?;
    let comparison = Comparison::new(examiner, game, assessment, assessment.others()[place].moves[0]);
    let (angle, claim) = comparison.difference(examiner, true)?;
    let is_the_point = !is_enough && (place == 0 || reason.cause().is_none());
    let own =
        |claim: Claim| comparison.case(Angle::Misses).reason(Angle::Achieves, Some(claim), reason.outcome().cloned());
    if angle != Angle::Allows {
        return (is_the_point && claim.motif.cause().is_some()).then(|| own(claim));
    }
    let fault = comparison.case(angle).reason(angle, Some(claim.clone()), None);
    if !is_the_point {
        // A count has named a worse move already.
        return reason.claim.iter().all(|claim| claim.contrast.is_none()).then(|| reason.clone().beside(fault));
    }
    let loses_piece = claim.motif.wins_pieces() || matches!(claim.motif, Motif::WinsPiece | Motif::WeakPiece);
    let mover = [assessment.best_move().from()];
    let deed = |motif: Motif| Claim::new(motif, 1).marking(Role::Attacker, mover);
    let counted = |deed: Claim| own(Claim { contrast: claim.contrast.map(Contrast::reversed), ..deed });
    Some(match (claim.motif, claim.motif.cause()) {
        _ if loses_piece && start.task() == Task::ForcedJump => own(deed(Motif::SafestJump)).beside(fault),
        (Motif::Contested, _) => counted(deed(Motif::TakesContested)),
        (Motif::WrongOrder | Motif::Urgent, _) => counted(deed(Motif::Urgent).naming(*fault.line.get(1)?)),
        (_, Some(cause)) if claim.key.is_none() && claim.contrast.is_some() => counted(deed(Motif::Avoids(cause))),
        (_, Some(cause)) => own(deed(Motif::Avoids(cause))).beside(fault),
        (_, None) => reason.clone().beside(fault),
    })
}

/// What to add where the move matters less than its reason might suggest.
fn remark(assessment: &Assessment, is_enough: bool) -> Option<Motif> {
    let (start, best) = (assessment.position(), assessment.best().score);
    let material_counts = start.game().features().material_counts;
    if material_counts && is_enough {
        None
    } else if material_counts && lead(start, start.turn()) > 0 && best.value() >= MAN {
        (start.task() == Task::Step).then_some(Motif::WellAhead)
    } else {
        let is_close = gap([best, assessment.others().first()?.score], start) < NOTICEABLE;
        (is_close && !best.is_decided()).then_some(Motif::OneOfSeveral)
    }
}
