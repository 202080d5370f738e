//! Game review: every move is judged once, in the background, and the verdicts are stored.

mod practice;
mod queue;
mod report;

use std::mem;
use std::sync::{Arc, OnceLock};

use arbiter::ScoredLine;
use coach::{Judge, NodeBudget};
use futures::{StreamExt, TryFutureExt, TryStreamExt, stream};
use model::{ApiError, ErrorKind, GameId, Report, Review, Summary};
use parking_lot::Mutex;

pub use practice::retry;
pub use queue::{cancel_queue, enqueue, queue_progress};

use crate::caller::Caller;
use crate::fair_play;
use crate::jobs::ReviewJob;
use crate::pool::{Lane, wait_for_tables};
use crate::record::{Method, Record, Verdicts};
use crate::store::Store;

/// How many first looks, and how many verdicts, of one game may be in the pool at once. The verdicts do not depend
/// on this.
const SEARCHES_AT_ONCE: usize = 8;
const MAX_RUNNING: usize = 4;
const MAX_PLIES: usize = 1_000;

/// Returns the reason why a game cannot be reviewed, or `None` if it can be.
pub(crate) fn obstacle(record: &Record) -> Option<&'static str> {
    if !record.is_over() {
        Some("A game can be reviewed once it is over.")
    } else if !(1..=MAX_PLIES).contains(&record.ply()) {
        Some("A review needs from one to a thousand half-moves.")
    } else if record.length() > record.ply() {
        Some("A game with a null move cannot be reviewed.")
    } else {
        None
    }
}

/// The report on a game, if the game has been reviewed.
pub(crate) fn report(store: &Store, record: &Record) -> Result<Option<Report>, ApiError> {
    Ok(store.verdicts(record)?.map(|verdicts| report::report(&record.game, &verdicts)))
}

/// The report on a game in a list. A game that is damaged, or has just been deleted, has none.
pub(crate) fn report_on(store: &Store, game: &Summary) -> Result<Option<Report>, ApiError> {
    if !store.has_review(&game.id)? {
        return Ok(None);
    }
    store.get(&game.id).map_or(Ok(None), |record| report(store, &record))
}

pub(crate) fn with_accuracy(store: &Store, game: Summary) -> Result<Summary, ApiError> {
    Ok(Summary { accuracy: report_on(store, &game)?.map(|report| report.accuracy), ..game })
}

/// Starts a game's review if it has none, and says how far the review has come. With `redo`, an outdated
/// review counts as none, but is kept until the new one is done.
pub fn request(caller: &Caller, id: &GameId, redo: bool) -> Result<Review, ApiError> {
    let record = caller.store.get(id)?;
    let game = &record.game;
    let total = record.ply();
    if let Some(cause) = obstacle(&record) {
        return Err(ErrorKind::Conflict.because(cause));
    }
    fair_play::require(caller, game)?;

    let mut jobs = caller.reviews.lock();
    if let Some(job) = jobs.get(&record.id).cloned() {
        if job.key != record.review_key() {
            // The game's moves have changed since this job began.
            job.abort();
            jobs.remove(&record.id);
        } else if let Some(error) = job.failure.lock().take() {
            jobs.remove(&record.id);
            return Err(error);
        } else {
            drop(jobs);
            let so_far = job.so_far.lock().clone();
            let done = so_far.moves.len();
            return Ok(Review {
                done,
                total,
                building_tables: game.engine().building_tables,
                report: None,
                so_far: (done > 0).then(|| report::report(game, &so_far)),
            });
        }
    }
    let stored = caller.store.verdicts(&record)?;
    if let Some(verdicts) = stored.filter(|stored| !redo || !stored.method.is_outdated(game)) {
        drop(jobs);
        practice::keep_own_faults(caller, &record, &verdicts);
        return Ok(Review {
            done: total,
            total,
            building_tables: None,
            report: Some(report::full_report(&record, &verdicts)),
            so_far: None,
        });
    }
    if jobs.values().filter(|job| job.failure.lock().is_none()).count() >= MAX_RUNNING {
        return Err(ErrorKind::Busy.because("Other games are being reviewed. Try again in a moment."));
    }
    jobs.insert(record.id.clone(), start(caller.clone(), record));
    Ok(Review { done: 0, total, building_tables: None, report: None, so_far: None })
}

fn start(caller: Caller, record: Record) -> Arc<ReviewJob> {
    let job = Arc::new(ReviewJob {
        key: record.review_key(),
        so_far: Mutex::new(Verdicts { method: Method::current(&record.game), moves: Vec::new() }),
        failure: Mutex::default(),
        task: OnceLock::new(),
    });
    let running = Arc::clone(&job);
    let task = tokio::spawn(async move {
        let id = record.id.clone();
        match judge_and_store(&caller, record, &running).await {
            Ok(()) => _ = caller.reviews.lock().remove(&id),
            Err(error) => *running.failure.lock() = Some(error),
        }
    });
    _ = job.task.set(task.abort_handle());
    job
}

async fn judge_and_store(caller: &Caller, record: Record, job: &ReviewJob) -> Result<(), ApiError> {
    let game = &record.game;
    wait_for_tables(game).await;
    job.so_far.lock().method = Method::current(game);
    let look = |ply: usize| {
        let game = game.up_to(ply);
        caller
            .pool
            .run(Lane::Review, None, move |signals| Judge::new(NodeBudget::FULL).first_look(&game, signals))
    };
    // A position's first look serves both the move that leads to it and the move that leaves it.
    let mut before = look(0).await?;
    let judge = |(ply, after): (usize, ScoredLine)| {
        let looks = [mem::replace(&mut before, after.clone()), after];
        let (game, mv) = (game.up_to(ply), game.move_at(ply));
        caller.pool.run(Lane::Review, None, move |signals| {
            Judge::new(NodeBudget::FULL).verdict_from_looks(&game, mv, looks, signals)
        })
    };
    let looks = stream::iter(0..record.ply()).map(|ply| look(ply + 1).map_ok(move |line| (ply, line)));
    let mut verdicts = looks.buffered(SEARCHES_AT_ONCE).map_ok(judge).try_buffered(SEARCHES_AT_ONCE);
    while let Some(verdict) = verdicts.try_next().await? {
        job.so_far.lock().moves.push(verdict);
    }
    drop(verdicts);
    let verdicts = job.so_far.lock().clone();
    let store = caller.run(move |caller| {
        caller.store.save_verdicts(
            &record,
            &verdicts,
            practice::puzzles(&record.game, &verdicts, |_| true),
        )?;
        practice::keep_own_faults(caller, &record, &verdicts);
        Ok(())
    });
    store.await
}
