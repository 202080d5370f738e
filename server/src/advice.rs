//! Searches that help a person: hints and the evaluation bar.

use std::time::Duration;

use app::model::{Analysis, ApiError, ErrorKind, Evaluation, Line, Move};
use engine::Position;
use engine::search::{Limits, Report, Request, Score, Searcher};

use crate::pool::{HASH_MEGABYTES, Pool, Priority};
use crate::service::blocking;
use crate::{describe, line};

const HINT_TIME: Duration = Duration::from_millis(500);
const ANALYSIS_TIME: Duration = Duration::from_secs(3);
const MAX_LINE: usize = 12;

pub async fn hint(pool: &Pool, line: Line) -> Result<Move, ApiError> {
    let game = blocking(move || line::replay(&line)).await?;
    let search = pool.run(Priority::Hint, move |signals| {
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
    pool: &Pool,
    line: Line,
    publish: impl Fn(Analysis) + Send + 'static,
) -> Result<(), ApiError> {
    let game = blocking(move || line::replay(&line)).await?;
    pool.run(Priority::Analysis, move |signals| {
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
