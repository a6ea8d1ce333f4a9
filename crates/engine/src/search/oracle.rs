//! Values that need no search: draws by rule, and probes of the endgame tables.

use super::{Exact, Node, Root, Searchable, Searcher};
use crate::score::{SLOW_WIN, TABLE_WIN, TIMED_WIN, UNTIMED_WIN, Value, WIN};

/// What is known about a position before it is searched.
#[derive(Clone, Copy)]
pub(super) enum Known {
    Nothing,
    Value(Value),
    /// A table gives the winner but no distance. Estimates are added to this value, so that the search makes progress.
    Around(Value),
    /// A table gives a win that a repetition may spoil. The search goes on, and uses this value at its horizon.
    Doubtful(Value),
}

impl<G: Searchable> Searcher<G> {
    #[inline(always)]
    pub(super) fn probe(&self, position: &G::Position) -> Option<Exact> {
        if self.options.uses_oracle { self.game.exact(&self.oracle, position) } else { None }
    }

    #[inline(always)]
    pub(super) fn known(&self, position: &G::Position, key: u64, node: Node) -> Known {
        let exact = self.probe(position);
        if G::HAS_DRAWS && node.quiet_plies >= 4 && self.is_drawn(position, key, node, exact) {
            return Known::Value(0);
        }
        let Some(exact) = exact else { return Known::Nothing };
        match exact.timed_win(self.game.turn(position)) {
            Some((winner, plies)) => {
                let counted_down_from = |top: Value| exact.sign() * (top - node.ply as Value - Value::from(plies));
                if self.repetitions.may_spoil(winner, plies, node) {
                    Known::Doubtful(counted_down_from(SLOW_WIN))
                } else {
                    Known::Value(counted_down_from(if self.is_in_time(plies.into(), node) { WIN } else { SLOW_WIN }))
                }
            }
            None if exact == Exact::Draw => Known::Value(0),
            None => Known::Around(exact.sign() * if self.options.forty_move_rule { TABLE_WIN } else { UNTIMED_WIN }),
        }
    }

    /// Whether a win in so many plies is sure to come before the 40-move rule ends the game.
    #[inline(always)]
    fn is_in_time(&self, plies: Value, node: Node) -> bool {
        !G::HAS_DRAWS
            || !self.options.forty_move_rule
            || node.quiet_plies + plies as usize <= self.game.draws().quiet_plies()
    }

    /// A value from the transposition table, which does not know the 40-move count. A win or a loss that might not
    /// come in time from this node is no longer a proved one.
    #[inline(always)]
    pub(super) fn under_forty_move_rule(&self, stored: Value, node: Node) -> Value {
        let is_late = stored.abs() >= TIMED_WIN && !self.is_in_time(WIN - stored.abs(), node);
        if is_late { stored - stored.signum() * (WIN - SLOW_WIN) } else { stored }
    }

    /// Whether the node is a draw by the 40-move rule or by repetition.
    ///
    /// A position's second occurrence is scored as a draw, as is usual: a side that could do better need not have
    /// repeated it. But where a table gives the distance to a win, only the third occurrence is, as in the rules.
    fn is_drawn(&self, position: &G::Position, key: u64, node: Node, exact: Option<Exact>) -> bool {
        if self.options.forty_move_rule && node.quiet_plies >= self.game.draws().quiet_plies() {
            return self.game.has_move(position);
        }
        let now = self.keys_before_root + node.ply;
        let earlier = self.keys[now - node.quiet_plies..now].iter().rev().skip(1).step_by(2);
        let has_distance = matches!(exact, Some(Exact::Win(Some(_)) | Exact::Loss(Some(_))));
        earlier.filter(|earlier| **earlier == key).count()
            >= if has_distance { usize::from(self.game.draws().repetitions) - 1 } else { 1 }
    }

    /// The root's result as [`Exact::sign`], if the rules or the oracle give it with no search. A draw is certain,
    /// but in a game with draws the oracle's win or loss leaves out the root's past, and must not be shown as proved.
    pub(crate) fn known_sign(&self, root: &Root<G>) -> Option<Value> {
        if !self.game.has_move(&root.position) {
            Some(if self.game.is_giveaway() { 1 } else { -1 })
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
        let plies_left = |position: &G::Position| match self.probe(position) {
            Some(Exact::Win(plies) | Exact::Loss(plies)) => plies,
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
