//! Running a model on samples, and finding the gradient of its loss. A sample's loss is the size of its error,
//! raised to a power.
//!
//! The threads share out the slices of the hidden layer, and not the samples. So each gradient has one
//! owner and needs no merging, and the result is the same for any number of threads.

use engine::eval::tuning::dispatch;
use rayon::prelude::*;

use super::data::{Label, Sample};
use super::model::{Model, NEURONS_PER_SLICE, Row, Shape};
use crate::training::curve::logistic;

/// Samples go forwards and backwards in rounds of this many. A longer round reloads each slice's weights
/// less often, but has more hidden values to keep between its two passes.
const ROUND: usize = 2_048;
/// A thread builds the inputs of this many samples at a time.
const GROUP: usize = 256;

/// Some samples with their inputs built.
#[derive(Default)]
struct Group {
    inputs: Vec<[u16; 2]>,
    /// Each sample's label, and how many of the inputs are its own.
    labels: Vec<(Label, usize)>,
}

impl Group {
    fn fill(&mut self, samples: &[impl Sample]) {
        self.inputs.clear();
        self.labels.clear();
        for sample in samples {
            let start = self.inputs.len();
            let label = sample.expand(&mut self.inputs);
            self.labels.push((label, self.inputs.len() - start));
        }
    }
}

/// The buffers of one slice.
struct SliceBuffers {
    gradient: Vec<Row>,
    /// For each sample of the round, the clipped sums of the mover's view and the opponent's.
    hidden: Vec<[Row; 2]>,
    /// For each sample of the round, this slice's part of the output.
    outputs: Vec<f32>,
}

/// The buffers for running models of one shape and width. They are kept from batch to batch.
pub struct Workspace {
    groups: Vec<Group>,
    slices: Vec<SliceBuffers>,
    /// For each sample of the round, the derivative of its loss with respect to the output.
    slopes: Vec<f32>,
    loss_power: f32,
}

impl Workspace {
    pub fn new(model: &Model, loss_power: f32) -> Workspace {
        let buffers = |_| SliceBuffers {
            gradient: vec![Row::ZERO; model.shape.rows()],
            hidden: vec![[Row::ZERO; 2]; ROUND],
            outputs: vec![0.0; ROUND],
        };
        Workspace {
            groups: Vec::new(),
            slices: model.slices.iter().map(buffers).collect(),
            slopes: Vec::new(),
            loss_power,
        }
    }

    /// Returns the mean loss of the samples.
    pub fn loss(&mut self, model: &Model, samples: &[impl Sample]) -> f64 {
        let total: f64 = samples.chunks(ROUND).map(|round| self.forward(model, round)).sum();
        total / samples.len() as f64
    }

    /// Adds the gradient of the samples' summed loss to the gradients, and returns that loss.
    pub fn backpropagate(&mut self, model: &Model, samples: &[impl Sample]) -> f64 {
        let mut total = 0.0;
        for round in samples.chunks(ROUND) {
            total += self.forward(model, round);
            self.slices.par_iter_mut().zip(&model.slices).for_each(|(buffers, weights)| {
                dispatch(
                    #[inline(always)]
                    || buffers.backward(model.shape, weights, &self.groups, &self.slopes),
                );
            });
        }
        total
    }

    /// Returns each slice's gradient.
    pub fn gradients(&mut self) -> impl IndexedParallelIterator<Item = &mut Vec<Row>> {
        self.slices.par_iter_mut().map(|buffers| &mut buffers.gradient)
    }

    /// Runs the model on one round, and returns the summed loss.
    fn forward(&mut self, model: &Model, round: &[impl Sample]) -> f64 {
        self.groups.resize_with(round.len().div_ceil(GROUP), Group::default);
        self.groups
            .par_iter_mut()
            .zip(round.par_chunks(GROUP))
            .for_each(|(group, samples)| group.fill(samples));
        self.slices.par_iter_mut().zip(&model.slices).for_each(|(buffers, weights)| {
            dispatch(
                #[inline(always)]
                || buffers.forward(model.shape, weights, &self.groups),
            );
        });

        let mut total = 0.0;
        self.slopes.clear();
        for (index, (label, _)) in self.groups.iter().flat_map(|group| &group.labels).enumerate() {
            let expected = logistic(self.output(index) + label.offset);
            let error = expected - label.target;
            let loss_per_error = error.abs().powf(self.loss_power - 1.0).copysign(error);
            self.slopes.push(self.loss_power * loss_per_error * expected * (1.0 - expected));
            total += f64::from(loss_per_error) * f64::from(error);
        }
        total
    }

    /// Returns the network's output for a sample of the latest round.
    pub fn output(&self, index: usize) -> f32 {
        self.slices.iter().map(|buffers| buffers.outputs[index]).sum()
    }
}

impl SliceBuffers {
    #[inline(always)]
    fn forward(&mut self, shape: Shape, weights: &[Row], groups: &[Group]) {
        let mut index = 0;
        for group in groups {
            let mut inputs = &group.inputs[..];
            for &(label, count) in &group.labels {
                let mut mover = weights[shape.bias_row()];
                let mut opponent = mover;
                for &[as_mover, as_opponent] in &inputs[..count] {
                    mover.add(&weights[usize::from(as_mover)]);
                    opponent.add(&weights[usize::from(as_opponent)]);
                }
                inputs = &inputs[count..];

                let output = &weights[shape.output_row(label.output)..][..3];
                let hidden = &mut self.hidden[index];
                let mut terms = Row::ZERO;
                for i in 0..NEURONS_PER_SLICE {
                    let ours = mover.0[i].clamp(0.0, 1.0);
                    let theirs = opponent.0[i].clamp(0.0, 1.0);
                    terms.0[i] = ours * ours * output[0].0[i] + theirs * theirs * output[1].0[i];
                    hidden[0].0[i] = ours;
                    hidden[1].0[i] = theirs;
                }
                self.outputs[index] = sum(terms) + output[2].0[0];
                index += 1;
            }
        }
    }

    #[inline(always)]
    fn backward(&mut self, shape: Shape, weights: &[Row], groups: &[Group], slopes: &[f32]) {
        let gradient = &mut self.gradient[..];
        let mut index = 0;
        for group in groups {
            let mut inputs = &group.inputs[..];
            for &(label, count) in &group.labels {
                let slope = slopes[index];
                let [ours, theirs] = &self.hidden[index];
                let output = shape.output_row(label.output);
                let mover = back_through_output(ours, &weights[output], slope, &mut gradient[output]);
                let opponent =
                    back_through_output(theirs, &weights[output + 1], slope, &mut gradient[output + 1]);
                gradient[output + 2].0[0] += slope;
                gradient[shape.bias_row()].add(&mover);
                gradient[shape.bias_row()].add(&opponent);
                for &[as_mover, as_opponent] in &inputs[..count] {
                    gradient[usize::from(as_mover)].add(&mover);
                    gradient[usize::from(as_opponent)].add(&opponent);
                }
                inputs = &inputs[count..];
                index += 1;
            }
        }
    }
}

/// Adds to the gradient of one view's output weights, and returns the gradient of that view's sums.
#[inline(always)]
fn back_through_output(hidden: &Row, weights: &Row, slope: f32, weights_gradient: &mut Row) -> Row {
    let mut sums_gradient = Row::ZERO;
    for i in 0..NEURONS_PER_SLICE {
        let clipped = hidden.0[i];
        weights_gradient.0[i] += slope * clipped * clipped;
        sums_gradient.0[i] = 2.0 * slope * weights.0[i] * if clipped < 1.0 { clipped } else { 0.0 };
    }
    sums_gradient
}

/// Adds up a row by halves. The compiler may not reorder a plain sum of floats, and so cannot vectorise one.
#[inline(always)]
fn sum(Row(mut terms): Row) -> f32 {
    let mut length = NEURONS_PER_SLICE;
    while length > 1 {
        length /= 2;
        for i in 0..length {
            terms[i] += terms[i + length];
        }
    }
    terms[0]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A made-up sample, drawn from its number.
    #[derive(Clone, Copy)]
    struct Numbered(u64);

    impl Sample for Numbered {
        fn expand(&self, inputs: &mut Vec<[u16; 2]>) -> Label {
            let mut rng = fastrand::Rng::with_seed(self.0);
            inputs.extend((0..rng.u8(1..9)).map(|_| [rng.u16(..8), rng.u16(..8)]));
            Label { output: rng.usize(..2), offset: rng.f32(), target: rng.f32() }
        }
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_loss() {
        check_gradient(2.0);
        check_gradient(1.5);
    }

    fn check_gradient(loss_power: f32) {
        const NUDGE: f32 = 0.002;
        let shape = Shape { planes: 1, squares_per_rank: 1, outputs: 2 };
        let samples = Vec::from_iter((0..ROUND as u64 + 300).map(Numbered));
        let mut model = Model::new(shape, 128, None, &[256]);
        // One neuron is made to saturate, where its sum has no gradient.
        *model.weight_mut(shape.bias_row(), 5) = 1.9;
        let mut workspace = Workspace::new(&model, loss_power);
        workspace.backpropagate(&model, &samples);

        for row in 0..shape.rows() {
            for neuron in [0, 5, 64, 127] {
                let mut error_at = |nudge: f32| {
                    let mut nudged = model.clone();
                    *nudged.weight_mut(row, neuron) += nudge;
                    workspace.loss(&nudged, &samples) * samples.len() as f64
                };
                let measured = (error_at(NUDGE) - error_at(-NUDGE)) as f32 / (2.0 * NUDGE);
                let computed =
                    workspace.slices[neuron / NEURONS_PER_SLICE].gradient[row].0[neuron % NEURONS_PER_SLICE];
                assert!(
                    (measured - computed).abs() < 0.002 + 0.01 * computed.abs(),
                    "row {row}, neuron {neuron}: {measured} and {computed}"
                );
            }
        }
    }
}
