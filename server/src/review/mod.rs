//! Game review: every position is searched once, in the background, and what was found is stored.

mod report;

use std::collections::HashMap;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use arbiter::chess::{self, HASH_MEGABYTES};
use engine::Game;
use engine::search::{Limits, Request, Score, Searcher, Signals};
use model::{ApiError, ErrorKind, Evaluation, Retry, Review};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use tokio::task::AbortHandle;

use crate::blocking::blocking;
use crate::caller::Caller;
use crate::fair_play;
use crate::pool::{Lane, Pool};
use crate::record::Record;
use crate::store::Store;

/// A limit on nodes, and none on time, so that a busy server makes a review later and no worse.
const POSITION_NODES: u64 = 500_000;
/// The game is split between this many searches.
const WORKERS: usize = 2;
const MAX_RUNNING: usize = 4;
const MAX_PLIES: usize = 1_000;
const MAX_LINE: usize = 8;

/// What the engine found in one position. This is the stored form.
#[derive(Clone, Serialize, Deserialize)]
struct Finding {
    /// For the side to move.
    score: Evaluation,
    /// UCI codes.
    line: Vec<String>,
}

impl Finding {
    /// A draw counts only if the game `ends` here, since an imported one may play on through a repetition.
    fn search(searcher: &mut Searcher, game: &Game, ends: bool, signals: &Signals) -> Finding {
        let request = Request::new(game, Limits::nodes(POSITION_NODES));
        let report = searcher.search(&request, signals, |_| {});
        let is_drawn = ends && game.outcome().is_some_and(|outcome| outcome.winner().is_none());
        let score = if is_drawn { Evaluation::Centipawns(0) } else { chess::evaluation(report.score, 1) };
        Finding { score, line: report.line().iter().take(MAX_LINE).map(ToString::to_string).collect() }
    }

    fn chances(&self, game: &Game) -> f64 {
        let score = match self.score {
            Evaluation::Centipawns(centipawns) => Score::Centipawns(centipawns),
            Evaluation::Mate(moves) => Score::Mate(moves),
        };
        score.winning_chances(game.position().variant())
    }
}

#[derive(Default)]
struct Job {
    done: AtomicUsize,
    failure: Mutex<Option<ApiError>>,
    task: OnceLock<AbortHandle>,
}

/// The reviews that are under way, by game.
#[derive(Clone, Default)]
pub struct Reviews(Arc<Mutex<HashMap<String, Arc<Job>>>>);

/// Why a game cannot be reviewed, if it cannot.
pub fn obstacle(record: &Record) -> Option<&'static str> {
    let has_null_move = || {
        record.pgn.is_some()
            && record.document().is_ok_and(|document| document.start.start_fen() != record.game.start_fen())
    };
    if !record.is_over() {
        Some("A game can be reviewed once it is over.")
    } else if !(1..=MAX_PLIES).contains(&record.ply()) {
        Some("A review needs from one to a thousand half-moves.")
    } else {
        has_null_move().then_some("A game with a null move cannot be reviewed.")
    }
}

/// What a stored review is a review of. Undo, or saving from the analysis board, can change it.
fn subject(record: &Record) -> String {
    [vec![record.game.variant().to_string(), record.game.start_fen()], record.game.codes()].concat().join(" ")
}

fn stored(store: &Store, record: &Record) -> Result<Option<Vec<Finding>>, ApiError> {
    let findings =
        store.findings(&record.id, &subject(record))?.and_then(|json| serde_json::from_str(&json).ok());
    Ok(findings.filter(|findings: &Vec<Finding>| findings.len() == record.ply() + 1))
}

pub fn is_stored(store: &Store, record: &Record) -> Result<bool, ApiError> {
    Ok(stored(store, record)?.is_some())
}

impl Reviews {
    pub fn cancel(&self, id: &str) {
        if let Some(task) = self.0.lock().remove(id).as_ref().and_then(|job| job.task.get()) {
            task.abort();
        }
    }

    /// Starts a game's review if it has none, and says how far that has come.
    pub fn request(&self, caller: &Caller, id: &str) -> Result<Review, ApiError> {
        let record = caller.store.get(id)?;
        let (id, game) = (&record.id, record.game.chess()?);
        obstacle(&record).map_or(Ok(()), |cause| Err(ErrorKind::Conflict.because(cause)))?;
        fair_play::require(caller, &record.game)?;
        let (total, mut jobs) = (record.ply() + 1, self.0.lock());
        if let Some(findings) = stored(&caller.store, &record)? {
            drop(jobs);
            return Ok(Review { done: total, total, report: Some(report::report(game, &findings)) });
        }
        if let Some(job) = jobs.get(id).cloned() {
            let failure = job.failure.lock().take().inspect(|_| _ = jobs.remove(id));
            return failure
                .map_or(Ok(Review { done: job.done.load(Relaxed).min(total), total, report: None }), Err);
        }
        if jobs.values().filter(|job| job.failure.lock().is_none()).count() >= MAX_RUNNING {
            return Err(ErrorKind::Busy.because("Other games are being reviewed. Try again in a moment."));
        }
        let job = jobs.entry(id.into()).or_default();
        let (caller, jobs, own) = (caller.clone(), Arc::clone(&self.0), Arc::clone(job));
        let task = tokio::spawn(async move {
            let id = record.id.clone();
            match search_and_store(&caller.pool, caller.store, record, &own).await {
                Ok(()) => _ = jobs.lock().remove(&id),
                Err(error) => *own.failure.lock() = Some(error),
            }
        });
        _ = job.task.set(task.abort_handle());
        Ok(Review { done: 0, total, report: None })
    }
}

async fn search_and_store(pool: &Pool, store: Arc<Store>, record: Record, job: &Job) -> Result<(), ApiError> {
    let plies: Vec<usize> = (0..=record.ply()).collect();
    let game = record.game.chess()?;
    let stretches =
        plies.chunks(plies.len().div_ceil(WORKERS)).map(|plies| search_stretch(pool, game, plies, job));
    let findings = futures::future::try_join_all(stretches).await?.concat();
    let json = serde_json::to_string(&findings).expect("findings are plain data");
    blocking(move || Ok(store.save_findings(record.id.clone(), subject(&record), json)?)).await
}

/// It goes backwards, so that each search knows what came of the move played.
async fn search_stretch(
    pool: &Pool,
    game: &Game,
    plies: &[usize],
    job: &Job,
) -> Result<Vec<Finding>, ApiError> {
    let (mut kept, mut findings) = (None, Vec::new());
    for &ply in plies.iter().rev() {
        let (searcher, is_last, game) = (kept.take(), ply == game.moves().len(), chess::up_to(game, ply));
        let search = pool.run(Lane::Review, None, move |signals| {
            let mut searcher = searcher.unwrap_or_else(|| Searcher::new(HASH_MEGABYTES));
            (Finding::search(&mut searcher, &game, is_last, signals), searcher)
        });
        let (finding, searcher) = search.await?;
        job.done.fetch_add(1, Relaxed);
        findings.push(finding);
        kept = Some(searcher);
    }
    findings.reverse();
    Ok(findings)
}

/// Judges another move in a position of a reviewed game.
pub async fn retry(caller: &Caller, id: String, ply: usize, code: String) -> Result<Retry, ApiError> {
    let prepare = caller.run(move |caller| {
        let record = caller.store.get(&id)?;
        let findings = stored(&caller.store, &record)?.filter(|_| ply < record.ply());
        let findings = findings
            .ok_or_else(|| ErrorKind::Conflict.because("That move of the game has not been reviewed."))?;
        let reviewed = record.game.chess()?;
        let game = chess::after(&chess::up_to(reviewed, ply), &code)?;
        fair_play::require(caller, &game.clone().into())?;
        let is_as_played = reviewed.moves().starts_with(game.moves());
        Ok((findings[ply].clone(), is_as_played.then(|| findings[ply + 1].clone()), game))
    });
    let (best, known, game) = prepare.await?;
    if best.line.first() == game.moves().last().map(ToString::to_string).as_ref() {
        return Ok(Retry { is_good: true, drop: 0.0 });
    }
    let search = caller.search(move |signals| {
        let after = known
            .unwrap_or_else(|| Finding::search(&mut Searcher::new(HASH_MEGABYTES), &game, true, signals));
        (best.chances(&game) - (100.0 - after.chances(&game))).max(0.0)
    });
    search.await.map(|drop| Retry { is_good: report::severity(drop).is_none(), drop })
}
