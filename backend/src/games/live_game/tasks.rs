//! The two tasks that change a live game with no request: the engine's turn, and the wait for a flag to fall.

use std::sync::Arc;
use std::time::{Duration, Instant};

use model::{ApiError, Outcome};
use tokio::task::AbortHandle;

use super::{LiveGame, State};
use crate::games::arrivals::PendingRequest;
use crate::games::copies::Companion;
use crate::games::game_time;
use crate::games::opponent::{Reply, Turn};
use crate::record::FREE_PLIES;

/// How long to wait before trying again to end a game on time, as a move may still be on its way.
const FLAG_RETRY: Duration = Duration::from_millis(100);
/// Two engines play while a socket follows them, and for this long after any other request for their game.
const WATCHED_AFTER_REQUEST: Duration = Duration::from_secs(2);

impl LiveGame {
    /// Starts the engine and the clock, if they should run and do not. The clock runs from `since`, or from
    /// now.
    pub(super) fn start_engine_and_clock(
        self: &Arc<Self>,
        state: &mut State,
        since: Option<Instant>,
        despite_pause: bool,
    ) {
        let record = Arc::clone(&state.view.record);
        let is_watched = !state.presence.is_empty() || state.last_opened.elapsed() < WATCHED_AFTER_REQUEST;
        let is_held = record.is_paused() && !despite_pause || record.is_between_engines() && !is_watched;
        if state.view.is_deleted || record.is_over() || is_held {
            return;
        }
        if state.view.ticking_since.is_none()
            && record.has_clock_started()
            && !self.shared.stopped_clocks.lock().contains(&record.id)
        {
            state.view.ticking_since = Some(since.unwrap_or_else(game_time::now));
            state.flag_watch = state.view.flag_falls_at().map(|moment| self.watch_flag(moment));
        }
        if let Some(tournament) = record.tournament()
            && record.ply() < FREE_PLIES
            && !record.is_engine(record.turn())
            && state.flag_watch.is_none()
            && !self.shared.stopped_clocks.lock().contains(&record.id)
        {
            let wait = Duration::from_secs(tournament.first_move.into());
            let moment = *state.view.forfeits_at.get_or_insert_with(|| game_time::now() + wait);
            state.flag_watch = Some(self.watch_flag(moment));
        }
        if state.engine_turn.is_none()
            && let Some(turn) = Turn::of(&state.view, self.shared.settings.seed)
        {
            let game = Arc::clone(self);
            let slot = self.shared.limits.searches.force(state.search_client);
            let task = tokio::spawn(async move {
                let choice = turn.choose(&game.shared).await;
                drop(slot);
                let request = game.arrivals.note();
                let shared = Arc::clone(&game.shared);
                shared.foreground.run(move || game.finish_engine_turn(record.revision, choice, request)).await
            });
            state.engine_turn = Some(task.abort_handle());
        }
    }

    fn watch_flag(self: &Arc<Self>, moment: Instant) -> AbortHandle {
        let game = Arc::clone(self);
        // Calling the flag changes the game, which ends this task.
        let task = tokio::spawn(async move {
            loop {
                // Game time is slower than the timer's if the server stands still.
                while !game_time::until(moment).is_zero() {
                    tokio::time::sleep(game_time::until(moment)).await;
                }
                let own = Arc::clone(&game);
                _ = game.shared.foreground.run(move || own.call_flag(&mut own.state.lock())).await;
                tokio::time::sleep(FLAG_RETRY).await;
            }
        });
        task.abort_handle()
    }

    /// Ends the game if the side to move is out of time, and nothing that came in time is still waiting.
    pub(super) fn call_flag(self: &Arc<Self>, state: &mut State) -> Result<(), ApiError> {
        let now = self.arrivals.settled_until();
        if !state.is_out_of_time(now) {
            return Ok(());
        }
        let mut record = state.charged_record(now)?;
        let outcome = if state.view.forfeits_at.is_some() { Outcome::Forfeit } else { Outcome::Timeout };
        record.forfeit(outcome, record.turn());
        self.commit(state, record, Companion::Nothing, false)
    }

    fn finish_engine_turn(
        self: &Arc<Self>,
        revision: u64,
        choice: Result<Reply, ApiError>,
        request: PendingRequest,
    ) -> Result<(), ApiError> {
        let state = &mut *self.state.lock();
        self.call_flag(state)?;
        // An undo, a deletion or the flag can come after the search has ended and before its move is stored.
        if state.view.record.revision != revision
            || state.view.is_deleted
            || state.is_out_of_time(request.arrived_at)
        {
            return Ok(());
        }
        let played = state.charged_record(request.arrived_at).and_then(|mut record| {
            match choice? {
                Reply::Move(mv) => record.advance(mv)?,
                Reply::Resignation => record.forfeit(Outcome::Resignation, record.turn()),
            }
            self.commit(state, record, Companion::Nothing, false)
        });
        played.inspect_err(|error| {
            tracing::error!(game = %state.view.record.id, %error, "the engine could not move");
            state.view.engine_error = Some(error.message.clone());
            self.stop_after_failure(state, &request);
        })
    }
}
