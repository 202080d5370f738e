//! What the system's signals do to the process.

use std::io;

/// A limit on file size would otherwise kill the process, and not just fail the write.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}

/// Ends at Ctrl-C, when the terminal is closed, or when a service manager asks. It listens from this call on.
#[cfg(unix)]
pub fn stop_request() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let hang_up = (!ignores_hang_up()).then(SignalKind::hangup);
    let kinds = [SignalKind::interrupt(), SignalKind::terminate()].into_iter().chain(hang_up);
    let mut signals = kinds.map(signal).collect::<io::Result<Vec<_>>>()?;
    Ok(
        async move { _ = futures::future::select_all(signals.iter_mut().map(|own| Box::pin(own.recv()))).await },
    )
}

#[cfg(not(unix))]
pub fn stop_request() -> io::Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}

/// Whether we were started by `nohup`. Safe Rust cannot ask, but a child inherits the answer.
#[cfg(unix)]
fn ignores_hang_up() -> bool {
    std::process::Command::new("/bin/sh")
        .args(["-c", "kill -HUP $$"])
        .status()
        .is_ok_and(|status| status.success())
}
