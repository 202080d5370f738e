//! Running the network. The hidden layer is a sum of one row of weights for each input that is on. A move
//! changes only a few inputs, so the sums are carried from position to position.
//!
//! All sums wrap, so neither their order nor the position that they were carried from can change a score.

use super::{Features, HIDDEN_ONE, Layers, MAX_WIDTH, Output, SLICE_WIDTH};
use crate::cpu::{Change, ChangeList, Row, Vectors};

const MAX_SLICES: usize = MAX_WIDTH / SLICE_WIDTH;

/// The hidden layer's sums for one position. An accumulator must be used with only one network.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Accumulator<const WORDS: usize> {
    inputs: [u64; WORDS],
    views: [usize; 2],
    /// A row for each slice of the first view, and then of the second. A narrow network leaves the rest
    /// unused.
    sums: [Row; 2 * MAX_SLICES],
}

impl<const WORDS: usize> Accumulator<WORDS> {
    /// An accumulator of no position. An update from it computes every sum afresh.
    pub const BLANK: Self =
        Accumulator { inputs: [0; WORDS], views: [usize::MAX; 2], sums: [Row::ZERO; 2 * MAX_SLICES] };

    /// Whether the sums are for the same views as `features`, so that they can be carried to it.
    #[inline(always)]
    pub fn shares_views(&self, features: &Features<WORDS>) -> bool {
        // Comparing the arrays would load both numbers as one vector, which must wait for the two stores.
        self.views[0] == features.views[0] && self.views[1] == features.views[1]
    }

    /// Becomes the accumulator of an empty board.
    #[cold]
    fn reset(&mut self, layers: &Layers<WORDS>, views: [usize; 2]) {
        let biases = &layers.hidden[Layers::<WORDS>::INPUTS * layers.slices..];
        for view in self.sums.chunks_exact_mut(layers.slices).take(2) {
            view.copy_from_slice(biases);
        }
        self.inputs = [0; WORDS];
        self.views = views;
    }
}

/// The work of carrying the sums from one accumulator to another, which may be the same.
struct Update<'a, const WORDS: usize> {
    vectors: Vectors,
    accumulators: &'a mut [Accumulator<WORDS>],
    from: usize,
    to: usize,
    features: &'a Features<WORDS>,
    changes: &'a [Change],
}

impl<const WORDS: usize> Layers<WORDS> {
    /// Runs the network on a position, and leaves its sums in `accumulators[to]`. The nearer the position of
    /// `accumulators[from]` is, the less work that takes. If its views differ, that accumulator is emptied.
    #[inline(always)]
    pub fn evaluate(
        &self,
        vectors: Vectors,
        features: &Features<WORDS>,
        accumulators: &mut [Accumulator<WORDS>],
        from: usize,
        to: usize,
    ) -> Output {
        if !accumulators[from].shares_views(features) {
            accumulators[from].reset(self, features.views);
        }
        let mut list = ChangeList::new();
        let changes = vectors.changes(&accumulators[from].inputs, &features.inputs, &mut list);
        accumulators[to].inputs = features.inputs;
        accumulators[to].views = features.views;

        let update = Update { vectors, accumulators, from, to, features, changes };
        // Each pass over the changes works on as many rows as the registers hold.
        let total = match (self.slices, vectors.holds_six_rows()) {
            (1, true) => update.run::<1, 2>(self),
            (2, true) => update.run::<2, 4>(self),
            (3, true) => update.run::<3, 6>(self),
            (_, true) => update.run::<4, 4>(self),
            (1, false) => update.run::<1, 1>(self),
            (2, false) => update.run::<2, 1>(self),
            (3, false) => update.run::<3, 1>(self),
            (_, false) => update.run::<4, 1>(self),
        };
        Output {
            weighted_sum: i64::from(total) * i64::from(self.output_step),
            bias: self.output_biases[features.stage].into(),
        }
    }
}

impl<const WORDS: usize> Update<'_, WORDS> {
    /// Applies the changes to the sums, and returns the weighted sum of the hidden layer. Each of its sums is
    /// clipped to between 0 and 1 and squared (SCReLU).
    #[inline(always)]
    fn run<const SLICES: usize, const ROWS_PER_PASS: usize>(self, layers: &Layers<WORDS>) -> i32 {
        let Update { vectors, accumulators, from, to, features, changes } = self;
        let inputs = Layers::<WORDS>::INPUTS;
        let hidden = &layers.hidden.as_chunks::<SLICES>().0[..inputs];
        let outputs = &layers.outputs.as_chunks::<SLICES>().0[2 * features.stage..][..2];
        let mut total = 0_i32;
        for pass in 0..2 * SLICES / ROWS_PER_PASS {
            let first_row = pass * ROWS_PER_PASS;
            let mut sums = accumulators[from].sums.as_chunks::<ROWS_PER_PASS>().0[pass];
            for change in changes {
                for (row, sums) in (first_row..).zip(&mut sums) {
                    let input = (change.index() ^ features.views[row / SLICES]) % inputs;
                    vectors.add_row(sums, &hidden[input][row % SLICES], change.sign());
                }
            }
            accumulators[to].sums.as_chunks_mut().0[pass] = sums;
        }
        for (view, sums) in accumulators[to].sums.as_chunks::<SLICES>().0[..2].iter().enumerate() {
            let weights = &outputs[(view ^ features.mover) % 2];
            total = total.wrapping_add(vectors.weighted_squares(sums, weights, HIDDEN_ONE));
        }
        total
    }
}
