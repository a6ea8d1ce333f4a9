//! One move, graded and explained.

use std::sync::Arc;

use engine::{Engine, Score, Verdict};
use rules::position::Task;
use rules::{History, Move, Position, Side, Stop};
use serde::{Deserialize, Serialize};

use super::causes::{self, Comparison, Trial};
use super::grading::chances::{chances, fall};
use super::grading::examiner::{Effort, Examiner, Look};
use super::grading::grade::{MOST_OF_A_MAN, is_as_good_as_lost, is_ballot, is_theory, resistance_lost};
use super::grading::hindsight::{Turn, look_again};
use super::reasons::claim::{Angle, Claim};
use super::reasons::motif::Motif;
use super::reasons::playout::{Playout, is_jump_due};
use super::reasons::wording::{self, Stakes, Voice, fill, paragraph};
use super::{Assessment, Grade, Reason};

/// A move is no find among fewer choices than this.
const FEWEST_CHOICES: usize = 3;
/// What takes this many plies to show is hard to see.
const HARD_TO_SEE: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JudgedMove {
    pub played: Move,
    pub grade: Grade,
    /// For the move if it is sound, and otherwise against it.
    pub reason: Reason,
    /// What the better move achieves, unless this one was about as good.
    pub instead: Option<Reason>,
    /// Whether it was the only sound move, and not an obvious one.
    pub is_hard_find: bool,
    /// Whether it loses a piece that the best move keeps.
    pub(super) gives_piece: bool,
    /// Of the position before it.
    pub(super) assessment: Arc<Assessment>,
}

/// Judges any legal move, where `game` stands before it. With the review's judgement of the move that was really
/// played there, the answer is measured against the same best move. `None` if the work was stopped.
pub fn what_if(
    engine: &mut Engine,
    game: &History,
    chosen: Move,
    reviewed: Option<&JudgedMove>,
    effort: Effort,
    stop: &Stop,
) -> Option<JudgedMove> {
    let mut game = game.clone();
    game.play(chosen).ok()?;
    let examiner = &mut Examiner::new(engine, &game, effort, stop);
    game.undo();
    let assessment = match reviewed.filter(|reviewed| reviewed.position() == game.position()) {
        Some(reviewed) if reviewed.played == chosen => return Some(reviewed.clone()),
        Some(reviewed) => {
            let mut assessment = Assessment::clone(&reviewed.assessment);
            if chosen != assessment.best_move() {
                assessment.take(examiner.after(&game, chosen, Look::Second));
            }
            assessment
        }
        None => {
            let mut turns = [Turn::new(examiner, &game, chosen, None)?];
            if turns[0].is_in_doubt() {
                look_again(examiner, &mut game, &mut turns, Look::Second);
            }
            let [turn] = turns;
            turn.assessment
        }
    };
    Some(JudgedMove::of(examiner, &game, assessment, chosen, Grade::Best)).filter(|_| !stop.is_raised())
}

impl JudgedMove {
    /// `game` stands before the move, whose grade is `at_best` or worse.
    pub(super) fn of(
        examiner: &mut Examiner,
        game: &History,
        assessment: Assessment,
        played: Move,
        at_best: Grade,
    ) -> JudgedMove {
        let (position, best, score) = (game.position(), assessment.best().score, assessment.line_of(played).score);
        let mut grade = Grade::of(best, score, position).max(at_best);
        let is_at_stake = !grade.is_sound();
        let is_theory = is_theory(position, played);
        let costs_piece = |angle: Angle| causes::costs_piece(game, &assessment, played, angle);
        let gives_piece = !is_theory && costs_piece(Angle::Allows);
        if is_theory {
            grade = grade.min(Grade::Good);
        } else if gives_piece || !score.is_decided() && costs_piece(Angle::Misses) {
            grade = grade.max(Grade::Inaccuracy);
        }

        let is_poor = !grade.is_sound() || !is_theory && resistance_lost(best, score, position) > 0;
        let (reason, instead) = if is_poor {
            let against = Comparison::new(examiner, game, &assessment, played).reason(examiner, is_at_stake);
            (against, Some(causes::in_favour(examiner, game, &assessment, assessment.best_move())))
        } else if is_ballot(position, played) {
            let line = Playout::new(position, &[played]);
            (Reason::new(&line, score, Angle::Achieves, Some(Claim::new(Motif::Ballot, 1)), None), None)
        } else {
            (causes::in_favour(examiner, game, &assessment, played), None)
        };
        // A piece thrown away is a mistake however lopsided the game, until the result is proved.
        let is_thrown_away = reason.angle == Angle::Allows && reason.cause().is_some() && gives_piece;
        if is_thrown_away && !best.is_decided() && best.value() - score.value() >= MOST_OF_A_MAN {
            grade = grade.max(Grade::Mistake);
        }
        let is_hard_find = grade == Grade::Best && is_hard_find(examiner, game, &assessment, played, &reason);
        JudgedMove { played, grade, reason, instead, is_hard_find, gives_piece, assessment: Arc::new(assessment) }
    }

    /// The position before the move.
    pub fn position(&self) -> &Position {
        self.assessment.position()
    }

    pub fn mover(&self) -> Side {
        self.position().turn()
    }

    /// The move to have played, unless this one was about as good.
    pub fn better(&self) -> Option<Move> {
        self.instead.as_ref().map(|_| self.assessment.best_move())
    }

    /// The scores of the best move and of this one.
    pub fn scores(&self) -> [Score; 2] {
        [self.assessment.best().score, self.assessment.line_of(self.played).score]
    }

    /// The chances that the move gives up.
    pub fn fall(&self) -> f32 {
        let [best, played] = self.scores();
        fall(best, played, self.position())
    }

    /// The side's chances before the move, with best play.
    pub fn chances_before(&self, side: Side) -> f32 {
        self.chances(self.scores()[0], side)
    }

    pub fn chances_after(&self, side: Side) -> f32 {
        self.chances(self.scores()[1], side)
    }

    /// What a poor move lets the opponent do, if that is simple to say.
    pub fn refutation(&self) -> Option<&Reason> {
        Some(&self.reason).filter(|reason| reason.is_refutation())
    }

    /// The test of the cause that is given for a poor move.
    pub fn trial(&self) -> Option<Trial> {
        Trial::of(&self.reason, self.better()?, self.scores())
    }

    /// Why the move is good or bad, and what was at stake. It gives the better move away.
    pub fn explanation(&self, voice: impl Into<Voice>) -> String {
        let (voice, better) = (voice.into(), self.assessment.best_move());
        let stakes = fill(self.stakes().map_or("", wording::stakes), |_| better.to_string());
        let contrast = self.instead.as_ref().map(|_| self.reason.contrast_words(voice));
        paragraph([self.reason.words(voice), contrast.unwrap_or_default(), stakes, self.reason.merit_words(voice)])
    }

    /// How much less of a fight the move put up than it might have, in a lost position.
    pub(super) fn resistance_lost(&self) -> u32 {
        let [best, played] = self.scores();
        resistance_lost(best, played, self.position())
    }

    fn stakes(&self) -> Option<Stakes> {
        let [best, played] = self.scores();
        Some(match (best.verdict(), played.verdict()) {
            _ if self.instead.is_none() => return self.is_hard_find.then_some(Stakes::HardFind),
            (Verdict::Loss { .. }, _) => Stakes::LastsLonger,
            _ if is_as_good_as_lost(best, self.position()) => Stakes::FightsHarder,
            (Verdict::Win { .. }, Verdict::Win { .. }) => Stakes::WinsSooner,
            (Verdict::Win { .. }, Verdict::Draw | Verdict::Loss { .. }) => Stakes::WouldHaveWon,
            (Verdict::Draw, Verdict::Loss { .. }) => Stakes::WouldHaveDrawn,
            _ => Stakes::WasBetter,
        })
    }

    fn chances(&self, score: Score, side: Side) -> f32 {
        chances(if side == self.mover() { score } else { -score }, self.position())
    }
}

/// Whether every other move is an error, and it takes some sight to tell: either this one starts a combination, or the
/// next best looks as good at first.
fn is_hard_find(examiner: &mut Examiner, game: &History, assessment: &Assessment, played: Move, why: &Reason) -> bool {
    let (position, best) = (game.position(), assessment.best().score);
    let is_error = |score: Score| Grade::of(best, score, position).is_error();
    let Some(runner_up) = assessment.others().first() else { return false };
    let has_choice = assessment.others().len() + 1 >= FEWEST_CHOICES && !is_jump_due(position, Some(&played));
    if !has_choice || played != assessment.best_move() || !is_error(runner_up.score) {
        return false;
    }
    let is_combination = why.gains().is_some() && why.sight() >= Some(HARD_TO_SEE);
    let is_subtle = match position.task() {
        Task::Step => {
            assessment.others().iter().filter(|other| causes::looks_safe(position, other.moves[0])).count() > 1
        }
        _ => assessment.others().len() >= 2 * FEWEST_CHOICES,
    };
    (is_combination || is_subtle) && is_error(examiner.after(game, runner_up.moves[0], Look::First).score)
}
