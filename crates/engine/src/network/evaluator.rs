//! Running a network, with its accumulator carried over from one position to the next.

use std::sync::Arc;

use rules::bits::Bits;

use super::{ACTIVATION_ONE, HEADS, HIDDEN, Head, Network, NetworkInputs, PAIRS, Row, RowTable, WEIGHT_ONE, WIDTH};
use crate::score::{LOGIT, MOST_ESTIMATE, Value};

/// Sums updated in one go: as many as fit in eight vector registers, which in a browser have 128 bits and not 256.
const BLOCK: usize = if cfg!(target_feature = "simd128") { 64 } else { 128 };

/// One thread's use of a network.
///
/// It keeps the accumulator of the last position that it saw in each input bucket, with each side to move. A search
/// asks about close relatives in a row, so only a few rows differ each time, and the positions that it never asks about
/// cost nothing.
pub struct Evaluator<G: NetworkInputs> {
    network: Arc<Network>,
    row_table: RowTable,
    last: Vec<[(G::Planes, Row); 2]>,
    /// The rows that differ from the last position, each with 1 if it has come or -1 if it has gone. One list
    /// costs fewer mispredicted branches than two.
    changes: Vec<(u16, i16)>,
    #[cfg(target_arch = "x86_64")]
    has_avx2: bool,
}

impl<G: NetworkInputs> Evaluator<G> {
    pub fn new(game: &G, network: Arc<Network>) -> Evaluator<G> {
        Evaluator {
            row_table: RowTable::new(game),
            last: vec![[(G::Planes::default(), network.bias); 2]; G::SHAPE.buckets],
            changes: Vec::new(),
            network,
            #[cfg(target_arch = "x86_64")]
            has_avx2: is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("popcnt"),
        }
    }

    #[inline(always)]
    pub fn evaluate(&mut self, game: &G, position: &G::Position) -> Value {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            // SAFETY: `has_avx2` is set only where the processor has the features that the function enables.
            // They double the speed of the search, and a portable build can reach them no other way.
            #[allow(unsafe_code)]
            return unsafe { self.evaluate_with_avx2(game, position) };
        }
        self.evaluate_portably(game, position)
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,popcnt")]
    fn evaluate_with_avx2(&mut self, game: &G, position: &G::Position) -> Value {
        let (head, products) = self.update_and_activate(game, position);
        output_layer(head, super::avx2::hidden_sums(head, &products))
    }

    /// With the vectors that every processor of the target has: SSE2, NEON, or WebAssembly's.
    #[inline(never)]
    pub(crate) fn evaluate_portably(&mut self, game: &G, position: &G::Position) -> Value {
        let (head, products) = self.update_and_activate(game, position);
        let hidden = cfg_select! {
            target_feature = "simd128" => super::simd128::hidden_sums(head, &products),
            _ => std::array::from_fn(|unit| {
                let product = |at: usize| i32::from(products[at]) * i32::from(head.hidden[unit][at]);
                (0..PAIRS).fold(0, |sum: i32, at| sum.wrapping_add(product(at)))
            }),
        };
        output_layer(head, hidden)
    }

    /// Plain loops of fixed length, which the compiler turns into the vector instructions of each caller.
    #[inline(always)]
    fn update_and_activate(&mut self, game: &G, position: &G::Position) -> (&Head, [i16; PAIRS]) {
        let (turn, planes, bucket) = (game.turn(position), game.planes(position), game.bucket(position));
        let (last_planes, sums) = &mut self.last[bucket][turn as usize];
        let rows = &self.network.rows[bucket * G::SHAPE.rows..];
        self.changes.clear();
        for (plane, (&now, &before)) in planes.as_ref().iter().zip(last_planes.as_ref()).enumerate() {
            let note = |bit: u32, row: u16| self.changes.push((row, 2 * i16::from(now.has(bit)) - 1));
            self.row_table.for_each(turn, plane, now ^ before, note);
        }
        *last_planes = planes;
        for block in 0..WIDTH / BLOCK {
            let stored = &mut sums.0.as_chunks_mut::<BLOCK>().0[block];
            let mut held = *stored;
            for &(row, sign) in &self.changes {
                let weights = &rows[usize::from(row)].0.as_chunks::<BLOCK>().0[block];
                (0..BLOCK).for_each(|at| held[at] = held[at].wrapping_add(weights[at].wrapping_mul(sign)));
            }
            *stored = held;
        }
        let clipped = |at: usize| sums.0[at].clamp(0, ACTIVATION_ONE as i16 - 1) as u16;
        let mut products = [0i16; PAIRS];
        for (at, product) in products.iter_mut().enumerate() {
            *product = (clipped(at).wrapping_mul(clipped(at + PAIRS)) / ACTIVATION_ONE as u16) as i16;
        }
        (&self.network.heads[game.stage(position) % HEADS], products)
    }
}

#[inline(always)]
fn output_layer(head: &Head, hidden: [i32; HIDDEN]) -> Value {
    let mut output = i32::from(head.output_bias) * ACTIVATION_ONE;
    for (unit, sum) in hidden.into_iter().enumerate() {
        let activation = (sum + i32::from(head.hidden_bias[unit]) * ACTIVATION_ONE).max(0) / WEIGHT_ONE;
        output = output.wrapping_add(activation.wrapping_mul(head.output[unit].into()));
    }
    (output / (ACTIVATION_ONE * WEIGHT_ONE / LOGIT)).clamp(-MOST_ESTIMATE, MOST_ESTIMATE)
}
