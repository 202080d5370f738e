//! The game service. A [`Record`] is a game as it is stored; a [`LiveGame`] is one that is in use.

mod actions;
mod follower;
mod friends;
mod live_game;
mod opponent;
mod presence;
mod setup;
mod view;

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use app::service::Setup;
use model::{ApiError, ErrorKind};
use parking_lot::Mutex;

pub use follower::Follower;
pub use live_game::LiveGame;
use view::View;

use crate::access::Visitor;
use crate::blocking::blocking;
use crate::limits::Limits;
use crate::pool::Pool;
use crate::record::{Clock, Record};
use crate::store::{Store, missing};

/// A crash gives the side to move at most this much time back.
const CHECKPOINT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub struct Timings {
    /// The least time that an engine's move takes.
    pub pace: Duration,
    /// How long a player may be away from a timed game.
    pub grace: Duration,
}

/// What all live games share.
struct Shared {
    store: Arc<Store>,
    pool: Pool,
    limits: Arc<Limits>,
    timings: Timings,
    /// A game is in memory only while a request, a socket, the engine or its clock holds it.
    live: Mutex<HashMap<String, Weak<LiveGame>>>,
    /// Held while a game is loaded, so that it is never in memory twice. Games in memory do not wait for it.
    loading: Mutex<()>,
}

impl Shared {
    /// Refuses a change that would start a search for a client who has too many, unless that would cost them time.
    fn require_room_to_search(&self, changed: &Record, visitor: &Visitor) -> Result<(), ApiError> {
        let is_timed = changed.clock.as_ref().is_some_and(Clock::has_started);
        match changed.players[changed.turn()].is_engine() && !changed.is_over() && !is_timed {
            true => self.limits.searches.take(visitor.client).map(drop),
            false => Ok(()),
        }
    }
}

/// All games. Its methods block, so async code calls them through `blocking`.
#[derive(Clone)]
pub struct Games(Arc<Shared>);

impl Games {
    pub fn new(store: Arc<Store>, pool: Pool, limits: Arc<Limits>, timings: Timings) -> Games {
        let games = Games(Arc::new(Shared {
            store,
            pool,
            limits,
            timings,
            live: Mutex::default(),
            loading: Mutex::default(),
        }));
        tokio::spawn(games.clone().keep_clocks_saved());
        games
    }

    pub fn create(&self, setup: Setup, creator: &Visitor) -> Result<Arc<LiveGame>, ApiError> {
        let record = setup::record(setup, creator)?;
        self.0.require_room_to_search(&record, creator)?;
        self.0.limits.new_games.spend(creator.client)?;
        self.0.store.save([&record])?;
        self.open(&record.id, creator)
    }

    /// Finds a game. If a restart stopped its engine or its clock, they go on from here.
    pub fn open(&self, id: &str, visitor: &Visitor) -> Result<Arc<LiveGame>, ApiError> {
        let game = self.find(id)?;
        game.wake(visitor);
        Ok(game)
    }

    pub fn delete(&self, id: &str, visitor: &Visitor) -> Result<(), ApiError> {
        let _loading = self.0.loading.lock();
        if !self.0.store.find(id)?.ok_or_else(|| missing(id))?.may_be_deleted_by(visitor) {
            return Err(ErrorKind::Forbidden
                .because("This game is not yours alone, so only the server's owner can delete it."));
        }
        match self.in_memory(id) {
            Some(game) => game.delete(),
            None => Ok(self.0.store.delete(id)?),
        }
    }

    fn in_memory(&self, id: &str) -> Option<Arc<LiveGame>> {
        self.0.live.lock().get(id)?.upgrade().filter(|game| !game.view().is_deleted)
    }

    fn find(&self, id: &str) -> Result<Arc<LiveGame>, ApiError> {
        if let Some(game) = self.in_memory(id) {
            return Ok(game);
        }
        let _loading = self.0.loading.lock();
        if let Some(game) = self.in_memory(id) {
            return Ok(game);
        }
        let game = LiveGame::new(Arc::clone(&self.0), self.0.store.get(id)?);
        self.0.live.lock().insert(id.to_owned(), Arc::downgrade(&game));
        Ok(game)
    }

    /// Stores how far each running clock has come, so that after a crash a player is charged for the
    /// time that they used and not for the time that the server was down.
    async fn keep_clocks_saved(self) {
        loop {
            tokio::time::sleep(CHECKPOINT).await;
            let mut live = Vec::new();
            self.0.live.lock().retain(|_, game| game.upgrade().map(|game| live.push(game.view())).is_some());
            let running = live.into_iter().filter(|view| view.ticking_since.is_some());
            let readings: Vec<_> = running
                .filter_map(|view| Some((view.record.id.clone(), view.record.revision, view.spent()?)))
                .collect();
            if !readings.is_empty() {
                let store = Arc::clone(&self.0.store);
                _ = blocking(move || Ok(store.save_time_spent(&readings)?)).await;
            }
        }
    }
}
