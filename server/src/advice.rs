//! Searches that help a person: hints and the evaluation bar.

use std::time::Duration;

use app::model::{Analysis, ApiError, ErrorKind, Evaluation, Move};
use engine::search::{Limits, Report, Request, Score};
use engine::{Game, Position};

use crate::describe;
use crate::pool::{Pool, Priority};

const HINT_TIME: Duration = Duration::from_millis(500);
const ANALYSIS_TIME: Duration = Duration::from_secs(3);
const MAX_LINE: usize = 12;

pub async fn hint(pool: &Pool, game: Game) -> Result<Move, ApiError> {
    let search = pool.run(Priority::Hint, move |searcher, signals| {
        let report = searcher.search(&Request::new(&game, Limits::time(HINT_TIME)), signals, |_| {});
        report.best_move().map(|mv| describe::legal_move(game.position(), mv))
    });
    search.await?.ok_or_else(|| ErrorKind::Conflict.because("There is no legal move in this position."))
}

/// Evaluates a position ever more deeply, and publishes each depth.
pub async fn analyse(
    pool: &Pool,
    game: Game,
    publish: impl Fn(Analysis) + Send + 'static,
) -> Result<(), ApiError> {
    pool.run(Priority::Analysis, move |searcher, signals| {
        let request = Request::new(&game, Limits::time(ANALYSIS_TIME));
        searcher.search(&request, signals, |report| publish(analysis(game.position(), report)));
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
