//! The hops that the stones of both colours have, as sets of cells.

use super::board::Konane;
use crate::bits::Bits;

pub struct Jumps<B> {
    /// The stones that can hop each way.
    pub by_way: [B; 4],
    /// The stones that can hop any way.
    pub jumpers: B,
    /// The stones that can be hopped over.
    pub prey: B,
}

impl<B: Bits> Konane<B> {
    #[inline(always)]
    pub fn jumps(&self, stones: B) -> Jumps<B> {
        let [east, west, north, south] = self.launches(stones);
        let by_way = [east & stones, west & stones, north & stones, south & stones];
        let prey = |way: usize| self.before(by_way[way], way ^ 1);
        Jumps { by_way, jumpers: stones & (east | west | north | south), prey: prey(0) | prey(1) | prey(2) | prey(3) }
    }
}
