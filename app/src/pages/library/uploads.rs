//! Sending files to be imported, one after another. They go as bytes, so the server can tell their encoding.
//!
//! The queue belongs to the tab, so it keeps running when the user moves to another page of the site. Leaving
//! the site drops the files that are not yet sent. The browser warns before that, and the next visit names
//! them.

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos_router::location::Url;
use model::{ApiError, ErrorKind, Import};
use send_wrapper::SendWrapper;
use wasm_bindgen::JsValue;
use web_sys::{AbortController, AbortSignal};

use crate::api;
use crate::storage::Storage;
use crate::task::RETRY_MILLIS;

const POLL_MILLIS: u32 = 100;
const UNSENT_KEY: &str = "hoplite-unsent";

/// The upload of one text or file. Its import has an id once it has been sent.
#[derive(Clone, Default)]
pub struct Job {
    pub import: Import,
    pub failure: Option<String>,
}

impl Job {
    fn is_over(&self) -> bool {
        self.import.is_done || self.failure.is_some()
    }
}

/// The tab's queue of uploads.
#[derive(Clone, Default)]
pub struct Uploads {
    pub jobs: ArcRwSignal<Vec<Job>>,
    cancellation: ArcStoredValue<Option<SendWrapper<AbortController>>>,
}

thread_local! {
    static UPLOADS: Uploads = Uploads::default();
}

impl Uploads {
    pub fn of_this_tab() -> Uploads {
        UPLOADS.with(Uploads::clone)
    }

    pub fn is_busy(&self) -> bool {
        !self.jobs.read().iter().all(Job::is_over)
    }

    pub fn finished(&self) -> usize {
        self.jobs.read().iter().filter(|job| job.is_over()).count()
    }

    pub fn cancel(&self) {
        if let Some(cancellation) = &*self.cancellation.read_value() {
            cancellation.abort();
        }
    }

    /// Returns the names of the files that were still unsent when the user last left the site, and forgets
    /// them.
    pub fn take_dropped(&self) -> Vec<String> {
        if !self.jobs.read_untracked().is_empty() {
            return Vec::new();
        }
        let names = Storage::Tab.load(UNSENT_KEY).unwrap_or_default();
        Storage::Tab.remove(UNSENT_KEY);
        names
    }

    fn change(&self, index: usize, change: impl FnOnce(&mut Job)) {
        change(&mut self.jobs.write()[index]);
        Storage::Tab.store(UNSENT_KEY, &self.unsent());
    }

    fn unsent(&self) -> Vec<String> {
        let jobs = self.jobs.read_untracked();
        jobs.iter()
            .filter(|job| job.import.id.is_empty() && !job.is_over())
            .map(|job| job.import.name.clone())
            .collect()
    }

    /// Uploads the sources in order. Each source is a name with a text or a file.
    pub fn start(self, sources: Vec<(String, JsValue)>, keeps_duplicates: bool) {
        let Ok(cancellation) = AbortController::new() else { return };
        let signal = cancellation.signal();
        self.cancellation.set_value(Some(SendWrapper::new(cancellation)));
        let job = |(name, _): &(String, JsValue)| Job {
            import: Import { name: name.clone(), ..Import::default() },
            failure: None,
        };
        self.jobs.set(sources.iter().map(job).collect());
        Storage::Tab.store(UNSENT_KEY, &self.unsent());
        let own = self.clone();
        let warning = window_event_listener(leptos::ev::beforeunload, move |event| {
            if !own.unsent().is_empty() {
                event.prevent_default();
            }
        });
        leptos::task::spawn_local(async move {
            for (index, (name, body)) in sources.into_iter().enumerate() {
                let address = format!(
                    "{}?name={}&keep_duplicates={keeps_duplicates}",
                    Import::PATH,
                    Url::escape(&name)
                );
                let show = |import: Import| self.change(index, |job| job.import = import);
                if let Err(error) = upload(&address, body, &signal, show).await {
                    self.change(index, |job| job.failure = Some(error.message));
                }
            }
            warning.remove();
        });
    }
}

/// Sends a text or a file, and reports each step until the server has read it all.
async fn upload(
    address: &str,
    body: JsValue,
    cancellation: &AbortSignal,
    show: impl Fn(Import),
) -> Result<(), ApiError> {
    let mut import: Import = api::upload(address, body, Some(cancellation)).await?;
    loop {
        show(import.clone());
        if import.is_done {
            return Ok(());
        }
        TimeoutFuture::new(POLL_MILLIS).await;
        let progress = if cancellation.aborted() {
            api::cancel_import(import.id.clone()).await
        } else {
            api::import_progress(import.id.clone()).await
        };
        match progress {
            // Keep polling: when the server is back, it reports how far the import got.
            Err(error) if error.kind == ErrorKind::Unreachable && !cancellation.aborted() => {
                TimeoutFuture::new(RETRY_MILLIS).await;
            }
            progress => import = progress?,
        }
    }
}
