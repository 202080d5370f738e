//! Static evaluation of positions that have no capture to make. Scores are in hundredths of a man.

mod network;
mod terms;

use std::sync::Arc;

use network::NetworkEvaluator;
pub use network::{INPUTS, LOG_ODDS, Network, OTHER_VIEW, inputs, stage};
pub use terms::{Topic, evaluate as hand_written, material_lead};

use crate::Position;
use crate::endgames::MAX_PIECES;

/// The score for the side to move, as a search at full strength sees it.
pub fn evaluate(position: &Position) -> i32 {
    Evaluator::new(Some(Arc::clone(Network::built_in()))).evaluate(position)
}

/// Whether the network can evaluate this position. Training games end where the endgame tables begin, so the
/// network has never seen positions with that few pieces.
pub fn suits_network(position: &Position) -> bool {
    position.piece_count() > MAX_PIECES
}

pub(crate) struct Evaluator(Option<NetworkEvaluator>);

impl Evaluator {
    /// Creates an evaluator that uses `network`, or the hand-written evaluation if that is `None`.
    pub fn new(network: Option<Arc<Network>>) -> Evaluator {
        Evaluator(network.map(NetworkEvaluator::new))
    }

    pub fn evaluate(&mut self, position: &Position) -> i32 {
        match &mut self.0 {
            Some(network) if suits_network(position) => network.evaluate(position),
            _ => hand_written(position),
        }
    }
}
