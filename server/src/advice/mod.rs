//! What the engine tells a person about a position: a hint, live analysis, and its reasons.

mod analysis;

use std::time::Duration;

use arbiter::{Effort, Game};
use engine::Color;
use engine::eval::{self, Topic, TopicScore};
use engine::search::Limits;
use model::{ApiError, ErrorKind, Explanation, Line, Move, Term};

pub use analysis::analyse;

use crate::access::Visitor;

use crate::service::{Caller, Service};

const HINT_TIME: Duration = Duration::from_millis(500);

/// Every game passes through the first positions, so a forgotten one must not shut them off.
const COMMON_PLIES: usize = 2;
/// Nor must one that stopped in the opening shut off every game that goes on from there.
const OPENING_PLIES: usize = 6;

async fn admit(caller: &Caller, line: Line) -> Result<Game, ApiError> {
    caller
        .run(move |service, visitor| {
            Game::replay(&line).and_then(|game| require_fair(service, visitor, &game).map(|()| game))
        })
        .await
}

/// Refuses advice on a game that the visitor is playing against a friend.
pub fn require_fair(service: &Service, visitor: &Visitor, asked: &Game) -> Result<(), ApiError> {
    let own_games = service.store.unfinished_with_friends(&visitor.key)?;
    let helped =
        own_games.iter().filter_map(|own| own.record().ok()).find(|own| would_help(asked, &own.game));
    helped.map_or(Ok(()), |own| {
        let [white, black] = Color::ALL.map(|color| own.title(color));
        Err(ErrorKind::Forbidden.because(format!(
            "The engine gives no help with your game against a friend ({white} and {black}) until it is over."
        )))
    })
}

/// Whether a line ends on a position of a game, or looks ahead from where that game stands.
fn would_help(asked: &Game, own: &Game) -> bool {
    let keys =
        |game: &Game, first: usize| Vec::from_iter((first..=game.ply()).map(|ply| game.position(ply).key()));
    let telling = keys(own, if own.has_usual_start() { COMMON_PLIES } else { 0 });
    let looks_ahead = telling.len() > OPENING_PLIES && keys(asked, 0).contains(&own.now().key());
    telling.contains(&asked.now().key()) || looks_ahead
}

pub async fn hint(caller: &Caller, line: Line) -> Result<Move, ApiError> {
    let game = admit(caller, line).await?;
    let effort = Effort::plain(Limits::time(HINT_TIME));
    let search = caller.search(move |signals| game.choose(effort, signals));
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
    })
}
