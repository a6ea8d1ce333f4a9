//! The field of moves in one position: those that are as good as the best, and those that are clearly worse.

use engine::score::Value;
use engine::{Line, Verdict};
use rules::{History, Move};

use super::safety::loses_piece;
use super::{NOTICEABLE, gap};
use crate::grading::Assessment;
use crate::grading::chances::{fall, winning_value};
use crate::grading::examiner::{Examiner, Look};
use crate::grading::grade::{SLIP, resistance_lost};
use crate::reasons::claim::Claim;
use crate::reasons::playout::{Playout, lead};
use crate::reasons::standing::Standing;

/// The most moves besides the best that get a search of their own.
const MOST_CHECKED: usize = 3;
/// A Kōnane move that gives up this much of the chances is the worse, and not merely searched differently.
const CLEAR_FALL: f32 = 0.06;

pub(super) struct Field<'a> {
    game: &'a History,
    pub assessment: Assessment,
    /// The moves that have had a search of their own.
    checked: Vec<Move>,
}

impl<'a> Field<'a> {
    pub fn new(examiner: &mut Examiner, game: &'a History, assessment: Assessment) -> Field<'a> {
        let mut field = Field { game, assessment, checked: Vec::new() };
        if !field.assessment.others().is_empty() {
            // The search for the best has left much behind that makes a second survey surer than the first.
            examiner.survey(game, Look::First).into_iter().for_each(|line| field.take(line));
        }
        // The next best is searched, and if it proves clearly worse, so is the move that takes its place.
        for _ in 0..2 {
            if let Some(next) = field.assessment.others().first().map(|line| line.moves[0])
                && field.check(examiner, next)
                && !field.is_worse(field.assessment.line_of(next))
            {
                break;
            }
        }
        field.prefer_safe_move(examiner);
        field
    }

    /// Takes in a line for a move other than the best, which stays the best.
    fn take(&mut self, line: Line) {
        let best = self.assessment.best().clone();
        if line.moves[0] != best.moves[0] {
            self.assessment.take(Line { score: line.score.min(best.score), ..line });
            self.assessment.take(best);
        }
    }

    /// Whether the move has been searched, now if not before.
    fn check(&mut self, examiner: &mut Examiner, step: Move) -> bool {
        if !self.checked.contains(&step) && self.checked.len() < MOST_CHECKED {
            self.checked.push(step);
            self.take(examiner.after(self.game, step, Look::First));
        }
        self.checked.contains(&step)
    }

    fn gap(&self, line: &Line) -> Value {
        gap([self.assessment.best().score, line.score], self.game.position())
    }

    /// Whether the move loses a piece by force, within any of these numbers of plies that are not jumps.
    fn loses_piece(&self, line: &Line, steps: &[usize]) -> bool {
        let start = self.game.position();
        start.game().features().material_counts && loses_piece(start, line.moves[0], steps)
    }

    fn gives_piece(&self, line: &Line) -> bool {
        self.loses_piece(line, &[0])
    }

    /// The mover's lead in pieces once the jumps that follow at once are over.
    fn lead_after(&self, line: &Line) -> i32 {
        let (start, line) = (self.game.position(), Playout::new(self.game.position(), &line.moves));
        lead(line.after(line.pause_near(1)), start.turn())
    }

    /// Far ahead or far behind, the engine will give a piece away as readily as keep it. A learner should keep it.
    fn prefer_safe_move(&mut self, examiner: &mut Examiner) {
        let best = self.assessment.best().clone();
        let will_do = |field: &Field, line: &Line| field.gap(line) < NOTICEABLE && !field.gives_piece(line);
        let safe = self.assessment.others().iter().find(|line| will_do(self, line)).map(|line| line.moves[0]);
        if let Some(safe) = safe.filter(|_| self.gives_piece(&best) && !best.score.is_proved())
            && self.check(examiner, safe)
            && will_do(self, self.assessment.line_of(safe))
        {
            self.assessment.take(Line { score: best.score, ..self.assessment.line_of(safe).clone() });
        }
    }

    fn is_worse(&self, line: &Line) -> bool {
        let (start, best) = (self.game.position(), self.assessment.best());
        match best.score.verdict() {
            Verdict::Loss { .. } => resistance_lost(best.score, line.score, start) > 0,
            Verdict::Win { .. } => self.gap(line) >= winning_value(start),
            _ if !start.game().features().material_counts => fall(best.score, line.score, start) >= CLEAR_FALL,
            // Scores flatten out once a side is winning, and a whole piece moves them little.
            _ if self.lead_after(line) < self.lead_after(best) => self.gap(line) >= NOTICEABLE,
            _ => self.gap(line) >= SLIP,
        }
    }

    /// Whether even the next best move is clearly worse.
    pub fn has_one_best(&self) -> bool {
        self.assessment.others().iter().all(|line| self.is_worse(line))
    }

    /// A clearly worse move, but for those `passed_over`. It is the next best, if even that is worse. Otherwise it is
    /// the best of those that lose a piece by force, or else of those that stay worse after a search of their own.
    pub fn worse_move(&mut self, examiner: &mut Examiner, passed_over: &[Move]) -> Option<Move> {
        while passed_over.len() < MOST_CHECKED {
            let is_left = |line: &&Line| self.is_worse(line) && !passed_over.contains(&line.moves[0]);
            let left = || self.assessment.others().iter().filter(is_left);
            let is_next_best = passed_over.is_empty() && self.has_one_best();
            if let Some(line) = left().find(|line| !is_next_best && self.loses_piece(line, &[0, 2, 4])) {
                return Some(line.moves[0]);
            }
            // With the last search, take the move that is surest to stand it.
            let surest = left().next_back().filter(|_| self.checked.len() + 1 == MOST_CHECKED && !is_next_best);
            let step = surest.or(left().next())?.moves[0];
            if !self.check(examiner, step) {
                break;
            } else if self.is_worse(self.assessment.line_of(step)) {
                return Some(step);
            }
        }
        None
    }

    /// How much the choice matters, unless it plainly does. `fault` is that of the worse move that will be named.
    pub fn standing(&self, fault: Option<&Claim>) -> Option<Standing> {
        let (best, others) = (self.assessment.best().score, self.assessment.others());
        let wins = |line: &Line| matches!(line.score.verdict(), Verdict::Win { .. });
        Some(match best.verdict() {
            _ if others.is_empty() => return None,
            Verdict::Loss { .. } if fault.is_some() => Standing::SomeLoseSooner,
            Verdict::Loss { .. } => Standing::AllLose,
            Verdict::Win { .. } if others.iter().all(wins) => Standing::AllWin,
            Verdict::Win { .. } if others.iter().any(wins) => Standing::SeveralWin,
            Verdict::Win { .. } => return None,
            _ if self.has_one_best() => return None,
            _ if fault.is_some_and(Claim::costs_pieces) && !self.loses_piece(self.assessment.best(), &[0, 2, 4]) => {
                Standing::SomeLosePiece
            }
            _ if fault.is_some() => Standing::SomeGoWrong,
            _ => Standing::Close,
        })
    }
}
