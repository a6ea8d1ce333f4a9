//! A set-up position from the user's own file, as an exercise.
//!
//! Such a position is often beyond proof, so a move is held against the file's solution first, and then against the
//! engine's best.

use super::Effort;
use super::exercise::{Answer, Exercise, Goal, Ruling, attack};
use super::grading::chances::{is_decided, winning_value};
use super::reasons::wording::Remark;
use crate::engine::position::Task;
use crate::engine::score::{MAN, Value};
use crate::engine::{Engine, History, Line, Move, Position, Score, Side, SideNames, Stop, Verdict};
use crate::record::{GameResult, Record};

const EFFORT: Effort = Effort(1_500_000);
/// For a win that the file states, but neither it nor a first search shows.
const SECOND_EFFORT: Effort = Effort(8 * EFFORT.0);
/// Where no result is in sight, a move may fall this far short of the best.
const TOLERANCE: Value = MAN / 4;
/// A draw is held after so many moves. In Kōnane, a proved win that has been kept for so many is won.
const MOVES_TO_HOLD: usize = 10;

/// What the solver is to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Win,
    Draw,
    /// Find the best move, where neither the file nor the engine knows the result.
    Best,
}

#[derive(Clone, Debug, PartialEq)]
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
    pub engine_line: Vec<Move>,
}

impl Problem {
    /// `None` if the side to move has no move.
    pub fn of(engine: &mut Engine, record: &Record, stop: &Stop) -> Option<Problem> {
        let (start, mover) = (*record.start(), record.start().turn());
        engine.forget();
        let mut line = best_line(engine, &start, stop)?;
        let is_unclear = !is_decided(line.score) && line.score.value().abs() < winning_value(&start);
        if is_unclear && record.is_empty() && matches!(record.result(), GameResult::Win(_)) {
            line = search(engine, &start, SECOND_EFFORT, stop)?;
        }
        let Line { score, moves: engine_line } = line;
        let seen = match score.value() {
            _ if score == Score::DRAW => GameResult::Draw,
            value if value.abs() < winning_value(&start) => GameResult::Unknown,
            value => GameResult::Win(if value > 0 { mover } else { !mover }),
        };
        let stated = record.result();
        let is_corrected = is_decided(score) && stated != GameResult::Unknown && stated != seen;
        let result = if is_corrected || stated == GameResult::Unknown { seen } else { stated };
        let (solver, aim) = casting(&start, result);
        let is_confirmed = seen == result || aim == Aim::Draw && seen == GameResult::Unknown;
        let solution = record.main_line().map_while(|at| record.played(at)).filter(|_| !is_corrected).collect();
        Some(Problem { start, solver, aim, is_corrected, is_confirmed, solution, engine_line })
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

    /// The defender's move, if the problem starts with one.
    pub fn first_defence(&self) -> Option<Move> {
        self.solution.first().or(self.engine_line.first()).copied().filter(|_| self.solver != self.start.turn())
    }

    /// From the solver's first move on.
    pub fn exercise(&self) -> Exercise {
        let defence = self.first_defence();
        let start = defence.and_then(|defence| self.start.play(&defence)).unwrap_or(self.start);
        let solution = self.solution.iter().skip(defence.iter().len()).copied().collect();
        Exercise::new(start, Goal::Reach { aim: self.aim, solution })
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

/// Judges a legal move. `game` holds the right moves and the replies so far.
pub(super) fn rule(
    engine: &mut Engine,
    aim: Aim,
    solution: &[Move],
    game: &History,
    chosen: Move,
    stop: &Stop,
) -> Answer {
    match solution.strip_prefix(game.moves()).and_then(|rest| rest.strip_prefix(&[chosen])) {
        Some([reply, _, ..]) => return Ruling::GoOn(*reply).because(None),
        Some(_) => return Ruling::Done.because(None),
        None => {}
    }
    let (before, solver) = (game.position(), game.position().turn());
    let after = before.play(&chosen).unwrap_or(*before);
    let Some((defence, best)) = best_line(engine, &after, stop).zip(best_line(engine, before, stop)) else {
        return Ruling::Done.because(None);
    };
    let (score, winning) = (-defence.score, winning_value(before));
    let is_as_good = best.moves.first() == Some(&chosen) || score.value() >= best.score.value() - TOLERANCE;
    let is_lost = is_decided(score) && score.value() < 0;
    let (is_drawn, is_winning) = (score.verdict() == Verdict::Draw, score.value() >= winning);
    let moves_left = MOVES_TO_HOLD.saturating_sub(game.moves().len() / 2 + 1);
    let go_on = defence.moves.first().map_or(Ruling::Done, |reply| Ruling::GoOn(*reply));
    let was_gone = is_decided(best.score) && (best.score.value() < 0 || aim == Aim::Win && best.score.value() == 0);
    match aim {
        _ if was_gone => Ruling::Wrong.saying(Remark::AlreadyGone),
        _ if is_lost => Ruling::Wrong.saying(Remark::Lost),
        Aim::Win if is_drawn => Ruling::Wrong.saying(Remark::Drawn),
        Aim::Win if is_winning && is_won(game.start(), &after, solver, moves_left == 0 && score.is_proved()) => {
            Ruling::Done.because(None)
        }
        Aim::Win if is_winning => go_on.saying(Remark::StillWinning),
        Aim::Win if best.score.value() >= winning && !is_as_good => Ruling::Wrong.saying(Remark::Uncertain),
        Aim::Draw if is_drawn => attack(engine, game, &after, moves_left, stop),
        Aim::Draw if is_winning => Ruling::Done.because(None),
        _ if !is_as_good => Ruling::Wrong.saying(Remark::Weaker),
        Aim::Draw if moves_left == 0 && score.value() > -winning => Ruling::Done.because(None),
        Aim::Win | Aim::Draw => go_on.saying(Remark::Unproved),
        Aim::Best => Ruling::Done.because(None),
    }
}

/// The solution's next move while the game follows it, and else the engine's.
pub(super) fn hint(engine: &mut Engine, solution: &[Move], game: &History, stop: &Stop) -> Option<Move> {
    let from_file = solution.strip_prefix(game.moves()).and_then(<[Move]>::first).copied();
    from_file.or_else(|| best_line(engine, game.position(), stop)?.moves.first().copied())
}

/// Whether the rest of a winning position is routine. In checkers that takes a gain that stands: a greater lead than
/// at the start, or any lead over a lone piece.
fn is_won(start: &Position, now: &Position, solver: Side, has_been_kept: bool) -> bool {
    if !now.game().has_draws() {
        return has_been_kept;
    }
    let lead = |position: &Position| position.count(solver).saturating_sub(position.count(!solver));
    let is_reduced = now.count(!solver) == 1 && start.count(!solver) > 1 && lead(now) > 0;
    now.task() != Task::ForcedJump && (lead(now) > lead(start) || is_reduced)
}

fn best_line(engine: &mut Engine, position: &Position, stop: &Stop) -> Option<Line> {
    search(engine, position, EFFORT, stop)
}

/// The past is left out, because in an exercise going round in circles is no draw.
fn search(engine: &mut Engine, position: &Position, effort: Effort, stop: &Stop) -> Option<Line> {
    engine.search(&History::new(*position), effort.limits(position), stop, |_| {}).lines.into_iter().next()
}
