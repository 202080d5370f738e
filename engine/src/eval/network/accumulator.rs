//! Running the network. The first layer is a sum of one row of weights for each input that is on. A
//! move changes only a few inputs, so the sum is carried from position to position.
//!
//! The loops work on arrays of fixed length, which the compiler turns into vector instructions: AVX2
//! under [`cpu::dispatch`](crate::cpu::dispatch). All sums wrap, so their order cannot change a score.

use arrayvec::ArrayVec;

use super::inputs::{self, INPUTS, MAX_ACTIVE, Planes};
use super::{CENTIPAWNS_PER_UNIT, HIDDEN_ONE, Network, OUTPUT_ONE, Row, WIDTH};
use crate::board::{Color, Position};
use crate::eval::MAX_EVAL;

/// The first layer's sums for one position, from each side's perspective.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Accumulator {
    sums: [Row; 2],
    planes: Planes,
    perspectives: [usize; 2],
}

impl Row {
    /// Adds an input's weights if `sign` is 1, and takes them away if it is −1.
    #[inline(always)]
    fn add(&mut self, weights: &Row, sign: i16) {
        for (sum, weight) in self.0.iter_mut().zip(&weights.0) {
            *sum = sum.wrapping_add(weight.wrapping_mul(sign));
        }
    }
}

impl Accumulator {
    /// Belongs to no network and no position, so that an update from it is a full refresh.
    pub const BLANK: Accumulator =
        Accumulator { sums: [Row([0; WIDTH]); 2], planes: Planes::EMPTY, perspectives: [usize::MAX; 2] };

    /// Becomes the accumulator of `position`. The nearer `earlier` is to it, the less work that takes.
    #[inline(always)]
    pub fn update(&mut self, network: &Network, earlier: &Accumulator, position: &Position) {
        self.planes = Planes::of(position);
        let [white, black] =
            [inputs::perspective(position, Color::White), inputs::perspective(position, Color::Black)];
        self.perspectives = [white, black];
        // A king that crosses to the other wing mirrors every input, so the sums start afresh.
        let (planes, white_sums, black_sums) = if earlier.perspectives == [white, black] {
            (&earlier.planes, &earlier.sums[0], &earlier.sums[1])
        } else {
            (&Planes::EMPTY, &network.biases, &network.biases)
        };

        // The registers hold one side's sums. White's are updated while the changes are still being found.
        let mut sums = *white_sums;
        let mut changes = ArrayVec::<(u16, i16), { 2 * MAX_ACTIVE }>::new();
        self.planes.for_each_change(
            planes,
            #[inline(always)]
            |input, is_on| {
                let sign = 2 * i16::from(is_on) - 1;
                sums.add(&network.rows[(input ^ white) % INPUTS], sign);
                changes.push((input as u16, sign));
            },
        );
        self.sums[0] = sums;

        let mut sums = *black_sums;
        for &(input, sign) in &changes {
            sums.add(&network.rows[(usize::from(input) ^ black) % INPUTS], sign);
        }
        self.sums[1] = sums;
    }

    /// The score for the side to move: each sum is clipped to between 0 and 1, squared (SCReLU), and weighted.
    #[inline(always)]
    pub fn evaluate(&self, network: &Network, position: &Position) -> i32 {
        let output = &network.outputs[inputs::stage(position)];
        let mut total = 0_i32;
        for (color, weights) in [position.turn(), !position.turn()].into_iter().zip(&output.weights) {
            for (&sum, &weight) in self.sums[color.index()].0.iter().zip(&weights.0) {
                // The weights are small enough for the first product to fit in 16 bits.
                let clipped = sum.clamp(0, HIDDEN_ONE);
                total = total.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped));
            }
        }
        let units = i64::from(HIDDEN_ONE).pow(2) * i64::from(OUTPUT_ONE);
        let score =
            (i64::from(total) * i64::from(CENTIPAWNS_PER_UNIT) / units) as i32 + i32::from(output.bias);
        score.clamp(-MAX_EVAL, MAX_EVAL)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::mem::discriminant;

    use fastrand::Rng;

    use super::*;
    use crate::Variant;

    #[test]
    fn updates_agree_with_a_full_refresh_after_every_kind_of_move() {
        let mut rng = Rng::with_seed(1);
        let mut kinds = HashSet::new();
        let mut crossings = 0;
        for variant in Variant::ALL.repeat(100) {
            let network = Network::built_in(variant);
            let mut position = Position::start(variant);
            let mut earlier = Accumulator::BLANK;
            for _ in 0..160 {
                let mut updated = Accumulator::BLANK;
                let mut fresh = Accumulator::BLANK;
                updated.update(network, &earlier, &position);
                fresh.update(network, &Accumulator::BLANK, &position);
                assert_eq!(updated, fresh, "{position:?}");
                crossings += usize::from(
                    earlier != Accumulator::BLANK && updated.perspectives != earlier.perspectives,
                );
                earlier = updated;

                let Some(&mv) = rng.choice(&position.legal_moves()[..]) else { break };
                kinds.insert(discriminant(&mv.kind()));
                position = position.pass().filter(|_| rng.u8(..20) == 0).unwrap_or(position.after(mv));
            }
        }
        assert_eq!(kinds.len(), 6);
        assert!(crossings > 100);
    }
}
