//! The coach's searches: how hard each one looks, and when a proof is tried.

use engine::score::counts_plies;
use engine::{Engine, Limits, Line, Report, Score, Verdict, nodes_on_board, nodes_to_prove};
use rules::mirror::Mirror;
use rules::{GameKind, History, Move, Position, Stop};
use serde::{Deserialize, Serialize};

use crate::reasons::playout::winner_at_end;

/// Proofs may take this many times the nodes of a first look. A review has time for more.
const PROOF: u64 = 36;
const PROOF_IN_REVIEW: u64 = 180;
/// No line is kept longer than this.
const LONGEST_LINE: usize = 30;

/// How many positions a search may visit on an 8x8 board. Time plays no part, so a slow machine gives the same advice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effort(pub u64);

impl Effort {
    /// For each move of a review.
    pub const REVIEW: Effort = Effort(100_000);
    /// For a review that looks deeper.
    pub const DEEP: Effort = Effort(10 * Effort::REVIEW.0);
    /// For one position that someone is waiting for.
    pub const ADVICE: Effort = Effort(200_000);

    /// For a search on the position's board.
    pub fn limits(self, position: &Position) -> Limits {
        Limits::NONE.nodes(self.nodes(position))
    }

    fn nodes(self, position: &Position) -> u64 {
        nodes_on_board(self.0, position.rules().size())
    }
}

/// How hard one search looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Look {
    Glance,
    First,
    Second,
    Third,
}

/// Puts the coach's questions about one game to the engine.
pub struct Examiner<'a> {
    engine: &'a mut Engine,
    stop: &'a Stop,
    /// The nodes of a first look.
    unit: u64,
    /// The networks are not quite symmetrical, so the engine is shown all mirror images of a game as one.
    mirror: Mirror,
    /// The nodes that are left for proofs.
    proof_nodes: u64,
    /// A proof that looks dearer than this is not tried.
    dearest_proof: u64,
    /// The nodes of every search but the proofs.
    spent: u64,
}

impl<'a> Examiner<'a> {
    /// Starts afresh, so that no advice depends on what was asked before.
    pub fn new(engine: &'a mut Engine, game: &History, effort: Effort, stop: &'a Stop) -> Examiner<'a> {
        engine.forget();
        // A Kōnane node takes about three times as long.
        let slowness = match game.start().game() {
            GameKind::Konane => 3,
            _ => 1,
        };
        let unit = effort.nodes(game.start()) / slowness;
        let (mirror, proof_nodes) = (Mirror::canonical(game.start(), game.moves()), PROOF * unit);
        Examiner { engine, stop, unit, mirror, proof_nodes, dearest_proof: proof_nodes, spent: 0 }
    }

    pub fn for_review(self) -> Examiner<'a> {
        let proof_nodes = PROOF_IN_REVIEW * self.unit;
        Examiner { proof_nodes, dearest_proof: proof_nodes, ..self }
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.is_raised()
    }

    /// The work done so far, in first looks.
    pub fn looks_spent(&self) -> u64 {
        self.spent / self.unit.max(1)
    }

    /// A rough line for every legal move.
    pub fn survey(&mut self, game: &History, look: Look) -> Vec<Line> {
        let limits = Limits::NONE.nodes(self.nodes(look));
        let report = self.engine.analyse(&self.as_searched(game), limits, self.stop, |_| {});
        self.spent += report.nodes;
        self.lines(report, game.position())
    }

    /// The best line, proved if that is within reach. `None` where no move is legal.
    pub fn best(&mut self, game: &History, look: Look) -> Option<Line> {
        let (cost, nodes) = (nodes_to_prove(game.position()), self.nodes(look));
        if cost > self.dearest_proof {
            return self.search(game, nodes);
        }
        let spent = self.spent;
        let line = self.search(game, nodes.max(self.proof_nodes))?;
        let used = std::mem::replace(&mut self.spent, spent) - spent;
        if line.score.is_proved() {
            // Proofs share one allowance, so that a run of dear ones cannot make a review slow.
            self.proof_nodes = self.proof_nodes.saturating_sub(used);
        } else {
            // Each failure leaves less for the next try, so that all of them together cost little more than the first.
            self.proof_nodes /= 4;
            self.dearest_proof = self.proof_nodes.min(cost / 2);
        }
        Some(line)
    }

    /// The best line that starts with the move.
    pub fn after(&mut self, game: &History, step: Move, look: Look) -> Line {
        let mut game = game.clone();
        game.play(step).ok();
        let is_drawn = game.outcome().is_some_and(|outcome| outcome.winner().is_none());
        let best = if is_drawn { None } else { self.best(&game, look) };
        let ended = if is_drawn { Score::DRAW } else { final_score(game.position()) };
        line_through(step, &best.unwrap_or(Line { score: ended, moves: Vec::new() }))
    }

    /// Whether the score of a position that is no part of the game, for its side to move, passes a test. What passes
    /// in a short search must pass in a longer one too.
    pub fn confirms(&mut self, position: &Position, passes: impl Fn(Score) -> bool) -> bool {
        let (game, unit) = (History::new(*position), self.unit);
        let mut score = |nodes: u64| self.search(&game, nodes).map_or(final_score(position), |line| line.score);
        [unit / 3, 2 * unit].into_iter().all(|nodes| passes(score(nodes)))
    }

    /// Plays the line on until it has so many plies, or the game ends.
    pub fn extended(&mut self, game: &History, line: &Line, plies: usize) -> Vec<Move> {
        let (mut game, mut moves) = (game.clone(), Vec::new());
        let mut next = line.moves.clone();
        while !next.is_empty() && next.iter().all(|step| game.play(*step).is_ok()) {
            moves.append(&mut next);
            if moves.len() < plies && !self.is_stopped() {
                next = self.best(&game, Look::Glance).map(|line| line.moves).unwrap_or_default();
            }
        }
        moves
    }

    fn nodes(&self, look: Look) -> u64 {
        match look {
            Look::Glance => self.unit / 4,
            Look::First => self.unit,
            Look::Second => 4 * self.unit,
            Look::Third => 12 * self.unit,
        }
    }

    fn search(&mut self, game: &History, nodes: u64) -> Option<Line> {
        let report = self.engine.search(&self.as_searched(game), Limits::NONE.nodes(nodes), self.stop, |_| {});
        self.spent += report.nodes;
        self.lines(report, game.position()).into_iter().next()
    }

    /// A search takes any return to an earlier position for a draw, which would fault a player who can still go back
    /// and find the win. So it is told the past only when a draw by rule is near.
    fn as_searched(&self, game: &History) -> History {
        let mut earlier = (game.quiet_plies() > 0).then(|| game.clone());
        let mut has_repeated = || {
            let earlier = earlier.as_mut().filter(|earlier| earlier.quiet_plies() > 0)?;
            let has_repeated = earlier.repetitions() > 1;
            earlier.undo().map(|_| has_repeated)
        };
        let is_near = |counted: usize, limit: usize| 8 * counted >= 3 * limit;
        let is_running_out = is_near(game.quiet_plies(), game.position().game().draws().quiet_plies())
            || game.ending_limit().is_some_and(|(limit, counted)| is_near(counted, 2 * usize::from(limit.moves())));
        if is_running_out || std::iter::from_fn(&mut has_repeated).any(|repeated| repeated) {
            game.clone()
        } else {
            History::new(self.mirror.position(game.position()))
        }
    }

    fn lines(&self, report: Report, position: &Position) -> Vec<Line> {
        let back = self.mirror.inverse();
        let line = |line: Line| {
            // The solver proves a move, and what the report gives after it is only a shallow guess.
            let is_solved =
                matches!(line.score.verdict(), Verdict::Win { plies: None } | Verdict::Loss { plies: None });
            let plies = if is_solved { 1 } else { LONGEST_LINE };
            Line { moves: line.moves.iter().take(plies).map(|step| back.step(*step, position)).collect(), ..line }
        };
        report.lines.into_iter().filter(|line| !line.moves.is_empty()).map(line).collect()
    }
}

/// The score for a side that has no move.
pub fn final_score(position: &Position) -> Score {
    if winner_at_end(position) == position.turn() { -Score::LOST } else { Score::LOST }
}

/// A line as it is seen from before the move that led to it.
pub(crate) fn line_through(step: Move, line: &Line) -> Line {
    let value = line.score.value();
    let score = if counts_plies(value) { Score::of(value.signum() - value) } else { -line.score };
    Line { score, moves: std::iter::once(step).chain(line.moves.iter().copied()).take(LONGEST_LINE).collect() }
}
