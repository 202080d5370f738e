//! The accumulators of the line that a search is following.
//!
//! A position's sums are computed only when its score is needed, from those of its nearest ancestor that has
//! any. The two positions' inputs are compared, so no kind of move needs code of its own.

use super::inputs::{self, PLANES};
use super::{Network, centipawns};
use crate::board::{AttackMap, Color, Position};
use crate::cpu::{self, Vectors};
use crate::nnue::Accumulator;

/// The number of ways to place the two kings on the two wings.
const WING_PAIRS: usize = 4;

/// What the stack keeps for each ply, besides an accumulator.
#[derive(Clone, Default)]
struct Frame {
    /// The index of the accumulator from which this ply's positions are updated.
    source: usize,
    /// The key of the position that was last evaluated at this ply.
    key: u64,
    /// What the side that is not to move attacks in that position.
    enemy_attacks: AttackMap,
}

pub(crate) struct AccumulatorStack {
    /// An accumulator for each pair of wings, and then one for each ply.
    accumulators: Vec<Accumulator<PLANES>>,
    frames: Vec<Frame>,
}

impl AccumulatorStack {
    pub fn new(plies: usize) -> AccumulatorStack {
        AccumulatorStack {
            accumulators: vec![Accumulator::BLANK; WING_PAIRS + plies],
            frames: vec![Frame::default(); plies + 1],
        }
    }

    /// Forgets all sums, so that another network can be used.
    pub fn clear(&mut self) {
        self.accumulators.fill(Accumulator::BLANK);
    }

    /// Returns the score for the side to move.
    #[inline(always)]
    pub fn evaluate(&mut self, network: &Network, position: &Position, ply: usize) -> i32 {
        cpu::dispatch_with_vectors(
            #[inline(always)]
            |vectors| self.evaluate_with(vectors, network, position, ply),
        )
    }

    #[inline(always)]
    fn evaluate_with(&mut self, vectors: Vectors, network: &Network, position: &Position, ply: usize) -> i32 {
        let attacks = AttackMap::of_both_sides(position);
        let features = inputs::features(position, &attacks);
        let frame = &mut self.frames[ply];
        frame.key = position.key();
        frame.enemy_attacks = attacks[(!position.turn()).index()];

        let (from, to) = if self.accumulators[frame.source].shares_views(&features) {
            (frame.source, WING_PAIRS + ply)
        } else {
            // A king that changes wing mirrors every input. The last position in which the kings came to
            // these wings is then much nearer than an empty board.
            let wings = 2 * inputs::wing(position, Color::White) + inputs::wing(position, Color::Black);
            (wings, wings)
        };
        self.frames[ply + 1].source = to;
        centipawns(network.0.evaluate(vectors, &features, &mut self.accumulators, from, to))
    }

    /// Skips a position that needs no score. Its children are then updated from its own source.
    #[inline(always)]
    pub fn pass_through(&mut self, ply: usize) {
        self.frames[ply + 1].source = self.frames[ply].source;
    }

    /// Returns what the opponent attacks, if `position` is the last that was evaluated at `ply`.
    #[inline(always)]
    pub fn enemy_attacks(&self, position: &Position, ply: usize) -> Option<&AttackMap> {
        let frame = &self.frames[ply];
        (frame.key == position.key()).then_some(&frame.enemy_attacks)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::mem::discriminant;

    use fastrand::Rng;

    use super::*;
    use crate::Variant;
    use crate::eval::network::INPUTS;
    use crate::nnue::{HIDDEN_ONE, Output, Quantised, STAGES};

    fn random_weights(width: usize, rng: &mut Rng) -> Quantised {
        let length = (INPUTS + 1) * width + STAGES * (2 * width + 1);
        Quantised { width, output_one: 256, numbers: (0..length).map(|_| rng.i16(-40..=40)).collect() }
    }

    /// Works a score out from the file's numbers, one neuron at a time.
    fn plain_score(Quantised { width, numbers, .. }: &Quantised, position: &Position) -> i32 {
        let features = inputs::features(position, &AttackMap::of_both_sides(position));
        let active =
            Vec::from_iter((0..INPUTS).filter(|input| features.inputs[input / 64] >> (input % 64) & 1 == 1));
        let outputs = &numbers[(INPUTS + 1) * width + features.stage * (2 * width + 1)..];
        let mut weighted_sum = 0;
        for (side, weights) in [features.mover, 1 - features.mover].into_iter().zip(outputs.chunks(*width)) {
            for (neuron, &weight) in weights.iter().enumerate() {
                let rows = active.iter().map(|input| input ^ features.views[side]).chain([INPUTS]);
                let sum: i16 = rows.map(|row| numbers[row * width + neuron]).sum();
                weighted_sum += i64::from(sum.clamp(0, HIDDEN_ONE)).pow(2) * i64::from(weight);
            }
        }
        centipawns(Output { weighted_sum, bias: outputs[2 * width].into() })
    }

    #[test]
    fn carried_sums_give_the_plain_score_at_every_width_and_with_all_instructions() {
        const PLIES: usize = 160;
        let mut rng = Rng::with_seed(1);
        let mut kinds = HashSet::new();
        let mut wings = HashSet::new();
        for width in [128, 200, 256, 384, 512] {
            let weights = random_weights(width, &mut rng);
            let network = Network::from_bytes(&weights.to_bytes()).unwrap();
            let mut stacks =
                Vec::from_iter(Vectors::available().map(|set| (set, AccumulatorStack::new(PLIES))));
            for variant in Variant::ALL.repeat(20) {
                let mut position = Position::start(variant);
                for ply in 0..PLIES {
                    let expected = (rng.u8(..4) > 0).then(|| plain_score(&weights, &position));
                    for (vectors, stack) in &mut stacks {
                        if let Some(expected) = expected {
                            let score = vectors.run(|set| stack.evaluate_with(set, &network, &position, ply));
                            assert_eq!(score, expected, "{vectors:?}, width {width}, {position:?}");
                        } else {
                            stack.pass_through(ply);
                        }
                    }
                    wings.insert(Color::ALL.map(|color| inputs::wing(&position, color)));

                    let Some(&mv) = rng.choice(&position.legal_moves()[..]) else { break };
                    kinds.insert(discriminant(&mv.kind()));
                    position = position.pass().filter(|_| rng.u8(..20) == 0).unwrap_or(position.after(mv));
                }
            }
        }
        assert_eq!((kinds.len(), wings.len()), (6, WING_PAIRS));
    }
}
