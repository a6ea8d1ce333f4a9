//! The engine's opinion of every move in one position.

use engine::{Engine, Line, Score, Verdict};
use rules::mirror::Mirror;
use rules::{History, Move, Position, Stop};
use serde::{Deserialize, Serialize};

use super::chances::winning_value;
use super::examiner::{Effort, Examiner, Look};

/// A line for every legal move of a position that has some.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assessment {
    position: Position,
    /// Best first, and never empty.
    lines: Vec<Line>,
}

impl Assessment {
    /// Searches every move equally. `None` where no move is legal, or if the work was stopped.
    pub fn of(engine: &mut Engine, game: &History, effort: Effort, stop: &Stop) -> Option<Assessment> {
        let position = *game.position();
        let lines = engine.analyse(game, effort.limits(&position), stop, |_| {}).lines;
        Assessment::from_lines(position, lines).filter(|_| !stop.is_raised())
    }

    /// Glances at every move, and looks properly for the best.
    pub fn searched(examiner: &mut Examiner, game: &History, look: Look) -> Option<Assessment> {
        let mut assessment = Assessment::from_lines(*game.position(), examiner.survey(game, Look::Glance))?;
        assessment.take_best(examiner.best(game, look)?);
        Some(assessment)
    }

    pub(crate) fn from_lines(position: Position, mut lines: Vec<Line>) -> Option<Assessment> {
        lines.retain(|line| !line.moves.is_empty());
        lines.sort_by_key(|line| std::cmp::Reverse(line.score));
        (!lines.is_empty()).then_some(Assessment { position, lines })
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn best(&self) -> &Line {
        &self.lines[0]
    }

    pub fn best_move(&self) -> Move {
        self.best().moves[0]
    }

    /// Every line but the best, the better ones first.
    pub fn others(&self) -> &[Line] {
        &self.lines[1..]
    }

    /// The line that starts with the move. A move from another position gets the worst.
    pub fn line_of(&self, chosen: Move) -> &Line {
        let worst = self.others().last().unwrap_or(self.best());
        self.lines.iter().find(|line| line.moves[0] == chosen).unwrap_or(worst)
    }

    /// Takes in a better-founded line for a move, and for those that are the same by symmetry. It goes before any
    /// other of the same score.
    pub fn take(&mut self, line: Line) {
        let position = self.position;
        let mirrors = Mirror::all_for(position.rules()).filter(|mirror| mirror.position(&position) == position);
        for mirror in mirrors.rev() {
            let moves: Vec<Move> = line.moves.iter().map(|step| mirror.step(*step, &position)).collect();
            let Some(place) = self.lines.iter().position(|old| old.moves.first() == moves.first()) else { continue };
            let old = self.lines.remove(place);
            self.lines.insert(0, if tells_more(old.score, line.score) { old } else { Line { moves, ..line } });
        }
        self.lines.sort_by_key(|line| std::cmp::Reverse(line.score));
    }

    /// Takes in the line of a search that found no move better.
    pub(crate) fn take_best(&mut self, line: Line) {
        match line.score.verdict() {
            Verdict::Loss { .. } => self.lines.iter_mut().for_each(|other| other.score = other.score.min(line.score)),
            Verdict::Win { .. } => {}
            _ => self.lower_estimates(line.score),
        }
        self.take(line);
    }

    /// Brings the scores that are only estimates down to this one. They stay estimates.
    pub(crate) fn lower_estimates(&mut self, most: Score) {
        let most = Score::of(if most.is_decided() {
            most.value().signum() * winning_value(&self.position)
        } else {
            most.value()
        });
        for line in self.lines.iter_mut().filter(|line| !line.score.is_decided()) {
            line.score = line.score.min(most);
        }
        self.lines.sort_by_key(|line| std::cmp::Reverse(line.score));
    }
}

/// Whether the old score is a proved win or loss that the new one only guesses at, or gives no length for.
fn tells_more(old: Score, new: Score) -> bool {
    let knowledge = |score: Score| match score.verdict() {
        Verdict::Win { plies } | Verdict::Loss { plies } => 1 + u8::from(plies.is_some()),
        _ => 0,
    };
    knowledge(old) > knowledge(new)
}
