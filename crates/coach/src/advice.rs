//! Help during a game: a hint, and the safety net.

use engine::Engine;
use rules::{History, Stop};

use super::grading::examiner::{Examiner, Look};
use super::{Assessment, Effort, Grade, Reason, causes, what_if};

/// The best move, as the first of its reason's line.
pub fn hint(engine: &mut Engine, game: &History, effort: Effort, stop: &Stop) -> Option<Reason> {
    let examiner = &mut Examiner::new(engine, game, effort, stop);
    let assessment = Assessment::searched(examiner, game, Look::Second)?;
    Some(causes::for_hint(examiner, game, assessment)).filter(|_| !stop.is_raised())
}

/// The safety net: what is wrong with the game's last move, if it is a blunder or gives a piece away.
pub fn blunder(engine: &mut Engine, game: &History, effort: Effort, stop: &Stop) -> Option<Reason> {
    let mut game = game.clone();
    let played = game.undo().filter(|_| game.position().legal_moves().len() > 1)?;
    let judged = what_if(engine, &game, played, None, effort, stop)?;
    (judged.grade == Grade::Blunder || judged.gives_piece).then_some(judged.reason)
}
