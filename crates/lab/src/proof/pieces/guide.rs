//! The guide: a network of the usual design that guesses, not who wins, but how large a proof will be.

use std::sync::{Arc, LazyLock};

use engine::network::{Evaluator, Network};
use engine::score::{Value, expected_points};
use platform::ram::{allocate, prefetch};
use rules::bits::scramble;

use crate::proof::{SmallKonane, SmallPosition, Stones};

/// The logarithm to base two of the positions in a proof that the side to move loses.
pub type Size = f32;

/// The most that the guide guesses, as it does where it thinks that there is no proof.
pub(super) const LARGEST_GUESS: Size = 40.0;
/// The size where there is certainly no proof.
pub(super) const UNPROVABLE: Size = 99.0;
/// The proofs after a position's moves overlap, so beyond the largest each adds only this share of itself.
const UNSHARED: f32 = 0.5;

// The network's output is a share, which gets half way nearer to 1 with each `HALVING` of size. So it learns small
// sizes finely, and a position that may not be lost at all does not swamp the rest.
const HALVING: Size = 12.0;
const OFFSET: Size = 2.0;

/// What the network should give for a size.
pub(super) fn share_of(size: Size) -> f32 {
    1.0 - (-(size + OFFSET) / HALVING).exp2()
}

/// The size of a position's proof, from the sizes after each of its moves and the best reply.
pub(super) fn combined(sizes: impl Iterator<Item = Size>) -> Size {
    let (most, all) = sizes.map(f32::exp2).fold((0f32, 0.0), |(most, all), one| (most.max(one), all + one));
    (1.0 + most + UNSHARED * (all - most)).log2().min(UNPROVABLE)
}

/// One thread's use of the guide, for positions with one side to move.
pub(super) struct Guide {
    evaluator: Evaluator<SmallKonane>,
    /// The latest values, each under the top of its position's key. Plans and transpositions ask for most again.
    recent: Vec<u64>,
}

impl Guide {
    const RECENT: usize = 1 << 20;

    pub fn new(game: &SmallKonane, network: &Arc<Network>) -> Guide {
        Guide { evaluator: Evaluator::new(game, network.clone()), recent: allocate(Guide::RECENT, Guide::RECENT) }
    }

    #[inline(always)]
    pub fn prefetch(&self, stones: Stones) {
        prefetch(&self.recent[scramble(stones) as usize % Guide::RECENT]);
    }

    #[inline(always)]
    pub fn size(&mut self, game: &SmallKonane, position: &SmallPosition) -> Size {
        const REACH: Value = 1024;
        static SIZES: LazyLock<Vec<Size>> = LazyLock::new(|| {
            let size = |value| -HALVING * (1.0 - expected_points(value)).log2() - OFFSET;
            (-REACH..=REACH).map(|value| size(value).clamp(0.5, LARGEST_GUESS)).collect()
        });
        let key = scramble(position.stones);
        let slot = &mut self.recent[key as usize % Guide::RECENT];
        if (*slot ^ key) >> u16::BITS != 0 {
            let place = self.evaluator.evaluate(game, position).clamp(-REACH, REACH) + REACH;
            *slot = key >> u16::BITS << u16::BITS | place as u64;
        }
        SIZES[usize::from(*slot as u16)]
    }
}
