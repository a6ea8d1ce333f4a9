//! Values that need no search: draws by rule, and probes of the endgame tables.

use super::{Exact, Node, Root, Searchable, Searcher};
use crate::engine::history::{QUIET_PLIES_TO_DRAW, REPETITIONS_TO_DRAW};
use crate::engine::score::{SLOW_WIN, TABLE_WIN, UNTIMED_WIN, Value, WIN};

/// What is known about a position before it is searched.
#[derive(Clone, Copy)]
pub(super) enum Known {
    Nothing,
    Value(Value),
    /// A table gives the winner but no distance. Estimates are added to this value, so that the search makes progress.
    Around(Value),
}

impl<G: Searchable> Searcher<G> {
    #[inline(always)]
    pub(super) fn known(&self, position: &G::Position, key: u64, node: Node) -> Known {
        let exact = if self.options.uses_oracle { self.game.exact(&self.oracle, position) } else { None };
        if G::HAS_DRAWS && node.quiet_plies >= 4 && self.is_drawn(position, key, node, exact) {
            return Known::Value(0);
        }
        let rule_applies = G::HAS_DRAWS && self.options.forty_move_rule;
        match exact {
            None => Known::Nothing,
            Some(Exact::Draw) => Known::Value(0),
            Some(result @ (Exact::Win(Some(plies)) | Exact::Loss(Some(plies)))) => {
                let in_time = !rule_applies || node.quiet_plies + usize::from(plies) <= QUIET_PLIES_TO_DRAW;
                let top = if in_time { WIN } else { SLOW_WIN };
                Known::Value(result.sign() * (top - node.ply as Value - Value::from(plies)))
            }
            Some(result) => Known::Around(result.sign() * if rule_applies { TABLE_WIN } else { UNTIMED_WIN }),
        }
    }

    /// Whether the node is a draw by the 40-move rule or by repetition.
    ///
    /// A position's second occurrence is scored as a draw, as is usual: a side that could do better need not have
    /// repeated it. But where a table gives the distance to a win, only the third occurrence is, as in the rules.
    fn is_drawn(&self, position: &G::Position, key: u64, node: Node, exact: Option<Exact>) -> bool {
        if self.options.forty_move_rule && node.quiet_plies >= QUIET_PLIES_TO_DRAW {
            return self.game.has_move(position);
        }
        let now = self.keys_before_root + node.ply;
        let earlier = self.keys[now - node.quiet_plies..now].iter().rev().skip(1).step_by(2);
        let has_distance = matches!(exact, Some(Exact::Win(Some(_)) | Exact::Loss(Some(_))));
        earlier.filter(|earlier| **earlier == key).count() >= if has_distance { REPETITIONS_TO_DRAW - 1 } else { 1 }
    }

    /// The root's result as [`Exact::sign`], if the rules or the oracle give it with no search.
    pub fn known_sign(&self, root: &Root<G>) -> Option<Value> {
        if !self.game.has_move(&root.position) {
            Some(-1)
        } else if root.is_drawn_by_rule(&self.game) {
            Some(0)
        } else {
            self.sign_after_exchange(&root.position).filter(|_| self.options.uses_oracle)
        }
    }

    /// The oracle's result as [`Exact::sign`], playing out first the captures that it may leave out.
    fn sign_after_exchange(&self, position: &G::Position) -> Option<Value> {
        match self.game.exact(&self.oracle, position) {
            Some(exact) => Some(exact.sign()),
            None if self.game.is_tactical(position) => {
                let after = |step| self.sign_after_exchange(&self.game.play(position, step));
                self.game.moves(position).into_iter().try_fold(-1, |best: Value, step| Some(best.max(-after(step)?)))
            }
            None => None,
        }
    }

    /// Carries a line that ends in a table of distances on to the end of the game.
    pub(super) fn extend_pv_from_tables(&self, start: &G::Position, line: &mut Vec<G::Move>) {
        let plies_left = |position: &G::Position| match self.game.exact(&self.oracle, position) {
            Some(Exact::Win(plies) | Exact::Loss(plies)) if self.options.uses_oracle => plies,
            _ => None,
        };
        let mut position = line.iter().fold(*start, |position, step| self.game.play(&position, *step));
        while let Some(plies @ 1..) = plies_left(&position) {
            let child = |step: &G::Move| plies_left(&self.game.play(&position, *step)) == Some(plies - 1);
            let Some(step) = self.game.moves(&position).into_iter().find(child) else { break };
            line.push(step);
            position = self.game.play(&position, step);
        }
    }
}
