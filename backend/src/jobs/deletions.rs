//! The requests that delete many games. A client repeats its request until the deletion is done, and the server
//! takes over from a client that stops.

use std::time::Duration;

use tokio::sync::{Notify, RwLock, RwLockReadGuard};

/// A client that has not repeated its request within this time has gone.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct RunningDeletions {
    /// Each running request holds this for reading.
    running: RwLock<()>,
    begun: Notify,
}

impl RunningDeletions {
    /// Notes that a request has begun. The request runs until the returned value is dropped.
    pub(crate) async fn begin_request(&self) -> RwLockReadGuard<'_, ()> {
        let running = self.running.read().await;
        self.begun.notify_one();
        running
    }

    /// Waits until a request has begun and ended, and no other has followed it.
    pub(crate) async fn wait_for_last_request(&self) {
        self.begun.notified().await;
        loop {
            drop(self.running.write().await);
            if tokio::time::timeout(PATIENCE, self.begun.notified()).await.is_err() {
                return;
            }
        }
    }
}
