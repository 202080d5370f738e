//! Live analysis.

use std::sync::Arc;
use std::time::Duration;

use arbiter::{EngineState, Game, Query, ScoredLine, SearchReport, endgames, evaluation, white_chances};
use engine::search::{Limits, Signals};
use model::{Aid, Analysis, ApiError, ErrorKind, GameId, Line, Variation};

use super::replay_if_fair;
use crate::caller::Caller;
use crate::fair_play;
use crate::pool::{Lane, wait_until_ready};

/// How long a board waits for its first lines.
const FIRST_WAIT: Duration = Duration::from_millis(20);
/// How long a board waits between its turns on the pool.
const TURN_WAIT: Duration = Duration::from_secs(3);
/// How long a board shows nothing while its endgame tables are loading, so that no estimate flashes up first.
const TABLES_WAIT: Duration = Duration::from_millis(400);
/// How long the search for the evaluation bar beside a game goes on.
const SHORT_TIME: Duration = Duration::from_secs(3);
/// How long the search for the analysis board goes on.
const LONG_TIME: Duration = Duration::from_secs(30);
const MAX_LINE_PLIES: usize = 12;
/// When this many searches are waiting, an analysis frees its hash table between its turns, to bound memory.
const MAX_KEPT_TABLES: usize = 6;

type Publish = dyn Fn(Analysis) + Send + Sync;

/// Evaluates a position ever more deeply, and publishes each depth. A request that gives a number of `lines`
/// is for the analysis board, and is searched for longer.
pub async fn analyse(
    caller: &Caller,
    line: Line,
    lines: Option<usize>,
    about: Option<GameId>,
    publish: impl Fn(Analysis) + Send + Sync + 'static,
) -> Result<(), ApiError> {
    if lines.is_some_and(|lines| !(1..=Analysis::MAX_LINES).contains(&lines)) {
        return Err(ErrorKind::Invalid
            .because(format!("The number of lines must be from 1 to {}.", Analysis::MAX_LINES)));
    }
    let _slot = caller.limits.searches.take(caller.visitor().client)?;
    let game = replay_if_fair(caller, line).await?;
    fair_play::unrate(caller, about, Aid::Evaluation, game.ply()).await?;
    let time = lines.map_or(SHORT_TIME, |_| LONG_TIME);
    let publish: Arc<Publish> = Arc::new(publish);
    let analyst = || Analyst {
        game: game.clone(),
        lines: lines.unwrap_or(1),
        engine_state: EngineState::default(),
        depth: 0,
        publish: Arc::clone(&publish),
    };

    // If the position's endgame tables are not ready, a plain search stands in until they are.
    let tables = endgames::Request::for_position(game.now());
    let stand_in = async {
        tokio::time::sleep(TABLES_WAIT).await;
        take_turns(caller, analyst(), time).await?;
        std::future::pending().await
    };
    tokio::select! {
        () = wait_until_ready(&tables) => {}
        failure = stand_in => return failure,
    }
    take_turns(caller, analyst(), time).await
}

/// Runs an analysis on the pool until it has had its time, or has nothing more to find.
async fn take_turns(caller: &Caller, mut analyst: Analyst, time: Duration) -> Result<(), ApiError> {
    let mut left = time;
    while !left.is_zero() {
        let max_wait = if analyst.depth == 0 { FIRST_WAIT } else { TURN_WAIT };
        let search = caller.pool.run(Lane::Analysis, Some(max_wait), move |signals| {
            let used = analyst.deepen(left, signals);
            (analyst, if signals.is_stopped() { left.saturating_sub(used) } else { Duration::ZERO })
        });
        (analyst, left) = search.await?;
        if caller.pool.waiting(Lane::Analysis) >= MAX_KEPT_TABLES {
            analyst.engine_state = EngineState::default();
        }
    }
    Ok(())
}

/// One live analysis. It keeps its table between turns on the pool, so a search that gave way soon catches
/// up.
struct Analyst {
    game: Game,
    lines: usize,
    engine_state: EngineState,
    /// The greatest depth that has been published.
    depth: u32,
    publish: Arc<Publish>,
}

impl Analyst {
    /// Searches for at most `time`, and publishes each new depth. Returns the time taken.
    fn deepen(&mut self, time: Duration, signals: &Signals) -> Duration {
        let game = &self.game;
        let mut lines = Vec::new();
        let query =
            Query { lines: self.lines.min(game.now().legal_moves().len()), ..Query::new(Limits::time(time)) };
        let mut progress = |SearchReport { depth, rank, line, .. }: SearchReport| {
            lines.extend(variation(game, line).filter(|_| depth > self.depth));
            // A search that has been cancelled must not overwrite the lines of the one that replaced it.
            if rank == query.lines && !lines.is_empty() && !signals.is_stopped() {
                self.depth = depth;
                (self.publish)(Analysis {
                    fen: game.now().frame().fen,
                    depth,
                    lines: std::mem::take(&mut lines),
                    building_tables: game.engine().building_tables,
                });
            }
        };
        game.analyse(&query, &mut self.engine_state, signals, &mut progress).elapsed
    }
}

fn variation(game: &Game, ScoredLine { score, proof, moves }: ScoredLine) -> Option<Variation> {
    let turn = game.now().turn();
    let line = game
        .branch(game.ply(), moves.into_iter().take(MAX_LINE_PLIES))
        .expect("the engine's lines are legal");
    (line.ply() > 0).then(|| Variation {
        evaluation: evaluation(score, turn.sign()),
        chances: white_chances(turn, score, game.engine().slope),
        first: line.played(0).gesture(),
        codes: line.codes(),
        notation: line.notations(),
        proof,
    })
}
