//! The network's latest estimates. Transpositions and each new iteration ask for many of them again.

use crate::score::Value;

/// Few enough to stay in the processor's cache beside the network.
const SLOTS: usize = 1 << 14;
const VALUE_BITS: u32 = i16::BITS;

/// Each slot is the top of a position's key, above its estimate. The bottom of the key picks the slot.
pub(super) struct EstimateCache(Box<[u64; SLOTS]>);

impl EstimateCache {
    pub fn new() -> EstimateCache {
        EstimateCache(Box::new([0; SLOTS]))
    }

    #[inline(always)]
    pub fn get_or(&mut self, key: u64, estimate: impl FnOnce() -> Value) -> Value {
        let slot = &mut self.0[key as usize % SLOTS];
        if (*slot ^ key) >> VALUE_BITS != 0 {
            *slot = key >> VALUE_BITS << VALUE_BITS | u64::from(estimate() as u16);
        }
        (*slot as i16).into()
    }
}
