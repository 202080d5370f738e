//! The reviews that are under way.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use model::{ApiError, GameId};
use parking_lot::{Mutex, MutexGuard};
use tokio::task::AbortHandle;

use crate::record::Verdicts;

pub struct ReviewJob {
    /// The moves that are being reviewed, as [`Record::review_key`](crate::record::Record::review_key) gives
    /// them.
    pub key: String,
    pub so_far: Mutex<Verdicts>,
    /// A job that has failed stays listed until a request has been told why.
    pub failure: Mutex<Option<ApiError>>,
    pub task: OnceLock<AbortHandle>,
}

impl ReviewJob {
    pub fn abort(&self) {
        if let Some(task) = self.task.get() {
            task.abort();
        }
    }
}

#[derive(Default)]
pub struct RunningReviews(Mutex<HashMap<GameId, Arc<ReviewJob>>>);

impl RunningReviews {
    pub fn lock(&self) -> MutexGuard<'_, HashMap<GameId, Arc<ReviewJob>>> {
        self.0.lock()
    }

    pub fn cancel(&self, game: &GameId) {
        if let Some(job) = self.lock().remove(game) {
            job.abort();
        }
    }
}
