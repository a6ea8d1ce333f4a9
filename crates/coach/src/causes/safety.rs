//! Checkers: threats, and the moves that are good because they lose nothing.

use engine::checkers::can_force_lead;
use rules::position::Task;
use rules::{Move, Position, Side};

use super::material::lasting_lead;
use super::{Case, Rival};
use crate::grading::grade::SLIP;
use crate::reasons::claim::{Claim, Role};
use crate::reasons::motif::Motif;
use crate::reasons::playout::{is_jump_due, jumps, lead, with_turn};

/// Whether a checkers move loses no piece to the jumps that follow at once.
pub(crate) fn looks_safe(position: &Position, step: Move) -> bool {
    !loses_piece(position, step, &[0])
}

pub(crate) fn has_safe_move(position: &Position) -> bool {
    position.legal_moves().into_iter().any(|step| looks_safe(position, step))
}

/// Whether the move loses a piece by force, within any of these numbers of plies that are not jumps.
pub(super) fn loses_piece(position: &Position, step: Move, steps: &[usize]) -> bool {
    let other = !position.turn();
    let is_lost =
        |after: Position| steps.iter().any(|steps| can_force_lead(&after, other, lead(position, other) + 1, *steps));
    position.play(&step).is_none_or(is_lost)
}

/// The jump, or the first move of a shot, with which the side would win a piece if it were its turn.
pub(super) fn threat(position: &Position, side: Side) -> Option<Move> {
    let passed = with_turn(position, side)?;
    let is_forcing = |step: Move, after: &Position| step.is_capture() || after.task() == Task::ForcedJump;
    let wins = |step: &Move| {
        let after = passed.play(step).filter(|after| is_forcing(*step, after));
        after.is_some_and(|after| can_force_lead(&after, side, lead(position, side) + 1, 1))
    };
    passed.legal_moves().into_iter().find(wins)
}

/// The step with which the side would attack a piece that cannot be saved, if it were its turn.
fn coming_attack(position: &Position, side: Side) -> Option<Move> {
    let passed = with_turn(position, side).filter(|passed| passed.task() == Task::Step)?;
    let wins =
        |after: Position| !jumps(&after, side).is_empty() && can_force_lead(&after, side, lead(position, side) + 1, 3);
    passed.legal_moves().into_iter().find(|step| passed.play(step).is_some_and(wins))
}

impl Rival {
    /// Whether it loses a piece by force, and the score bears that out.
    pub(super) fn loses_piece(&self) -> bool {
        self.gap >= SLIP && loses_piece(self.line.after(0), self.step(), &[0, 2, 4, 6])
    }
}

/// The move, if it is a step that keeps all of the side's pieces.
fn safe_step(case: &Case) -> Option<Move> {
    let (start, step) = (case.start(), *case.line.moves().first()?);
    let is_kept = lasting_lead(case.line, case.winner, 3) >= lead(start, case.winner);
    (!step.is_capture() && is_kept && !loses_piece(start, step, &[0, 2, 4])).then_some(step)
}

/// Whether at least this many in every three of the other moves lose a piece.
fn others_lose(case: &Case, thirds: usize) -> bool {
    3 * case.rivals.iter().filter(|rival| rival.loses_piece()).count() >= thirds * case.rivals.len()
}

/// The other side threatened to win a piece, as it would after many other moves, and after this one it cannot.
pub(super) fn meets_threat(case: &Case) -> Vec<Claim> {
    let (start, rival) = (case.start(), !case.winner);
    let claim = |step: Move| {
        let (key, motif) = match threat(start, rival) {
            Some(jump) if jump.captured().any(|cell| cell == step.from()) => (jump, Motif::Escapes),
            Some(jump) if case.board().gap_for(jump) == Some(step.to()) => (jump, Motif::Covers),
            Some(jump) if jump.is_capture() => (jump, Motif::MeetsThreat),
            Some(gift) => (gift, Motif::StopsShot),
            None => (coming_attack(start, rival)?, Motif::StopsAttack),
        };
        let claim = Claim::new(motif, 1).naming(key).marking(Role::Attacker, [key.from()]);
        let claim = claim.marking(Role::Victim, key.captured()).marking(Role::Gap, [key.to()]);
        others_lose(case, if key.is_capture() { 1 } else { 2 }).then_some(claim)
    };
    Vec::from_iter(safe_step(case).and_then(claim))
}

/// Every other move loses a piece.
pub(super) fn only_safe_move(case: &Case) -> Vec<Claim> {
    holds_on(case, Motif::OnlySafeMove, 3)
}

/// The move offers no piece, not even in trade, and most other moves lose one.
pub(super) fn waits(case: &Case) -> Vec<Claim> {
    if is_jump_due(case.line.after(1), None) { Vec::new() } else { holds_on(case, Motif::Waits, 2) }
}

fn holds_on(case: &Case, motif: Motif, thirds: usize) -> Vec<Claim> {
    let step = safe_step(case).filter(|_| !case.rivals.is_empty() && others_lose(case, thirds));
    Vec::from_iter(step.map(|step| Claim::new(motif, 1).marking(Role::Attacker, [step.from()])))
}

/// Every move loses a piece.
pub(super) fn least_harm(case: &Case) -> Vec<Claim> {
    let (start, plies) = (case.start(), case.line.pause_near(3));
    let is_lost = lasting_lead(case.line, case.winner, plies) < lead(start, case.winner)
        && start.legal_moves().into_iter().all(|step| loses_piece(start, step, &[0, 2, 4]));
    Vec::from_iter(is_lost.then(|| Claim::new(Motif::LeastHarm, plies)))
}
