//! Fitting a network to samples: its arithmetic in floating point, and Adam.

use engine::network::{ACTIVATION_ONE, HEADS, HIDDEN, NetworkError, PAIRS, Shape, WEIGHT_ONE, WIDTH};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::samples::{Sample, Samples};

const BATCH: usize = 2048;
/// This share of the samples, the last ones, is kept out of training to measure it.
const HELD_OUT: f64 = 0.01;
const WEIGHT_DECAY: f32 = 0.02;
/// The top of the clip, as the integer network has it.
const CLIP: f32 = 1.0 - 1.0 / ACTIVATION_ONE as f32;
/// Where each part of a head starts, in the order of the weights' file.
const HIDDEN_BIAS: usize = HIDDEN * PAIRS;
const OUTPUT: usize = HIDDEN_BIAS + HIDDEN;
const OUTPUT_BIAS: usize = OUTPUT + HIDDEN;
const HEAD_LENGTH: usize = OUTPUT_BIAS + 1;
const LANES: usize = 128;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct FloatRow([f32; WIDTH]);

/// A number for each weight: the weight itself, its gradient, or one of Adam's averages.
#[derive(Clone)]
pub struct Weights {
    /// The bias, then the rows.
    input_layer: Vec<FloatRow>,
    heads: Vec<[f32; HEAD_LENGTH]>,
}

/// What a forward pass leaves for the backward one.
struct Activations {
    clipped: [f32; WIDTH],
    products: [f32; PAIRS],
    hidden: [f32; HIDDEN],
    points: f32,
}

fn add_scaled(sums: &mut [f32], terms: &[f32], scale: f32) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += scale * term);
}

/// In a fixed order of lanes, so that it is quick with vectors and the same without.
fn dot(left: &[f32], right: &[f32; PAIRS]) -> f32 {
    let mut lanes = [0.0; 16];
    for (left, right) in left.as_chunks::<16>().0.iter().zip(right.as_chunks::<16>().0) {
        (0..16).for_each(|lane| lanes[lane] += left[lane] * right[lane]);
    }
    for half in [8, 4, 2, 1] {
        (0..half).for_each(|lane| lanes[lane] += lanes[lane + half]);
    }
    lanes[0]
}

impl Weights {
    fn zeros(shape: Shape) -> Weights {
        Weights {
            input_layer: vec![FloatRow([0.0; WIDTH]); shape.all_rows() + 1],
            heads: vec![[0.0; HEAD_LENGTH]; HEADS],
        }
    }

    pub fn random(shape: Shape, seed: u64) -> Weights {
        let (mut weights, mut rng) = (Weights::zeros(shape), Xoshiro256PlusPlus::seed_from_u64(seed));
        let spread = if shape.rows > WIDTH { 0.03 } else { 0.1 };
        weights.parts().flat_map(|(part, _)| part).for_each(|weight| *weight = rng.random_range(-spread..spread));
        weights.input_layer[0].0.fill(0.3);
        // The heads start alike, so that the stages agree on what the products are for.
        weights.heads[0].iter_mut().for_each(|weight| *weight = rng.random_range(-0.2..0.2));
        weights.heads = vec![weights.heads[0]; HEADS];
        weights
    }

    pub fn from_file(shape: Shape, file: &[u8]) -> Result<Weights, NetworkError> {
        let (mut weights, mut stored) = (Weights::zeros(shape), shape.read(file)?);
        for (part, one) in weights.parts() {
            part.iter_mut().zip(&mut stored).for_each(|(weight, stored)| *weight = f32::from(stored) / one);
        }
        Ok(weights)
    }

    /// Rounded to the integers that the engine uses.
    pub fn into_file(mut self, shape: Shape) -> Vec<u8> {
        shape.write(self.parts().flat_map(|(part, one)| part.iter().map(move |weight| (weight * one).round() as i16)))
    }

    /// Each run of numbers in the file's order, with the integer that stands for 1 in it.
    fn parts(&mut self) -> impl Iterator<Item = (&mut [f32], f32)> {
        let input_layer = self.input_layer.iter_mut().map(|row| (&mut row.0[..], ACTIVATION_ONE as f32));
        input_layer.chain(self.heads.iter_mut().map(|head| (&mut head[..], WEIGHT_ONE as f32)))
    }

    /// Adds to each row's gradient a share of the same row's in the other buckets, so that all learn from each.
    fn share_between_buckets(&mut self, shape: Shape) {
        const SHARE: f32 = 0.2;
        for row in (1..=shape.rows).filter(|_| shape.buckets > 1) {
            let mut sum = [0.0; WIDTH];
            self.input_layer[row..].iter().step_by(shape.rows).for_each(|own| add_scaled(&mut sum, &own.0, SHARE));
            for own in self.input_layer[row..].iter_mut().step_by(shape.rows) {
                own.0.iter_mut().zip(&sum).for_each(|(own, sum)| *own = *own * (1.0 - SHARE) + sum);
            }
        }
    }

    /// The points that the network expects for a sample.
    pub(crate) fn predict(&self, samples: &Samples, sample: &Sample) -> f32 {
        self.forward(samples.rows_of(sample), sample.stage.into()).points
    }

    fn forward(&self, rows: &[u16], stage: usize) -> Activations {
        let mut clipped = self.input_layer[0].0;
        for (block, sums) in clipped.as_chunks_mut::<LANES>().0.iter_mut().enumerate() {
            let mut held = *sums;
            for row in rows {
                let weights = &self.input_layer[usize::from(*row) + 1].0.as_chunks::<LANES>().0[block];
                (0..LANES).for_each(|lane| held[lane] += weights[lane]);
            }
            *sums = held;
        }
        clipped.iter_mut().for_each(|sum| *sum = sum.clamp(0.0, CLIP));
        let head = &self.heads[stage];
        let products: [f32; PAIRS] = std::array::from_fn(|at| clipped[at] * clipped[at + PAIRS]);
        let unit = |unit: usize| (dot(&head[unit * PAIRS..][..PAIRS], &products) + head[HIDDEN_BIAS + unit]).max(0.0);
        let hidden: [f32; HIDDEN] = std::array::from_fn(unit);
        let logit = head[OUTPUT_BIAS] + (0..HIDDEN).map(|unit| hidden[unit] * head[OUTPUT + unit]).sum::<f32>();
        Activations { clipped, products, hidden, points: 1.0 / (1.0 + (-logit).exp()) }
    }

    fn backward(&self, rows: &[u16], sample: &Sample, pass: &Activations, gradient: &mut Weights) {
        // Squared error attends to the close positions; a little cross-entropy keeps won ones in order.
        let slope = (pass.points - sample.target) * (4.0 * pass.points * (1.0 - pass.points) + 0.2);
        let (head, head_gradient) =
            (&self.heads[usize::from(sample.stage)], &mut gradient.heads[usize::from(sample.stage)]);
        head_gradient[OUTPUT_BIAS] += slope;
        let mut by_product = [0.0; PAIRS];
        for unit in (0..HIDDEN).filter(|unit| pass.hidden[*unit] > 0.0) {
            let by_unit = slope * head[OUTPUT + unit];
            head_gradient[OUTPUT + unit] += slope * pass.hidden[unit];
            head_gradient[HIDDEN_BIAS + unit] += by_unit;
            add_scaled(&mut head_gradient[unit * PAIRS..][..PAIRS], &pass.products, by_unit);
            add_scaled(&mut by_product, &head[unit * PAIRS..][..PAIRS], by_unit);
        }
        let mut by_sum = [0.0; WIDTH];
        let through_clip = |own: f32, slope: f32| if (own > 0.0) & (own < CLIP) { slope } else { 0.0 };
        for at in 0..PAIRS {
            let (left, right) = (pass.clipped[at], pass.clipped[at + PAIRS]);
            by_sum[at] = through_clip(left, by_product[at] * right);
            by_sum[at + PAIRS] = through_clip(right, by_product[at] * left);
        }
        for row in rows.iter().map(|row| usize::from(*row) + 1).chain([0]) {
            gradient.input_layer[row].0.iter_mut().zip(&by_sum).for_each(|(sum, term)| *sum += term);
        }
    }
}

/// How long and how boldly to train.
pub struct Schedule {
    pub epochs: usize,
    /// The first learning rate. It falls in a straight line to nothing.
    pub rate: f32,
    pub seed: u64,
}

/// The root mean square error, in points, after a pass over the samples.
pub struct Epoch {
    pub training_error: f32,
    pub held_out_error: f32,
}

struct Adam {
    mean: Weights,
    variance: Weights,
    steps: i32,
}

impl Adam {
    /// Moves the weights against the gradient, and empties the gradient.
    fn step(&mut self, weights: &mut Weights, gradient: &mut Weights, rate: f32) {
        const BETAS: (f32, f32) = (0.9, 0.995);
        // Within this, no sum of the integer network can overflow.
        const LARGEST_WEIGHT: f32 = 8.0;
        self.steps += 1;
        let corrected = rate * (1.0 - BETAS.1.powi(self.steps)).sqrt() / (1.0 - BETAS.0.powi(self.steps));
        let averages = self.mean.parts().zip(self.variance.parts());
        for (((weights, _), (gradient, _)), ((mean, _), (variance, _))) in
            weights.parts().zip(gradient.parts()).zip(averages)
        {
            for ((weight, slope), (mean, variance)) in
                weights.iter_mut().zip(gradient).zip(mean.iter_mut().zip(variance))
            {
                // The tiny terms keep the averages of unused weights from becoming subnormal, which is slow.
                *mean = BETAS.0 * *mean + (1.0 - BETAS.0) * *slope + 1e-20;
                *variance = BETAS.1 * *variance + (1.0 - BETAS.1) * *slope * *slope + 1e-20;
                let moved = *weight * (1.0 - rate * WEIGHT_DECAY) - corrected * *mean / (variance.sqrt() + 1e-4);
                (*weight, *slope) = (moved.clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT), 0.0);
            }
        }
    }
}

pub fn train(weights: &mut Weights, samples: &Samples, schedule: &Schedule, mut on_epoch: impl FnMut(Epoch)) {
    const WARM_UP_STEPS: f32 = 100.0;
    let (training, held_out) = samples.samples.split_at((samples.samples.len() as f64 * (1.0 - HELD_OUT)) as usize);
    let (mut training, mut rng) = (training.to_vec(), Xoshiro256PlusPlus::seed_from_u64(schedule.seed));
    let mut gradient = Weights::zeros(samples.shape);
    let mut adam = Adam { mean: gradient.clone(), variance: gradient.clone(), steps: 0 };
    let all_steps = (schedule.epochs * training.len().div_ceil(BATCH)) as f32;
    let mut batch_rows = Vec::new();
    for _ in 0..schedule.epochs {
        training.shuffle(&mut rng);
        let mut squared_errors = 0.0;
        for batch in training.chunks_mut(BATCH) {
            // One bucket's weights and gradients fit the processor's cache, and all of them do not.
            batch.sort_by_key(|sample| sample.bucket);
            // Fetched in one loop, the scattered inputs wait for memory together rather than in turn.
            batch_rows.clear();
            batch.iter().for_each(|sample| batch_rows.extend_from_slice(samples.rows_of(sample)));
            let mut unread = &batch_rows[..];
            for sample in batch {
                let rows;
                (rows, unread) = unread.split_at(samples.rows_of(sample).len());
                let pass = weights.forward(rows, sample.stage.into());
                squared_errors += f64::from(pass.points - sample.target).powi(2);
                weights.backward(rows, sample, &pass, &mut gradient);
            }
            gradient.share_between_buckets(samples.shape);
            let step = adam.steps as f32;
            adam.step(
                weights,
                &mut gradient,
                schedule.rate * (1.0 - step / all_steps).min((step + 1.0) / WARM_UP_STEPS),
            );
        }
        let missed = held_out.iter().map(|sample| f64::from(weights.predict(samples, sample) - sample.target).powi(2));
        on_epoch(Epoch {
            training_error: (squared_errors / training.len() as f64).sqrt() as f32,
            held_out_error: (missed.sum::<f64>() / held_out.len() as f64).sqrt() as f32,
        });
    }
}
