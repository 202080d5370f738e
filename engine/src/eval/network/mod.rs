//! An efficiently updatable neural network (NNUE), trained on the engine's own games by `lab train`.
//!
//! The network has one hidden layer, which is computed twice with the same weights: once as each side
//! sees the board. The output weighs both halves, with the side to move first.
//!
//! The hidden layer's width comes from the network's file. The neurons are stored and computed in
//! slices of a fixed width, so the inner loops have a length that the compiler knows.

mod accumulator;
mod file;
mod inputs;
#[cfg(feature = "tuning")]
mod packed;
mod tactics;

use std::fmt;
use std::sync::{Arc, LazyLock};

pub(super) use accumulator::Accumulator;
pub use file::NetworkError;
#[cfg(feature = "tuning")]
pub use file::Quantised;
#[cfg(feature = "tuning")]
pub use inputs::PAWN_PAIR_PLANES;
pub use inputs::{INPUTS, STAGES};
#[cfg(feature = "tuning")]
pub use packed::PackedBoard;

use crate::board::{Position, Variant};
use crate::cpu;

/// The number of hidden neurons that are computed together. Their sums fill half of AVX2's registers.
pub const SLICE_WIDTH: usize = 128;
/// The most hidden neurons that a network may have.
pub const MAX_WIDTH: usize = 512;
/// The integer that stands for 1 in the hidden layer.
pub const HIDDEN_ONE: i16 = 255;
/// The integers that may stand for 1 in the output weights, finest first. Each file names its own,
/// because a finer scale leaves less range below [`MAX_OUTPUT_WEIGHT`].
pub const OUTPUT_SCALES: [i16; 3] = [256, 128, 64];
/// The largest output weight whose product with a hidden value fits in 16 bits.
pub const MAX_OUTPUT_WEIGHT: i16 = i16::MAX / HIDDEN_ONE;
/// The score that an output of 1 stands for.
pub const CENTIPAWNS_PER_UNIT: i32 = 200;

/// One number for each neuron of a slice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
struct Row([i16; SLICE_WIDTH]);

impl Row {
    const ZERO: Row = Row([0; SLICE_WIDTH]);
}

/// All the weights of [`SLICE_WIDTH`] hidden neurons.
#[derive(Clone, PartialEq, Eq)]
struct Slice {
    /// What each input adds to the neurons.
    rows: Box<[Row; INPUTS]>,
    biases: Row,
    /// For each stage, the output weights for the mover's view and for the opponent's.
    outputs: [[Row; 2]; STAGES],
}

/// The weights of a network.
///
/// ```
/// use engine::eval::Network;
/// use engine::{Position, Variant};
///
/// let rook_ahead = Position::from_fen("4k3/p6p/8/8/8/8/P6P/3RK3 w", Variant::Sacrifice)?;
/// assert!(Network::built_in(Variant::Sacrifice).evaluate(&rook_ahead) > 300);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Network {
    /// There is always at least one slice.
    slices: Box<[Slice]>,
    /// The output's bias for each stage, in centipawns.
    output_biases: [i16; STAGES],
    /// How many steps of the finest of the [`OUTPUT_SCALES`] make one step of this network's scale.
    output_step: i16,
}

impl Network {
    /// Returns the network that ships for a variant.
    pub fn built_in(variant: Variant) -> &'static Arc<Network> {
        fn read(bytes: &[u8]) -> Arc<Network> {
            Arc::new(Network::from_bytes(bytes).expect("the built-in networks are valid"))
        }
        static SACRIFICE: LazyLock<Arc<Network>> =
            LazyLock::new(|| read(include_bytes!("../../../networks/sacrifice.nnue")));
        static CHESS: LazyLock<Arc<Network>> =
            LazyLock::new(|| read(include_bytes!("../../../networks/chess.nnue")));
        match variant {
            Variant::Sacrifice => &SACRIFICE,
            Variant::Chess => &CHESS,
        }
    }

    /// Returns the score for the side to move, in centipawns. It reuses no work from other positions.
    pub fn evaluate(&self, position: &Position) -> i32 {
        cpu::dispatch(
            #[inline(always)]
            || {
                let mut accumulator = Accumulator::BLANK;
                accumulator.update(self, &Accumulator::BLANK, position);
                accumulator.evaluate(self, position)
            },
        )
    }
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").finish_non_exhaustive()
    }
}
