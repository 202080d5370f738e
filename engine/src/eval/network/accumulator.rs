//! Running the network. The first layer is a sum of one row of weights for each input that is on. A
//! move changes only a few inputs, so the sum is carried from position to position.
//!
//! The loops work on arrays of fixed length, which the compiler turns into vector instructions: AVX2
//! under [`cpu::dispatch`](crate::cpu::dispatch). All sums wrap, so their order cannot change a score.

use arrayvec::ArrayVec;

use super::inputs::{self, INPUTS, MAX_ACTIVE, Planes};
use super::{CENTIPAWNS_PER_UNIT, HIDDEN_ONE, MAX_WIDTH, Network, OUTPUT_SCALES, Row, SLICE_WIDTH, Slice};
use crate::board::{Color, Position};
use crate::cpu;
use crate::eval::MAX_EVAL;

const MAX_SLICES: usize = MAX_WIDTH / SLICE_WIDTH;

/// An input's number, with 1 if the input came on and −1 if it went off.
type Change = (u16, i16);

/// The hidden layer's sums for one position, from each side's perspective.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Accumulator {
    /// White's sums and Black's, for each slice. Slices that the network lacks are never touched.
    sums: [[Row; 2]; MAX_SLICES],
    planes: Planes,
    perspectives: [usize; 2],
}

impl Row {
    /// Adds an input's weights if `sign` is 1, and subtracts them if it is −1.
    #[inline(always)]
    fn add(&mut self, weights: &Row, sign: i16) {
        for (sum, weight) in self.0.iter_mut().zip(&weights.0) {
            *sum = sum.wrapping_add(weight.wrapping_mul(sign));
        }
    }
}

impl Slice {
    /// Returns one side's sums after the changes.
    #[inline(always)]
    fn apply(&self, earlier: &Row, changes: &[Change], perspective: usize) -> Row {
        let mut sums = *earlier;
        for &(input, sign) in changes {
            sums.add(&self.rows[(usize::from(input) ^ perspective) % INPUTS], sign);
        }
        sums
    }
}

impl Accumulator {
    /// An accumulator of no network and no position. An update from it computes every sum afresh.
    pub const BLANK: Accumulator = Accumulator {
        sums: [[Row::ZERO; 2]; MAX_SLICES],
        planes: Planes::EMPTY,
        perspectives: [usize::MAX; 2],
    };

    /// Computes the sums for `position`. The nearer `earlier` is to that position, the less work it takes.
    #[inline(always)]
    pub fn update(&mut self, network: &Network, earlier: &Accumulator, position: &Position) {
        self.planes = Planes::of(position);
        let white = inputs::perspective(position, Color::White);
        let black = inputs::perspective(position, Color::Black);
        self.perspectives = [white, black];
        // A king that crosses to the other wing mirrors every input, so the sums start afresh.
        let is_incremental = earlier.perspectives == self.perspectives;
        let earlier_planes = if is_incremental { &earlier.planes } else { &Planes::EMPTY };
        let earlier_sums = |slice: usize, side: usize| {
            if is_incremental { &earlier.sums[slice][side] } else { &network.slices[slice].biases }
        };

        // The registers hold one row of sums. White's first row is updated while the changes are being found.
        let first = &network.slices[0];
        let mut sums = *earlier_sums(0, 0);
        let mut changes = ArrayVec::<Change, { 2 * MAX_ACTIVE }>::new();
        self.planes.for_each_change(
            earlier_planes,
            #[inline(always)]
            |input, is_on| {
                let sign = 2 * i16::from(is_on) - 1;
                sums.add(&first.rows[(input ^ white) % INPUTS], sign);
                changes.push((input as u16, sign));
            },
        );
        self.sums[0][0] = sums;
        self.sums[0][1] = first.apply(earlier_sums(0, 1), &changes, black);

        for index in 1..network.slices.len() {
            let slice = &network.slices[index];
            self.sums[index][0] = slice.apply(earlier_sums(index, 0), &changes, white);
            self.sums[index][1] = slice.apply(earlier_sums(index, 1), &changes, black);
        }
    }

    /// Becomes a copy of `other`, without copying the slices that the network lacks.
    #[inline(always)]
    pub fn copy_from(&mut self, network: &Network, other: &Accumulator) {
        let slices = network.slices.len();
        self.sums[..slices].copy_from_slice(&other.sums[..slices]);
        self.planes = other.planes;
        self.perspectives = other.perspectives;
    }

    /// Returns the score for the side to move. Each sum is clipped to between 0 and 1, squared (SCReLU),
    /// and weighted.
    #[inline(always)]
    pub fn evaluate(&self, network: &Network, position: &Position) -> i32 {
        const ONE: i64 = (HIDDEN_ONE as i64).pow(2) * OUTPUT_SCALES[0] as i64;
        let stage = inputs::stage(position);
        let mover = position.turn().index();
        let mut total = 0_i32;
        for (slice, sums) in network.slices.iter().zip(&self.sums) {
            let [ours, theirs] = &slice.outputs[stage];
            let views = [(&sums[mover].0, &ours.0), (&sums[1 - mover].0, &theirs.0)];
            total = total.wrapping_add(cpu::weighted_squares(views, HIDDEN_ONE));
        }
        let centipawns =
            i64::from(total) * i64::from(network.output_step) * i64::from(CENTIPAWNS_PER_UNIT) / ONE;
        (centipawns as i32 + i32::from(network.output_biases[stage])).clamp(-MAX_EVAL, MAX_EVAL)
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
        let [sacrifice, chess] = Variant::ALL.map(|variant| Network::built_in(variant).as_ref());
        let wide = Network {
            slices: [sacrifice, chess, chess].map(|network| network.slices[0].clone()).into(),
            ..chess.clone()
        };
        let cases = [(Variant::Sacrifice, sacrifice), (Variant::Chess, chess), (Variant::Sacrifice, &wide)];
        for (variant, network) in cases.repeat(100) {
            let mut position = Position::start(variant);
            let mut earlier = Accumulator::BLANK;
            for _ in 0..160 {
                let mut updated = Accumulator::BLANK;
                let mut fresh = Accumulator::BLANK;
                updated.update(network, &earlier, &position);
                fresh.update(network, &Accumulator::BLANK, &position);
                assert_eq!(updated, fresh, "{position:?}");
                if earlier != Accumulator::BLANK && updated.perspectives != earlier.perspectives {
                    crossings += 1;
                }
                earlier.copy_from(network, &updated);

                let Some(&mv) = rng.choice(&position.legal_moves()[..]) else { break };
                kinds.insert(discriminant(&mv.kind()));
                position = position.pass().filter(|_| rng.u8(..20) == 0).unwrap_or(position.after(mv));
            }
        }
        assert_eq!(kinds.len(), 6);
        assert!(crossings > 100);
    }
}
