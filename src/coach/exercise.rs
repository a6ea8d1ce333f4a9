//! A position in which the learner has something to find: a puzzle, a step of a lesson, or a mistake to try again.

use super::grading::examiner::{Examiner, Look};
use super::puzzles::Puzzle;
use super::reasons::wording::{self, Remark, fill, number};
use super::{Assessment, Effort, Grade, JudgedMove, Reason, causes, what_if};
use crate::engine::{Engine, History, Limits, Move, Position, Solution, Stop, Verdict};

/// Ample for the lessons' endings, which the tables or the solver settle at once.
const PROOF: Limits = Limits { nodes: Some(2_000_000), ..Limits::NONE };

/// What counts as right.
#[derive(Clone, Debug, PartialEq)]
pub enum Goal {
    /// Each of the learner's moves in this line. The others are the replies.
    Line(Vec<Move>),
    /// Any one of these moves.
    OneOf(Vec<Move>),
    /// Any move that is about as good as the best one, where this one was played.
    Sound(Box<JudgedMove>),
    /// Any moves that keep the win against perfect defence, until the defender has no move or only `pieces_left`.
    Win { pieces_left: usize },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Exercise {
    pub start: Position,
    pub goal: Goal,
}

/// The coach's answer to a move.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub ruling: Ruling,
    /// For a wrong move, it never gives the right one away.
    pub reason: Option<Reason>,
    /// What a proof says of the move. It may be empty.
    pub remark: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruling {
    Wrong,
    /// Right, and the exercise goes on after this reply.
    GoOn(Move),
    Done,
}

impl Ruling {
    fn because(self, reason: Option<Reason>) -> Answer {
        Answer { ruling: self, reason, remark: String::new() }
    }

    fn saying(self, remark: Remark) -> Answer {
        let moves = if let Remark::WonIn { moves } = remark { moves } else { 0 };
        Answer { ruling: self, reason: None, remark: fill(wording::remark(remark), |_| number(moves)) }
    }
}

impl From<&Puzzle> for Exercise {
    fn from(puzzle: &Puzzle) -> Exercise {
        Exercise { start: puzzle.start, goal: Goal::Line(puzzle.solution.clone()) }
    }
}

impl From<&JudgedMove> for Exercise {
    fn from(mistake: &JudgedMove) -> Exercise {
        Exercise { start: *mistake.position(), goal: Goal::Sound(Box::new(mistake.clone())) }
    }
}

impl Exercise {
    /// Judges a legal move. `game` holds the right moves and the replies so far.
    pub fn judge(&self, engine: &mut Engine, game: &History, chosen: Move, effort: Effort, stop: &Stop) -> Answer {
        let (ply, learner) = (game.moves().len(), self.start.turn());
        match &self.goal {
            Goal::Line(line) => match line.get(ply..).and_then(|rest| rest.strip_prefix(&[chosen])) {
                Some([reply, ..]) => Ruling::GoOn(*reply).because(None),
                Some([]) => {
                    let rest = Examiner::new(engine, game, effort, stop).after(game, chosen, Look::First);
                    Ruling::Done.because(causes::looking_back(game, &rest))
                }
                None => {
                    let judged = what_if(engine, game, chosen, None, effort, stop);
                    Ruling::Wrong.because(judged.and_then(|judged| judged.refutation().cloned()))
                }
            },
            Goal::OneOf(moves) if moves.contains(&chosen) => Ruling::Done.because(None),
            Goal::OneOf(_) => Ruling::Wrong.because(None),
            Goal::Sound(mistake) => match what_if(engine, game, chosen, Some(mistake), effort, stop) {
                Some(judged) if judged.better().is_none() => Ruling::Done.because(Some(judged.reason)),
                judged => Ruling::Wrong.because(judged.and_then(|judged| judged.refutation().cloned())),
            },
            Goal::Win { pieces_left } => {
                let after = game.position().play(&chosen).unwrap_or(*game.position());
                defend(engine.solve(&after, PROOF, stop), after.count(!learner) <= *pieces_left)
            }
        }
    }

    /// A right move.
    pub fn hint(&self, engine: &mut Engine, game: &History, stop: &Stop) -> Option<Move> {
        match &self.goal {
            Goal::Line(line) => line.get(game.moves().len()).copied(),
            Goal::OneOf(moves) => moves.first().copied(),
            Goal::Sound(mistake) => Some(mistake.assessment.best_move()),
            Goal::Win { .. } => engine.solve(game.position(), PROOF, stop)?.best,
        }
    }
}

/// The answer to a move that leaves the defender with this result.
fn defend(solution: Option<Solution>, is_far_enough: bool) -> Answer {
    match solution.map(|solution| (solution.score.verdict(), solution.best)) {
        Some((Verdict::Loss { plies }, Some(reply))) if !is_far_enough => match plies {
            Some(plies) => Ruling::GoOn(reply).saying(Remark::WonIn { moves: usize::from(plies / 2) }),
            None => Ruling::GoOn(reply).because(None),
        },
        Some((Verdict::Loss { .. }, _)) => Ruling::Done.because(None),
        Some((Verdict::Draw, _)) => Ruling::Wrong.saying(Remark::Drawn),
        Some((Verdict::Win { .. }, _)) => Ruling::Wrong.saying(Remark::Lost),
        _ => Ruling::Wrong.saying(Remark::Uncertain),
    }
}

/// The best move, as the first of its reason's line.
pub fn hint(engine: &mut Engine, game: &History, effort: Effort, stop: &Stop) -> Option<Reason> {
    let examiner = &mut Examiner::new(engine, game, effort, stop);
    let assessment = Assessment::searched(examiner, game, Look::Second)?;
    Some(causes::in_favour(examiner, game, &assessment, assessment.best_move())).filter(|_| !stop.is_raised())
}

/// The safety net: what is wrong with the game's last move, if it is a blunder or gives a piece away.
pub fn blunder(engine: &mut Engine, game: &History, effort: Effort, stop: &Stop) -> Option<Reason> {
    let mut game = game.clone();
    let played = game.undo().filter(|_| game.position().legal_moves().len() > 1)?;
    let judged = what_if(engine, &game, played, None, effort, stop)?;
    (judged.grade == Grade::Blunder || judged.gives_piece).then_some(judged.reason)
}
