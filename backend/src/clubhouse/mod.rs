//! The club in memory. The store is the only record of members, tournaments and results, and a [`ClubState`] is a
//! copy of it that all requests share. The [`Lobby`] holds what a restart may forget.

mod lobby;
mod ratings;
mod state;

use std::sync::Arc;

use model::ApiError;
use parking_lot::{Mutex, MutexGuard};
use tokio::sync::watch;

pub use lobby::{Countdown, Lobby};
pub use state::ClubState;

use crate::blocking::blocking;
use crate::store::Store;

#[derive(Clone)]
pub struct Clubhouse(Arc<Inner>);

struct Inner {
    store: Arc<Store>,
    /// The last copy that was read, with the store's version of the club at that time.
    latest: Mutex<Option<(u64, Arc<ClubState>)>>,
    /// Held from reading the state to storing a change to it, so that no two changes cross.
    editing: Mutex<()>,
    lobby: watch::Sender<Lobby>,
}

/// The club as it is, and the sole right to change it.
pub struct Editor<'a> {
    pub state: Arc<ClubState>,
    _turn: MutexGuard<'a, ()>,
}

/// A subscription to every change in the club.
pub struct Changes {
    stored: watch::Receiver<u64>,
    lobby: watch::Receiver<Lobby>,
}

impl Clubhouse {
    pub fn new(store: Arc<Store>) -> Clubhouse {
        Clubhouse(Arc::new(Inner {
            store,
            latest: Mutex::default(),
            editing: Mutex::default(),
            lobby: watch::Sender::default(),
        }))
    }

    /// The club with every change that has been stored so far. It may wait for the disk.
    pub fn state(&self) -> Result<Arc<ClubState>, ApiError> {
        let mut latest = self.0.latest.lock();
        if let Some(state) = self.if_current(&latest) {
            return Ok(state);
        }
        let version = *self.0.store.club_version().borrow();
        let state = Arc::new(ClubState::new(self.0.store.club()?));
        *latest = Some((version, Arc::clone(&state)));
        Ok(state)
    }

    fn if_current(&self, latest: &Option<(u64, Arc<ClubState>)>) -> Option<Arc<ClubState>> {
        let (version, state) = latest.as_ref()?;
        (*version == *self.0.store.club_version().borrow()).then(|| Arc::clone(state))
    }

    /// Like [`Clubhouse::state`], for async code.
    pub async fn fetch(&self) -> Result<Arc<ClubState>, ApiError> {
        if let Some(state) = self.0.latest.try_lock().and_then(|latest| self.if_current(&latest)) {
            return Ok(state);
        }
        let clubhouse = self.clone();
        blocking(move || clubhouse.state()).await
    }

    pub fn edit(&self) -> Result<Editor<'_>, ApiError> {
        let turn = self.0.editing.lock();
        Ok(Editor { state: self.state()?, _turn: turn })
    }

    pub fn lobby(&self) -> watch::Ref<'_, Lobby> {
        self.0.lobby.borrow()
    }

    /// Changes the lobby, and wakes those who follow the club if `change` returns true.
    pub fn change_lobby_if(&self, change: impl FnOnce(&mut Lobby) -> bool) {
        self.0.lobby.send_if_modified(change);
    }

    pub fn change_lobby(&self, change: impl FnOnce(&mut Lobby)) {
        self.0.lobby.send_modify(change);
    }

    pub fn changes(&self) -> Changes {
        Changes { stored: self.0.store.club_version(), lobby: self.0.lobby.subscribe() }
    }
}

impl Changes {
    /// Waits until something has changed since the last call.
    pub async fn next(&mut self) {
        tokio::select! {
            _ = self.stored.changed() => {}
            _ = self.lobby.changed() => {}
        }
    }
}
