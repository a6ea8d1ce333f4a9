//! A set-up position from the user's own file, as an exercise.

use engine::{Engine, Score, is_ending};
use record::{GameResult, Record};
use rules::{History, Move, Position, Side, SideNames, Stop};
use serde::{Deserialize, Serialize};

use super::Effort;
use super::exercise::{Exercise, Goal, Ruling};
use super::grading::chances::winning_value;
use super::problem_judge::{EFFORT, Evaluation, Judge};

/// For a win that the file states, but neither it nor a first search shows.
const LONG_EFFORT: Effort = Effort(8 * EFFORT.0);
/// Only a won ending is played out beyond this, since nothing else is sure to finish.
const PLIES_GIVEN: usize = 15;
/// Far more than any ending takes, unless there was no memory for its tables.
const MOST_PLIES: usize = 500;

/// What the solver is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aim {
    Win,
    Draw,
    /// Find the best move, where neither the file nor the engine knows the result.
    Best,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub start: Position,
    /// The defender may be the one to move first.
    pub solver: Side,
    pub aim: Aim,
    /// Whether the file gives a result that is proved wrong. The aim is then the proved one.
    pub is_corrected: bool,
    /// Whether the engine sees that the aim can be reached.
    pub is_confirmed: bool,
    /// The file's solution, which may be empty.
    pub solution: Vec<Move>,
    /// The defender's move, if the problem starts with one.
    pub first_defence: Option<Move>,
}

/// The engine's own answer to a problem.
#[derive(Clone, Debug, PartialEq)]
pub struct Playout {
    /// From the problem's start. Each of the solver's moves has been ruled right.
    pub moves: Vec<Move>,
    /// Whether the engine sees that they reach the aim.
    pub is_confirmed: bool,
}

impl Problem {
    /// `None` if the side to move has no move.
    pub fn of(engine: &mut Engine, record: &Record, stop: &Stop) -> Option<Problem> {
        let (start, mover) = (*record.start(), record.start().turn());
        engine.forget();
        let mut judge = Judge::new(engine, stop);
        let Evaluation { mut score, best } = judge.evaluate(&start, EFFORT);
        best?;
        let is_unclear = !score.is_decided() && score.value().abs() < winning_value(&start);
        if is_unclear && record.is_empty() && matches!(record.result(), GameResult::Win(_)) {
            score = judge.evaluate(&start, LONG_EFFORT).score;
        }
        let seen = match score.value() {
            _ if score == Score::DRAW => GameResult::Draw,
            value if value.abs() < winning_value(&start) => GameResult::Unknown,
            value => GameResult::Win(if value > 0 { mover } else { !mover }),
        };
        let stated = record.result();
        let is_corrected = score.is_decided() && stated != GameResult::Unknown && stated != seen;
        let result = if is_corrected || stated == GameResult::Unknown { seen } else { stated };
        let (solver, aim) = casting(&start, result);
        let is_confirmed = seen == result || aim == Aim::Draw && seen == GameResult::Unknown;
        let solution: Vec<Move> =
            record.main_line().map_while(|at| record.played(at)).filter(|_| !is_corrected).collect();
        let defence = || solution.first().copied().or_else(|| judge.reply(aim, &History::new(start), &start));
        let first_defence = (solver != mover).then(defence).flatten();
        Some(Problem { start, solver, aim, is_corrected, is_confirmed, solution, first_defence })
    }

    /// The solver, unless the engine finds the file's result wrong or has to supply one.
    pub fn stated_solver(record: &Record) -> Side {
        casting(record.start(), record.result()).0
    }

    /// Such as "White to play and win" or "Black to play, White draws".
    pub fn task(&self, names: SideNames) -> String {
        let [mover, solver] = [self.start.turn(), self.solver].map(|side| names.of(self.start.game(), side));
        let verb = match self.aim {
            Aim::Win => "win",
            Aim::Draw => "draw",
            Aim::Best => return format!("{mover} to play"),
        };
        if mover == solver {
            format!("{mover} to play and {verb}")
        } else {
            format!("{mover} to play, {solver} {verb}s")
        }
    }

    /// From the solver's first move on.
    pub fn exercise(&self) -> Exercise {
        let defence = self.first_defence;
        let start = defence.and_then(|defence| self.start.play(&defence)).unwrap_or(self.start);
        let solution = self.solution.iter().skip(defence.iter().len()).copied().collect();
        Exercise::new(start, Goal::Reach { aim: self.aim, solution })
    }

    /// The first of the solver's moves in the file's solution that is proved wrong.
    pub fn flaw(&self, engine: &mut Engine, stop: &Stop) -> Option<Move> {
        let (mut judge, mut position) = (Judge::new(engine, stop), self.start);
        for step in &self.solution {
            if position.turn() == self.solver && judge.disproof(self.aim, &position, *step).is_some() {
                return Some(*step);
            }
            position = position.play(step)?;
        }
        None
    }

    /// Solves the exercise by its own hints, with no help from the file. `None` if that is seen to miss the aim, since
    /// there is then no telling which of the moves was wrong.
    pub fn play_out(&self, engine: &mut Engine, stop: &Stop) -> Option<Playout> {
        let (mut judge, mut game) = (Judge::new(engine, stop), History::new(self.exercise().start));
        loop {
            let chosen = judge.hint(self.aim, &[], &game)?;
            let ruling = judge.rule(self.aim, &[], &game, chosen).ruling;
            if ruling == Ruling::Wrong || stop.is_raised() {
                return None;
            }
            game.play(chosen).ok()?;
            let is_won_ending = self.aim == Aim::Win && is_ending(game.position());
            let most_plies = if is_won_ending { MOST_PLIES } else { PLIES_GIVEN };
            match ruling {
                Ruling::GoOn(reply) if game.moves().len() < most_plies => game.play(reply).ok()?,
                _ => break,
            }
        }
        let (value, winning) = (-judge.evaluate(game.position(), EFFORT).score.value(), winning_value(&self.start));
        let moves = self.first_defence.iter().chain(game.moves()).copied().collect();
        let is_confirmed = if self.aim == Aim::Win { value >= winning } else { self.is_confirmed };
        (value > -winning || self.aim == Aim::Best).then_some(Playout { moves, is_confirmed })
    }
}

/// A draw is for the side with fewer pieces to find.
fn casting(start: &Position, result: GameResult) -> (Side, Aim) {
    let mover = start.turn();
    match result {
        GameResult::Win(winner) => (winner, Aim::Win),
        GameResult::Draw if start.count(mover) > start.count(!mover) => (!mover, Aim::Draw),
        GameResult::Draw => (mover, Aim::Draw),
        _ => (mover, Aim::Best),
    }
}
