//! Ruling on the solver's moves, and finding the moves of both sides.
//!
//! An ending is judged exactly. Any other position is searched, and a move there is refused only when it is shown to be
//! worse: by a proof, or by a wide gap that a longer search bears out.

use std::collections::HashMap;

use engine::{Engine, Score, Solution, Verdict, is_ending};
use rules::{History, Move, Position, Side, Stop};

use super::defence::hardest_defence;
use super::exercise::{Answer, Ruling, hardest_attack};
use super::grading::chances::winning_value;
use super::problems::Aim;
use super::reasons::playout::is_jump_due;
use super::reasons::wording::Remark;
use super::{Effort, final_score};

pub(super) const EFFORT: Effort = Effort(1_500_000);
/// For a move that the first search would refuse with no proof.
const SECOND_EFFORT: Effort = Effort(2 * EFFORT.0);
/// A draw is held after so many moves. In Kōnane, a proved win that has been kept for so many is won.
const MOVES_TO_HOLD: usize = 10;

/// For the side to move. There is no best move only where none is legal.
#[derive(Clone, Copy)]
pub(super) struct Evaluation {
    pub score: Score,
    pub best: Option<Move>,
}

/// It searches no position twice with the same effort.
pub(super) struct Judge<'a> {
    engine: &'a mut Engine,
    stop: &'a Stop,
    evaluated: HashMap<(Position, u64), Evaluation>,
}

impl<'a> Judge<'a> {
    pub fn new(engine: &'a mut Engine, stop: &'a Stop) -> Judge<'a> {
        Judge { engine, stop, evaluated: HashMap::new() }
    }

    /// The past is left out, because in an exercise going round in circles is no draw.
    pub fn evaluate(&mut self, position: &Position, effort: Effort) -> Evaluation {
        if let Some(known) = self.evaluated.get(&(*position, effort.0)) {
            return *known;
        }
        let evaluation = if let Some(Solution { score, best }) = self.engine.solve_ending(position, self.stop) {
            Evaluation { score, best }
        } else if let [only] = position.legal_moves()[..]
            && let Some(after) = position.play(&only).filter(|_| only.is_capture())
        {
            // A search with no choice to make ends at once, too soon to see the point of a sacrifice.
            Evaluation { score: -self.evaluate(&after, effort).score, best: Some(only) }
        } else {
            let report = self.engine.search(&History::new(*position), effort.limits(position), self.stop, |_| {});
            let line = report.lines.first();
            Evaluation {
                score: line.map_or(final_score(position), |line| line.score),
                best: line.map(|line| line.moves[0]),
            }
        };
        self.evaluated.insert((*position, effort.0), evaluation);
        evaluation
    }

    /// Judges a legal move. `game` holds the right moves and the replies so far, and `solution` is the file's.
    pub fn rule(&mut self, aim: Aim, solution: &[Move], game: &History, chosen: Move) -> Answer {
        let rest = solution.strip_prefix(game.moves()).and_then(|rest| rest.strip_prefix(&[chosen]));
        let before = game.position();
        let fault = if rest.is_some() { self.disproof(aim, before, chosen) } else { self.fault(aim, before, chosen) };
        match (fault, rest) {
            (Some(fault), _) => Ruling::Wrong.saying(fault),
            (None, Some([reply, _, ..])) => Ruling::GoOn(*reply).because(None),
            (None, Some(_)) => Ruling::Done.because(None),
            (None, None) => self.carry_on(aim, game, &before.play(&chosen).unwrap_or(*before)),
        }
    }

    /// A move that [`Judge::rule`] takes, if there is one: the file's while the game follows it, and else the engine's.
    pub fn hint(&mut self, aim: Aim, solution: &[Move], game: &History) -> Option<Move> {
        let position = game.position();
        let from_file = solution.strip_prefix(game.moves()).and_then(<[Move]>::first).copied();
        if let Some(step) = from_file.filter(|step| self.disproof(aim, position, *step).is_none()) {
            return Some(step);
        }
        let Evaluation { score, best } = self.evaluate(position, EFFORT);
        if is_ending(position) && matches!(score.verdict(), Verdict::Win { .. }) {
            return self.engine.winning_move(game, self.stop).or(best);
        }
        // A search that is told of the past finds a way out of a circle.
        let anew = (aim == Aim::Win && game.repetitions() > 1)
            .then(|| self.engine.search(game, EFFORT.limits(position), self.stop, |_| {}))
            .and_then(|report| Some(report.lines.first()?.moves[0]));
        if let Some(step) = anew.into_iter().chain(best).find(|step| self.fault(aim, position, *step).is_none()) {
            return Some(step);
        }
        let second = self.evaluate(position, SECOND_EFFORT);
        let others = if is_gone(aim, second.score) { Vec::new() } else { position.legal_moves() };
        second.best.into_iter().chain(others).find(|step| self.fault(aim, position, *step).is_none()).or(second.best)
    }

    /// The other side's move in `position`, which comes next in `game` or is its start.
    pub fn reply(&mut self, aim: Aim, game: &History, position: &Position) -> Option<Move> {
        let Evaluation { score, best } = self.evaluate(position, EFFORT);
        let hardest = if score.is_decided() && score.value() < 0 {
            let is_won = |now: &Position| has_gained(game.start(), now, !position.turn());
            hardest_defence(self.engine, position, &is_won, self.stop)
        } else if aim == Aim::Draw && self.engine.look_up(position, self.stop) == Some(Verdict::Draw) {
            hardest_attack(self.engine, game, position, self.stop)
        } else {
            None
        };
        hardest.or(best)
    }

    /// What a proof has against a move. Nothing less overrules a problem's author.
    pub fn disproof(&mut self, aim: Aim, before: &Position, chosen: Move) -> Option<Remark> {
        self.disproof_within(aim, before, chosen, EFFORT)
    }

    fn disproof_within(&mut self, aim: Aim, before: &Position, chosen: Move, effort: Effort) -> Option<Remark> {
        let score = -self.evaluate(&before.play(&chosen)?, effort).score;
        if !is_gone(aim, score) {
            return None;
        }
        if is_gone(aim, self.evaluate(before, effort).score) {
            return Some(Remark::AlreadyGone);
        }
        Some(if score == Score::DRAW { Remark::Drawn } else { Remark::Lost })
    }

    /// What shows a move to be wrong.
    fn fault(&mut self, aim: Aim, before: &Position, chosen: Move) -> Option<Remark> {
        for effort in [EFFORT, SECOND_EFFORT] {
            let disproof = self.disproof_within(aim, before, chosen, effort);
            if disproof.is_some() || !self.falls_short(aim, before, chosen, effort) {
                return disproof;
            }
        }
        Some(Remark::Weaker)
    }

    /// Whether the search puts the move far below both its best move and a score that is enough for the aim.
    fn falls_short(&mut self, aim: Aim, before: &Position, chosen: Move, effort: Effort) -> bool {
        let Some(after) = before.play(&chosen) else { return true };
        let gap = winning_value(before) / 3;
        let enough = match aim {
            Aim::Draw => 0,
            Aim::Win => 2 * gap,
            Aim::Best => 3 * gap,
        };
        let value = -self.evaluate(&after, effort).score.value();
        value + gap <= enough && {
            let Evaluation { score, best } = self.evaluate(before, effort);
            best != Some(chosen) && value + gap <= score.value()
        }
    }

    /// The answer to a right move, which leads to `after`.
    fn carry_on(&mut self, aim: Aim, game: &History, after: &Position) -> Answer {
        let (score, winning) = (-self.evaluate(after, EFFORT).score, winning_value(after));
        let (is_drawn, is_winning) = (score == Score::DRAW, score.value() >= winning);
        let moves_left = MOVES_TO_HOLD.saturating_sub(game.moves().len() / 2 + 1);
        let is_done = match aim {
            Aim::Win if after.game().features().material_counts => {
                is_winning && has_gained(game.start(), after, !after.turn())
            }
            Aim::Win => is_winning && moves_left == 0 && score.is_proved(),
            Aim::Draw if is_drawn => moves_left == 0 || after.pieces().count() <= 2,
            Aim::Draw => is_winning || moves_left == 0 && score.value() > -winning,
            Aim::Best => true,
        };
        // In giveaway, it is the reply that ends a won game.
        let goes_on =
            |reply: &Move| !is_winning || after.play(reply).is_some_and(|next| !next.legal_moves().is_empty());
        match if is_done { None } else { self.reply(aim, game, after).filter(goes_on) } {
            None => Ruling::Done.because(None),
            Some(reply) if is_drawn => Ruling::GoOn(reply).saying(Remark::HoldFor { moves: moves_left }),
            Some(reply) if is_winning => Ruling::GoOn(reply).saying(Remark::StillWinning),
            Some(reply) => Ruling::GoOn(reply).saying(Remark::Unproved),
        }
    }
}

/// Whether the solver's score is a known result that is less than the aim.
fn is_gone(aim: Aim, score: Score) -> bool {
    score.is_decided() && (score.value() < 0 || aim == Aim::Win && score.value() == 0)
}

/// Whether the rest of a checkers win is routine, because of a gain that stands: a greater lead than at the start, or any
/// lead over a lone piece.
fn has_gained(start: &Position, now: &Position, solver: Side) -> bool {
    let lead = |position: &Position| position.count(solver).saturating_sub(position.count(!solver));
    let is_reduced = now.count(!solver) == 1 && start.count(!solver) > 1 && lead(now) > 0;
    now.game().features().material_counts && !is_jump_due(now, None) && (lead(now) > lead(start) || is_reduced)
}
