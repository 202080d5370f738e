//! Evaluating in play, by the network or by the hand-written terms.

use std::sync::Arc;

use super::cache::CachedTerms;
use super::network::{Accumulator, Network};
use crate::board::{Color, Position, Variant};

/// How a search judges positions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evaluation {
    /// The network that ships for the variant judges.
    #[default]
    Network,
    /// The hand-written terms judge. [`explain`](super::explain) lists them.
    HandWritten,
    /// The given network judges, whatever the variant.
    Custom(Arc<Network>),
}

impl Evaluation {
    pub(super) fn network(&self, variant: Variant) -> Option<&Arc<Network>> {
        match self {
            Evaluation::Network => Some(Network::built_in(variant)),
            Evaluation::HandWritten => None,
            Evaluation::Custom(network) => Some(network),
        }
    }

    /// Whether a network judges this position. Against a bare king, the hand-written terms always do.
    pub fn uses_network(&self, position: &Position) -> bool {
        self.network(position.variant()).is_some() && suits_network(position)
    }

    /// Returns White's score for a position, without looking at any move.
    pub fn score(&self, position: &Position) -> i32 {
        match self.network(position.variant()).filter(|_| suits_network(position)) {
            Some(network) => position.turn().sign() * network.evaluate(position),
            None => super::explain(position).total,
        }
    }
}

/// Training games end before the mate, so the network never learned to corner a bare king.
#[inline(always)]
fn suits_network(position: &Position) -> bool {
    position.side(Color::White).has_several() && position.side(Color::Black).has_several()
}

/// The evaluation state of one search thread.
pub(crate) struct Evaluator {
    terms: CachedTerms,
    network: Option<Arc<Network>>,
    /// A blank accumulator, and then one for each ply of the line that the search is following.
    accumulators: Vec<Accumulator>,
}

impl Evaluator {
    pub fn new(plies: usize) -> Evaluator {
        // The built-in networks are parsed now, so that a search allocates nothing.
        for variant in Variant::ALL {
            Network::built_in(variant);
        }
        Evaluator {
            terms: CachedTerms::new(),
            network: None,
            accumulators: vec![Accumulator::BLANK; plies + 1],
        }
    }

    pub fn clear(&mut self) {
        self.terms.clear();
    }

    pub fn begin_search(&mut self, evaluation: &Evaluation, variant: Variant) {
        let network = evaluation.network(variant);
        if network.map(Arc::as_ptr) != self.network.as_ref().map(Arc::as_ptr) {
            self.network = network.cloned();
            self.accumulators.fill(Accumulator::BLANK);
        }
    }

    /// Starts loading what the evaluation of a position will read.
    #[inline(always)]
    pub fn prefetch(&self, key: u64, pawn_king_key: u64) {
        if self.network.is_none() {
            self.terms.prefetch(key, pawn_king_key);
        }
    }

    /// Returns the score for the side to move.
    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position, ply: usize) -> i32 {
        match &self.network {
            Some(network) if suits_network(position) => {
                let (above, below) = self.accumulators.split_at_mut(ply + 1);
                below[0].update(network, &above[ply], position);
                below[0].evaluate(network, position)
            }
            _ => self.terms.evaluate(position),
        }
    }

    /// Skips a position that needs no score. Its children are then updated from its parent's sums.
    #[inline(always)]
    pub fn pass_through(&mut self, ply: usize) {
        if let Some(network) = &self.network {
            let (above, below) = self.accumulators.split_at_mut(ply + 1);
            below[0].copy_from(network, &above[ply]);
        }
    }
}
