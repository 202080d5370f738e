//! What the engine tells a person about a position: a hint, live analysis, and its reasons.

mod analysis;

use std::time::Duration;

use arbiter::{Effort, EngineMemory, Game};
use engine::eval::{self, Evaluation, Topic, TopicScore};
use engine::search::Limits;
use model::{ApiError, ErrorKind, Explanation, Line, Move, Term};

pub use analysis::analyse;

use crate::caller::Caller;
use crate::fair_play;

const HINT_TIME: Duration = Duration::from_millis(500);

async fn admit(caller: &Caller, line: Line) -> Result<Game, ApiError> {
    caller
        .run(move |caller| {
            Game::replay(&line).and_then(|game| fair_play::require(caller, &game).map(|()| game))
        })
        .await
}

pub async fn hint(caller: &Caller, line: Line) -> Result<Move, ApiError> {
    let game = admit(caller, line).await?;
    let effort = Effort::plain(Limits::time(HINT_TIME));
    let search = caller.search(move |signals| game.choose(effort, &mut EngineMemory::default(), signals));
    search.await?.ok_or_else(|| ErrorKind::Conflict.because("There is no legal move in this position."))
}

pub async fn explain(caller: &Caller, line: Line) -> Result<Explanation, ApiError> {
    let game = admit(caller, line).await?;
    let position = game.chess()?.position();
    let explanation = eval::explain(position);
    let applies =
        |score: &TopicScore| score.topic != Topic::Sacrifices || position.variant().allows_sacrifice();
    let term = |TopicScore { topic, white, black }| Term {
        name: topic.label().into(),
        meaning: topic.meaning().into(),
        white,
        black,
    };
    Ok(Explanation {
        terms: explanation.topics.into_iter().filter(applies).map(term).collect(),
        total: explanation.total,
        network: Evaluation::Network.score(position),
    })
}
