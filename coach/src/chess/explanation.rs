//! The static evaluation of a chess position, topic by topic.

use engine::Position;
use engine::eval::{self, Evaluation, Topic, TopicScore};
use model::{Explanation, Term};

use super::words;

pub fn explain(position: &Position) -> Explanation {
    let explanation = eval::explain(position);
    let applies =
        |score: &TopicScore| score.topic != Topic::Sacrifices || position.variant().allows_sacrifice();
    let term = |TopicScore { topic, white, black }| Term {
        name: topic.label().into(),
        meaning: topic.meaning().into(),
        detail: words::difference(position, topic),
        white,
        black,
    };
    Explanation {
        terms: explanation.topics.into_iter().filter(applies).map(term).collect(),
        total: explanation.total,
        network: Evaluation::Network.score(position),
        uses_network: Evaluation::Network.uses_network(position),
    }
}
