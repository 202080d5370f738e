//! A game that is in use. Every change goes the same way: it is made on a copy, stored, and only
//! then shown to anyone; after that the engine and the clock start, if they should.

mod tasks;

use std::sync::Arc;
use std::time::{Duration, Instant};

use model::{ApiError, ErrorKind, GameId, Sides};
use parking_lot::Mutex;
use tokio::sync::watch;
use tokio::task::AbortHandle;

use super::actions::Action;
use super::arrivals::{Arrivals, PendingRequest};
use super::copies::Companion;
use super::presence::{self, Presence};
use super::{Shared, View, game_time};
use crate::limits::Client;
use crate::players::{PlayerId, Visitor};
use crate::quota;
use crate::record::Record;
use crate::store::missing;

pub struct LiveGame {
    pub(super) shared: Arc<Shared>,
    pub(super) arrivals: Arrivals,
    state: Mutex<State>,
    pub(super) views: watch::Sender<View>,
}

struct State {
    view: View,
    presence: Presence,
    last_opened: Instant,
    /// The last revision that took back a move or a resignation. Just after loading, any revision so far may have.
    last_rewind: u64,
    /// The client whose limit the engine's searches count against: whoever last started the engine.
    search_client: Client,
    /// The task that is finding the engine's move.
    engine_turn: Option<AbortHandle>,
    /// The task that waits for the flag to fall, or for a first move to be overdue.
    flag_watch: Option<AbortHandle>,
}

impl LiveGame {
    /// `last_seen` is the moment from which the players count as absent.
    pub(super) fn new(shared: Arc<Shared>, record: Record, last_seen: Instant) -> Arc<LiveGame> {
        let last_rewind = record.revision;
        let view = View::new(record);
        let views = watch::Sender::new(view.clone());
        let state = State {
            view,
            presence: Presence::new(last_seen),
            last_opened: Instant::now(),
            last_rewind,
            search_client: Client::LOCAL,
            engine_turn: None,
            flag_watch: None,
        };
        let game = LiveGame { shared, arrivals: Arrivals::default(), state: Mutex::new(state), views };
        game.publish(&mut game.state.lock());
        Arc::new(game)
    }

    pub fn view(&self) -> View {
        self.views.borrow().clone()
    }

    pub(super) fn change_presence(&self, visitor: &Visitor, change: impl FnOnce(&mut Presence, &Record)) {
        let state = &mut *self.state.lock();
        let was_empty = state.presence.is_empty();
        change(&mut state.presence, &state.view.record);
        if was_empty || state.presence.is_empty() || presence::seat_of(visitor, &state.view.record).is_some()
        {
            self.publish(state);
        }
    }

    pub(super) fn act(
        self: &Arc<Self>,
        visitor: &Visitor,
        action: &Action,
        request: PendingRequest,
    ) -> Result<View, ApiError> {
        let state = &mut *self.state.lock();
        let mut record = self.record_on_arrival(state, &request, matches!(action, Action::Play { .. }))?;
        let rematch = record.apply(visitor, action)?;
        match *action {
            Action::Claim { .. } => require_absence(&state.view, visitor)?,
            Action::Abort if state.view.record.is_abortable_after_absence() => {
                require_absence(&state.view, visitor)?;
            }
            Action::Play { revision: Some(seen), .. } | Action::Undo { revision: Some(seen), .. }
                if seen < state.last_rewind =>
            {
                return Err(
                    ErrorKind::Conflict.because("That request is stale: something was taken back after it.")
                );
            }
            _ => {}
        }
        let companion = match rematch {
            Some(rematch) => {
                quota::require_room_for_game(&self.shared.store, &rematch.player)?;
                Companion::Rematch(rematch)
            }
            None => self.shared.copy_for(&state.view.record, action, visitor)?,
        };
        if state.engine_turn.is_none() {
            self.shared.require_room_to_search(&record, visitor)?;
            state.search_client = visitor.client;
        }
        state.presence.record_activity(visitor, &record);
        let is_step = matches!(action, Action::Step);
        // A second step before the first is done would only start the same search again.
        if !(is_step && state.view.record.is_paused() && state.engine_turn.is_some()) {
            self.commit(state, record, companion, is_step).map_err(|mut error| {
                if matches!(action, Action::Play { .. }) && state.view.record.clock().is_some() {
                    self.stop_after_failure(state, &request);
                    error.message += " The clock is stopped until a move can be saved.";
                }
                error
            })?;
        }
        Ok(state.view.clone())
    }

    /// Starts the engine and the clock, if a restart, a failure or a lack of spectators has left them
    /// stopped.
    pub(super) fn wake(self: &Arc<Self>, visitor: &Visitor) {
        let state = &mut *self.state.lock();
        state.last_opened = Instant::now();
        if state.engine_turn.is_none() && !state.view.record.is_paused() {
            if let Err(refusal) = self.shared.require_room_to_search(&state.view.record, visitor) {
                state.view.engine_error = Some(refusal.message);
                return self.publish(state);
            }
            state.search_client = visitor.client;
        }
        let is_active = |state: &State| (state.engine_turn.is_some(), state.flag_watch.is_some());
        let before = is_active(state);
        self.start_engine_and_clock(state, None, false);
        if is_active(state) != before {
            state.view.engine_error = None;
            self.publish(state);
        }
    }

    pub(super) fn rewrite(
        self: &Arc<Self>,
        replace: impl FnOnce(&Record) -> Result<Record, ApiError>,
    ) -> Result<Arc<Record>, ApiError> {
        let state = &mut *self.state.lock();
        let record = replace(&state.charged_record(game_time::now())?)?;
        self.commit(state, record, Companion::Nothing, false)?;
        Ok(Arc::clone(&state.view.record))
    }

    /// Takes note that a guest's games now belong to another player.
    pub(super) fn record_transfer(self: &Arc<Self>, from: &PlayerId, to: &PlayerId) -> Result<(), ApiError> {
        // A move that was under way may have stored the old id again, so the game is stored once more.
        let transfer = |old: &Record| {
            let mut record = old.clone();
            record.transfer(from, to);
            Ok(record)
        };
        self.rewrite(transfer).map(drop)
    }

    /// Sends the game to its followers again, so that their clocks agree with ours.
    pub(super) fn republish(&self) {
        self.publish(&mut self.state.lock());
    }

    /// Takes note that some games have been deleted, which may include this game or its rematch.
    pub(super) fn record_deletion(&self, ids: &[GameId]) {
        let record = self.view().record;
        let rematch = record.friends().and_then(|friends| friends.rematch.as_ref());
        if ids.contains(&record.id) {
            let state = &mut *self.state.lock();
            state.stop();
            state.view.is_deleted = true;
            self.publish(state);
        } else if rematch.is_some_and(|id| ids.contains(id)) {
            let state = &mut *self.state.lock();
            if let Some(friends) = Arc::make_mut(&mut state.view.record).friends_mut() {
                friends.rematch = None;
            }
            self.publish(state);
        }
    }

    /// Stores a changed record, with its companion, and then shows it to the followers.
    fn commit(
        self: &Arc<Self>,
        state: &mut State,
        mut record: Record,
        companion: Companion,
        despite_pause: bool,
    ) -> Result<(), ApiError> {
        record.revision += 1;
        let store = &self.shared.store;
        match &companion {
            Companion::Nothing => store.save([&record])?,
            Companion::Rematch(rematch) => store.save([&record, rematch])?,
            Companion::Copy(copy, notes) => store.save_with_copy(&record, copy, *notes)?,
        }
        self.shared.stopped_clocks.lock().remove(&record.id);
        self.shared.news.report(&record);
        let before = &state.view.record;
        if record.ply() < before.ply() || before.is_over() && !record.is_over() {
            state.last_rewind = record.revision;
        }
        // Nobody is absent from a game that has not begun.
        if before.ply() < 2 {
            state.presence.count_from_now();
        }
        // The time spent storing a move is charged to nobody. While an offer is stored, the clock runs on.
        let charged_at = state.view.charged_at(&record);
        // Nor does an offer put off a first move.
        let forfeits_at =
            state.view.forfeits_at.filter(|_| record.ply() == before.ply() && !record.is_over());
        state.stop();
        state.view = View::new(record);
        state.view.forfeits_at = forfeits_at;
        self.start_engine_and_clock(state, charged_at, despite_pause);
        self.publish(state);
        Ok(())
    }

    fn publish(&self, state: &mut State) {
        let departures = state.presence.departures(&state.view.record);
        state.view.deadlines =
            Sides::from_fn(|color| departures[color].map(|left| left + self.shared.settings.grace));
        state.view.thinking = state.engine_turn.is_some();
        state.view.keep_description(!state.presence.is_empty());
        self.views.send_replace(state.view.clone());
    }

    /// A copy of the record, with the clock as it stood when a request arrived. A move counts from when it was
    /// made, before the network's delay.
    fn record_on_arrival(
        self: &Arc<Self>,
        state: &mut State,
        request: &PendingRequest,
        is_move: bool,
    ) -> Result<Record, ApiError> {
        self.call_flag(state)?;
        // Only a move may come late, or each offer would start the allowance again.
        let made_at = request.arrived_at - if is_move { state.allowance() } else { Duration::ZERO };
        if state.is_overdue(made_at) {
            return Err(ErrorKind::Conflict.because("The time is up."));
        }
        state.charged_record(made_at)
    }

    /// Stops the clock where it stood when a move arrived that could not be made.
    fn stop_after_failure(&self, state: &mut State, request: &PendingRequest) {
        if let Ok(record) = state.charged_record(request.arrived_at) {
            self.shared.stopped_clocks.lock().insert(record.id.clone());
            state.view.record = Arc::new(record);
        }
        state.stop();
        self.publish(state);
    }
}

impl State {
    fn allowance(&self) -> Duration {
        self.presence.allowance(&self.view.record)
    }

    /// Whether the flag has fallen at a moment, or the first move is overdue.
    fn is_overdue(&self, at: Instant) -> bool {
        self.view.flag_falls_at().or(self.view.forfeits_at).is_some_and(|moment| moment <= at)
    }

    /// Whether the side to move is too late, even if its move is on the way.
    fn is_out_of_time(&self, at: Instant) -> bool {
        self.is_overdue(at) && self.is_overdue(at - self.allowance())
    }

    /// A copy of the record, with the clock brought up to a moment.
    fn charged_record(&self, until: Instant) -> Result<Record, ApiError> {
        if self.view.is_deleted {
            return Err(missing(&self.view.record.id));
        }
        let mut record = (*self.view.record).clone();
        if let Some((clock, spent)) = record.kind.clock_mut().zip(self.view.spent(until)) {
            clock.spent = spent;
        }
        Ok(record)
    }

    /// Stops the engine and the clock.
    fn stop(&mut self) {
        self.view.ticking_since = None;
        self.view.forfeits_at = None;
        for task in [self.engine_turn.take(), self.flag_watch.take()].into_iter().flatten() {
            task.abort();
        }
    }
}

fn require_absence(view: &View, claimant: &Visitor) -> Result<(), ApiError> {
    match view.deadlines[!view.record.side_against_friend(claimant)?] {
        Some(deadline) if deadline <= game_time::now() => Ok(()),
        Some(_) => Err(ErrorKind::Conflict.because("Your opponent has not been away for long enough.")),
        None => Err(ErrorKind::Conflict.because("Your opponent is here.")),
    }
}
