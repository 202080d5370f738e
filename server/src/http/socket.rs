//! The WebSocket that pushes snapshots and analysis. Unlike long HTTP requests, any number of tabs
//! can each hold one.

use std::time::{Duration, Instant};

use axum::Extension;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::response::Response;
use backend::blocking::blocking;
use backend::news::NewsFeed;
use backend::{Caller, advice};
use futures::stream::{self, BoxStream};
use futures::{StreamExt, TryFutureExt, TryStreamExt};
use model::{Analysis, ApiError, ErrorKind, GameId, Line, Subscription, Update};

use super::connections::Connection;
use super::guard::MAX_MESSAGE_BYTES;
use super::state::ServerState;

/// The number of heartbeat intervals after which a socket is closed, if the client has not sent the echo that
/// it promised, or a message to it cannot be sent.
const SILENT_HEARTBEATS: u32 = 3;

/// A stream of updates as JSON. Dropping a feed ends the work behind it.
type Feed = BoxStream<'static, Result<String, ApiError>>;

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
    let mut subscription = Subscription::default();
    let mut game: Feed = stream::empty().boxed();
    let mut analysis: Feed = stream::empty().boxed();
    let mut news: Feed = stream::empty().boxed();
    let mut heartbeat = tokio::time::interval(interval);
    let mut last_heard = Instant::now();
    loop {
        let update = tokio::select! {
            _ = heartbeat.tick() => {
                if subscription.echoes && last_heard.elapsed() > silence {
                    return;
                }
                Ok(json(Update::Heartbeat))
            }
            Some(update) = game.next() => update,
            Some(update) = analysis.next() => update,
            Some(update) = news.next() => update,
            message = socket.recv() => match message {
                Some(Ok(Message::Text(text))) => match serde_json::from_str::<Subscription>(&text) {
                    Ok(wanted) => {
                        if wanted.game != subscription.game {
                            game = feed(&caller, wanted.game.clone(), follow);
                        }
                        if AnalysisRequest::of(&wanted) != AnalysisRequest::of(&subscription) {
                            analysis = feed(&caller, AnalysisRequest::of(&wanted), analyse);
                        }
                        if wanted.news != subscription.news {
                            news = feed(&caller, wanted.news.then_some(()), announce);
                        }
                        subscription = wanted;
                        last_heard = Instant::now();
                        continue;
                    }
                    Err(error) => Err(ErrorKind::Invalid.because(format!("The message is malformed: {error}."))),
                },
                Some(Ok(_)) => continue,
                Some(Err(_)) | None => return,
            },
        };
        let text = update.unwrap_or_else(|error| json(Update::Error(error)));
        if !matches!(tokio::time::timeout(silence, socket.send(Message::text(text))).await, Ok(Ok(()))) {
            return;
        }
    }
}

fn json(update: Update) -> String {
    serde_json::to_string(&update).expect("updates are plain data")
}

/// Opens a feed on `subject`, or an empty feed if there is no subject.
fn feed<T>(caller: &Caller, subject: Option<T>, open: fn(Caller, T) -> Feed) -> Feed {
    subject.map_or_else(|| stream::empty().boxed(), |subject| open(caller.clone(), subject)).fuse().boxed()
}

/// Streams a game's snapshot, now and after every change.
fn follow(caller: Caller, link: GameId) -> Feed {
    let followed_link = link.clone();
    let games = caller.games.clone();
    let visitor = caller.visitor().clone();
    let follower = async move { games.follow(followed_link, visitor).await };
    let views = follower.map_ok(|follower| {
        stream::try_unfold(
            follower,
            |mut follower| async move { Ok(Some((follower.next().await?, follower))) },
        )
    });
    let snapshots = views.try_flatten_stream().and_then(move |view| {
        let link = link.clone();
        let visitor = caller.visitor().clone();
        let is_quick = view.is_quick_to_describe();
        let describe = move || Ok(json(Update::Snapshot(Box::new(view.snapshot(&link, &visitor)))));
        async move { if is_quick { describe() } else { blocking(describe).await } }
    });
    snapshots.boxed()
}

/// Streams the caller's news, now and after every change.
fn announce(caller: Caller, (): ()) -> Feed {
    let next = |mut news: NewsFeed| async move { Ok(Some((json(Update::News(news.next().await?)), news))) };
    stream::try_unfold(NewsFeed::new(caller), next).boxed()
}

#[derive(PartialEq)]
struct AnalysisRequest {
    line: Line,
    lines: Option<usize>,
    about: Option<GameId>,
}

impl AnalysisRequest {
    fn of(subscription: &Subscription) -> Option<AnalysisRequest> {
        let Subscription { game, analyse, lines, about, .. } = subscription.clone();
        Some(AnalysisRequest { line: analyse?, lines, about: about.or(game) })
    }
}

/// Streams the analysis of a position. There is one update for each depth, so the unbounded channel holds a
/// hundred at most.
fn analyse(caller: Caller, AnalysisRequest { line, lines, about }: AnalysisRequest) -> Feed {
    let (sender, depths) = futures::channel::mpsc::unbounded();
    let search = async move {
        let publish =
            move |analysis: Analysis| _ = sender.unbounded_send(Ok(json(Update::Analysis(analysis))));
        advice::analyse(&caller, line, lines, about, publish).await
    };
    let failure = stream::once(search).try_filter_map(|()| async { Ok(None) });
    stream::select(depths, failure).boxed()
}
