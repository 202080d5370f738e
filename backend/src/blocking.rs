//! The background: threads of lower priority, for all work but moves and clocks.
//!
//! Pages, the library, imports and the like run here, and have their own async and blocking threads.
//! So that work never takes a thread that a move needs, and the system runs moves ahead of it.

use std::sync::LazyLock;

use model::{ApiError, ErrorKind};
use tokio::runtime::{Builder, Runtime};
use tokio::task::JoinSet;

/// A core is shared by weight, so this must leave a dozen busy threads lighter than one that makes moves.
const NICENESS: i32 = 11;
/// Work on the disk and on long games takes turns on this many threads, which bounds its memory.
const BLOCKING_THREADS: usize = 16;

static BACKGROUND: LazyLock<Runtime> = LazyLock::new(|| {
    Builder::new_multi_thread()
        .max_blocking_threads(BLOCKING_THREADS)
        .on_thread_start(|| lower_priority(NICENESS))
        .enable_all()
        .build()
        .expect("the system has threads to give")
});

/// Runs a future in the background. Dropping the result cancels it.
pub async fn in_background<T: Send + 'static>(
    work: impl Future<Output = T> + Send + 'static,
) -> Result<T, ApiError> {
    let mut task = JoinSet::new();
    task.spawn_on(work, BACKGROUND.handle());
    task.join_next().await.and_then(Result::ok).ok_or_else(panicked)
}

/// Runs work that waits on the disk or takes long, in the background. It finishes even if the client
/// hangs up, so a change is never left half made.
pub fn blocking<T: Send + 'static, W: FnOnce() -> Result<T, ApiError> + Send + 'static>(
    work: W,
) -> impl Future<Output = Result<T, ApiError>> + use<T, W> {
    let task = BACKGROUND.spawn_blocking(work);
    async { task.await.map_err(|_| panicked())? }
}

/// The answer to a request that panicked.
pub fn panicked() -> ApiError {
    ErrorKind::Internal.because("The server failed while handling this request.")
}

/// Makes this thread nicer than the main thread by `niceness`. Only Linux gives each thread its own priority.
#[cfg(target_os = "linux")]
pub fn lower_priority(niceness: i32) {
    use rustix::process::{getpid, getpriority_process, setpriority_process};
    _ = getpriority_process(Some(getpid())).and_then(|base| setpriority_process(None, base + niceness));
}

#[cfg(not(target_os = "linux"))]
pub fn lower_priority(_: i32) {}
