//! Evaluating in play, by the network or by the hand-written terms.

use std::sync::Arc;

use super::cache::CachedTerms;
use super::network::{AccumulatorStack, Network};
use super::score_cache::ScoreCache;
use crate::board::{AttackMap, Color, Position, Variant};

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
    accumulators: AccumulatorStack,
    scores: ScoreCache,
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
            scores: ScoreCache::new(),
            accumulators: AccumulatorStack::new(plies),
        }
    }

    /// Forgets whatever could make a search depend on earlier ones. The network's cached scores cannot.
    pub fn clear(&mut self) {
        self.terms.clear();
    }

    pub fn begin_search(&mut self, evaluation: &Evaluation, variant: Variant) {
        let network = evaluation.network(variant);
        if network.map(Arc::as_ptr) != self.network.as_ref().map(Arc::as_ptr) {
            self.network = network.cloned();
            self.accumulators.clear();
            self.scores.clear();
        }
    }

    /// Starts loading what the evaluation of a position will read.
    #[inline(always)]
    pub fn prefetch(&self, key: u64, pawn_king_key: u64) {
        if self.network.is_none() {
            self.terms.prefetch(key, pawn_king_key);
        } else {
            self.scores.prefetch(key);
        }
    }

    /// Returns the score for the side to move.
    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position, ply: usize) -> i32 {
        match &self.network {
            Some(network) if suits_network(position) => {
                if let Some(score) = self.scores.get(position.key()) {
                    self.accumulators.pass_through(ply);
                    return score;
                }
                let score = self.accumulators.evaluate(network, position, ply);
                self.scores.insert(position.key(), score);
                score
            }
            _ => self.terms.evaluate(position),
        }
    }

    /// Skips a position that needs no score. Its children are then updated from its parent's sums.
    #[inline(always)]
    pub fn pass_through(&mut self, ply: usize) {
        self.accumulators.pass_through(ply);
    }

    /// Returns what the opponent of the side to move attacks. It costs nothing if the network has just judged
    /// the position.
    #[inline(always)]
    pub fn enemy_attacks(&self, position: &Position, ply: usize) -> AttackMap {
        match self.accumulators.enemy_attacks(position, ply) {
            Some(attacks) => *attacks,
            None => AttackMap::of(position, !position.turn()),
        }
    }
}
