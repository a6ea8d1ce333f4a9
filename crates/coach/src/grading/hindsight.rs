//! Bringing the searches before and after a move into agreement.
//!
//! A move that was played is worth what the position after it turned out to be worth. Where that differs from the
//! search before the move, either the move is an error or one search is wrong, so both are made again, harder.

use engine::{Line, Score};
use rules::{History, Move, Position};

use super::chances::fall;
use super::examiner::{Examiner, Look, line_through};
use super::grade::squanders;
use super::{Assessment, Grade};

/// Scores that are this far apart in chances disagree.
const DISAGREEMENT: f32 = 0.07;
/// The most moves that are searched on their own, in one look, for a better one than the move played.
const MOST_RIVALS: usize = 4;

/// A move that was played, and what is known so far of the position before it.
pub struct Turn {
    pub played: Move,
    pub assessment: Assessment,
    /// The move, and best play after it.
    sequel: Line,
    /// What the hardest search of the position so far found, and how hard it was.
    found: Line,
    look: Look,
    /// Whether no move follows, so that only a search can say where this one leads.
    is_last: bool,
}

impl Turn {
    /// `game` stands before the move, and `next` is the turn after it. `None` if the move is not legal.
    pub fn new(examiner: &mut Examiner, game: &History, played: Move, next: Option<&Turn>) -> Option<Turn> {
        game.position().play(&played)?;
        let sequel = match next {
            Some(next) => line_through(played, next.assessment.best()),
            None => examiner.after(game, played, Look::First),
        };
        let assessment = match game.position().legal_moves()[..] {
            [_] => Assessment::from_lines(*game.position(), vec![sequel.clone()])?,
            _ => Assessment::searched(examiner, game, Look::First)?,
        };
        let found = assessment.best().clone();
        let mut turn = Turn { played, assessment, sequel, found, look: Look::First, is_last: next.is_none() };
        turn.weigh(examiner, game);
        Some(turn)
    }

    /// Whether the move's grade hangs on searches that disagree. After the second look, only a move that seems an
    /// error, though the search would have played it or sees nothing as good, is still in doubt.
    pub fn is_in_doubt(&self) -> bool {
        let is_surprise = self.found.moves[0] == self.played || self.sequel.score > self.found.score;
        !self.assessment.others().is_empty()
            && disagree(self.found.score, self.sequel.score, self.assessment.position())
            && (self.look == Look::First || is_surprise && !self.grade().is_sound())
    }

    fn grade(&self) -> Grade {
        let played = self.assessment.line_of(self.played);
        Grade::of(self.assessment.best().score, played.score, self.assessment.position())
    }

    /// Takes in the sequel. A rival that then leads has been searched less deeply than the move played, so it must
    /// stand a search of its own.
    fn weigh(&mut self, examiner: &mut Examiner, game: &History) {
        let position = *game.position();
        let is_confirmed =
            self.found.moves[0] == self.played && !disagree(self.found.score, self.sequel.score, &position);
        if is_confirmed {
            self.assessment.lower_estimates(self.sequel.score);
        }
        self.assessment.take(self.sequel.clone());
        let mut checked = vec![self.played];
        if self.look == Look::First || self.found.score.is_decided() {
            checked.push(self.found.moves[0]);
        }
        while !checked.contains(&self.assessment.best_move()) {
            let Line { score, moves } = self.assessment.best();
            let rival = moves[0];
            if score.is_decided() || !disagree(*score, self.sequel.score, &position) {
                return;
            } else if checked.len() > MOST_RIVALS {
                // The likeliest rivals have fallen, and the rest looked worse than those.
                let scores = checked.iter().map(|step| self.assessment.line_of(*step).score);
                let best_checked = scores.max().unwrap_or(*score);
                return self.assessment.lower_estimates(best_checked);
            }
            self.assessment.take(examiner.after(game, rival, self.look));
            checked.push(rival);
        }
    }
}

fn disagree(one: Score, other: Score, position: &Position) -> bool {
    let (more, less) = (one.max(other), one.min(other));
    !(one.is_decided() && other.is_decided())
        && (fall(more, less, position) >= DISAGREEMENT || squanders(more, less, position))
}

/// Searches the position before the first turn again, and goes on through the turns after it for as long as the search
/// disagrees with what followed. `game` stands before the first turn, and is left there.
pub(crate) fn look_again(examiner: &mut Examiner, game: &mut History, turns: &mut [Turn], look: Look) {
    let Some((turn, later)) = turns.split_first_mut().filter(|(turn, _)| turn.look < look) else { return };
    let is_forced = turn.assessment.others().is_empty();
    turn.look = look;
    if !is_forced && let Some(found) = examiner.best(game, look) {
        turn.assessment.take_best(found.clone());
        turn.found = found;
    }
    if is_forced || disagree(turn.found.score, turn.sequel.score, game.position()) {
        if turn.is_last {
            turn.sequel = examiner.after(game, turn.played, look);
        } else if game.play(turn.played).is_ok() {
            look_again(examiner, game, later, look);
            game.undo();
        }
    }
    if let Some(next) = later.first() {
        turn.sequel = line_through(turn.played, next.assessment.best());
    }
    turn.weigh(examiner, game);
}
