//! A small network, trained on the engine's own games by `lab checkers learn`. It corrects the count of
//! material.
//!
//! The layers, the file and the trainer are those of the chess network. The inputs are four sets of squares
//! for each side: the men, the kings, the pieces that could be captured, and the squares of safe steps.

use std::slice;
use std::sync::{Arc, LazyLock};

use engine::Color;
use engine::eval::NetworkError;
use engine::shared::{
    Accumulator, CENTIPAWNS_PER_UNIT, Features, Layers, Output, Quantised, STAGES, dispatch_with_vectors,
};

use super::material_lead;
use crate::Position;
use crate::endgames::MAX_PIECES;
use crate::square::{squares, without_gaps};

const PLANES: usize = 8;
/// The number of 64-bit words that hold a bit for each input.
const WORDS: usize = INPUTS / 64;
/// The number of inputs. An input is numbered 32 × plane + square, with Black's planes first.
pub const INPUTS: usize = 32 * PLANES;
/// Flipping these bits of an input's number swaps the colours and turns the board.
pub const OTHER_VIEW: usize = INPUTS / 2 + 31;
/// The lead that multiplies the odds of winning by e.
pub const LOG_ODDS: i32 = 40;

/// The weights of a network.
pub struct Network(Layers<WORDS>);

impl Network {
    /// Returns the network that ships.
    pub fn built_in() -> &'static Arc<Network> {
        static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let network = Network::from_bytes(include_bytes!("../../data/network.nnue"));
            Arc::new(network.expect("the built-in network is valid"))
        });
        &NETWORK
    }

    /// Reads a file that `lab checkers learn` wrote.
    ///
    /// # Errors
    /// If the bytes are anything else, or are cut short.
    pub fn from_bytes(bytes: &[u8]) -> Result<Network, NetworkError> {
        Layers::from_bytes(bytes).map(Network)
    }

    /// Returns the weights, for the trainer.
    pub fn to_quantised(&self) -> Quantised {
        self.0.to_quantised()
    }

    /// Returns a hash that tells this network from others.
    pub fn fingerprint(&self) -> u32 {
        self.0.fingerprint()
    }
}

#[inline(always)]
fn planes(position: &Position) -> [u64; PLANES] {
    let black = if position.turn == Color::Black { *position } else { position.passed() };
    let white = black.passed();
    let kings = position.kings;
    [
        black.ours & !kings,
        black.ours & kings,
        black.threatened(),
        black.safe_steps(),
        white.ours & !kings,
        white.ours & kings,
        white.threatened(),
        white.safe_steps(),
    ]
}

/// Returns the inputs that are on, as the side to move sees them.
pub fn inputs(position: &Position) -> impl Iterator<Item = usize> {
    let planes = planes(&position.as_black()).into_iter().enumerate();
    planes.flat_map(|(plane, set)| squares(set).map(move |square| 32 * plane + square.index()))
}

/// Returns the stage of the game, which chooses the set of output weights.
#[inline(always)]
pub fn stage(position: &Position) -> usize {
    const PIECES_PER_STAGE: usize = 5;
    (position.piece_count().saturating_sub(MAX_PIECES + 1) as usize / PIECES_PER_STAGE).min(STAGES - 1)
}

#[inline(always)]
fn features(position: &Position) -> Features<WORDS> {
    let mut inputs = [0; WORDS];
    for (plane, set) in planes(position).into_iter().enumerate() {
        inputs[plane / 2] |= u64::from(without_gaps(set)) << (plane % 2 * 32);
    }
    let mover = usize::from(position.turn == Color::White);
    Features { inputs, views: [0, OTHER_VIEW], mover, stage: stage(position) }
}

/// A network with its sums for the position that it judged last. The next one in a search differs in few
/// inputs.
pub struct NetworkEvaluator {
    network: Arc<Network>,
    accumulator: Box<Accumulator<WORDS>>,
}

impl NetworkEvaluator {
    pub fn new(network: Arc<Network>) -> NetworkEvaluator {
        NetworkEvaluator { network, accumulator: Box::new(Accumulator::BLANK) }
    }

    /// Returns the score for the side to move.
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        dispatch_with_vectors(
            #[inline(always)]
            |vectors| {
                let accumulators = slice::from_mut(&mut *self.accumulator);
                let output = self.network.0.evaluate(vectors, &features(position), accumulators, 0, 0);
                let bias = i64::from(output.bias) * Output::ONE / i64::from(CENTIPAWNS_PER_UNIT);
                let correction = (output.weighted_sum + bias) * i64::from(LOG_ODDS) / Output::ONE;
                material_lead(position) + correction as i32
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    #[test]
    fn a_score_depends_neither_on_the_position_before_nor_on_the_colour() {
        let new = || NetworkEvaluator::new(Arc::clone(Network::built_in()));
        let mut rng = Rng::with_seed(1);
        let mut carried = new();
        let mut corrected = 0;
        for _ in 0..20 {
            let mut position = Position::START;
            while let Some(mv) = rng.choice(position.legal_moves()).filter(|_| position.quiet_plies < 20) {
                position = position.after(mv);
                let score = carried.evaluate(&position);
                assert_eq!([new().evaluate(&position), new().evaluate(&position.as_black())], [score; 2]);
                if score != material_lead(&position) {
                    corrected += 1;
                }
            }
        }
        assert!(corrected > 500);
    }

    #[test]
    fn the_search_and_the_trainer_number_the_inputs_alike() {
        let position = Position::from_fen("B:W18,K2,24,32:B1,8,9,14,17,K25").unwrap();
        let words = features(&position).inputs;
        let active = (0..INPUTS).filter(|input| words[input / 64] >> (input % 64) & 1 == 1);
        assert_eq!(Vec::from_iter(active), Vec::from_iter(inputs(&position)));
    }

    #[test]
    fn a_step_is_safe_unless_the_piece_can_then_be_jumped() {
        let safe = |fen| {
            Vec::from_iter(
                squares(Position::from_fen(fen).unwrap().safe_steps()).map(|square| square.number()),
            )
        };
        assert_eq!(safe("B:W19:B11"), [] as [u8; 0]);
        assert_eq!(safe("B:W19:B11,12"), [16]);
        assert_eq!(safe("B:W18:B11"), [16]);
    }
}
