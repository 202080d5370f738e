//! The network in floating point, and the gradient of its error.

use std::array;

use engine::eval::Network;
use engine::eval::tuning::{
    CENTIPAWNS_PER_UNIT, HIDDEN_ONE, INPUTS, MAX_OUTPUT_WEIGHT, OUTPUT_ONE, STAGES, WIDTH, dispatch,
};
use fastrand::Rng;

use super::samples::{Sample, Samples};
use crate::training::curve::logistic;

/// A number for each hidden neuron.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row(pub [f32; WIDTH]);

impl Row {
    pub const ZERO: Row = Row([0.0; WIDTH]);

    #[inline(always)]
    pub fn add(&mut self, other: &Row) {
        self.0.iter_mut().zip(&other.0).for_each(|(sum, term)| *sum += term);
    }
}

// A model is a list of rows in the order of the engine's file: the inputs', and then these.
const BIASES: usize = INPUTS;
/// Three for each stage: the mover's weights, the opponent's, and one whose first number is the bias.
const OUTPUTS: usize = BIASES + 1;
pub const ROWS: usize = OUTPUTS + 3 * STAGES;

/// Every weight of a network, or a gradient for each.
#[derive(Clone)]
pub struct Model(pub Vec<Row>);

/// How many of a row's numbers are used, and the integer that stands for 1 in it.
fn format_of(row: usize) -> (usize, f32) {
    match row.checked_sub(OUTPUTS) {
        None => (WIDTH, HIDDEN_ONE.into()),
        Some(output) if output % 3 < 2 => (WIDTH, OUTPUT_ONE.into()),
        Some(_) => (1, CENTIPAWNS_PER_UNIT as f32),
    }
}

impl Model {
    pub fn zero() -> Model {
        Model(vec![Row::ZERO; ROWS])
    }

    /// Continues from a network, or from nothing. Neurons with no say in the output start afresh.
    pub fn new(network: Option<&Network>, rng: &mut Rng) -> Model {
        let mut model = Model::zero();
        let mut numbers = network.into_iter().flat_map(Network::numbers);
        for (index, row) in model.0.iter_mut().enumerate() {
            let (count, one) = format_of(index);
            row.0[..count]
                .iter_mut()
                .zip(&mut numbers)
                .for_each(|(weight, number)| *weight = f32::from(number) / one);
        }
        for neuron in 0..WIDTH {
            if model.0[OUTPUTS..].iter().all(|row| row.0[neuron] == 0.0) {
                model.0[..INPUTS].iter_mut().for_each(|row| row.0[neuron] = (rng.f32() - 0.5) / 10.0);
                model.0[BIASES].0[neuron] = 0.2;
                let weight = (rng.f32() - 0.5) / 10.0;
                for stage in model.0[OUTPUTS..].chunks_mut(3) {
                    (stage[0].0[neuron], stage[1].0[neuron]) = (weight, -weight);
                }
            }
        }
        model
    }

    /// The engine's file, with the weights rounded to its integers.
    pub fn to_file(&self) -> Vec<u8> {
        Network::file_of(self.0.iter().enumerate().flat_map(|(index, row)| {
            let (count, one) = format_of(index);
            row.0[..count].iter().map(move |weight| (weight * one).round() as i16)
        }))
    }

    /// Rounds the output's weights to the engine's integers.
    pub fn round_outputs(&mut self) {
        for (index, row) in self.0.iter_mut().enumerate().skip(OUTPUTS) {
            let (_, one) = format_of(index);
            row.0.iter_mut().for_each(|weight| *weight = (*weight * one).round() / one);
        }
    }

    /// Keeps the weights within what the engine's integers can hold, even when 64 rows at the limit are added up.
    pub fn clip(&mut self) {
        let limit = f32::from(MAX_OUTPUT_WEIGHT - 1) / f32::from(OUTPUT_ONE);
        self.0.iter_mut().flat_map(|row| &mut row.0).for_each(|weight| *weight = weight.clamp(-limit, limit));
    }

    /// The hidden layer's sums for the mover and the opponent, and the output.
    #[inline(always)]
    fn forward(&self, sample: Sample, inputs: &[u16]) -> ([Row; 2], f32) {
        const LANES: usize = 16;
        let output = &self.0[OUTPUTS + 3 * usize::from(sample.stage)..][..3];
        let mut sums = [self.0[BIASES]; 2];
        let mut lanes = [0.0; LANES];
        for ((sums, flip), weights) in sums.iter_mut().zip([0, sample.to_opponent]).zip(output) {
            for &input in inputs {
                sums.add(&self.0[usize::from(input ^ flip)]);
            }
            for (sums, weights) in sums.0.as_chunks::<LANES>().0.iter().zip(weights.0.as_chunks::<LANES>().0)
            {
                lanes = array::from_fn(|i| lanes[i] + sums[i].clamp(0.0, 1.0).powi(2) * weights[i]);
            }
        }
        (sums, lanes.iter().sum::<f32>() + output[2].0[0] + sample.offset)
    }

    /// The mean squared error.
    pub fn loss(&self, samples: &Samples) -> f64 {
        let mut total = 0.0;
        dispatch(
            #[inline(always)]
            || {
                for &sample in &samples.list {
                    let (_, output) = self.forward(sample, samples.inputs(sample));
                    total += f64::from(logistic(output) - sample.target).powi(2);
                }
            },
        );
        total / samples.list.len() as f64
    }

    /// Adds the gradient of the samples' squared error to `gradient`, and returns that error.
    pub fn backpropagate(&self, samples: &Samples, gradient: &mut Model) -> f64 {
        let mut total = 0.0;
        dispatch(
            #[inline(always)]
            || {
                for &sample in &samples.list {
                    total += f64::from(self.backward(sample, samples.inputs(sample), gradient)).powi(2);
                }
            },
        );
        total
    }

    #[inline(always)]
    fn backward(&self, sample: Sample, inputs: &[u16], gradient: &mut Model) -> f32 {
        let (sums, output) = self.forward(sample, inputs);
        let expected = logistic(output);
        let first = OUTPUTS + 3 * usize::from(sample.stage);
        let error = expected - sample.target;
        let push = 2.0 * error * expected * (1.0 - expected);
        gradient.0[first + 2].0[0] += push;
        for (side, flip) in [0, sample.to_opponent].into_iter().enumerate() {
            let weights = &self.0[first + side];
            let mut by_weight = Row::ZERO;
            let mut by_sum = Row::ZERO;
            for i in 0..WIDTH {
                let clipped = sums[side].0[i].clamp(0.0, 1.0);
                by_weight.0[i] = push * clipped * clipped;
                by_sum.0[i] = 2.0 * push * weights.0[i] * if clipped < 1.0 { clipped } else { 0.0 };
            }
            gradient.0[first + side].add(&by_weight);
            gradient.0[BIASES].add(&by_sum);
            for &input in inputs {
                gradient.0[usize::from(input ^ flip)].add(&by_sum);
            }
        }
        error
    }

    #[cfg(test)]
    pub fn centipawns(&self, position: &engine::Position) -> f32 {
        let active = engine::eval::tuning::ActiveInputs::of(position);
        self.forward(Sample::new(&active, 0, 0.0), &active.inputs).1 * CENTIPAWNS_PER_UNIT as f32
    }
}
