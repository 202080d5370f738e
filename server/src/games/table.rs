//! A game that is in use. Every change goes the same way: it is made on a copy, stored, and only
//! then shown to anyone; after that the engine starts, if it is its turn.

use std::sync::Arc;

use app::model::{ApiError, ErrorKind, Snapshot};
use app::service::Action;
use parking_lot::Mutex;
use tokio::sync::watch;
use tokio::task::AbortHandle;

use super::{Record, Venue, opponent};
use crate::service::blocking;

pub struct Table {
    venue: Arc<Venue>,
    state: Mutex<State>,
    snapshots: watch::Sender<Snapshot>,
}

struct State {
    record: Record,
    /// The task that is finding the engine's move.
    engine_turn: Option<AbortHandle>,
}

impl Table {
    pub(super) fn new(venue: Arc<Venue>, record: Record) -> Arc<Table> {
        let snapshots = watch::Sender::new(record.snapshot());
        Arc::new(Table { venue, state: Mutex::new(State { record, engine_turn: None }), snapshots })
    }

    pub fn snapshot(&self) -> Snapshot {
        self.snapshots.borrow().clone()
    }

    /// Follows the game. A slow reader skips to the latest snapshot.
    pub fn subscribe(&self) -> watch::Receiver<Snapshot> {
        self.snapshots.subscribe()
    }

    pub fn act(self: &Arc<Self>, action: &Action) -> Result<Snapshot, ApiError> {
        let mut state = self.state.lock();
        let is_step = matches!(action, Action::Step);
        // A second step before the first is done would only start the same search again.
        if !(is_step && state.record.paused && state.engine_turn.is_some()) {
            let mut record = state.record.clone();
            record.apply(action)?;
            self.commit(&mut state, record, is_step)?;
        }
        Ok(self.snapshot())
    }

    pub(super) fn wake_engine(self: &Arc<Self>) {
        let mut state = self.state.lock();
        if state.engine_turn.is_none() && self.start_engine(&mut state, false) {
            self.publish(&state, None);
        }
    }

    fn commit(
        self: &Arc<Self>,
        state: &mut State,
        mut record: Record,
        despite_pause: bool,
    ) -> Result<(), ApiError> {
        record.revision += 1;
        self.venue.store.save(&record)?;
        state.record = record;
        if let Some(outdated) = state.engine_turn.take() {
            outdated.abort();
        }
        self.start_engine(state, despite_pause);
        self.publish(state, None);
        Ok(())
    }

    fn publish(&self, state: &State, fault: Option<String>) {
        self.snapshots.send_replace(Snapshot {
            thinking: state.engine_turn.is_some(),
            fault,
            ..state.record.snapshot()
        });
    }

    /// Starts the engine if it should move, and returns whether it did.
    fn start_engine(self: &Arc<Self>, state: &mut State, despite_pause: bool) -> bool {
        let record = &state.record;
        if record.is_over() || record.paused && !despite_pause {
            return false;
        }
        let Some(turn) = opponent::Turn::of(record) else { return false };
        let (table, revision) = (Arc::clone(self), record.revision);
        let task = tokio::spawn(async move {
            let choice = turn.choose(&table.venue).await;
            blocking(move || {
                table.finish_engine_turn(revision, choice);
                Ok(())
            })
            .await
        });
        state.engine_turn = Some(task.abort_handle());
        true
    }

    fn finish_engine_turn(self: &Arc<Self>, revision: u64, choice: Result<engine::Move, ApiError>) {
        let mut state = self.state.lock();
        // An undo can arrive after the search has ended and before its move is stored.
        if state.record.revision != revision {
            return;
        }
        state.engine_turn = None;
        let played = choice.and_then(|mv| {
            let mut record = state.record.clone();
            record.game.play(mv).map_err(|error| ErrorKind::Internal.because(error.to_string()))?;
            self.commit(&mut state, record, false)
        });
        if let Err(error) = played {
            tracing::error!(game = state.record.id, %error, "the engine could not move");
            self.publish(&state, Some(error.message));
        }
    }
}
