//! Searching as a person does: some moves go unnoticed, more often the deeper they lie and the odder they look.

use rules::bits::scramble;

use super::{Node, Searchable, Searcher};
use crate::score::Value;

/// How far ahead something lies, in tenths of a ply.
pub(crate) type Tenths = i32;

/// Beyond a player's sight, the chance of overlooking a move rises to certainty over this distance.
const FADE: Tenths = 30;

/// What a move looks like to someone who is thinking ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Appearance {
    Jump {
        hops: u8,
        /// Whether a king sets off towards its own side.
        is_backward: bool,
    },
    Quiet,
    /// It puts a piece where it must be taken, as the first move of a shot does.
    Gift,
}

impl Appearance {
    /// How much further off it seems than a single forward jump at the same ply.
    fn obscurity(self) -> Tenths {
        match self {
            Appearance::Jump { hops, is_backward } => 8 * (Tenths::from(hops) - 1 + Tenths::from(is_backward)),
            Appearance::Quiet => 5,
            Appearance::Gift => 15,
        }
    }
}

/// One player's blind spots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Oversight {
    /// Nothing this near is ever overlooked.
    pub sight: Tenths,
    pub seed: u64,
}

impl Oversight {
    /// `plies` moves come before this one, and `name` tells it from all others. Each look gives the same answer.
    fn overlooks(self, appearance: Appearance, plies: usize, name: u64) -> bool {
        let beyond_sight = 10 * plies as Tenths + appearance.obscurity() - self.sight;
        ((scramble(name ^ scramble(self.seed)) % FADE as u64) as Tenths) < beyond_sight
    }
}

impl<G: Searchable> Searcher<G> {
    /// Drops the overlooked moves from the candidates after `first`, and says whether there were any.
    #[inline(never)]
    pub(super) fn overlook(&mut self, oversight: Oversight, position: &G::Position, node: Node, first: usize) -> bool {
        let (game, key) = (&self.game, self.game.key(position));
        let overlooked = self.candidates.extract_if(first.., |candidate| {
            let name = key.wrapping_add(candidate.index.into());
            oversight.overlooks(game.appearance(position, candidate.step), node.ply, name)
        });
        overlooked.count() > 0
    }

    /// The handcrafted estimate, moved part of the way to the network's.
    #[inline(never)]
    pub(super) fn with_insight(&mut self, position: &G::Position, handcrafted: Value) -> Value {
        let learned = self.evaluator.evaluate(&self.game, position);
        handcrafted + (learned - handcrafted) * Value::from(self.options.insight) / 100
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_is_overlooked_more_often_the_deeper_and_the_odder_it_is() {
        let misses = |appearance, plies| {
            (0..1_000).filter(|name| Oversight { sight: 10, seed: 1 }.overlooks(appearance, plies, *name)).count()
        };
        let jump = |hops, is_backward| Appearance::Jump { hops, is_backward };
        assert_eq!([misses(jump(1, false), 1), misses(jump(1, false), 4)], [0, 1_000]);
        let by_look = [jump(1, false), Appearance::Quiet, jump(1, true), Appearance::Gift, jump(4, false)];
        assert!(by_look.map(|appearance| misses(appearance, 1)).is_sorted_by(|near, far| near < far));
        assert!([1, 2, 3].map(|plies| misses(jump(2, false), plies)).is_sorted_by(|near, far| near < far));
    }
}
