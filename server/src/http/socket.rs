//! The WebSocket that pushes snapshots and analysis. Unlike long HTTP requests, any number of tabs
//! can each hold one.

use std::sync::Arc;
use std::time::Duration;

use app::model::{Analysis, ApiError, ErrorKind, Interest, Line, Update};
use axum::extract::State;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use futures::stream::{self, BoxStream};
use futures::{StreamExt, TryFutureExt, TryStreamExt};

use super::guard::MAX_MESSAGE_BYTES;
use crate::advice;
use crate::service::{Service, blocking};

/// Dropping a feed ends the work behind it.
type Feed = BoxStream<'static, Result<Update, ApiError>>;

pub async fn upgrade(State(service): State<Arc<Service>>, socket: WebSocketUpgrade) -> Response {
    socket
        .read_buffer_size(4096)
        .max_message_size(MAX_MESSAGE_BYTES)
        .on_upgrade(|socket| converse(socket, service))
}

async fn converse(mut socket: WebSocket, service: Arc<Service>) {
    let mut interest = Interest::default();
    let (mut game, mut analysis): (Feed, Feed) = (stream::empty().boxed(), stream::empty().boxed());
    let mut heartbeat = tokio::time::interval(Duration::from_secs(Update::HEARTBEAT_SECONDS.into()));
    loop {
        let update = tokio::select! {
            _ = heartbeat.tick() => Ok(Update::Heartbeat),
            Some(update) = game.next() => update,
            Some(update) = analysis.next() => update,
            message = socket.recv() => match message {
                Some(Ok(Message::Text(text))) => match serde_json::from_str::<Interest>(&text) {
                    Ok(wanted) => {
                        if wanted.game != interest.game {
                            game = feed(&service, wanted.game.clone(), follow);
                        }
                        if wanted.analyse != interest.analyse {
                            analysis = feed(&service, wanted.analyse.clone(), analyse);
                        }
                        interest = wanted;
                        continue;
                    }
                    Err(error) => Err(ErrorKind::Invalid.because(format!("The message is malformed: {error}."))),
                },
                Some(Ok(_)) => continue,
                Some(Err(_)) | None => return,
            },
        };
        let json =
            serde_json::to_string(&update.unwrap_or_else(Update::Error)).expect("updates are plain data");
        if socket.send(Message::text(json)).await.is_err() {
            return;
        }
    }
}

fn feed<T>(service: &Arc<Service>, subject: Option<T>, open: fn(Arc<Service>, T) -> Feed) -> Feed {
    subject
        .map_or_else(|| stream::empty().boxed(), |subject| open(Arc::clone(service), subject))
        .fuse()
        .boxed()
}

/// The game's snapshot now, and after every change.
fn follow(service: Arc<Service>, id: String) -> Feed {
    let snapshots = blocking(move || service.games.open(&id)).map_ok(|table| {
        let mut changes = table.subscribe();
        changes.mark_changed();
        // Holding the table keeps the game in memory, so that its changes reach this receiver.
        stream::unfold((table, changes), |(table, mut changes)| async move {
            changes.changed().await.ok()?;
            let snapshot = Box::new(changes.borrow_and_update().clone());
            Some((Ok(Update::Snapshot(snapshot)), (table, changes)))
        })
    });
    snapshots.try_flatten_stream().boxed()
}

/// One update for each depth, so the unbounded channel holds a hundred at most.
fn analyse(service: Arc<Service>, line: Line) -> Feed {
    let (sender, depths) = futures::channel::mpsc::unbounded();
    let search = async move {
        let publish = move |analysis: Analysis| _ = sender.unbounded_send(Ok(Update::Analysis(analysis)));
        advice::analyse(&service.pool, line, publish).await
    };
    let failure = stream::once(search).try_filter_map(|()| async { Ok(None) });
    stream::select(depths, failure).boxed()
}
