//! The WebSocket on which the server pushes snapshots and analysis. It reconnects by itself.

use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use futures::{FutureExt, SinkExt, StreamExt};
use gloo_net::websocket::Message;
use gloo_net::websocket::futures::WebSocket;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use model::{ErrorKind, Subscription, Update};

use crate::resource::read_json;
use crate::task::{RETRY_MILLIS, on_change, spawn_for};

/// The connection counts as lost after this long without a heartbeat.
const SILENCE_MILLIS: u32 = 3 * 1000 * Update::HEARTBEAT_SECONDS;

pub fn connect(
    subscription: Memo<Subscription>,
    is_online: RwSignal<bool>,
    on_update: impl Fn(Update) + Send + Sync + 'static,
) {
    let on_update = Callback::new(on_update);
    Effect::new(move || {
        // The sender goes with the page, which wakes the task so that it closes its socket.
        let (changed, mut changes) = unbounded();
        on_change(move || subscription.track(), move |(), ()| _ = changed.unbounded_send(()));
        let link = Link { subscription, is_online, on_update };
        spawn_for(StoredValue::new(()), async move {
            loop {
                // One drop may be a reload or a blip; failing to get back is what the user is told.
                if !link.listen(&mut changes).await {
                    is_online.set(false);
                }
                TimeoutFuture::new(RETRY_MILLIS).await;
            }
        });
    });
}

#[derive(PartialEq)]
enum Heard {
    /// It is answered by stating the subscription again.
    Heartbeat,
    News,
}

struct Link {
    subscription: Memo<Subscription>,
    is_online: RwSignal<bool>,
    on_update: Callback<Update>,
}

impl Link {
    /// Runs one connection until it fails, and returns whether the server was heard at all.
    async fn listen(&self, changes: &mut UnboundedReceiver<()>) -> bool {
        let Some(socket) = url().and_then(|url| WebSocket::open(&url).ok()) else { return false };
        let mut socket = socket.fuse();
        let mut is_heard = false;
        let mut stated = None;
        loop {
            futures::select_biased! {
                message = socket.next() => match message {
                    Some(Ok(Message::Text(json))) => {
                        is_heard = true;
                        if self.hear(&json) == Heard::Heartbeat {
                            stated = None;
                        }
                    }
                    _ => return is_heard,
                },
                _ = changes.next() => {}
                () = TimeoutFuture::new(SILENCE_MILLIS).fuse() => return false,
            }
            if is_heard && stated != Some(self.subscription.get()) {
                let json = serde_json::to_string(stated.insert(self.subscription.get()))
                    .expect("a subscription is plain data");
                if socket.send(Message::Text(json)).await.is_err() {
                    return is_heard;
                }
            }
        }
    }

    fn hear(&self, json: &str) -> Heard {
        if !self.is_online.get() {
            self.is_online.set(true);
        }
        match read_json(json) {
            Ok(Update::Heartbeat) => return Heard::Heartbeat,
            Ok(update) => self.on_update.run(update),
            Err(_) => self.on_update.run(Update::Error(
                ErrorKind::Internal.because("The server has been updated. Reload the page."),
            )),
        }
        Heard::News
    }
}

fn url() -> Option<String> {
    Some(window().location().origin().ok()?.replacen("http", "ws", 1) + Update::PATH)
}
