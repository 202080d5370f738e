//! What the engine tells a person about a position: a hint, live analysis, and its reasons.

mod analysis;

use std::time::Duration;

use arbiter::{Effort, EngineMemory, Game, chess};
use coach::Judge;
use engine::eval::{self, Evaluation, Topic, TopicScore};
use engine::search::Limits;
use model::{ApiError, ErrorKind, Explanation, Line, Move, Term};

pub use analysis::analyse;

use crate::caller::Caller;
use crate::fair_play;

/// For a game that the coach does not know.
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
    let search = caller.search(move |signals| match game.chess() {
        Ok(game) => {
            let best = Judge::new(coach::NodeBudget::FULL).best(game, signals);
            best.moves.first().map(|&mv| chess::describe(game.position(), mv))
        }
        Err(_) => game.choose(Effort::plain(Limits::time(HINT_TIME)), &mut EngineMemory::default(), signals),
    });
    search.await?.ok_or_else(no_move)
}

/// Why the hint is what it is. The search always finds the same move, so nothing need be kept in between.
pub async fn hint_reason(caller: &Caller, line: Line) -> Result<String, ApiError> {
    let game = admit(caller, line).await?.chess()?.clone();
    let search = caller.search(move |signals| {
        let mut judge = Judge::new(coach::NodeBudget::FULL);
        let best = Some(judge.best(&game, signals)).filter(|best| !best.moves.is_empty())?;
        Some(coach::why_best(&mut judge, &game, &best, signals))
    });
    search.await?.ok_or_else(no_move)
}

fn no_move() -> ApiError {
    ErrorKind::Conflict.because("There is no legal move in this position.")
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
        detail: coach::difference(position, topic),
        white,
        black,
    };
    Ok(Explanation {
        terms: explanation.topics.into_iter().filter(applies).map(term).collect(),
        total: explanation.total,
        network: Evaluation::Network.score(position),
    })
}
