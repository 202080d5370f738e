//! Getting moves and other changes to the server over a connection that may stall.
//!
//! Each request names the position that was on the screen when the user made it. None waits long: it is
//! answered, or the user is told that it was not.

use std::sync::Arc;

use futures::future::{pending, select_all};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use model::{ApiError, ErrorKind, Move, Snapshot};

use super::session::Session;
use crate::api;
use crate::task::{spawn_for, within};

/// When a move is sent, and sent again. The server plays it only once.
const SEND_AT_MILLIS: [u32; 3] = [0, 2_000, 4_000];
const GIVE_UP_MILLIS: u32 = 7_000;
/// A request that has waited this long for those before it is no longer what the user means.
const QUEUE_MILLIS: u32 = 1_500;
const POLL_MILLIS: u32 = 10;

/// How the last move is faring.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Delivery {
    #[default]
    Prompt,
    Resending,
    Failed,
}

#[derive(Default)]
pub struct Outbox {
    /// Tells the pending move from an earlier one whose reply is late.
    moves_sent: u32,
    /// The names of the other requests that are under way, the oldest first.
    requests: Vec<&'static str>,
    /// Held while the game is first stored, so that it is stored once.
    storing: Arc<futures::lock::Mutex<()>>,
}

impl Session {
    /// Shows a move until the server confirms it, by a reply or a push, or else takes it back.
    pub(super) fn send_move(self, mv: Move) {
        let ply = self.confirmed.read().ply;
        let code = mv.code.clone();
        self.outbox.write_value().moves_sent += 1;
        let number = self.outbox.read_value().moves_sent;
        let is_pending =
            move || self.pending.read().is_some() && self.outbox.read_value().moves_sent == number;
        self.begin();
        self.pending.set(Some(mv));
        spawn_for(self.confirmed, async move {
            let result = within(GIVE_UP_MILLIS, self.deliver(ply, &code, is_pending)).await;
            if !is_pending() {
                return;
            }
            self.pending.set(None);
            self.delivery.set(if result.is_some() { Delivery::Prompt } else { Delivery::Failed });
            match result {
                Some(Ok(snapshot)) => self.receive_reply(snapshot),
                Some(Err(error)) => self.complain(&error),
                // It may have been saved, and only the answers lost.
                None => self.catch_up().await,
            }
        });
    }

    async fn deliver(
        self,
        ply: usize,
        code: &str,
        is_pending: impl Fn() -> bool + Copy,
    ) -> Result<Snapshot, ApiError> {
        let id = &self.stored_id().await?;
        let revision = self.confirmed.read().revision;
        // Earlier attempts go on, since the connection may be only slow.
        let attempt = |delay: u32| {
            Box::pin(async move {
                if delay > 0 {
                    TimeoutFuture::new(delay).await;
                    if !is_pending() {
                        return pending().await;
                    }
                    self.delivery.set(Delivery::Resending);
                }
                api::play(id.clone(), ply, code.into(), Some(revision)).await
            })
        };
        match select_all(SEND_AT_MILLIS.map(attempt)).await.0 {
            Err(refusal) if refusal.kind == ErrorKind::Conflict && is_pending() => {
                // Another attempt may have played it.
                let game = api::game(id.clone()).await?;
                if game.history.get(ply).is_none_or(|played| played.code != code) {
                    self.pending.set(None);
                    self.delivery.set(Delivery::Prompt);
                    self.complain(&refusal);
                    // A second move that was meant to follow must first see this one go.
                    TimeoutFuture::new(0).await;
                    self.receive(game);
                    return Err(refusal);
                }
                Ok(game)
            }
            result => result,
        }
    }

    /// Sends a change other than a move, giving `call` the game's id and the ply on the screen. Asking
    /// again under the same name, before the answer, does nothing.
    pub(super) fn request<F>(self, name: &'static str, call: impl FnOnce(String, usize) -> F + 'static)
    where
        F: Future<Output = Result<Snapshot, ApiError>>,
    {
        if self.outbox.read_value().requests.contains(&name) {
            return;
        }
        let ply = self.length();
        self.outbox.write_value().requests.push(name);
        self.begin();
        spawn_for(self.confirmed, async move {
            let send = async {
                self.wait_for_turn(name).await?;
                call(self.stored_id().await?, ply).await
            };
            let silence = || Err(ErrorKind::Busy.because("The server did not answer. Try that again."));
            let result = within(GIVE_UP_MILLIS, send).await.unwrap_or_else(silence);
            self.outbox.write_value().requests.retain(|own| *own != name);
            match result {
                Ok(snapshot) => self.receive_reply(snapshot),
                Err(error) => {
                    self.complain(&error);
                    if error.kind == ErrorKind::Conflict {
                        self.catch_up().await;
                    }
                }
            }
        });
    }

    fn begin(self) {
        self.notice.set(None);
        self.delivery.update(|delivery| {
            *delivery = if *delivery == Delivery::Failed { Delivery::Prompt } else { *delivery }
        });
        self.follow_the_game();
    }

    async fn wait_for_turn(self, name: &str) -> Result<(), ApiError> {
        let wait = async {
            while self.pending.read().is_some() || self.outbox.read_value().requests[0] != name {
                TimeoutFuture::new(POLL_MILLIS).await;
            }
        };
        let too_late = || ErrorKind::Busy.because("That was not sent, since the server has yet to answer.");
        within(QUEUE_MILLIS, wait).await.ok_or_else(too_late)
    }

    async fn stored_id(self) -> Result<String, ApiError> {
        let storing = Arc::clone(&self.outbox.read_value().storing);
        let _turn = storing.lock().await;
        if let Some(id) = self.confirmed.with(|game| game.id.clone()) {
            return Ok(id);
        }
        let Snapshot { variant, white, black, fen, .. } = self.confirmed.get();
        let stored = api::new_game(variant, Some(fen), white, black, None, None).await?;
        let id = stored.id.clone().unwrap_or_default();
        self.receive(stored);
        self.on_stored.run(id.clone());
        Ok(id)
    }

    /// If a push has brought the same revision, a late reply has nothing new but an older clock.
    fn receive_reply(self, snapshot: Snapshot) {
        if self.confirmed.with(|game| snapshot.revision > game.revision || game.fault.is_some()) {
            self.receive(snapshot);
        }
    }

    async fn catch_up(self) {
        if let Some(id) = self.confirmed.with(|game| game.id.clone())
            && let Ok(snapshot) = api::game(id).await
        {
            self.receive(snapshot);
        }
    }

    pub fn complain(self, error: &ApiError) {
        match error.kind {
            ErrorKind::Unreachable => self.is_online.set(false),
            ErrorKind::NotFound => self.is_deleted.set(true),
            _ => self.notice.set(Some(error.message.clone())),
        }
    }
}
