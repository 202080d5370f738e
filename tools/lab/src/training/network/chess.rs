//! The chess networks as the trainer sees them.
//!
//! The trainer holds one joint network for both variants, so that games of either can teach the hidden
//! layer. Each variant has its own output weights, and its own planes for pairs of pawns, which mean
//! far more where they can sacrifice. A variant's file is cut from the joint network.

use anyhow::{Result, ensure};
use engine::eval::Evaluation;
use engine::eval::tuning::{CENTIPAWNS_PER_UNIT, INPUTS, PAWN_PAIR_PLANES, PackedBoard, Quantised, STAGES};
use engine::{Position, Variant};

use super::data::{Label, Sample};
use super::model::Shape;
use super::targets::{Targets, for_mover};
use crate::training::records::{Record, is_quiet};

const SQUARES: usize = 64;
/// The joint network is that of sacrifice chess, with standard chess's pair planes after its inputs
/// and standard chess's output weights after its own.
pub const SHAPE: Shape =
    Shape { planes: INPUTS / SQUARES + PAWN_PAIR_PLANES.len(), squares_per_rank: 8, outputs: 2 * STAGES };
/// A score beyond this is a mate, which is for the search to find.
const MAX_SCORE: i32 = 3_000;

/// Returns the joint network's input for an input of a variant's own network.
fn joint_input(variant: Variant, input: usize) -> usize {
    match PAWN_PAIR_PLANES.iter().position(|&plane| plane == input / SQUARES) {
        Some(index) if variant == Variant::Chess => INPUTS + index * SQUARES + input % SQUARES,
        _ => input,
    }
}

/// Returns the joint network's first set of output weights for a variant.
fn first_output(variant: Variant) -> usize {
    match variant {
        Variant::Sacrifice => 0,
        Variant::Chess => STAGES,
    }
}

/// Builds the joint network from a network for each variant. The two may be the same.
pub fn join(sacrifice: &Quantised, chess: &Quantised) -> Result<Quantised> {
    const UNRELATED: &str = "the two networks were not trained together";
    let Quantised { width, output_one, .. } = *sacrifice;
    ensure!(chess.width == width && chess.output_one == output_one, UNRELATED);
    let mut numbers = sacrifice.numbers[..INPUTS * width].to_vec();
    for plane in PAWN_PAIR_PLANES {
        numbers.extend(&chess.numbers[plane * SQUARES * width..][..SQUARES * width]);
    }
    numbers.extend(&sacrifice.numbers[INPUTS * width..]);
    numbers.extend(&chess.numbers[(INPUTS + 1) * width..]);
    let joint = Quantised { width, output_one, numbers };
    ensure!(extract(&joint, Variant::Chess) == *chess, UNRELATED);
    Ok(joint)
}

/// Cuts one variant's network from the joint network.
pub fn extract(joint: &Quantised, variant: Variant) -> Quantised {
    let Quantised { width, output_one, .. } = *joint;
    let rows = (0..INPUTS).map(|input| joint_input(variant, input)).chain([SHAPE.bias_row()]);
    let mut numbers = Vec::from_iter(rows.flat_map(|row| &joint.numbers[row * width..][..width]).copied());
    let outputs = &joint.numbers[SHAPE.output_row(0) * width..];
    let output_length = 2 * width + 1;
    numbers.extend(&outputs[first_output(variant) * output_length..][..STAGES * output_length]);
    Quantised { width, output_one, numbers }
}

/// A position of either variant with the mover's target, in 32 bytes.
#[derive(Clone, Copy, Debug)]
pub struct ChessSample {
    pub board: PackedBoard,
    pub target: f32,
}

impl ChessSample {
    pub fn new(position: &Position, target: f32) -> ChessSample {
        ChessSample { board: PackedBoard::of(position), target }
    }

    /// Appends a sample for each position of a game that the search would ask the network about.
    /// The game's scores are first multiplied by `scale`.
    pub fn append_game(record: &Record, scale: f32, targets: Targets, samples: &mut Vec<ChessSample>) {
        let scores = Vec::from_iter(record.turns().map(|(_, _, score)| score as f32));
        let log_odds = scores.into_iter().map(|score| scale * score / CENTIPAWNS_PER_UNIT as f32);
        for ((position, mv, score), target) in record.turns().zip(targets.of(log_odds, record.result())) {
            if is_quiet(position, mv)
                && score.abs() <= MAX_SCORE
                && Evaluation::Network.uses_network(position)
            {
                samples.push(ChessSample::new(position, for_mover(target, position.turn())));
            }
        }
    }
}

impl Sample for ChessSample {
    fn expand(&self, inputs: &mut Vec<[u16; 2]>) -> Label {
        let variant = self.board.variant();
        let start = inputs.len();
        let stage = self.board.append_inputs(inputs);
        for input in inputs[start..].as_flattened_mut() {
            *input = joint_input(variant, usize::from(*input)) as u16;
        }
        Label { output: first_output(variant) + stage, offset: 0.0, target: self.target }
    }
}
