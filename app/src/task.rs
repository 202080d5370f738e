//! Work that a component does in the browser, apart from drawing.

use std::pin::pin;
use std::task::Poll;

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::reactive::diagnostics::SpecialNonReactiveZone;
use model::{ApiError, ErrorKind};

/// How long to wait before trying the server again.
pub const RETRY_MILLIS: u32 = 700;

/// Runs a task for as long as `owner` exists, so that it never touches the signals of a page that
/// the user has left. Like an event handler, it reads signals without following them.
pub fn spawn_for(owner: impl IsDisposed + 'static, task: impl Future<Output = ()> + 'static) {
    leptos::task::spawn_local(async move {
        let mut task = pin!(task);
        std::future::poll_fn(|context| {
            let _untracked = SpecialNonReactiveZone::enter();
            if owner.is_disposed() { Poll::Ready(()) } else { task.as_mut().poll(context) }
        })
        .await;
    });
}

/// Calls `react` with the new and the old value whenever `source` is notified. What `react` reads
/// is not followed.
pub fn on_change<T: 'static>(source: impl Fn() -> T + 'static, mut react: impl FnMut(&T, &T) + 'static) {
    Effect::watch(source, move |now, before, _| untrack(|| react(now, before.unwrap_or(now))), false);
}

/// Calls `retry` shortly if the server was away, unless the current view has gone by then.
pub fn retry_if_unreachable(error: &ApiError, retry: impl FnOnce() + 'static) {
    if error.kind == ErrorKind::Unreachable {
        spawn_for(StoredValue::new(()), async move {
            TimeoutFuture::new(RETRY_MILLIS).await;
            retry();
        });
    }
}
