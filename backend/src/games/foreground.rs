//! The threads that keep the process's own priority. They do nothing but change games.

use model::ApiError;
use tokio::runtime::Handle;
use tokio::task::JoinHandle;

use crate::blocking::panicked;

/// The threads on which live games are locked. A background thread could be kept from the cores while a
/// move waited for its lock.
pub struct Foreground(Handle);

impl Foreground {
    /// The runtime that the server was started on.
    pub fn current() -> Foreground {
        Foreground(Handle::current())
    }

    /// Starts some work. The work finishes even if the client hangs up, so a change is never left half made.
    pub fn spawn<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, ApiError> + Send + 'static,
    ) -> JoinHandle<Result<T, ApiError>> {
        // A new thread inherits the priority of the one that starts it, so that must be one of ours.
        self.0.spawn(async { tokio::task::spawn_blocking(work).await.map_err(|_| panicked())? })
    }

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, ApiError> + Send + 'static,
    ) -> Result<T, ApiError> {
        self.spawn(work).await.map_err(|_| panicked())?
    }
}
