//! The WebSocket on which the server pushes games, analysis and the club. It reconnects by itself.

use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use futures::{FutureExt, SinkExt, StreamExt};
use gloo_net::websocket::Message;
use gloo_net::websocket::futures::WebSocket;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::Update as _;
use leptos::prelude::*;
use model::{ClubNews, ErrorKind, News, Subscription, Update};

use crate::resource::read_json;
use crate::task::{RETRY_MILLIS, on_change, on_window, spawn_for};

/// The connection counts as lost after this long without a heartbeat.
const SILENCE_MILLIS: u32 = 3 * 1000 * Update::HEARTBEAT_SECONDS;

/// A page that comes back into view with no message for this long has been asleep, and its socket is probably dead.
const ASLEEP_MILLIS: u32 = 1000 * (Update::HEARTBEAT_SECONDS + 1);

/// The player's news. Whichever socket the tab has open brings it.
#[derive(Clone, Copy, Default)]
pub struct Inbox {
    pub news: RwSignal<Vec<News>>,
    pub club: RwSignal<ClubNews>,
    /// How many sockets the page has opened for its own needs.
    pub page_sockets: RwSignal<usize>,
}

/// Keeps a WebSocket open for as long as the current view exists. It sends `subscription` whenever that
/// changes, passes each update to `on_update`, and keeps `is_online` up to date.
pub fn connect(
    subscription: Memo<Subscription>,
    is_online: RwSignal<bool>,
    on_update: impl Fn(Update) + Send + Sync + 'static,
) {
    let Inbox { page_sockets, .. } = expect_context();
    Effect::new(move || {
        *page_sockets.write() += 1;
        on_cleanup(move || _ = page_sockets.try_update(|count| *count -= 1));
    });
    open_socket(subscription, is_online, Callback::new(on_update));
}

/// Keeps a WebSocket open for the news alone, for as long as the current view exists.
pub fn connect_for_news() {
    open_socket(Memo::new(|_| Subscription::default()), RwSignal::new(true), Callback::new(|_| ()));
}

fn open_socket(wanted: Memo<Subscription>, is_online: RwSignal<bool>, on_page_update: Callback<Update>) {
    let inbox: Inbox = expect_context();
    let subscription = Memo::new(move |_| Subscription { news: true, echoes: true, ..wanted.get() });
    let on_update = Callback::new(move |update| match update {
        Update::News(news) => inbox.news.set(news),
        Update::ClubNews(news) => inbox.club.set(news),
        update => on_page_update.run(update),
    });
    Effect::new(move || {
        // The sender is dropped with the page, which wakes the task so that it closes its socket.
        let (changed, mut changes) = unbounded();
        let notify = move |event: Event| _ = changed.unbounded_send(event);
        let [on_subscription, on_online, on_visible] = [notify.clone(), notify.clone(), notify];
        on_change(move || subscription.track(), move |(), ()| on_subscription(Event::Subscription));
        on_window(leptos::ev::online, move |_| on_online(Event::NewNetwork));
        on_window(leptos::ev::visibilitychange, move |_| on_visible(Event::Visibility));
        let connection = Connection { subscription, is_online, on_update };
        spawn_for(StoredValue::new(()), async move {
            loop {
                // A single drop may be a reload or a brief outage, so only a failure to reconnect counts as
                // being offline.
                if !connection.listen(&mut changes).await {
                    is_online.set(false);
                }
                TimeoutFuture::new(RETRY_MILLIS).await;
            }
        });
    });
}

/// Something on the page's side that the connection must deal with.
enum Event {
    Subscription,
    NewNetwork,
    Visibility,
}

/// The kind of message that the server sent.
#[derive(PartialEq)]
enum Received {
    /// The page answers a heartbeat by sending its subscription again.
    Heartbeat,
    Update,
}

/// The page's side of the WebSocket, which lasts across reconnections.
struct Connection {
    subscription: Memo<Subscription>,
    is_online: RwSignal<bool>,
    on_update: Callback<Update>,
}

impl Connection {
    /// Runs one connection until it fails. Returns false if the server never answered, or fell silent.
    async fn listen(&self, changes: &mut UnboundedReceiver<Event>) -> bool {
        let Some(socket) = url().and_then(|url| WebSocket::open(&url).ok()) else { return false };
        let mut socket = socket.fuse();
        let mut has_answered = false;
        let mut sent_subscription = None;
        // A sleeping phone stops its timers, but not the date.
        let mut last_heard = js_sys::Date::now();
        loop {
            futures::select_biased! {
                message = socket.next() => match message {
                    Some(Ok(Message::Text(json))) => {
                        has_answered = true;
                        last_heard = js_sys::Date::now();
                        if self.handle(&json) == Received::Heartbeat {
                            sent_subscription = None;
                        }
                    }
                    _ => return has_answered,
                },
                event = changes.next() => match event {
                    Some(Event::NewNetwork) => return true,
                    Some(Event::Visibility) if js_sys::Date::now() - last_heard > ASLEEP_MILLIS.into() => return true,
                    _ => {}
                },
                () = TimeoutFuture::new(SILENCE_MILLIS).fuse() => return false,
            }
            if has_answered && sent_subscription != Some(self.subscription.get()) {
                let json = serde_json::to_string(sent_subscription.insert(self.subscription.get()))
                    .expect("a subscription is plain data");
                if socket.send(Message::Text(json)).await.is_err() {
                    return has_answered;
                }
            }
        }
    }

    fn handle(&self, json: &str) -> Received {
        if !self.is_online.get() {
            self.is_online.set(true);
        }
        match read_json(json) {
            Ok(Update::Heartbeat) => return Received::Heartbeat,
            Ok(update) => self.on_update.run(update),
            Err(_) => self.on_update.run(Update::Error(
                ErrorKind::Internal.because("The server has been updated. Reload the page."),
            )),
        }
        Received::Update
    }
}

fn url() -> Option<String> {
    Some(window().location().origin().ok()?.replacen("http", "ws", 1) + Update::PATH)
}
