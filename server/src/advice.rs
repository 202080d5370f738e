//! Searches that help a person: hints and the evaluation bar.

use std::time::Duration;

use app::model::{Analysis, ApiError, ErrorKind, Evaluation, Line, Move};
use engine::search::{Limits, Report, Request, Score, Searcher};
use engine::{Color, Game, Position};

use crate::pool::{HASH_MEGABYTES, Priority};
use crate::service::Caller;
use crate::{describe, line};

const HINT_TIME: Duration = Duration::from_millis(500);
const ANALYSIS_TIME: Duration = Duration::from_secs(3);
const MAX_LINE: usize = 12;

/// Every game passes through the first positions, so a forgotten one must not shut them off.
const COMMON_PLIES: usize = 2;
/// Nor must one that stopped in the opening shut off every game that goes on from there.
const OPENING_PLIES: usize = 6;

/// Replays a line, unless the caller is playing that very game against a friend.
async fn admit(caller: &Caller, line: Line) -> Result<Game, ApiError> {
    caller
        .run(move |service, visitor| {
            let asked = line::replay(&line)?;
            let own_games = service.store.unfinished_with_friends(&visitor.key)?;
            match own_games.iter().filter_map(|own| own.record().ok()).find(|own| would_help(&asked, &own.game)) {
                Some(own) => Err(ErrorKind::Forbidden.because(format!(
                    "The engine gives no help with your game against a friend ({} and {}) until it is over.",
                    own.title(Color::White),
                    own.title(Color::Black)
                ))),
                None => Ok(asked),
            }
        })
        .await
}

/// Whether a line ends on a position of a game, or looks ahead from where that game stands.
fn would_help(asked: &Game, own: &Game) -> bool {
    let is_usual_start = own.positions()[0] == Position::start(own.position().variant());
    let telling = own.positions().get(if is_usual_start { COMMON_PLIES } else { 0 }..).unwrap_or_default();
    let is_in = |position: &Position, line: &[Position]| line.iter().any(|other| other.key() == position.key());
    let looks_ahead = telling.len() > OPENING_PLIES && is_in(own.position(), asked.positions());
    is_in(asked.position(), telling) || looks_ahead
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
