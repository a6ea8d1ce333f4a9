//! Checkers: what the rules must be for each thing that the coach says to be true.

use rules::{Laws, Position, Rules};

use crate::reasons::claim::Cause;
use crate::reasons::motif::Motif;

/// Whether the motif means anything under the position's rules. One that is not listed is shown by the moves alone.
pub(super) fn is_sound(motif: Motif, position: &Position) -> bool {
    use Motif::*;
    let Some(Laws { must_capture, kings_fly, men_capture_backwards, men_capture_kings, .. }) = position.rules().laws()
    else {
        return true;
    };
    match motif {
        // A gift works only if it must be taken.
        _ if matches!(motif.cause(), Some(Cause::Shot | Cause::TwoForOne)) => must_capture,
        ForcedExchange | PreparesExchange | DrawsGuard | TakesAsMany => must_capture,
        // A flying king is not cornered or walked down, and has no need of the centre.
        TrappedKing | HemsKing | DoubleCorner | ClosesIn | KingToCentre | TowardsCentre => !kings_fly,
        // A lone flying king draws against three, so a trade may throw the win away.
        TradeAhead => must_capture && !kings_fly,
        // A man is attacked only from the next square, and mostly from in front.
        BacksUp => !kings_fly && !men_capture_backwards,
        // When two pieces meet, the one to move must give way.
        Opposition | UsesOpposition => !kings_fly && men_capture_kings,
        Ending(_) => position.rules() == Rules::Checkers,
        _ => true,
    }
}
