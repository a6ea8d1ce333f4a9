//! Proof and disproof numbers, which here are guesses at the nodes that each result will cost to show.

use crate::score::{LOGIT, Value};

/// The nodes that it should take to prove that the side to move wins, and that it loses. The less likely a result
/// is, the more it costs, so the cheapest thing to try is also the likeliest to succeed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ProofNumbers {
    pub proof: f32,
    pub disproof: f32,
}

// How many times a guess doubles for each unit of the loser's freedom, doubles for each unit of log-odds against
// the result, and halves for each unit in its favour.
const PER_FREEDOM: f32 = 0.005;
const PER_DOUBT: f32 = 3.0;
const PER_EASE: f32 = 1.1;

/// The bits of a float that [`ProofNumbers::pack`] keeps: the exponent, and four of the fraction.
const KEPT_BITS: u32 = 12;
const DROPPED_BITS: u32 = 31 - KEPT_BITS;

impl ProofNumbers {
    pub const UNLIMITED: ProofNumbers = ProofNumbers { proof: f32::MAX, disproof: f32::MAX };
    pub const PACKED_BITS: u32 = 2 * KEPT_BITS;

    /// For a position that has not been looked into. Each result's proof has to refute all of the loser's moves,
    /// so it grows with the loser's freedom. A winner who is to move starts by taking some of that away.
    #[inline(always)]
    pub fn guess(estimate: Value, own_freedom: Value, enemy_freedom: Value) -> ProofNumbers {
        let cost = |losers_freedom: Value, log_odds: f32| {
            let (doubt, ease) = (positive_part(-log_odds), positive_part(log_odds));
            power_of_two(PER_FREEDOM * losers_freedom as f32 + PER_DOUBT * doubt - PER_EASE * ease)
        };
        let log_odds = estimate as f32 / LOGIT as f32;
        ProofNumbers { proof: cost(enemy_freedom, log_odds) / 2.0, disproof: cost(own_freedom, -log_odds) }
    }

    pub fn pack(self) -> u64 {
        u64::from(self.proof.to_bits() >> DROPPED_BITS << KEPT_BITS | self.disproof.to_bits() >> DROPPED_BITS)
    }

    pub fn unpack(packed: u64) -> ProofNumbers {
        let cost = |kept: u64| f32::from_bits((kept as u32 % (1 << KEPT_BITS)) << DROPPED_BITS);
        ProofNumbers { proof: cost(packed >> KEPT_BITS), disproof: cost(packed) }
    }
}

/// `max(number, 0)` with its corner rounded off.
#[inline(always)]
fn positive_part(number: f32) -> f32 {
    (number + (number * number + 2.0).sqrt()) / 2.0
}

/// Near enough, and unlike `exp2` the same on every system. The limits leave room to add and multiply costs.
#[inline(always)]
fn power_of_two(exponent: f32) -> f32 {
    f32::from_bits(((exponent.clamp(-20.0, 90.0) + 127.0) * (1 << 23) as f32) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_numbers_are_at_most_a_sixteenth_too_low() {
        for (estimate, freedom) in (-40..=40).flat_map(|step| [0, 900, 30_000].map(|freedom| (step * 97, freedom))) {
            let numbers = ProofNumbers::guess(estimate, freedom, freedom / 2);
            let kept = ProofNumbers::unpack(numbers.pack());
            assert!(numbers.pack() < 1 << ProofNumbers::PACKED_BITS);
            for (kept, exact) in [(kept.proof, numbers.proof), (kept.disproof, numbers.disproof)] {
                assert!(kept > exact * 15.0 / 16.0 && kept <= exact, "{numbers:?}");
            }
        }
    }
}
