//! A network's weights in floating point, for any game and any width.

use std::ops::Range;

use engine::eval::tuning::{CENTIPAWNS_PER_UNIT, HIDDEN_ONE, MAX_OUTPUT_WEIGHT, Quantised};
use fastrand::Rng;

/// The hidden layer is trained in slices of this many neurons. A thread works on one slice at a time,
/// so that the weights it needs stay in its core's L2 cache however wide the network is.
pub const NEURONS_PER_SLICE: usize = 64;
/// Every game's board has this many ranks.
pub const RANKS: usize = 8;

/// One number for each neuron of a slice.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub struct Row(pub [f32; NEURONS_PER_SLICE]);

impl Row {
    pub const ZERO: Row = Row([0.0; NEURONS_PER_SLICE]);

    #[inline(always)]
    pub fn add(&mut self, other: &Row) {
        for (sum, term) in self.0.iter_mut().zip(&other.0) {
            *sum += term;
        }
    }
}

/// The inputs and outputs of one game's network.
///
/// The shape fixes the order of a slice's rows, which is also that of a network's file: a row for each
/// input, a row of biases, and then three rows for each set of output weights. Those three weigh the
/// mover's view, weigh the opponent's view, and hold the output's bias in their first number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    /// The inputs come in planes, each with one input for every square, rank by rank.
    pub planes: usize,
    pub squares_per_rank: usize,
    /// The number of sets of output weights. Each sample uses one.
    pub outputs: usize,
}

impl Shape {
    pub const fn inputs(self) -> usize {
        self.planes * RANKS * self.squares_per_rank
    }

    pub fn bias_row(self) -> usize {
        self.inputs()
    }

    /// Returns the first of the three rows of a set of output weights.
    pub fn output_row(self, output: usize) -> usize {
        self.inputs() + 1 + 3 * output
    }

    pub fn rows(self) -> usize {
        self.output_row(self.outputs)
    }

    /// Returns the rows that feed the hidden layer: the inputs' weights and the biases.
    pub fn hidden_rows(self) -> Range<usize> {
        0..self.output_row(0)
    }

    /// Returns the rows of output weights, without the rows of output biases.
    pub fn output_weight_rows(self) -> impl Iterator<Item = usize> {
        (0..self.outputs).flat_map(move |output| [self.output_row(output), self.output_row(output) + 1])
    }
}

/// Every weight of a network.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub shape: Shape,
    /// The integer that will stand for 1 in the file's output weights.
    pub output_one: i16,
    /// The rows of each slice. Each slice has an output bias of its own, and the network's is their sum.
    pub slices: Vec<Vec<Row>>,
}

/// Returns the largest output weight that a file can hold at a scale.
pub fn output_limit(output_one: i16) -> f32 {
    f32::from(MAX_OUTPUT_WEIGHT) / f32::from(output_one)
}

impl Model {
    /// Returns a model to train: a random one, or one that gives exactly the scores of `start`, which may
    /// be narrower. Its output weights get the first of `scales` that can hold them.
    pub fn new(shape: Shape, width: usize, start: Option<&Quantised>, scales: &[i16]) -> Model {
        let rng = &mut Rng::with_seed(1);
        let mut model = Model::from_quantised(shape, width, start);
        // An unused neuron is one that has no say in the output.
        let unused = Vec::from_iter((0..width).filter(|&neuron| model.largest_output_weight(neuron) == 0.0));
        for neuron in unused {
            // A quarter of the range is left free for weights to grow in.
            let largest = model.neuron_with_largest_output_weight();
            if model.largest_output_weight(largest) > 0.75 * output_limit(scales[0]) {
                model.split_neuron(largest, neuron, rng);
            } else {
                model.randomise_neuron(neuron, start.is_none(), rng);
            }
        }
        let largest = model.largest_output_weight(model.neuron_with_largest_output_weight());
        if let Some(&scale) = scales.iter().find(|&&scale| largest <= output_limit(scale)) {
            model.output_one = scale;
        }
        model
    }

    /// Converts a file's integers. Neurons that the file lacks are all zeros.
    pub fn from_quantised(shape: Shape, width: usize, file: Option<&Quantised>) -> Model {
        let slices = vec![vec![Row::ZERO; shape.rows()]; width / NEURONS_PER_SLICE];
        let mut model = Model { shape, output_one: 1, slices };
        if let Some(file) = file {
            model.output_one = file.output_one;
            let mut numbers = file.numbers.iter();
            for row in 0..shape.rows() {
                let count = if model.is_output_bias(row) { 1 } else { file.width };
                for (neuron, &number) in numbers.by_ref().take(count).enumerate() {
                    *model.weight_mut(row, neuron) = f32::from(number) / model.one_in(row);
                }
            }
        }
        model
    }

    /// Rounds the weights to the integers of a file.
    pub fn to_quantised(&self) -> Quantised {
        let mut numbers = Vec::new();
        for row in 0..self.shape.rows() {
            let round = |weight: f32| (weight * self.one_in(row)).round() as i16;
            if self.is_output_bias(row) {
                numbers.push(round(self.slices.iter().map(|slice| slice[row].0[0]).sum()));
            } else {
                numbers.extend(self.slices.iter().flat_map(|slice| slice[row].0).map(round));
            }
        }
        Quantised { width: self.width(), output_one: self.output_one, numbers }
    }

    pub fn width(&self) -> usize {
        self.slices.len() * NEURONS_PER_SLICE
    }

    /// Rounds the output weights to values that the file holds exactly.
    pub fn round_output_weights(&mut self) {
        let one = f32::from(self.output_one);
        for slice in &mut self.slices {
            for row in self.shape.output_weight_rows() {
                slice[row].0 = slice[row].0.map(|weight| (weight * one).round() / one);
            }
        }
    }

    /// Moves every weight a share of the way to that of another model.
    pub fn move_towards(&mut self, other: &Model, share: f32) {
        for (row, other) in self.slices.iter_mut().flatten().zip(other.slices.iter().flatten()) {
            for (weight, other) in row.0.iter_mut().zip(other.0) {
                *weight += share * (other - *weight);
            }
        }
    }

    fn is_output_bias(&self, row: usize) -> bool {
        row.checked_sub(self.shape.output_row(0)).is_some_and(|index| index % 3 == 2)
    }

    /// Returns the integer that stands for 1 in a row of the file.
    fn one_in(&self, row: usize) -> f32 {
        if self.shape.hidden_rows().contains(&row) {
            HIDDEN_ONE.into()
        } else if self.is_output_bias(row) {
            CENTIPAWNS_PER_UNIT as f32
        } else {
            self.output_one.into()
        }
    }

    fn weight(&self, row: usize, neuron: usize) -> f32 {
        self.slices[neuron / NEURONS_PER_SLICE][row].0[neuron % NEURONS_PER_SLICE]
    }

    pub fn weight_mut(&mut self, row: usize, neuron: usize) -> &mut f32 {
        &mut self.slices[neuron / NEURONS_PER_SLICE][row].0[neuron % NEURONS_PER_SLICE]
    }

    fn largest_output_weight(&self, neuron: usize) -> f32 {
        self.shape.output_weight_rows().map(|row| self.weight(row, neuron).abs()).fold(0.0, f32::max)
    }

    fn neuron_with_largest_output_weight(&self) -> usize {
        let sizes = (0..self.width()).map(|neuron| (neuron, self.largest_output_weight(neuron)));
        sizes.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(neuron, _)| neuron)
    }

    /// Copies a neuron to an unused one and shares its output weights between the two, which leaves the
    /// scores as they were. The shares are uneven, or the twins would get equal gradients and never part.
    fn split_neuron(&mut self, original: usize, twin: usize, rng: &mut Rng) {
        for row in self.shape.hidden_rows() {
            *self.weight_mut(row, twin) = self.weight(row, original);
        }
        let one = f32::from(self.output_one);
        for row in self.shape.output_weight_rows() {
            let part = (self.weight(row, original) * (0.4 + 0.2 * rng.f32()) * one).round() / one;
            *self.weight_mut(row, twin) = part;
            *self.weight_mut(row, original) -= part;
        }
    }

    /// Gives an unused neuron small random weights. Without `with_outputs` it leaves the scores as they were.
    fn randomise_neuron(&mut self, neuron: usize, with_outputs: bool, rng: &mut Rng) {
        let shape = self.shape;
        let mut small = || (rng.f32() - 0.5) / 10.0;
        for input in 0..shape.inputs() {
            *self.weight_mut(input, neuron) = small();
        }
        *self.weight_mut(shape.bias_row(), neuron) = 0.2;
        if with_outputs {
            let weight = small();
            for output in 0..shape.outputs {
                *self.weight_mut(shape.output_row(output), neuron) = weight;
                *self.weight_mut(shape.output_row(output) + 1, neuron) = -weight;
            }
        }
    }
}
