//! A game that is in use. Every change goes the same way: it is made on a copy, stored, and only
//! then shown to anyone; after that the engine and the clock start, if they should.

use std::sync::Arc;
use std::time::{Duration, Instant};

use app::service::Action;
use model::{ApiError, ErrorKind, Move, Outcome, Sides, Snapshot};
use parking_lot::Mutex;
use tokio::sync::watch;
use tokio::task::AbortHandle;

use super::presence::{self, Presence};
use super::{Shared, View, opponent};
use crate::access::Visitor;
use crate::blocking::blocking;
use crate::limits::Client;
use crate::record::{Clock, Record};
use crate::store::missing;

/// If a fallen flag cannot be stored, it is tried again after this long.
const RETRY: Duration = Duration::from_secs(1);

pub struct LiveGame {
    shared: Arc<Shared>,
    state: Mutex<State>,
    pub(super) views: watch::Sender<View>,
}

struct State {
    view: View,
    presence: Presence,
    /// Whose searches the engine's moves count among: whoever last set it going.
    search_client: Client,
    /// The task that is finding the engine's move.
    engine_turn: Option<AbortHandle>,
    /// The task that waits for the flag to fall.
    flag_watch: Option<AbortHandle>,
}

impl LiveGame {
    pub(super) fn new(shared: Arc<Shared>, record: Record) -> Arc<LiveGame> {
        let view = View::new(record);
        let views = watch::Sender::new(view.clone());
        let state = State {
            view,
            presence: Presence::new(),
            search_client: Client::LOCAL,
            engine_turn: None,
            flag_watch: None,
        };
        let game = LiveGame { shared, state: Mutex::new(state), views };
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
        if was_empty
            || state.presence.is_empty()
            || presence::seat_of(&visitor.key, &state.view.record).is_some()
        {
            self.publish(state);
        }
    }

    pub fn act(self: &Arc<Self>, visitor: &Visitor, action: &Action) -> Result<Snapshot, ApiError> {
        let state = &mut *self.state.lock();
        self.call_flag(state)?;
        let mut record = state.charged_record()?;
        let rematch = record.apply(visitor, action)?;
        if matches!(action, Action::Claim { .. }) {
            require_absence(&state.view, visitor)?;
        }
        if state.engine_turn.is_none() {
            self.shared.require_room_to_search(&record, visitor)?;
            state.search_client = visitor.client;
        }
        state.presence.notice(&visitor.key, &record);
        let is_step = matches!(action, Action::Step);
        // A second step before the first is done would only start the same search again.
        if !(is_step && state.view.record.paused && state.engine_turn.is_some()) {
            self.commit(state, record, rematch, is_step)?;
        }
        Ok(state.view.snapshot(visitor))
    }

    /// Starts the engine and the clock, if a restart or a failure has left them stopped.
    pub(super) fn wake(self: &Arc<Self>, visitor: &Visitor) {
        let state = &mut *self.state.lock();
        if state.engine_turn.is_none() && !state.view.record.paused {
            if let Err(refusal) = self.shared.require_room_to_search(&state.view.record, visitor) {
                state.view.engine_error = Some(refusal.message);
                return self.publish(state);
            }
            state.search_client = visitor.client;
        }
        let is_active = |state: &State| (state.engine_turn.is_some(), state.view.ticking_since.is_some());
        let before = is_active(state);
        self.set_going(state, None, false);
        if is_active(state) != before {
            state.view.engine_error = None;
            self.publish(state);
        }
    }

    /// Replaces the whole record with what `replace` makes of it, and returns that as it was stored.
    pub fn rewrite(
        self: &Arc<Self>,
        replace: impl FnOnce(&Record) -> Result<Record, ApiError>,
    ) -> Result<Arc<Record>, ApiError> {
        let state = &mut *self.state.lock();
        let record = replace(&state.charged_record()?)?;
        self.commit(state, record, None, false)?;
        Ok(Arc::clone(&state.view.record))
    }

    pub(super) fn delete(&self) -> Result<(), ApiError> {
        let state = &mut *self.state.lock();
        self.shared.store.delete(&state.view.record.id)?;
        state.stop();
        state.view.is_deleted = true;
        self.publish(state);
        Ok(())
    }

    fn commit(
        self: &Arc<Self>,
        state: &mut State,
        mut record: Record,
        rematch: Option<Record>,
        despite_pause: bool,
    ) -> Result<(), ApiError> {
        record.revision += 1;
        self.shared.store.save([&record].into_iter().chain(&rematch))?;
        // Storing a move is charged to nobody, but an offer does not stop the clock even for that long.
        let charged_at = state.view.charged_at(&record);
        state.stop();
        state.view = View::new(record);
        self.set_going(state, charged_at, despite_pause);
        self.publish(state);
        Ok(())
    }

    fn publish(&self, state: &mut State) {
        let departures = state.presence.departures(&state.view.record);
        state.view.deadlines =
            Sides::from_fn(|color| departures[color].map(|left| left + self.shared.timings.grace));
        state.view.thinking = state.engine_turn.is_some();
        state.view.keep_description(!state.presence.is_empty());
        self.views.send_replace(state.view.clone());
    }

    fn set_going(self: &Arc<Self>, state: &mut State, since: Option<Instant>, despite_pause: bool) {
        let record = Arc::clone(&state.view.record);
        if state.view.is_deleted || record.is_over() || record.paused && !despite_pause {
            return;
        }
        if state.view.ticking_since.is_none() && record.clock.as_ref().is_some_and(Clock::has_started) {
            state.view.ticking_since = Some(since.unwrap_or_else(Instant::now));
            state.flag_watch = state.view.flag_falls_at().map(|moment| self.watch_flag(moment));
        }
        if state.engine_turn.is_none()
            && let Some(turn) = opponent::Turn::of(&state.view)
        {
            let (game, slot) = (Arc::clone(self), self.shared.limits.searches.force(state.search_client));
            let task = tokio::spawn(async move {
                let choice = turn.choose(&game.shared).await;
                drop(slot);
                blocking(move || game.finish_engine_turn(record.revision, choice)).await
            });
            state.engine_turn = Some(task.abort_handle());
        }
    }

    fn watch_flag(self: &Arc<Self>, moment: Instant) -> AbortHandle {
        let game = Arc::clone(self);
        let task = tokio::spawn(async move {
            tokio::time::sleep_until(moment.into()).await;
            let call = |game: Arc<LiveGame>| blocking(move || game.call_flag(&mut game.state.lock()));
            while call(Arc::clone(&game)).await.is_err() {
                tokio::time::sleep(RETRY).await;
            }
        });
        task.abort_handle()
    }

    /// Ends the game if the side to move is out of time.
    fn call_flag(self: &Arc<Self>, state: &mut State) -> Result<(), ApiError> {
        if state.view.flag_falls_at().is_none_or(|moment| Instant::now() < moment) {
            return Ok(());
        }
        let mut record = state.charged_record()?;
        record.forfeit(Outcome::Timeout, record.turn());
        self.commit(state, record, None, false)
    }

    fn finish_engine_turn(
        self: &Arc<Self>,
        revision: u64,
        choice: Result<Move, ApiError>,
    ) -> Result<(), ApiError> {
        let state = &mut *self.state.lock();
        let played = self.call_flag(state).and_then(|()| {
            // An undo, a deletion or the flag can come after the search has ended and before its move is stored.
            if state.view.record.revision != revision || state.view.is_deleted {
                return Ok(());
            }
            let mut record = state.charged_record()?;
            record.advance(&choice?.code)?;
            self.commit(state, record, None, false)
        });
        played.inspect_err(|error| {
            tracing::error!(game = state.view.record.id, %error, "the engine could not move");
            state.stop();
            state.view.engine_error = Some(error.message.clone());
            self.publish(state);
        })
    }
}

impl State {
    /// A copy of the record, with the clock brought up to this moment.
    fn charged_record(&self) -> Result<Record, ApiError> {
        if self.view.is_deleted {
            return Err(missing(&self.view.record.id));
        }
        let mut record = (*self.view.record).clone();
        record.clock.iter_mut().zip(self.view.spent()).for_each(|(clock, spent)| clock.spent = spent);
        Ok(record)
    }

    /// Stops the engine and the clock.
    fn stop(&mut self) {
        self.view.ticking_since = None;
        [self.engine_turn.take(), self.flag_watch.take()].iter().flatten().for_each(AbortHandle::abort);
    }
}

fn require_absence(view: &View, claimant: &Visitor) -> Result<(), ApiError> {
    match view.deadlines[!view.record.side_against_friend(claimant)?] {
        Some(deadline) if deadline <= Instant::now() => Ok(()),
        Some(_) => Err(ErrorKind::Conflict.because("Your opponent has not been away for long enough.")),
        None => Err(ErrorKind::Conflict.because("Your opponent is here.")),
    }
}
