//! A small network, trained on the engine's own games by `lab checkers learn`. It corrects the count of
//! material.
//!
//! The network has the same layers as the chess network, so one trainer serves both. Its inputs are four sets
//! of squares for each side: the men, the kings, the pieces that could be captured, and the squares of safe
//! steps.

use std::sync::{Arc, LazyLock};

use engine::Color;
use engine::shared::{CENTIPAWNS_PER_UNIT, HIDDEN_ONE, STAGES, dispatch};

use super::material_lead;
use crate::Position;
use crate::endgames::MAX_PIECES;
use crate::square::squares;

const WIDTH: usize = Network::WIDTH;
const PLANES: usize = 8;
/// The number of inputs. An input is numbered 32 × plane + square, with Black's planes first.
pub const INPUTS: usize = 32 * PLANES;
/// Flipping these bits of an input's number swaps the colours and turns the board.
pub const OTHER_VIEW: usize = INPUTS / 2 + 31;
/// The lead that multiplies the odds of winning by e.
pub const LOG_ODDS: i32 = 40;
/// The length of one stage's output: the weights for the mover's view and the opponent's, and a bias.
const OUTPUT: usize = 2 * WIDTH + 1;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([i16; WIDTH]);

/// The weights of a network.
pub struct Network {
    /// What each input adds to the hidden layer, and then the biases.
    rows: Box<[Row]>,
    outputs: Box<[[i16; OUTPUT]]>,
}

impl Network {
    /// The number of hidden neurons.
    pub const WIDTH: usize = 128;
    /// The integer that stands for 1 in the output weights.
    pub const OUTPUT_ONE: i16 = 64;

    /// Returns the network that ships.
    pub fn built_in() -> &'static Arc<Network> {
        static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let network = Network::from_bytes(include_bytes!("../../data/network.nnue"));
            Arc::new(network.expect("the built-in network is valid"))
        });
        &NETWORK
    }

    /// Reads a file of the rows and then the outputs, as 16-bit integers in little-endian order.
    /// Returns `None` if its length is wrong.
    pub fn from_bytes(bytes: &[u8]) -> Option<Network> {
        let numbers = Vec::from_iter(bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)));
        let (rows, outputs) = numbers.split_at_checked((INPUTS + 1) * WIDTH)?;
        if bytes.len() != 2 * (rows.len() + STAGES * OUTPUT) {
            return None;
        }
        Some(Network {
            rows: rows.as_chunks().0.iter().copied().map(Row).collect(),
            outputs: outputs.as_chunks().0.into(),
        })
    }

    /// Returns every weight and bias, in the order of the file.
    pub fn numbers(&self) -> impl Iterator<Item = i16> {
        self.rows.iter().flat_map(|row| row.0).chain(self.outputs.as_flattened().iter().copied())
    }

    /// Returns a hash that tells this network from others.
    pub fn fingerprint(&self) -> u32 {
        crc32fast::hash(&Vec::from_iter(self.numbers().flat_map(i16::to_le_bytes)))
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

/// The hidden layer's sums for the position that was judged last. The next one in a search differs in few
/// inputs.
pub struct Accumulator {
    network: Arc<Network>,
    planes: [u64; PLANES],
    /// The sums for Black's view of the board, and for White's.
    sums: [Row; 2],
}

impl Accumulator {
    pub fn new(network: Arc<Network>) -> Accumulator {
        Accumulator { planes: [0; PLANES], sums: [network.rows[INPUTS]; 2], network }
    }

    /// Returns the score for the side to move.
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        dispatch(
            #[inline(always)]
            || {
                self.update(planes(position));
                material_lead(position) + self.correction(position)
            },
        )
    }

    #[inline(always)]
    fn update(&mut self, planes: [u64; PLANES]) {
        let mut changes = [(0_u8, 0_i8); INPUTS];
        let mut count = 0;
        for (plane, (now, earlier)) in planes.into_iter().zip(self.planes).enumerate() {
            for square in squares(now ^ earlier) {
                let sign = if now & square.bit() == 0 { -1 } else { 1 };
                changes[count % INPUTS] = ((32 * plane + square.index()) as u8, sign);
                count += 1;
            }
        }
        self.planes = planes;
        let rows = &self.network.rows[..INPUTS];
        for (view, flip) in self.sums.iter_mut().zip([0, OTHER_VIEW]) {
            let mut sums = view.0;
            for &(input, sign) in &changes[..count] {
                for (sum, weight) in sums.iter_mut().zip(&rows[usize::from(input) ^ flip].0) {
                    *sum = sum.wrapping_add(weight.wrapping_mul(sign.into()));
                }
            }
            view.0 = sums;
        }
    }

    #[inline(always)]
    fn correction(&self, position: &Position) -> i32 {
        const ONE: i64 = (HIDDEN_ONE as i64).pow(2) * Network::OUTPUT_ONE as i64;
        let output = &self.network.outputs[stage(position)];
        let mover = usize::from(position.turn == Color::White);
        let mut total = 0_i32;
        for (view, weights) in [mover, 1 - mover].into_iter().zip(output.as_chunks::<WIDTH>().0) {
            for (sum, &weight) in self.sums[view].0.iter().zip(weights) {
                let clipped = (*sum).clamp(0, HIDDEN_ONE);
                total = total.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped));
            }
        }
        let bias = i64::from(output[2 * WIDTH]) * ONE / i64::from(CENTIPAWNS_PER_UNIT);
        ((i64::from(total) + bias) * i64::from(LOG_ODDS) / ONE) as i32
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    #[test]
    fn a_score_depends_neither_on_the_position_before_nor_on_the_colour() {
        let new = || Accumulator::new(Arc::clone(Network::built_in()));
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
