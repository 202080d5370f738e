//! Searches that help a person: hints and the evaluation bar.

use std::time::Duration;

use app::model::{Analysis, ApiError, ErrorKind, Evaluation, Line, Move};
use engine::search::{Limits, Report, Request, Score, Searcher};
use engine::{Game, Position};

use crate::pool::{HASH_MEGABYTES, Priority};
use crate::service::Caller;
use crate::{describe, line};

const HINT_TIME: Duration = Duration::from_millis(500);
const ANALYSIS_TIME: Duration = Duration::from_secs(3);
const MAX_LINE: usize = 12;

/// Before this ply, a position is an opening that any game might reach.
const COMMON_PLIES: usize = 6;

/// Replays a line, unless the caller is playing that very game against a friend.
async fn admit(caller: &Caller, line: Line) -> Result<Game, ApiError> {
    caller
        .run(move |service, visitor| {
            let asked = line::replay(&line)?;
            let own_games = service.store.unfinished_with_friends(&visitor.key)?;
            match own_games
                .iter()
                .filter_map(|own| own.record().ok())
                .any(|own| would_help(&asked, &own.game))
            {
                true => Err(ErrorKind::Forbidden
                    .because("The engine gives no help with your game against a friend until it is over.")),
                false => Ok(asked),
            }
        })
        .await
}

fn would_help(asked: &Game, own: &Game) -> bool {
    let is_now = |position: &Position| position.key() == own.position().key();
    let was_played =
        own.positions().iter().skip(COMMON_PLIES).any(|earlier| earlier.key() == asked.position().key());
    let looks_ahead = own.moves().len() >= COMMON_PLIES && asked.positions().iter().any(is_now);
    is_now(asked.position()) || was_played || looks_ahead
}

pub async fn hint(caller: &Caller, line: Line) -> Result<Move, ApiError> {
    let game = admit(caller, line).await?;
    let search = caller.service.pool.run(Priority::Hint, move |signals| {
        let report = Searcher::new(HASH_MEGABYTES).search(
            &Request::new(&game, Limits::time(HINT_TIME)),
            signals,
            |_| {},
        );
        report.best_move().map(|mv| describe::legal_move(game.position(), mv))
    });
    search.await?.ok_or_else(|| ErrorKind::Conflict.because("There is no legal move in this position."))
}

/// Evaluates a position ever more deeply, and publishes each depth.
pub async fn analyse(
    caller: &Caller,
    line: Line,
    publish: impl Fn(Analysis) + Send + 'static,
) -> Result<(), ApiError> {
    let game = admit(caller, line).await?;
    caller
        .service
        .pool
        .run(Priority::Analysis, move |signals| {
            let request = Request::new(&game, Limits::time(ANALYSIS_TIME));
            Searcher::new(HASH_MEGABYTES)
                .search(&request, signals, |report| publish(analysis(game.position(), report)));
        })
        .await
}

fn analysis(position: &Position, report: &Report) -> Analysis {
    let sign = position.turn().sign();
    let line = report.line().iter().take(MAX_LINE).scan(position.clone(), |position, &mv| {
        let san = position.san(mv).ok()?;
        *position = position.play(mv).ok()?;
        Some(san)
    });
    Analysis {
        fen: position.fen(),
        depth: report.depth,
        evaluation: match report.score {
            Score::Centipawns(centipawns) => Evaluation::Centipawns(sign * centipawns),
            Score::Mate(moves) => Evaluation::Mate(sign * moves),
        },
        line: line.collect(),
    }
}
