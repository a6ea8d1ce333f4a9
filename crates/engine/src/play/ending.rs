//! Exact play in checkers endings of up to six pieces, building the tables that an ending needs.

use rules::checkers::{self, Checkers};
use rules::position::Convertible;
use rules::{History, Move, Position, Stop};

use super::Engine;
use crate::checkers::tables::Conversions;
use crate::score::UNTIMED_WIN;
use crate::{Limits, Line, Score, Solution, Tables, Verdict};

/// A shot is proved within this, which is far quicker than building its tables.
const PROOF: Limits = Limits { nodes: Some(400_000), ..Limits::NONE };
/// For choosing among moves that the tables find equal.
const RANKING: Limits = Limits { nodes: Some(50_000), ..Limits::NONE };
/// One search may lose sight of the win that the last one found. So after this many plies with no capture and no man
/// moved, the winner goes by the tables alone.
const PLIES_TO_TRUST_A_SEARCH: usize = 20;

/// The position as the tables take it, if they can.
fn ending(position: &Position) -> Option<checkers::Position> {
    Checkers.adopt(position).filter(Tables::can_hold)
}

/// Whether [`Engine::solve_ending`] has an answer for it.
pub fn is_ending(position: &Position) -> bool {
    ending(position).is_some()
}

impl Engine {
    /// The result for the side to move, if the tables in use have it. This neither searches nor builds.
    pub fn look_up(&self, position: &Position, stop: &Stop) -> Option<Verdict> {
        self.tables.verdict(&Checkers.adopt(position)?, stop)
    }

    /// The exact result of an ending, and a move that keeps it. `None` for any other position, and if the work is
    /// stopped or memory is short.
    pub fn solve_ending(&mut self, position: &Position, stop: &Stop) -> Option<Solution> {
        let native = ending(position)?;
        if self.look_up(position, stop).is_none() {
            if let Some(proved) = self.solve(position, PROOF, stop) {
                return Some(proved);
            }
            // A build has better use for the search's memory.
            self.current = None;
            self.take_up(&native, stop)?;
        }
        let score = score_of(self.look_up(position, stop)?);
        let mut moves = self.ranked_lines(position, stop).into_iter().map(|line| line.moves[0]);
        let best = moves.find(|step| self.look_up_after(position, step, stop).map(score_of) == Some(-score));
        Some(Solution { score, best })
    }

    /// A winning move in a won ending. A game of such moves is won in the end, whatever the defence.
    pub fn winning_move(&mut self, game: &History, stop: &Stop) -> Option<Move> {
        let (position, native) = (game.position(), ending(game.position())?);
        let lines = self.ranked_lines(position, stop);
        if game.quiet_plies() < PLIES_TO_TRUST_A_SEARCH && game.repetitions() == 1 {
            if let Verdict::Win { plies: Some(_) } = lines.first()?.score.verdict() {
                return Some(lines[0].moves[0]);
            }
            if self.look_up(position, stop).is_none()
                && let Some(proved) = self.solve(position, PROOF, stop)
            {
                return proved.best;
            }
        }
        self.take_up(&native, stop)?;
        let wins = lines.iter().map(|line| line.moves[0]).filter_map(|step| {
            let Verdict::Loss { plies } = self.look_up_after(position, &step, stop)? else { return None };
            Some((step, plies))
        });
        let mut wins = wins.collect::<Vec<_>>().into_iter();
        if let Some(Verdict::Win { plies: Some(_) }) = self.look_up(position, stop) {
            return wins.min_by_key(|(_, plies)| *plies).map(|(step, _)| step);
        }
        let converts =
            |step: &Move| step.is_capture() || position.piece_at(step.from()).is_some_and(|piece| !piece.king);
        if let Some((step, _)) = wins.clone().find(|(step, _)| converts(step)) {
            return Some(step);
        }
        if wins.len() == 1 {
            return wins.next().map(|(step, _)| step);
        }
        self.conversions = self.conversions.take().or_else(|| Conversions::around(&native, &self.tables, stop));
        let conversions = self.conversions.as_ref()?;
        wins.map(|(step, _)| step).min_by_key(|step| conversions.value(&Checkers.adopt(&position.play(step)?)?))
    }

    /// A line for each move, the best first, by a short search.
    pub fn ranked_lines(&mut self, position: &Position, stop: &Stop) -> Vec<Line> {
        self.analyse(&History::new(*position), RANKING, stop, |_| {}).lines
    }

    fn look_up_after(&self, position: &Position, step: &Move, stop: &Stop) -> Option<Verdict> {
        self.look_up(&position.play(step)?, stop)
    }

    /// Puts to use the tables that the ending needs, and lets go of those that it does not.
    fn take_up(&mut self, ending: &checkers::Position, stop: &Stop) -> Option<()> {
        self.conversions.take_if(|conversions| conversions.value(ending).is_none());
        self.tables.load_ending(ending, stop).ok()
    }
}

/// It leaves out the distance, which not every table has.
fn score_of(verdict: Verdict) -> Score {
    match verdict {
        Verdict::Win { .. } => Score::of(UNTIMED_WIN),
        Verdict::Loss { .. } => Score::of(-UNTIMED_WIN),
        _ => Score::DRAW,
    }
}
