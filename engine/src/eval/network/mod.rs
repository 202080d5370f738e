//! An efficiently updatable neural network (NNUE), trained on the engine's own games by `lab train`.
//!
//! It has one hidden layer, which is worked out twice with the same weights: once as each side sees
//! the board. The output weighs both halves, that of the side to move first.

mod accumulator;
mod file;
mod inputs;
mod tactics;

use std::fmt;
use std::sync::{Arc, LazyLock};

pub(super) use accumulator::Accumulator;
pub use file::NetworkError;
#[cfg(feature = "tuning")]
pub use inputs::ActiveInputs;
pub use inputs::{INPUTS, STAGES};

use crate::board::{Position, Variant};
use crate::cpu;

/// The number of hidden neurons.
pub const WIDTH: usize = 128;
/// The integer that stands for 1 in the hidden layer.
pub const HIDDEN_ONE: i16 = 255;
/// The integer that stands for 1 in the output's weights.
pub const OUTPUT_ONE: i16 = 64;
/// The largest output weight whose product with a hidden value fits in 16 bits.
pub const MAX_OUTPUT_WEIGHT: i16 = i16::MAX / HIDDEN_ONE;
/// What an output of 1 is worth.
pub const CENTIPAWNS_PER_UNIT: i32 = 200;

/// A number for each hidden neuron.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
struct Row([i16; WIDTH]);

#[derive(Clone, PartialEq, Eq)]
struct Output {
    weights: [Row; 2],
    /// In centipawns.
    bias: i16,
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
    /// What each input adds to the hidden layer.
    rows: Box<[Row; INPUTS]>,
    biases: Row,
    outputs: [Output; STAGES],
}

impl Network {
    /// The network that ships for a variant.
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

    /// The score for the side to move, in centipawns, worked out from nothing.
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
