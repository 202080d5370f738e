//! Changing the page's address without leaving the page. Every change goes through the router, which would
//! otherwise go on acting on the old address.

use std::cell::Cell;

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos_router::NavigateOptions;
use leptos_router::hooks::{use_navigate, use_url};

use crate::task::spawn_for;

/// Safari fails a page that changes its address more than 100 times in 30 seconds, as a held key would. So after
/// a burst of changes, one is made in each interval.
const INTERVAL_MILLIS: f64 = 400.0;
const BURST: f64 = 20.0;

thread_local! {
    /// When all the changes so far would have been made, at one in each interval.
    static CAUGHT_UP_AT: Cell<f64> = const { Cell::new(0.0) };
}

/// The address of the current page.
#[derive(Clone, Copy)]
pub struct Address {
    replace: Callback<String>,
    current: Memo<String>,
    /// The change that is waiting for its turn: the address that it was asked for at, and the new one.
    waiting: StoredValue<Option<(String, String)>>,
}

impl Address {
    pub fn of_this_page() -> Address {
        let navigate = use_navigate();
        let url = use_url();
        let options = || NavigateOptions { replace: true, scroll: false, ..Default::default() };
        Address {
            replace: Callback::new(move |address: String| navigate(&address, options())),
            current: Memo::new(move |_| url.with(|url| format!("{}?{}", url.path(), url.search()))),
            waiting: StoredValue::new(None),
        }
    }

    /// Replaces the address, and adds nothing to the browser's history.
    pub fn replace(self, address: String) {
        self.waiting.set_value(None);
        CAUGHT_UP_AT.set(CAUGHT_UP_AT.get().max(js_sys::Date::now()) + INTERVAL_MILLIS);
        self.replace.run(address);
    }

    /// Replaces the address as soon as browsers allow, for a change that may come many times a second. The
    /// change is dropped if a later one overtakes it, or if the user goes elsewhere meanwhile.
    pub fn replace_soon(self, address: String) {
        let delay = CAUGHT_UP_AT.get() - js_sys::Date::now() - BURST * INTERVAL_MILLIS;
        if delay <= 0.0 {
            return self.replace(address);
        }
        if self.waiting.write_value().replace((self.current.get_untracked(), address)).is_none() {
            spawn_for(self.waiting, async move {
                TimeoutFuture::new(delay as u32).await;
                let waiting = self.waiting.write_value().take();
                if let Some((_, address)) = waiting.filter(|(asked_at, _)| *asked_at == self.current.get()) {
                    self.replace(address);
                }
            });
        }
    }
}
