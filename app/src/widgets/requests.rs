//! Sending a form's or a button's request, and showing why it failed.

use futures::FutureExt;
use futures::future::LocalBoxFuture;
use leptos::prelude::*;
use model::{ApiError, ErrorKind};

use super::busy;
use crate::flow::live;
use crate::task::{spawn_for, within};

const GIVE_UP_MILLIS: u32 = 10_000;

/// The requests of one part of a page. It sends one at a time, so that a double click acts once.
#[derive(Clone, Copy, Default)]
pub struct Requests {
    error: RwSignal<Option<String>>,
    is_waiting: RwSignal<bool>,
}

impl Requests {
    /// Sends a request and drops its answer, unless an earlier request is still under way.
    pub fn send<T>(self, request: impl Future<Output = Result<T, ApiError>> + 'static) {
        self.run(request.map(|answer| answer.map(drop)).boxed_local());
    }

    /// This is not generic, so that the wasm has it once.
    fn run(self, request: LocalBoxFuture<'static, Result<(), ApiError>>) {
        if std::mem::replace(&mut self.is_waiting.write(), true) {
            return;
        }
        self.clear();
        spawn_for(self.error, async move {
            let too_late = || Err(ErrorKind::Busy.because("The server did not answer. Try that again."));
            let answer = within(GIVE_UP_MILLIS, request).await.unwrap_or_else(too_late);
            // The request may have left the page.
            self.error.try_set(answer.err().map(|error| error.message));
            self.is_waiting.try_set(false);
        });
    }

    pub fn clear(self) {
        self.error.set(None);
    }

    /// The value of `aria-busy` for the button that sends the requests.
    pub fn busy(self) -> Option<&'static str> {
        busy(self.is_waiting.get())
    }

    /// The place where a failure is shown.
    pub fn notice(self) -> impl IntoView {
        let message = move || self.error.get().map(|message| view! { <p class="notice">{message}</p> });
        view! { <div class="failure" role="alert">{live(message)}</div> }
    }
}
