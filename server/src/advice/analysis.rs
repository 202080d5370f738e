//! Live analysis.

use std::time::Duration;

use arbiter::chess::{self, HASH_MEGABYTES};
use engine::search::{Limits, Report, Request, Searcher, Signals};
use engine::{Game, Position};
use model::{Analysis, ApiError, ErrorKind, Line, Variation};

use super::admit;
use crate::caller::Caller;
use crate::pool::Lane;

/// How long a board waits for its first lines, and then between its turns on the pool.
const FIRST_WAIT: Duration = Duration::from_millis(20);
const TURN_WAIT: Duration = Duration::from_secs(3);
/// For the evaluation bar beside a game, and for the analysis board.
const SHORT_TIME: Duration = Duration::from_secs(3);
const LONG_TIME: Duration = Duration::from_secs(30);
const MAX_LINE: usize = 12;
/// With this many searches waiting, a board gives up its table between turns, which bounds the memory.
const MAX_KEPT_TABLES: usize = 6;

/// Evaluates a position ever more deeply, and publishes each depth. Asking for a number of `lines`
/// also makes it go on for longer.
pub async fn analyse(
    caller: &Caller,
    line: Line,
    lines: Option<usize>,
    publish: impl Fn(Analysis) + Send + 'static,
) -> Result<(), ApiError> {
    if lines.is_some_and(|lines| !(1..=Analysis::MAX_LINES).contains(&lines)) {
        return Err(ErrorKind::Invalid
            .because(format!("The number of lines must be from 1 to {}.", Analysis::MAX_LINES)));
    }
    let _slot = caller.limits.searches.take(caller.visitor.client)?;
    let game = admit(caller, line).await?.chess()?.clone();
    let mut analyst =
        Analyst { game, lines: lines.unwrap_or(1), searcher: None, depth: 0, publish: Box::new(publish) };
    let mut left = lines.map_or(SHORT_TIME, |_| LONG_TIME);
    while !left.is_zero() {
        let patience = if analyst.depth == 0 { FIRST_WAIT } else { TURN_WAIT };
        let search = caller.pool.run(Lane::Analysis, Some(patience), move |signals| {
            let used = analyst.deepen(left, signals);
            (analyst, if signals.is_stopped() { left.saturating_sub(used) } else { Duration::ZERO })
        });
        (analyst, left) = search.await?;
        analyst.searcher.take_if(|_| caller.pool.waiting(Lane::Analysis) >= MAX_KEPT_TABLES);
    }
    Ok(())
}

/// It keeps its table between turns on the pool, so a search that had to give way soon catches up.
struct Analyst {
    game: Game,
    lines: usize,
    searcher: Option<Searcher>,
    /// The deepest that has been published.
    depth: u32,
    publish: Box<dyn Fn(Analysis) + Send>,
}

impl Analyst {
    /// Returns the time taken.
    fn deepen(&mut self, time: Duration, signals: &Signals) -> Duration {
        let (position, mut request) = (self.game.position(), Request::new(&self.game, Limits::time(time)));
        request.lines = self.lines.min(position.legal_moves().len());
        let mut lines = Vec::new();
        let searcher = self.searcher.get_or_insert_with(|| Searcher::new(HASH_MEGABYTES));
        let progress = |report: &Report| {
            lines.extend(variation(position, report).filter(|_| report.depth > self.depth));
            if report.rank == request.lines
                && let Some(best) = lines.first()
            {
                self.depth = report.depth;
                let (evaluation, line) = (best.evaluation, best.notation.clone());
                (self.publish)(Analysis {
                    fen: position.fen(),
                    depth: report.depth,
                    evaluation,
                    line,
                    lines: std::mem::take(&mut lines),
                });
            }
        };
        searcher.search(&request, signals, progress).elapsed
    }
}

fn variation(position: &Position, report: &Report) -> Option<Variation> {
    let (sign, moves) = (position.turn().sign(), &report.line()[..report.line().len().min(MAX_LINE)]);
    Some(Variation {
        evaluation: chess::evaluation(report.score, sign),
        chances: coach::white_chances(position.turn(), report.score, coach::slope(position.variant())),
        first: chess::describe(position, report.best_move()?).gesture(),
        codes: moves.iter().map(ToString::to_string).collect(),
        notation: chess::notation(position, moves).collect(),
    })
}
