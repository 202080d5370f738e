//! The WebSocket that pushes games, analysis and the club. Unlike long HTTP requests, any number of tabs
//! can each hold one.

mod feeds;

use std::task::Poll;
use std::time::{Duration, Instant};

use axum::Extension;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use backend::Caller;
use backend::games::Delay;
use futures::StreamExt;
use model::{ApiError, ErrorKind, Subscription, Update};

use self::feeds::{Feed, Topic, json};
use super::connections::Connection;
use super::guard::MAX_MESSAGE_BYTES;
use super::state::ServerState;

/// The number of heartbeat intervals after which a socket is closed, if the client has not sent the echo that
/// it promised, or a message to it cannot be sent.
const SILENT_HEARTBEATS: u32 = 3;

pub async fn upgrade(
    Extension(state): Extension<ServerState>,
    Extension(caller): Extension<Caller>,
    Extension(connection): Extension<Connection>,
    socket: WebSocketUpgrade,
) -> Response {
    let socket =
        socket.read_buffer_size(4096).max_frame_size(MAX_MESSAGE_BYTES).max_message_size(MAX_MESSAGE_BYTES);
    socket.on_upgrade(move |socket| async move {
        serve_socket(socket, caller, state.heartbeat).await;
        drop(connection);
    })
}

async fn serve_socket(mut socket: WebSocket, caller: Caller, interval: Duration) {
    let silence = interval * SILENT_HEARTBEATS;
    let mut feeds = Feeds::default();
    let mut expects_echoes = false;
    let mut heartbeat = tokio::time::interval(interval);
    let mut last_heard = Instant::now();
    // When the ping that has no answer yet was sent.
    let mut pinged_at: Option<Instant> = None;
    let mut wants_ping = false;
    loop {
        let message = tokio::select! {
            _ = heartbeat.tick() => {
                if expects_echoes && last_heard.elapsed() > silence {
                    return;
                }
                wants_ping = feeds.follows_game();
                Message::text(json(Update::Heartbeat))
            }
            () = std::future::ready(()), if wants_ping && pinged_at.is_none() => {
                wants_ping = false;
                pinged_at = Some(Instant::now());
                Message::Ping(Default::default())
            }
            update = feeds.next() => Message::text(update.unwrap_or_else(|error| json(Update::Error(error)))),
            message = socket.recv() => match message {
                Some(Ok(Message::Text(text))) => match serde_json::from_str::<Subscription>(&text) {
                    Ok(wanted) => {
                        expects_echoes = wanted.echoes;
                        last_heard = Instant::now();
                        let followed_game = feeds.follows_game();
                        feeds.subscribe(&caller, wanted);
                        // The first move should have its allowance too.
                        wants_ping |= feeds.follows_game() && !followed_game;
                        continue;
                    }
                    Err(error) => {
                        let error = ErrorKind::Invalid.because(format!("The message is malformed: {error}."));
                        Message::text(json(Update::Error(error)))
                    }
                },
                Some(Ok(Message::Pong(_))) => {
                    if let Some(sent) = pinged_at.take() {
                        feeds.delay.record(sent.elapsed());
                    }
                    continue;
                }
                Some(Ok(_)) => continue,
                Some(Err(_)) | None => return,
            },
        };
        if !matches!(tokio::time::timeout(silence, socket.send(message)).await, Ok(Ok(()))) {
            return;
        }
    }
}

/// One socket's open feeds.
#[derive(Default)]
struct Feeds {
    open: Vec<(Topic, Feed)>,
    /// The network's delay, which the socket measures while it follows a game.
    delay: Delay,
}

impl Feeds {
    /// Closes the feeds that a subscription no longer asks for, and opens those that are new.
    fn subscribe(&mut self, caller: &Caller, subscription: Subscription) {
        let topics = Topic::all_of(subscription);
        self.open.retain(|(topic, _)| topics.contains(topic));
        for topic in topics {
            if !self.open.iter().any(|(own, _)| *own == topic) {
                self.open.push((topic.clone(), topic.open(caller.clone(), &self.delay)));
            }
        }
    }

    fn follows_game(&self) -> bool {
        self.open.iter().any(|(topic, _)| matches!(topic, Topic::Game(_)))
    }

    /// Waits for the next update of any feed.
    fn next(&mut self) -> impl Future<Output = Result<String, ApiError>> {
        std::future::poll_fn(|context| {
            let mut polls = self.open.iter_mut().map(|(_, feed)| feed.poll_next_unpin(context));
            polls
                .find_map(|poll| if let Poll::Ready(update) = poll { update } else { None })
                .map_or(Poll::Pending, Poll::Ready)
        })
    }
}
