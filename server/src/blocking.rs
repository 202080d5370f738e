//! Keeping slow work off the async executor.

use model::{ApiError, ErrorKind};

/// Runs work that waits on the disk or on a lock. It finishes even if the client hangs up, so a
/// change is never left half made.
pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, ApiError> + Send + 'static,
) -> Result<T, ApiError> {
    tokio::task::spawn_blocking(work).await.map_err(|_| panicked())?
}

/// The answer to a request that panicked.
pub fn panicked() -> ApiError {
    ErrorKind::Internal.because("The server failed while handling this request.")
}
