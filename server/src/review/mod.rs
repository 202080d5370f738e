//! Game review: every move is judged once, in the background, and the verdicts are stored.

mod practice;
mod report;
mod stored;

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use coach::{Judge, NodeBudget};
use futures::{StreamExt, TryStreamExt, stream};
use model::{ApiError, ErrorKind, Report, Review, Summary};
use parking_lot::Mutex;
use tokio::task::AbortHandle;

pub use practice::retry;
use stored::{Method, Verdicts};

use crate::caller::Caller;
use crate::fair_play;
use crate::pool::Lane;
use crate::record::Record;
use crate::store::Store;

/// How many moves of one game may be in the pool at once. The verdicts do not depend on it.
const MOVES_AT_ONCE: usize = 8;
const MAX_RUNNING: usize = 4;
const MAX_PLIES: usize = 1_000;

struct Job {
    subject: String,
    so_far: Mutex<Verdicts>,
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

fn stored(store: &Store, record: &Record) -> Result<Option<Verdicts>, ApiError> {
    let json = store.findings(&record.id, &subject(record))?;
    Ok(json.and_then(|json| Verdicts::read(&json, &record.game)))
}

pub fn is_stored(store: &Store, record: &Record) -> Result<bool, ApiError> {
    Ok(stored(store, record)?.is_some())
}

/// The report of a game that has been reviewed.
pub fn report(store: &Store, record: &Record) -> Result<Option<Report>, ApiError> {
    Ok(stored(store, record)?.map(|verdicts| report::report(&record.game, &verdicts)))
}

/// The same for a game in a list. One that is damaged, or has just been deleted, has none.
pub fn report_on(store: &Store, game: &Summary) -> Result<Option<Report>, ApiError> {
    let record = store.has_findings(&game.id)?.then(|| store.get(&game.id).ok()).flatten();
    record.map_or(Ok(None), |record| report(store, &record))
}

pub fn with_accuracy(store: &Store, game: Summary) -> Result<Summary, ApiError> {
    Ok(Summary { accuracy: report_on(store, &game)?.map(|report| report.accuracy), ..game })
}

impl Reviews {
    pub fn cancel(&self, id: &str) {
        if let Some(task) = self.0.lock().remove(id).as_ref().and_then(|job| job.task.get()) {
            task.abort();
        }
    }

    /// Starts a game's review if it has none, and says how far that has come. With `redo`, an outdated one
    /// counts as none, but is kept until the new one is done.
    pub fn request(&self, caller: &Caller, id: &str, redo: bool) -> Result<Review, ApiError> {
        let record = caller.store.get(id)?;
        let game = &record.game;
        let total = record.ply() + 1;
        obstacle(&record).map_or(Ok(()), |cause| Err(ErrorKind::Conflict.because(cause)))?;
        fair_play::require(caller, &record.game)?;
        let method = Method::current(game);
        let key = &record.id;
        let mut jobs = self.0.lock();
        if let Some(stale) = jobs.get(key).filter(|job| job.subject != subject(&record)) {
            stale.task.get().inspect(|task| task.abort());
            jobs.remove(key);
        }
        if let Some(job) = jobs.get(key).cloned() {
            if let Some(error) = job.failure.lock().take() {
                jobs.remove(key);
                return Err(error);
            }
            drop(jobs);
            let so_far = job.so_far.lock().clone();
            let done = so_far.moves.len();
            return Ok(Review {
                done,
                total,
                report: None,
                so_far: (done > 0).then(|| report::report(game, &so_far)),
            });
        }
        if let Some(verdicts) =
            stored(&caller.store, &record)?.filter(|stored| !redo || !stored.method.is_outdated(game))
        {
            drop(jobs);
            practice::keep_own_faults(caller, &record, &verdicts);
            return Ok(Review {
                done: total,
                total,
                report: Some(report::report(game, &verdicts)),
                so_far: None,
            });
        }
        if jobs.values().filter(|job| job.failure.lock().is_none()).count() >= MAX_RUNNING {
            return Err(ErrorKind::Busy.because("Other games are being reviewed. Try again in a moment."));
        }
        let so_far = Mutex::new(Verdicts { method, moves: Vec::new() });
        let job = Arc::new(Job {
            subject: subject(&record),
            so_far,
            failure: Mutex::default(),
            task: OnceLock::new(),
        });
        jobs.insert(key.clone(), Arc::clone(&job));
        let caller = caller.clone();
        let jobs = Arc::clone(&self.0);
        let own = Arc::clone(&job);
        let task = tokio::spawn(async move {
            let id = record.id.clone();
            match judge_and_store(&caller, record, &own).await {
                Ok(()) => _ = jobs.lock().remove(&id),
                Err(error) => *own.failure.lock() = Some(error),
            }
        });
        _ = job.task.set(task.abort_handle());
        Ok(Review { done: 0, total, report: None, so_far: None })
    }
}

async fn judge_and_store(caller: &Caller, record: Record, job: &Job) -> Result<(), ApiError> {
    let game = &record.game;
    let judge = |ply: usize| {
        let before = game.up_to(ply);
        let code = game.code(ply);
        caller.pool.run(Lane::Review, None, move |signals| {
            Judge::new(NodeBudget::FULL).verdict(&before, &code, signals)
        })
    };
    let mut verdicts = stream::iter(0..record.ply()).map(judge).buffered(MOVES_AT_ONCE);
    while let Some(verdict) = verdicts.try_next().await? {
        job.so_far.lock().moves.push(verdict);
    }
    drop(verdicts);
    let verdicts = job.so_far.lock().clone();
    let store = caller.run(move |caller| {
        caller.store.save_findings(record.id.clone(), subject(&record), verdicts.to_json())?;
        practice::keep_own_faults(caller, &record, &verdicts);
        Ok(())
    });
    store.await
}
