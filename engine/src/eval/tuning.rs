//! The evaluation as the lab sees it: the hand-written weights, how often a position uses each, and
//! the shape of the network.

pub use super::network::{INPUTS, PAWN_PAIR_PLANES, PackedBoard};
use super::terms::Term;
use super::{FULL_PHASE, Tally, count_all, endgame, phase, weights};
use crate::board::{Color, Position, Variant};
pub use crate::cpu::dispatch;
pub use crate::nnue::{
    CENTIPAWNS_PER_UNIT, HIDDEN_ONE, MAX_OUTPUT_WEIGHT, MAX_WIDTH, OUTPUT_SCALES, Quantised, SLICE_WIDTH,
    STAGES,
};

/// Returns the name and length of each term, in the order of the weights.
pub fn layout() -> impl Iterator<Item = (&'static str, usize)> {
    Term::ALL.iter().map(|term| (term.name(), term.len()))
}

/// Returns a variant's hand-written weights, each as a middlegame and an endgame value.
pub fn weights(variant: Variant) -> Vec<[i32; 2]> {
    let pairs = Term::ALL.iter().flat_map(|&term| weights::of(variant).of(term));
    pairs.map(|pair| [pair.middlegame(), pair.endgame()]).collect()
}

/// How a position uses the hand-written weights. White's score is the sum of count × weight × share,
/// over all the counts and both phases.
pub struct Trace {
    /// The index of each weight that is used, and White's count minus Black's.
    pub counts: Vec<(u16, i16)>,
    /// The shares of the middlegame and the endgame weights, from 0 to 1.
    pub shares: [f32; 2],
}

struct Counts(Vec<i16>);

impl Tally for Counts {
    fn add(&mut self, color: Color, term: Term, index: usize, count: usize) {
        let offset: usize = Term::ALL[..term as usize].iter().map(|term| term.len()).sum();
        self.0[offset + index] += (color.sign() * count as i32) as i16;
    }
}

/// Returns the trace of a position, or `None` for an ending whose score is not a plain sum.
pub fn trace(position: &Position) -> Option<Trace> {
    let mut tally = Counts(vec![0; layout().map(|(_, len)| len).sum()]);
    count_all(position, &mut tally);
    let counts: Vec<(u16, i16)> = (0..).zip(tally.0).filter(|&(_, count)| count != 0).collect();
    let weights = weights(position.variant());
    let lead = counts.iter().map(|&(index, count)| weights[usize::from(index)][1] * i32::from(count)).sum();
    let middlegame = phase(position) as f32 / FULL_PHASE as f32;
    let chances = endgame::winning_chances(position, lead) as f32 / endgame::FULL_CHANCES as f32;
    let is_plain = [100, -100].into_iter().all(|lead| endgame::adjust(position, lead) == lead);
    is_plain.then_some(Trace { counts, shares: [middlegame, (1.0 - middlegame) * chances] })
}
