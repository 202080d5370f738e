//! Reviewing many games in the background, one after another.

use std::time::Duration;

use model::{ApiError, ErrorKind, Filter, GameId, ReviewQueue};

use crate::caller::Caller;

/// How often the queue asks whether its current review has ended.
const POLL: Duration = Duration::from_millis(200);

/// Adds the games that match a filter to the caller's queue, and starts the work if it is not under way.
pub fn enqueue(caller: &Caller, filter: &Filter) -> Result<ReviewQueue, ApiError> {
    filter.check()?;
    let too_many = || {
        ErrorKind::TooLarge
            .because(format!("At most {} games can wait for a review.", ReviewQueue::MAX_GAMES))
    };
    if caller.store.count(caller.visitor(), filter)? > ReviewQueue::MAX_GAMES {
        return Err(too_many());
    }
    let mut games: Vec<(i64, GameId)> = Vec::new();
    loop {
        let after = games.last().map_or(0, |&(rowid, _)| rowid);
        match caller.store.ids_after(after, caller.visitor(), filter)? {
            batch if batch.is_empty() => break,
            batch => games.extend(batch),
        }
    }
    // The latest games are the ones that a player wants to see first.
    let ids = games.into_iter().rev().map(|(_, id)| id).collect();
    let needs_worker = caller.review_queues.add(&caller.visitor().player, ids).ok_or_else(too_many)?;
    if needs_worker {
        tokio::spawn(work(caller.clone()));
    }
    Ok(queue_progress(caller))
}

pub fn queue_progress(caller: &Caller) -> ReviewQueue {
    caller.review_queues.progress(&caller.visitor().player)
}

/// Drops the games that are waiting. The review that is under way is finished.
pub fn cancel_queue(caller: &Caller) -> ReviewQueue {
    caller.review_queues.cancel(&caller.visitor().player);
    queue_progress(caller)
}

async fn work(caller: Caller) {
    let player = &caller.visitor().player;
    while let Some(id) = caller.review_queues.current(player) {
        let outcome = loop {
            let id = id.clone();
            match caller.run(move |caller| super::request(caller, &id, true)).await {
                Ok(review) if review.report.is_some() => break Ok(()),
                Err(error) if error.kind != ErrorKind::Busy => break Err(error.message),
                _ => tokio::time::sleep(POLL).await,
            }
        };
        caller.review_queues.finish_current(player, outcome);
    }
}
