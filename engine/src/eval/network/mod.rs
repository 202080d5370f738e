//! The chess network, which `lab train` trains on the engine's own games. This module turns a position into
//! the network's inputs, and [`nnue`](crate::nnue) runs the layers.

mod inputs;
#[cfg(feature = "tuning")]
mod packed;
mod stack;
mod tactics;

use std::fmt;
use std::sync::{Arc, LazyLock};

#[cfg(any(test, feature = "tuning"))]
pub use inputs::INPUTS;
#[cfg(feature = "tuning")]
pub use inputs::PAWN_PAIR_PLANES;
use inputs::PLANES;
#[cfg(feature = "tuning")]
pub use packed::PackedBoard;
pub(super) use stack::AccumulatorStack;

use super::MAX_EVAL;
use crate::board::{AttackMap, Position, Variant};
use crate::cpu;
use crate::nnue::{Accumulator, CENTIPAWNS_PER_UNIT, Layers, NetworkError, Output};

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
pub struct Network(Layers<PLANES>);

impl Network {
    /// The length of the longest valid network file.
    pub const MAX_BYTES: usize = Layers::<PLANES>::MAX_BYTES;

    /// Reads a file that `lab train` wrote.
    ///
    /// # Errors
    /// If the bytes are anything else, or are cut short.
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        Layers::from_bytes(bytes).map(Network)
    }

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
        cpu::dispatch_with_vectors(
            #[inline(always)]
            |vectors| {
                let features = inputs::features(position, &AttackMap::of_both_sides(position));
                centipawns(self.0.evaluate(vectors, &features, &mut [Accumulator::BLANK], 0, 0))
            },
        )
    }

    /// Returns a hash that tells this network from others, and is the same in every build.
    pub fn fingerprint(&self) -> u32 {
        self.0.fingerprint()
    }

    /// Returns the weights, for the trainer. This is not part of the stable interface.
    #[cfg(feature = "tuning")]
    pub fn to_quantised(&self) -> crate::nnue::Quantised {
        self.0.to_quantised()
    }
}

#[inline(always)]
fn centipawns(output: Output) -> i32 {
    let weighted_sum = output.weighted_sum * i64::from(CENTIPAWNS_PER_UNIT) / Output::ONE;
    (weighted_sum as i32 + output.bias).clamp(-MAX_EVAL, MAX_EVAL)
}

impl fmt::Debug for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").finish_non_exhaustive()
    }
}
