//! Helpers for a component's background work in the browser: tasks, timeouts and listeners.

use std::pin::pin;
use std::task::Poll;

use futures::future::{Either, LocalBoxFuture, select};
use gloo_timers::future::TimeoutFuture;
use leptos::ev::EventDescriptor;
use leptos::prelude::*;
use leptos::reactive::diagnostics::SpecialNonReactiveZone;
use model::{ApiError, ErrorKind};
use wasm_bindgen::JsCast;

/// How long to wait before trying the server again.
pub const RETRY_MILLIS: u32 = 700;

/// Runs a task for as long as `owner` exists, so that it never touches the signals of a page that the user
/// has left. Like an event handler, the task reads signals without tracking them.
pub fn spawn_for(owner: impl IsDisposed + 'static, task: impl Future<Output = ()> + 'static) {
    spawn_boxed(Box::new(owner), Box::pin(task));
}

/// Takes boxes, so that the wasm file holds one copy of this code and not one for each task.
fn spawn_boxed(owner: Box<dyn IsDisposed>, mut task: LocalBoxFuture<'static, ()>) {
    leptos::task::spawn_local(std::future::poll_fn(move |context| {
        let _untracked = SpecialNonReactiveZone::enter();
        if owner.is_disposed() { Poll::Ready(()) } else { task.as_mut().poll(context) }
    }));
}

/// Runs `work` with a time limit, and returns `None` if the time runs out. An unfinished request is then
/// aborted.
pub async fn within<T>(millis: u32, work: impl Future<Output = T>) -> Option<T> {
    match select(pin!(work), TimeoutFuture::new(millis)).await {
        Either::Left((result, _)) => Some(result),
        Either::Right(_) => None,
    }
}

/// Listens to the window for as long as the current view lasts.
pub fn on_window<E: EventDescriptor<EventType: JsCast> + Copy + 'static>(
    event: E,
    react: impl Fn(E::EventType) + Clone + 'static,
) {
    Effect::new(move || {
        let listener = window_event_listener(event, react.clone());
        on_cleanup(move || listener.remove());
    });
}

/// Calls `react` with the new and the old value whenever `source` is notified. Signals that `react` reads are
/// not tracked.
pub fn on_change<T: 'static>(source: impl Fn() -> T + 'static, mut react: impl FnMut(&T, &T) + 'static) {
    Effect::watch(source, move |now, before, _| untrack(|| react(now, before.unwrap_or(now))), false);
}

/// Calls `retry` shortly if the server was unreachable, unless the current view has gone by then.
pub fn retry_if_unreachable(error: &ApiError, retry: impl FnOnce() + 'static) {
    if error.kind == ErrorKind::Unreachable {
        spawn_for(StoredValue::new(()), async move {
            TimeoutFuture::new(RETRY_MILLIS).await;
            retry();
        });
    }
}
