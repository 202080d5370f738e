//! AdamW, with factorised inputs. Besides its own step, an input's row takes a step that it shares with
//! its whole plane, one that it shares with its rank, and one that it shares with its file. So a knight
//! on a square where knights are seldom seen is still known to be a knight.

use std::mem;

use engine::eval::tuning::dispatch;

use super::model::{NEURONS_PER_SLICE, RANKS, Row, Shape};

/// How much of the gradient's running mean, and of its running mean square, survives each step.
const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
/// A plane has a factor of its own, and one for each rank and each file.
const FACTORS_PER_PLANE: usize = 1 + RANKS + 8;
/// Even 64 hidden weights of this size add up to a sum that the engine's 16-bit integers can hold.
const HIDDEN_LIMIT: f32 = 1.99;

/// The settings of one step.
#[derive(Clone, Copy)]
pub struct Step {
    /// The step's number, counted from 1.
    pub number: u32,
    pub rate: f32,
    pub weight_decay: f32,
    /// The largest size that an output weight may reach, or `None` to leave the output weights as they are.
    pub output_limit: Option<f32>,
}

/// The running mean and the running mean square of a row's gradient.
type Moments = [Row; 2];

/// The optimiser's state for one slice.
pub struct Optimiser {
    shape: Shape,
    /// The moments of the slice's rows, and then those of the factors.
    pub moments: Vec<Moments>,
}

impl Optimiser {
    pub fn new(shape: Shape) -> Optimiser {
        Optimiser { shape, moments: vec![[Row::ZERO; 2]; shape.rows() + shape.planes * FACTORS_PER_PLANE] }
    }

    /// Moves the weights against the gradient, and sets the gradient back to zero.
    pub fn step(&mut self, weights: &mut [Row], gradient: &mut [Row], step: Step) {
        dispatch(
            #[inline(always)]
            || self.step_inlined(weights, gradient, step),
        );
    }

    #[inline(always)]
    fn step_inlined(&mut self, weights: &mut [Row], gradient: &mut [Row], step: Step) {
        let shape = self.shape;
        // The moments start at zero, and Adam corrects for that.
        let filled = |decay: f32| 1.0 - decay.powf(step.number as f32);
        let size = -step.rate * filled(SQUARE_DECAY).sqrt() / filled(MEAN_DECAY);
        let kept = 1.0 - step.rate * step.weight_decay;
        let (moments, factor_moments) = self.moments.split_at_mut(shape.rows());
        let squares = RANKS * shape.squares_per_rank;
        let factors_of = |square: usize| {
            [0, 1 + square / shape.squares_per_rank, 1 + RANKS + square % shape.squares_per_rank]
        };

        for (plane, factor_moments) in factor_moments.chunks_mut(FACTORS_PER_PLANE).enumerate() {
            let mut factors = [Row::ZERO; FACTORS_PER_PLANE];
            for square in 0..squares {
                for factor in factors_of(square) {
                    factors[factor].add(&gradient[plane * squares + square]);
                }
            }
            for (factor, moments) in factors.iter_mut().zip(factor_moments) {
                *factor = adam(factor, moments, size);
            }
            for square in 0..squares {
                let row = plane * squares + square;
                let mut change = adam(&mut gradient[row], &mut moments[row], size);
                for factor in factors_of(square) {
                    change.add(&factors[factor]);
                }
                apply(&mut weights[row], &change, kept, HIDDEN_LIMIT);
            }
        }
        for row in shape.bias_row()..shape.rows() {
            let change = adam(&mut gradient[row], &mut moments[row], size);
            let limit = if row == shape.bias_row() { Some(HIDDEN_LIMIT) } else { step.output_limit };
            if let Some(limit) = limit {
                apply(&mut weights[row], &change, kept, limit);
            }
        }
    }
}

/// Takes a row's gradient into its moments, leaving zeros, and returns the change to its weights.
#[inline(always)]
fn adam(gradient: &mut Row, [means, squares]: &mut Moments, size: f32) -> Row {
    /// Keeps the moments of an unused input from fading into subnormal numbers, which are slow.
    const FLOOR: f32 = 1e-12;
    const EPSILON: f32 = 1e-4;
    let mut change = Row::ZERO;
    for i in 0..NEURONS_PER_SLICE {
        let slope = mem::take(&mut gradient.0[i]) + FLOOR;
        means.0[i] = MEAN_DECAY * means.0[i] + (1.0 - MEAN_DECAY) * slope;
        squares.0[i] = SQUARE_DECAY * squares.0[i] + (1.0 - SQUARE_DECAY) * slope * slope;
        change.0[i] = size * means.0[i] / (squares.0[i].sqrt() + EPSILON);
    }
    change
}

#[inline(always)]
fn apply(weights: &mut Row, change: &Row, kept: f32, limit: f32) {
    for (weight, change) in weights.0.iter_mut().zip(&change.0) {
        *weight = ((*weight + change) * kept).clamp(-limit, limit);
    }
}
