//! The step that the compiler does not vectorise well by itself, for a browser.

use std::arch::wasm32::{i16x8, i32x4_add, i32x4_dot_i16x8, i32x4_extract_lane as lane, i32x4_shuffle, i32x4_splat};

use super::{HIDDEN, Head, PAIRS};

/// Each hidden unit's weights times the products, summed: the same integers as the portable loop gives.
#[inline(always)]
pub(super) fn hidden_sums(head: &Head, products: &[i16; PAIRS]) -> [i32; HIDDEN] {
    let load = |&[a, b, c, d, e, f, g, h]: &[i16; 8]| i16x8(a, b, c, d, e, f, g, h);
    let add_neighbours =
        |one, other| i32x4_add(i32x4_shuffle::<0, 2, 4, 6>(one, other), i32x4_shuffle::<1, 3, 5, 7>(one, other));
    let mut sums = [[0; 4]; HIDDEN / 4];
    for (sum, units) in sums.iter_mut().zip(head.hidden.as_chunks::<4>().0) {
        let mut lanes = [i32x4_splat(0); 4];
        for (at, products) in products.as_chunks::<8>().0.iter().enumerate() {
            for (lanes, weights) in lanes.iter_mut().zip(units) {
                *lanes = i32x4_add(*lanes, i32x4_dot_i16x8(load(&weights.as_chunks().0[at]), load(products)));
            }
        }
        let four = add_neighbours(add_neighbours(lanes[0], lanes[1]), add_neighbours(lanes[2], lanes[3]));
        *sum = [lane::<0>(four), lane::<1>(four), lane::<2>(four), lane::<3>(four)];
    }
    bytemuck::cast(sums)
}
