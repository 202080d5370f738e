//! The hand-written evaluation broken down by topic, for showing to people.

use super::terms::{Pair, Term, Topic, Weights};
use super::{FULL_PHASE, Tally, blend, count_all, phase, weights};
use crate::board::{Color, Position};

/// Each side's score for one topic, in centipawns, blended for the game phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct TopicScore {
    pub topic: Topic,
    pub white: i32,
    pub black: i32,
}

/// A position's evaluation and its parts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// Every topic, in a fixed order.
    pub topics: Vec<TopicScore>,
    /// The share of the middlegame weights in the blend, from 0 to 100.
    pub middlegame_percent: i32,
    /// White's score. It differs from the sum of the topics because of rounding and the endgame adjustments.
    pub total: i32,
}

struct ByTopic {
    weights: &'static Weights,
    totals: [[Pair; 2]; Topic::ALL.len()],
}

impl Tally for ByTopic {
    fn add(&mut self, color: Color, term: Term, index: usize, count: usize) {
        self.totals[term.topic() as usize][color.index()] += self.weights.of(term)[index] * count as i32;
    }
}

/// Evaluates a position topic by topic, without looking at any move.
///
/// ```
/// use engine::eval::{Topic, explain};
/// use engine::{Position, Variant};
///
/// // The total is White's, whoever is to move.
/// let explanation = explain(&Position::from_fen("4k3/7p/8/8/8/8/7P/3QK3 b", Variant::Sacrifice)?);
/// assert!(explanation.total > 500);
/// let material = explanation.topics.iter().find(|score| score.topic == Topic::Material).unwrap();
/// assert!(material.white > material.black);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn explain(position: &Position) -> Explanation {
    let mut tally = ByTopic { weights: weights::of(position.variant()), totals: Default::default() };
    count_all(position, &mut tally);

    let phase = phase(position);
    let mut sum = Pair::default();
    let mut topics = Vec::new();
    for (&topic, [white, black]) in Topic::ALL.iter().zip(tally.totals) {
        sum += white;
        sum += black * -1;
        topics.push(TopicScore {
            topic,
            white: super::taper(white, phase),
            black: super::taper(black, phase),
        });
    }
    Explanation { topics, middlegame_percent: 100 * phase / FULL_PHASE, total: blend(position, sum) }
}
