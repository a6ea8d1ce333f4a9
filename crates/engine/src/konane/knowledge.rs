//! What the searcher and the solver are told about Kōnane.

use rules::Side;
use rules::bits::Bits;
use rules::konane::board::Konane;
use rules::konane::jumps::Jumps;
use rules::konane::moves::Move;
use rules::konane::position::Position;

use super::parts::{Allowance, PartTable, wins_by_sum};
use crate::score::Value;
use crate::search::{Appearance, Exact, Pruning, Searchable, Tuning};

/// Below this difficulty, plain search is quicker than adding up the parts.
const WORTH_SPLITTING: u32 = 20;
/// In stones. The value of a larger part costs more to find than it saves.
const LARGEST_PART: u32 = 10;

impl<B: Bits> Searchable for Konane<B> {
    type Oracle = ();
    type Parts = PartTable<B>;

    const TUNING: Tuning = Tuning {
        reverse_futility: Some(Pruning { depth: 4, margin: 30, per_ply: 50 }),
        probcut: None,
        late_move_reduction: 7,
        aspiration: None,
        offer_penalty: 0,
    };
    const HAS_DRAWS: bool = false;

    /// Which side has more stones that can jump, as a share of all that can.
    fn handcrafted_estimate(&self, position: &Position<B>) -> Value {
        let jumpers = self.jumps(position.stones).jumpers;
        let (all, mine) = (jumpers.count() as Value, (jumpers & self.mover(position)).count() as Value);
        900 * (2 * mine - all) / (all + 4)
    }

    #[inline(always)]
    fn has_move(&self, position: &Position<B>) -> bool {
        !(self.jumps(position.stones).jumpers & self.mover(position)).is_empty() || self.is_opening(position)
    }

    /// Every move captures, so there is no quiet position for a quiescence search to reach.
    #[inline(always)]
    fn is_tactical(&self, _position: &Position<B>) -> bool {
        false
    }

    #[inline(always)]
    fn is_reversible(&self, _position: &Position<B>, _chosen: Move) -> bool {
        false
    }

    #[inline(always)]
    fn move_slot(&self, _position: &Position<B>, chosen: Move) -> u16 {
        chosen.from * 8 + u16::from(chosen.way) * 2 + u16::from(chosen.hops > 1)
    }

    /// The last move wins, not the most stones, so a long chain is no better than a hop.
    #[inline(always)]
    fn gain(&self, _position: &Position<B>, _chosen: Move) -> i32 {
        0
    }

    fn appearance(&self, _position: &Position<B>, chosen: Move) -> Appearance {
        Appearance::Jump { hops: chosen.hops.max(1), is_backward: false }
    }

    #[inline(always)]
    fn exact(&self, _oracle: &(), _position: &Position<B>) -> Option<Exact> {
        None
    }

    /// The stones that touch another: the rest are mostly out of play.
    #[inline(always)]
    fn difficulty(&self, position: &Position<B>) -> u32 {
        (position.stones & self.beside(position.stones)).count()
    }

    /// Grows with the mover's choices and the play that is left, and shrinks with the other side's safer jumps.
    #[inline(always)]
    fn freedom(&self, position: &Position<B>, side: Side) -> Option<Value> {
        let (mover, count) = (position.stones & self.colours[side as usize], |cells: B| cells.count() as Value);
        let Jumps { jumpers, prey, .. } = self.jumps(position.stones);
        let choices = 100 * count(prey & !mover) + 60 * count(jumpers & mover);
        let reserves = 30 * count(jumpers & mover & !prey) - 50 * count(jumpers & !mover & !prey);
        let can_move = !(jumpers & mover).is_empty() || self.is_opening(position);
        can_move.then(|| choices + reserves + 30 * self.difficulty(position) as Value)
    }

    fn wins_by_parts(&self, parts: &mut PartTable<B>, position: &Position<B>) -> Option<bool> {
        let difficulty = Some(self.difficulty(position)).filter(|difficulty| *difficulty >= WORTH_SPLITTING)?;
        // The work allowed grows as that of plain search does, so a failed try costs only a share of it.
        let facts = 2usize.saturating_pow(difficulty / 2 - 4);
        wins_by_sum(self, parts, position, Allowance { stones: LARGEST_PART, facts })
    }

    #[inline(always)]
    fn proof_key(&self, position: &Position<B>) -> u64 {
        if self.shares_key_with_images(position) { self.least_key(position) } else { self.exact_key(position) }
    }
}
