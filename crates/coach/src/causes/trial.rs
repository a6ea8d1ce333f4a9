//! Testing that a cause is the cause: take it away, and the difference between the two moves should go too.

use engine::Score;
use rules::{Move, Position};

use crate::grading::chances::comparable;
use crate::reasons::claim::Angle;
use crate::reasons::reason::Reason;

#[derive(Clone, Copy, Debug)]
pub struct Trial {
    /// With the cause taken away.
    pub position: Position,
    /// Whether the position stands for the move played, and should be better than it. If not, it stands for the better
    /// move, and should be worse.
    is_mended: bool,
    start: Position,
    /// Of the better move and of the one played.
    scores: [Score; 2],
}

impl Trial {
    pub(super) fn new(position: Position, angle: Angle, start: &Position, scores: [Score; 2]) -> Trial {
        Trial { position, is_mended: angle == Angle::Allows, start: *start, scores }
    }

    /// The trial of a poor move's cause. Where nothing can be taken off the board, the move that avoids it is played.
    pub fn of(reason: &Reason, better: Move, scores: [Score; 2]) -> Option<Trial> {
        let (claim, start) = (reason.claim.as_ref().filter(|claim| claim.motif.cause().is_some())?, &reason.start);
        let avoiding = if reason.angle == Angle::Misses { *reason.line.first()? } else { better };
        Some(match claim.without {
            Some(position) => Trial::new(position, reason.angle, start, scores),
            None => Trial::new(start.play(&avoiding)?, Angle::Allows, start, scores),
        })
    }

    /// Whether there is a difference to take away. There is none where the game is won or lost after either move.
    pub fn is_telling(&self) -> bool {
        let [better, played] = comparable(self.scores, &self.start);
        better > played
    }

    /// Whether at least half of the difference goes, given the score of the position for its side to move.
    pub fn is_passed(&self, score: Score) -> bool {
        let value = if self.position.turn() == self.start.turn() { score } else { -score }.value();
        let [better, played] = comparable(self.scores, &self.start);
        let half_way = better.midpoint(played);
        if self.is_mended { value >= half_way && value > played } else { value <= half_way && value < better }
    }
}
