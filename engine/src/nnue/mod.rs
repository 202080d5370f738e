//! The layers of an efficiently updatable neural network (NNUE), for any game.
//!
//! A game describes a position as a set of inputs that are on. The network has one hidden layer, which is
//! computed twice with the same weights: once for each side's *view* of the board. The output weighs both
//! views, with the side to move first.
//!
//! The hidden layer's width comes from the network's file. The neurons are computed in slices of a fixed
//! width, so the inner loops have a length that the compiler knows.

mod accumulator;
mod file;

pub use accumulator::Accumulator;
pub use file::NetworkError;
#[cfg(any(test, feature = "shared"))]
pub use file::Quantised;

use crate::cpu::Row;

/// The number of hidden neurons in a slice. Their sums fill half of AVX2's registers.
pub const SLICE_WIDTH: usize = Row::LENGTH;
/// The most hidden neurons that a network may have.
pub const MAX_WIDTH: usize = 512;
/// The number of stages of a game. Each has its own output weights.
pub const STAGES: usize = 4;
/// The integer that stands for 1 in the hidden layer.
pub const HIDDEN_ONE: i16 = 255;
/// The integers that may stand for 1 in the output weights, finest first. Each file names its own,
/// because a finer scale leaves less range below [`MAX_OUTPUT_WEIGHT`].
pub const OUTPUT_SCALES: [i16; 3] = [256, 128, 64];
/// The largest output weight whose product with a hidden value fits in 16 bits.
pub const MAX_OUTPUT_WEIGHT: i16 = i16::MAX / HIDDEN_ONE;
/// The integer that stands for 1 in the output's bias. In chess, it is also the score of an output of 1.
pub const CENTIPAWNS_PER_UNIT: i32 = 200;

/// The weights of a network that has 64 × `WORDS` inputs.
#[derive(Clone, PartialEq, Eq)]
pub struct Layers<const WORDS: usize> {
    /// The number of slices, which is at least one.
    slices: usize,
    /// What each input adds to the neurons, and then their biases. Each takes a row for every slice.
    hidden: Vec<Row>,
    /// For each stage, the output weights for the mover's view and then for the opponent's.
    outputs: Vec<Row>,
    output_biases: [i16; STAGES],
    /// How many steps of the finest of the [`OUTPUT_SCALES`] make one step of this network's scale.
    output_step: i16,
}

impl<const WORDS: usize> Layers<WORDS> {
    const INPUTS: usize = 64 * WORDS;
}

/// A position as a network sees it.
pub struct Features<const WORDS: usize> {
    /// A bit for each input, which is set if the input is on.
    pub inputs: [u64; WORDS],
    /// For each side, the bits to flip in an input's number to get that input in the side's view.
    pub views: [usize; 2],
    /// The index in `views` of the side to move.
    pub mover: usize,
    /// The stage of the game, which is less than [`STAGES`].
    pub stage: usize,
}

/// A network's output for the side to move. It is the sum of two parts that have different scales.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Output {
    /// The weighted sum of the hidden layer, in which [`Output::ONE`] stands for 1.
    pub weighted_sum: i64,
    /// The bias, in which [`CENTIPAWNS_PER_UNIT`] stands for 1.
    pub bias: i32,
}

impl Output {
    /// The integer that stands for 1 in the weighted sum.
    pub const ONE: i64 = (HIDDEN_ONE as i64).pow(2) * OUTPUT_SCALES[0] as i64;
}
