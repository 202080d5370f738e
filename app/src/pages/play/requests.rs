//! Getting moves and other changes to the server over a connection that may stall.
//!
//! Each request names the position that was on the screen when the user made it. Each has a time limit, after
//! which the user is told that it failed.

use std::sync::Arc;

use futures::future::{pending, select_all};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use model::{Aid, ApiError, ErrorKind, GameId, Move, Snapshot};

use super::outbox::Delivery;
use super::session::Session;
use crate::api;
use crate::task::{spawn_for, within};

/// The times at which an unconfirmed move is sent. The server plays it only once.
const SEND_AT_MILLIS: [u32; 3] = [0, 2_000, 4_000];
const GIVE_UP_MILLIS: u32 = 7_000;
/// A request that has waited this long behind earlier ones is dropped, since the user may no longer want it.
const QUEUE_MILLIS: u32 = 1_500;
const POLL_MILLIS: u32 = 10;

impl Session {
    /// Shows a move until the server confirms it, by a reply or a push, or else takes it back.
    pub(super) fn send_move(self, mv: Move) {
        let ply = self.confirmed.read().ply;
        let code = mv.code.clone();
        self.outbox.write_value().moves_sent += 1;
        let number = self.outbox.read_value().moves_sent;
        let is_pending =
            move || self.pending.read().is_some() && self.outbox.read_value().moves_sent == number;
        self.prepare_request();
        self.pending.set(Some(mv));
        spawn_for(self.confirmed, async move {
            let result = within(GIVE_UP_MILLIS, self.deliver(ply, &code, is_pending)).await;
            if !is_pending() {
                return;
            }
            self.pending.set(None);
            self.delivery.set(if result.is_some() { Delivery::Normal } else { Delivery::Failed });
            match result {
                Some(Ok(snapshot)) => self.receive_reply(snapshot),
                Some(Err(error)) => self.show_error(&error),
                // The move may have been saved, with only the replies lost.
                None => self.catch_up().await,
            }
        });
    }

    /// Sends a move, repeating it until one of the requests is answered.
    async fn deliver(
        self,
        ply: usize,
        code: &str,
        is_pending: impl Fn() -> bool + Copy,
    ) -> Result<Snapshot, ApiError> {
        let id = &self.stored_id().await?;
        let revision = self.confirmed.read().revision;
        // Earlier requests are not cancelled, since the connection may be only slow.
        let send_after = |delay: u32| {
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
        match select_all(SEND_AT_MILLIS.map(send_after)).await.0 {
            Err(refusal) if refusal.kind == ErrorKind::Conflict && is_pending() => {
                // One of the other requests may have played the move.
                let game = api::game(id.clone()).await?;
                if game.history.get(ply).is_none_or(|played| played.code != code) {
                    self.pending.set(None);
                    self.delivery.set(Delivery::Normal);
                    self.show_error(&refusal);
                    // Yielding lets the board see this move taken back, and so drop any move queued after it.
                    TimeoutFuture::new(0).await;
                    self.receive(game);
                    return Err(refusal);
                }
                Ok(game)
            }
            result => result,
        }
    }

    /// Sends a change other than a move. `call` gets the game's id and the ply on the screen. A second
    /// request with the same `name` is ignored until the first is answered.
    pub(super) fn request<F>(self, name: &'static str, call: impl FnOnce(GameId, usize) -> F + 'static)
    where
        F: Future<Output = Result<Snapshot, ApiError>>,
    {
        if self.outbox.read_value().requests.contains(&name) {
            return;
        }
        let ply = self.ply_count();
        self.outbox.write_value().requests.push(name);
        self.prepare_request();
        spawn_for(self.confirmed, async move {
            let send = async {
                self.wait_for_turn(name).await?;
                call(self.stored_id().await?, ply).await
            };
            let timeout_error = || Err(ErrorKind::Busy.because("The server did not answer. Try that again."));
            let result = within(GIVE_UP_MILLIS, send).await.unwrap_or_else(timeout_error);
            self.outbox.write_value().requests.retain(|own| *own != name);
            match result {
                Ok(snapshot) => self.receive_reply(snapshot),
                Err(error) => {
                    self.show_error(&error);
                    if error.kind == ErrorKind::Conflict {
                        self.catch_up().await;
                    }
                }
            }
        });
    }

    /// Clears old notices and returns to the latest position, before a request is sent.
    fn prepare_request(self) {
        self.notice.set(None);
        self.is_draw_declined.set(false);
        self.delivery.update(|delivery| {
            if *delivery == Delivery::Failed {
                *delivery = Delivery::Normal;
            }
        });
        self.show_latest();
    }

    /// Waits until the pending move and all earlier requests have been answered.
    async fn wait_for_turn(self, name: &str) -> Result<(), ApiError> {
        let wait = async {
            while self.pending.read().is_some() || self.outbox.read_value().requests[0] != name {
                TimeoutFuture::new(POLL_MILLIS).await;
            }
        };
        let too_late = || {
            ErrorKind::Busy
                .because("That was not sent, because the server has not answered the last request yet.")
        };
        within(QUEUE_MILLIS, wait).await.ok_or_else(too_late)
    }

    /// Returns the game's id, and first stores the game if it is a fresh one.
    pub(super) async fn stored_id(self) -> Result<GameId, ApiError> {
        let storing = Arc::clone(&self.outbox.read_value().storing);
        let _turn = storing.lock().await;
        if let Some(id) = self.confirmed.with(|game| game.id.clone()) {
            return Ok(id);
        }
        let Snapshot { variant, white, black, fen, aid, .. } = self.confirmed.get();
        let stored =
            api::new_game(variant, Some(fen), white, black, None, None, Some(aid == Some(Aid::Coach)), None)
                .await?;
        let id = stored.id.clone().unwrap_or_default();
        self.receive(stored);
        self.on_stored.run(id.clone());
        Ok(id)
    }

    /// Applies a reply, unless a push has already brought the same revision. The reply would then only set
    /// the clock back.
    fn receive_reply(self, snapshot: Snapshot) {
        if self.confirmed.with(|game| snapshot.revision > game.revision || game.engine_error.is_some()) {
            self.receive(snapshot);
        }
    }

    /// Fetches the game again, after a request whose result is in doubt.
    async fn catch_up(self) {
        if let Some(id) = self.confirmed.with(|game| game.id.clone())
            && let Ok(snapshot) = api::game(id).await
        {
            self.receive(snapshot);
        }
    }

    /// Shows a failed request to the user: as being offline, as a deleted game, or as a notice.
    pub fn show_error(self, error: &ApiError) {
        match error.kind {
            ErrorKind::Unreachable => self.is_online.set(false),
            ErrorKind::NotFound => self.is_deleted.set(true),
            _ => self.notice.set(Some(error.message.clone())),
        }
    }
}
