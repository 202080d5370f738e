//! Explains a chess position: the threats, the plans, and the static evaluation topic by topic.

use arbiter::ScoredLine;
use engine::eval::{self, Evaluation, Topic, TopicScore};
use engine::search::Signals;
use engine::{Game, Position};
use model::{Explanation, Term};

use super::purpose::purpose;
use super::sequence::{Sequence, is_recapture};
use super::win::{Blow, threat};
use super::words;
use crate::judge::Judge;
use crate::phrases;

/// Returns a sentence for each side that can win something, and a plan for each side from the best line.
pub fn outlook(
    game: &Game,
    best: &ScoredLine,
    judge: &mut Judge,
    signals: &Signals,
) -> (Vec<String>, Vec<String>) {
    let position = game.position();
    let line = Sequence::of(position, &best.moves);
    let (mover, waiter) = (position.turn(), !position.turn());
    let threats = [
        position.is_check().then(|| format!("{} is in check.", mover.title())),
        Blow::of(&line, best.score)
            .filter(|blow| !is_recapture(game, blow.line.moves()[0]))
            .map(|blow| format!("{} has {}.", mover.title(), blow.described())),
        threat(position, judge, signals)
            .map(|blow| format!("{} threatens {}.", waiter.title(), blow.described())),
    ];
    let plans = [(mover, 0), (waiter, 1)].map(|(side, first)| {
        let plies = (first..line.moves().len().min(4)).step_by(2);
        phrases::plan(
            side,
            first == 0,
            plies.map(|ply| {
                (
                    line.numbered(if ply == first { ply } else { ply - 1 }..ply + 1),
                    purpose(&line.skipping(ply).first(2)),
                )
            }),
        )
    });
    (threats.into_iter().flatten().collect(), plans.into_iter().flatten().collect())
}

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
        threats: Vec::new(),
        plans: Vec::new(),
        terms: explanation.topics.into_iter().filter(applies).map(term).collect(),
        total: explanation.total,
        network: Evaluation::Network.score(position),
        uses_network: Evaluation::Network.uses_network(position),
    }
}
