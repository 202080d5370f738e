//! The games that each player has asked to have reviewed.

use std::collections::{HashMap, VecDeque};

use model::{GameId, ReviewQueue};
use parking_lot::Mutex;

use crate::players::PlayerId;

#[derive(Default)]
struct Queue {
    /// The game that is being reviewed comes first.
    games: VecDeque<GameId>,
    has_worker: bool,
    progress: ReviewQueue,
}

#[derive(Default)]
pub struct ReviewQueues(Mutex<HashMap<PlayerId, Queue>>);

impl ReviewQueues {
    /// Adds games, and returns whether the caller must start a worker. Returns `None` if they do not fit.
    pub fn add(&self, player: &PlayerId, mut ids: Vec<GameId>) -> Option<bool> {
        let mut queues = self.0.lock();
        let queue = queues.entry(player.clone()).or_default();
        ids.retain(|id| !queue.games.contains(id));
        if queue.games.len() + ids.len() > ReviewQueue::MAX_GAMES {
            return None;
        } else if queue.games.is_empty() {
            queue.progress = ReviewQueue::default();
        }
        queue.games.extend(ids);
        Some(!std::mem::replace(&mut queue.has_worker, true))
    }

    /// Returns the game to review. `None` tells the worker to stop.
    pub fn current(&self, player: &PlayerId) -> Option<GameId> {
        let mut queues = self.0.lock();
        let queue = queues.get_mut(player)?;
        queue.has_worker = !queue.games.is_empty();
        queue.games.front().cloned()
    }

    /// Counts the current game as reviewed, or as skipped for a reason.
    pub fn finish_current(&self, player: &PlayerId, outcome: Result<(), String>) {
        if let Some(Queue { games, progress, .. }) = self.0.lock().get_mut(player) {
            games.pop_front();
            match outcome {
                Ok(()) => progress.reviewed += 1,
                Err(reason) => (progress.skipped, progress.reason) = (progress.skipped + 1, Some(reason)),
            }
        }
    }

    pub fn cancel(&self, player: &PlayerId) {
        if let Some(queue) = self.0.lock().get_mut(player) {
            queue.games.truncate(1);
        }
    }

    pub fn progress(&self, player: &PlayerId) -> ReviewQueue {
        let progress = |queue: &Queue| ReviewQueue { waiting: queue.games.len(), ..queue.progress.clone() };
        self.0.lock().get(player).map(progress).unwrap_or_default()
    }
}
