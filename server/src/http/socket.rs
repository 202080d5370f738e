//! The WebSocket that pushes snapshots and analysis. Unlike long HTTP requests, any number of tabs
//! can each hold one.

use std::time::{Duration, Instant};

use axum::Extension;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use futures::stream::{self, BoxStream};
use futures::{StreamExt, TryFutureExt, TryStreamExt};
use model::{Analysis, ApiError, ErrorKind, Line, Subscription, Update};

use super::Connection;
use super::guard::MAX_MESSAGE_BYTES;
use crate::advice;
use crate::blocking::blocking;
use crate::service::RequestScope;

const HEARTBEAT: Duration = Duration::from_secs(Update::HEARTBEAT_SECONDS as u64);
/// A client that has promised to echo the heartbeat, or that is being sent to, is gone after this long.
const SILENCE: Duration = HEARTBEAT.saturating_mul(3);

/// Updates as JSON. Dropping a feed ends the work behind it.
type Feed = BoxStream<'static, Result<String, ApiError>>;

pub async fn upgrade(
    Extension(scope): Extension<RequestScope>,
    Extension(connection): Extension<Connection>,
    socket: WebSocketUpgrade,
) -> Response {
    let socket =
        socket.read_buffer_size(4096).max_frame_size(MAX_MESSAGE_BYTES).max_message_size(MAX_MESSAGE_BYTES);
    socket.on_upgrade(|socket| async {
        converse(socket, scope).await;
        drop(connection);
    })
}

async fn converse(mut socket: WebSocket, scope: RequestScope) {
    let mut subscription = Subscription::default();
    let mut game: Feed = stream::empty().boxed();
    let mut analysis: Feed = stream::empty().boxed();
    let mut heartbeat = tokio::time::interval(HEARTBEAT);
    let mut last_heard = Instant::now();
    loop {
        let update = tokio::select! {
            _ = heartbeat.tick() => match subscription.echoes && last_heard.elapsed() > SILENCE {
                true => return,
                false => Ok(json(Update::Heartbeat)),
            },
            Some(update) = game.next() => update,
            Some(update) = analysis.next() => update,
            message = socket.recv() => match message {
                Some(Ok(Message::Text(text))) => match serde_json::from_str::<Subscription>(&text) {
                    Ok(wanted) => {
                        if wanted.game != subscription.game {
                            game = feed(&scope, wanted.game.clone(), follow);
                        }
                        if (&wanted.analyse, wanted.lines) != (&subscription.analyse, subscription.lines) {
                            analysis = feed(&scope, wanted.analyse.clone().map(|line| (line, wanted.lines)), analyse);
                        }
                        (subscription, last_heard) = (wanted, Instant::now());
                        continue;
                    }
                    Err(error) => Err(ErrorKind::Invalid.because(format!("The message is malformed: {error}."))),
                },
                Some(Ok(_)) => continue,
                Some(Err(_)) | None => return,
            },
        };
        let text = update.unwrap_or_else(|error| json(Update::Error(error)));
        if !matches!(tokio::time::timeout(SILENCE, socket.send(Message::text(text))).await, Ok(Ok(()))) {
            return;
        }
    }
}

fn json(update: Update) -> String {
    serde_json::to_string(&update).expect("updates are plain data")
}

fn feed<T>(scope: &RequestScope, subject: Option<T>, open: fn(RequestScope, T) -> Feed) -> Feed {
    subject.map_or_else(|| stream::empty().boxed(), |subject| open(scope.clone(), subject)).fuse().boxed()
}

/// The game's snapshot now, and after every change.
fn follow(RequestScope { service, caller, .. }: RequestScope, link: String) -> Feed {
    let own_link = link.clone();
    let visitor = caller.visitor.clone();
    let follower = async move { service.games.follow(own_link, visitor).await };
    let views = follower.map_ok(|follower| {
        stream::try_unfold(
            follower,
            |mut follower| async move { Ok(Some((follower.next().await?, follower))) },
        )
    });
    let snapshots = views.try_flatten_stream().and_then(move |view| {
        let link = link.clone();
        let visitor = caller.visitor.clone();
        let is_urgent = view.record.pgn.is_none() && !view.record.is_long();
        let describe = move || Ok(json(Update::Snapshot(Box::new(view.snapshot(&link, &visitor)))));
        async move { if is_urgent { describe() } else { blocking(describe).await } }
    });
    snapshots.boxed()
}

/// One update for each depth, so the unbounded channel holds a hundred at most.
fn analyse(scope: RequestScope, (line, lines): (Line, Option<usize>)) -> Feed {
    let (sender, depths) = futures::channel::mpsc::unbounded();
    let search = async move {
        let publish =
            move |analysis: Analysis| _ = sender.unbounded_send(Ok(json(Update::Analysis(analysis))));
        advice::analyse(&scope.caller, line, lines, publish).await
    };
    let failure = stream::once(search).try_filter_map(|()| async { Ok(None) });
    stream::select(depths, failure).boxed()
}
