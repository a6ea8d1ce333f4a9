//! Mirror images of a Kōnane position, and the solver's keys.

use super::board::Konane;
use super::position::Position;
use crate::bits::{Bits, scramble};
use crate::game::Game;
use crate::mirror::Mirror;

impl<B: Bits> Konane<B> {
    pub fn image(&self, position: &Position<B>, mirror: Mirror) -> Position<B> {
        let (layout, mut gaps) = (self.layout, B::default());
        let moved = |bit: u32| layout.bit_of(mirror.cell(layout.cell_of(bit), layout.size));
        (self.all ^ position.stones).for_each(|bit| gaps = gaps | B::bit(moved(bit)));
        Position { stones: self.all ^ gaps, ..*position }
    }

    /// Mirror images share a key only in the first few moves. Later they rarely arise, and cost too much to look for.
    #[inline(always)]
    pub fn shares_key_with_images(&self, position: &Position<B>) -> bool {
        const FEW_GAPS: u32 = 8;
        (self.all ^ position.stones).count() <= FEW_GAPS
    }

    /// On a board of under 64 cells, no two positions share it. A solve of hours looks up so many that chance would
    /// otherwise find a pair.
    #[inline(always)]
    pub fn exact_key(&self, position: &Position<B>) -> u64 {
        if B::WORDS == 1 && !self.all.has(63) {
            scramble(position.stones.word(0) | (position.turn as u64) << 63)
        } else {
            self.key(position)
        }
    }

    /// The least key among the position's mirror images.
    #[cold]
    pub fn least_key(&self, position: &Position<B>) -> u64 {
        Mirror::all_for(self.rules())
            .map(|mirror| self.exact_key(&self.image(position, mirror)))
            .fold(u64::MAX, u64::min)
    }
}
