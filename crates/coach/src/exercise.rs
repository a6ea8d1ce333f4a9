//! A position in which the learner has something to find: a puzzle, a step of a lesson, an ending, a problem, or a
//! mistake to try again.

use engine::{Engine, Limits, Verdict};
use rules::{Cell, History, Move, Position, Stop};
use serde::{Deserialize, Serialize};

use super::causes::{self, Comparison};
use super::defence::hardest_defence;
use super::grading::examiner::Examiner;
use super::problem_judge::Judge;
use super::problems::Aim;
use super::puzzles::Puzzle;
use super::reasons::wording::{self, Remark, fill, number};
use super::{Cause, Effort, JudgedMove, Reason, Theme, what_if};

/// Ample for the endings that are set, which the tables or the solver settle at once.
const PROOF: Limits = Limits { nodes: Some(2_000_000), ..Limits::NONE };
/// For saying why an exercise is solved. The miner finds the puzzles' themes with the same, so that the two agree.
pub(super) const EXPLAINING: Effort = Effort(30_000);

/// What counts as right.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Goal {
    /// Nothing: these moves are shown.
    Watch(Vec<Move>),
    /// Each of the learner's moves in this line. The others are the replies.
    Line(Vec<Move>),
    /// Any one of these moves.
    OneOf(Vec<Move>),
    /// Any move that is about as good as the best one, where this one was played.
    Sound(Box<JudgedMove>),
    /// Any move that is about as good as `best`, where only the two moves are known and not their review.
    Better { played: Move, best: Move },
    /// Any moves that keep the win against perfect defence, until the defender has no move or only `pieces_left`.
    Win { pieces_left: usize },
    /// So many moves that keep the draw against perfect play.
    Hold { moves: usize },
    /// A problem's own solution, if it has one, or any moves that are not shown to miss the aim.
    Reach { aim: Aim, solution: Vec<Move> },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exercise {
    pub start: Position,
    pub goal: Goal,
    /// A wrong first move, which is explained once the right one is found.
    pub foil: Option<Move>,
    /// What it is about. Of the foil's faults, one of these is told first.
    pub topics: Vec<Cause>,
    /// The cells to point out at the start.
    pub marks: Vec<Cell>,
}

/// The coach's answer to a move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub ruling: Ruling,
    /// For a wrong move, it never gives the right one away.
    pub reason: Option<Reason>,
    /// What a proof says of the move. It may be empty.
    pub remark: String,
    /// The exercise's foil, and what is wrong with it.
    pub foil: Option<(Move, Reason)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ruling {
    Wrong,
    /// Right, and the exercise goes on after this reply.
    GoOn(Move),
    Done,
}

impl Ruling {
    pub fn because(self, reason: Option<Reason>) -> Answer {
        Answer { ruling: self, reason, remark: String::new(), foil: None }
    }

    pub(super) fn saying(self, remark: Remark) -> Answer {
        let moves = if let Remark::WonIn { moves } | Remark::HoldFor { moves } = remark { moves } else { 0 };
        Answer { remark: fill(wording::remark(remark), |_| number(moves)), ..self.because(None) }
    }
}

impl From<&Puzzle> for Exercise {
    fn from(puzzle: &Puzzle) -> Exercise {
        let exercise = Exercise::new(puzzle.start, Goal::Line(puzzle.solution.clone()));
        Exercise { foil: puzzle.foil, topics: Theme::causes(&puzzle.themes), ..exercise }
    }
}

impl From<&JudgedMove> for Exercise {
    fn from(mistake: &JudgedMove) -> Exercise {
        Exercise::new(*mistake.position(), Goal::Sound(Box::new(mistake.clone())))
    }
}

impl Exercise {
    pub fn new(start: Position, goal: Goal) -> Exercise {
        Exercise { start, goal, foil: None, topics: Vec::new(), marks: Vec::new() }
    }

    /// Judges a legal move. `game` holds the right moves and the replies so far.
    pub fn judge(&self, engine: &mut Engine, game: &History, chosen: Move, effort: Effort, stop: &Stop) -> Answer {
        let reviewed = if let Goal::Sound(mistake) = &self.goal { Some(&**mistake) } else { None };
        let is_open = matches!(self.goal, Goal::Sound(_) | Goal::Better { .. });
        let judged = is_open.then(|| what_if(engine, game, chosen, reviewed, effort, stop)).flatten();
        let mut answer = self.rule(engine, game, chosen, judged.as_ref(), stop);
        if answer.ruling == Ruling::Wrong {
            let judged = judged.or_else(|| what_if(engine, game, chosen, None, effort, stop));
            let had_chances =
                judged.as_ref().is_some_and(|judged| !matches!(judged.scores()[0].verdict(), Verdict::Loss { .. }));
            let reply = || causes::reply_to(&mut Examiner::new(engine, game, effort, stop), game, chosen, had_chances);
            answer.reason = Some(judged.and_then(|judged| judged.refutation().cloned()).unwrap_or_else(reply));
        } else if answer.ruling == Ruling::Done {
            if matches!(self.goal, Goal::Line(_)) {
                answer.reason = point_of(engine, game, chosen, stop);
            }
            // A mistake from a game was found by a longer search than a puzzle's foil needs.
            let effort = if is_open { effort } else { EXPLAINING };
            let told = answer.reason.as_ref().and_then(Reason::cause);
            let topics: Vec<Cause> = self.topics.iter().copied().filter(|topic| Some(*topic) != told).collect();
            let fault = |foil: Move| fault_within(engine, &self.start, foil, &topics, effort, stop);
            answer.foil = self.foil.zip(self.foil.and_then(fault));
        }
        answer
    }

    /// Whether the move is right. A goal that takes any sound move needs it `judged`.
    pub(super) fn rule(
        &self,
        engine: &mut Engine,
        game: &History,
        chosen: Move,
        judged: Option<&JudgedMove>,
        stop: &Stop,
    ) -> Answer {
        let (ply, sound) = (game.moves().len(), judged.filter(|judged| judged.better().is_none()));
        let after = game.position().play(&chosen).unwrap_or(*game.position());
        match &self.goal {
            Goal::Watch(line) | Goal::Line(line) => match line.get(ply..).and_then(|rest| rest.strip_prefix(&[chosen]))
            {
                Some([reply, ..]) => Ruling::GoOn(*reply).because(None),
                Some([]) => Ruling::Done.because(None),
                None => Ruling::Wrong.because(None),
            },
            Goal::OneOf(moves) if moves.contains(&chosen) => Ruling::Done.because(None),
            Goal::Better { played, .. } if chosen == *played => Ruling::Wrong.because(None),
            Goal::Sound(_) | Goal::Better { .. } if let Some(sound) = sound => {
                Ruling::Done.because(Some(sound.reason.clone()))
            }
            Goal::Better { best, .. } if chosen == *best => Ruling::Done.because(None),
            Goal::OneOf(_) | Goal::Sound(_) | Goal::Better { .. } => Ruling::Wrong.because(None),
            Goal::Win { pieces_left } => defend(engine, &after, *pieces_left, stop),
            Goal::Hold { moves } => attack(engine, game, &after, moves.saturating_sub(ply / 2 + 1), stop),
            Goal::Reach { aim, solution } => Judge::new(engine, stop).rule(*aim, solution, game, chosen),
        }
    }

    /// A right move.
    pub fn hint(&self, engine: &mut Engine, game: &History, stop: &Stop) -> Option<Move> {
        match &self.goal {
            Goal::Watch(line) | Goal::Line(line) => line.get(game.moves().len()).copied(),
            Goal::OneOf(moves) => moves.first().copied(),
            Goal::Sound(mistake) => Some(mistake.assessment.best_move()),
            Goal::Better { best, .. } => Some(*best),
            Goal::Win { .. } | Goal::Hold { .. } => engine.solve(game.position(), PROOF, stop)?.best,
            Goal::Reach { aim, solution } => Judge::new(engine, stop).hint(*aim, solution, game),
        }
    }
}

/// What the solver has achieved with the moves of `game` and then `last`.
pub fn point_of(engine: &mut Engine, game: &History, last: Move, stop: &Stop) -> Option<Reason> {
    causes::looking_back(&mut Examiner::new(engine, game, EXPLAINING, stop), game, last)
}

/// What is wrong with a move, if the coach finds it poor and can say why.
pub fn fault_of(engine: &mut Engine, position: &Position, step: Move, stop: &Stop) -> Option<Reason> {
    fault_within(engine, position, step, &[], EXPLAINING, stop)
}

/// A fault that is one of the `topics`, or else the plainest.
pub(super) fn fault_within(
    engine: &mut Engine,
    position: &Position,
    step: Move,
    topics: &[Cause],
    effort: Effort,
    stop: &Stop,
) -> Option<Reason> {
    let game = &History::new(*position);
    let judged = what_if(engine, game, step, None, effort, stop).filter(|judged| judged.better().is_some())?;
    let is_aside = !topics.is_empty() && judged.reason.cause().is_none_or(|cause| !topics.contains(&cause));
    let on_topic = is_aside.then(|| {
        let examiner = &mut Examiner::new(engine, game, effort, stop);
        Comparison::new(examiner, game, &judged.assessment, step).reason_on(examiner, topics)
    });
    Some(on_topic.flatten().unwrap_or(judged.reason)).filter(Reason::has_claim)
}

/// The proved result for the side to move.
pub(super) fn verdict(engine: &mut Engine, position: &Position, stop: &Stop) -> Option<Verdict> {
    engine.look_up(position, stop).or_else(|| Some(engine.solve(position, PROOF, stop)?.score.verdict()))
}

/// How many of the moves are proved to lose.
pub(super) fn losing_moves(engine: &mut Engine, position: &Position, stop: &Stop) -> usize {
    let next = position.legal_moves().into_iter().filter_map(|step| position.play(&step));
    next.filter(|after| matches!(verdict(engine, after, stop), Some(Verdict::Win { .. }))).count()
}

/// The answer to a move that leads to `after`, in an ending that is won once the defender has only `pieces_left`.
fn defend(engine: &mut Engine, after: &Position, pieces_left: usize, stop: &Stop) -> Answer {
    let is_won = |position: &Position| position.count(position.turn()) <= pieces_left;
    match engine.solve(after, PROOF, stop).map(|solution| (solution.score.verdict(), solution.best)) {
        Some((Verdict::Loss { plies }, Some(longest))) if !is_won(after) => {
            // The longest defence may give a piece away, which would cut short an ending that is not played to the last.
            let hardest = (pieces_left > 0).then(|| hardest_defence(engine, after, &is_won, stop)).flatten();
            let go_on = Ruling::GoOn(hardest.unwrap_or(longest));
            plies.map_or(go_on.because(None), |plies| go_on.saying(Remark::WonIn { moves: usize::from(plies / 2) }))
        }
        Some((Verdict::Loss { .. }, _)) => Ruling::Done.because(None),
        Some((Verdict::Draw, _)) => Ruling::Wrong.saying(Remark::Drawn),
        Some((Verdict::Win { .. }, _)) => Ruling::Wrong.saying(Remark::Lost),
        _ => Ruling::Wrong.saying(Remark::Uncertain),
    }
}

/// The answer to a defender's move that leads to `after`.
fn attack(engine: &mut Engine, game: &History, after: &Position, moves_left: usize, stop: &Stop) -> Answer {
    match verdict(engine, after, stop) {
        Some(Verdict::Win { .. }) | None => return Ruling::Wrong.saying(Remark::Lost),
        Some(Verdict::Draw) if moves_left > 0 && after.pieces().count() > 2 => {}
        Some(_) => return Ruling::Done.because(None),
    }
    match hardest_attack(engine, game, after, stop) {
        Some(reply) => Ruling::GoOn(reply).saying(Remark::HoldFor { moves: moves_left }),
        None => Ruling::Done.because(None),
    }
}

/// Of the replies that keep the draw in `after`, one that keeps the attacker's pieces and does not go round in a circle,
/// and then the one that leaves the most ways to go wrong.
pub(super) fn hardest_attack(engine: &mut Engine, game: &History, after: &Position, stop: &Stop) -> Option<Move> {
    let test = |reply: Move| {
        let next = after.play(&reply).filter(|next| verdict(engine, next, stop) == Some(Verdict::Draw))?;
        let keeps_pieces = next.legal_moves().iter().all(|step| !step.is_capture());
        let is_new = next != *game.position() && !game.repeatable().contains(&next);
        Some(((keeps_pieces, is_new, losing_moves(engine, &next, stop)), reply))
    };
    after.legal_moves().into_iter().filter_map(test).max_by_key(|(trial, _)| *trial).map(|(_, reply)| reply)
}
