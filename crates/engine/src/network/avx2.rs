//! The one step that the compiler does not vectorise well by itself.

use std::arch::x86_64::{
    __m256i, _mm256_add_epi32, _mm256_hadd_epi32, _mm256_madd_epi16, _mm256_permute2x128_si256, _mm256_setzero_si256,
};

use super::{HIDDEN, Head, PAIRS};

/// Each hidden unit's weights times the products, summed: the same integers as the portable loop gives.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn hidden_sums(head: &Head, products: &[i16; PAIRS]) -> [i32; HIDDEN] {
    let products: [__m256i; PAIRS / 16] = bytemuck::cast(*products);
    let mut sums = [_mm256_setzero_si256(); HIDDEN / 8];
    for (sum, units) in sums.iter_mut().zip(head.hidden.as_chunks::<8>().0) {
        let mut lanes = [_mm256_setzero_si256(); 8];
        for (lanes, weights) in lanes.iter_mut().zip(units) {
            for (weights, products) in weights.as_chunks::<16>().0.iter().zip(products) {
                *lanes = _mm256_add_epi32(*lanes, _mm256_madd_epi16(bytemuck::cast(*weights), products));
            }
        }
        // Adding neighbours twice leaves each unit with one partial sum in each half of a vector.
        let first = _mm256_hadd_epi32(_mm256_hadd_epi32(lanes[0], lanes[1]), _mm256_hadd_epi32(lanes[2], lanes[3]));
        let second = _mm256_hadd_epi32(_mm256_hadd_epi32(lanes[4], lanes[5]), _mm256_hadd_epi32(lanes[6], lanes[7]));
        let low_halves = _mm256_permute2x128_si256::<0x20>(first, second);
        *sum = _mm256_add_epi32(low_halves, _mm256_permute2x128_si256::<0x31>(first, second));
    }
    bytemuck::cast(sums)
}
