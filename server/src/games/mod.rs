//! The game service. A [`Record`] is a game as it is stored; a [`Table`] is one that is in use.

mod actions;
mod clock;
mod following;
mod friends;
mod opponent;
mod presence;
mod record;
mod setup;
mod table;
mod view;

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use app::service::Setup;
use model::{ApiError, ErrorKind};
use parking_lot::Mutex;

pub use clock::Clock;
pub use following::Following;
pub use friends::Friendship;
pub use record::Record;
pub use table::Table;
use view::View;

use crate::access::Visitor;
use crate::limits::Limits;
use crate::pool::Pool;
use crate::service::blocking;
use crate::store::Store;

/// A crash gives the side to move at most this much time back.
const CHECKPOINT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub struct Manners {
    /// The least time that an engine's move takes.
    pub pace: Duration,
    /// How long a player may be away from a timed game.
    pub grace: Duration,
}

/// What all tables share.
struct Venue {
    store: Arc<Store>,
    pool: Pool,
    limits: Arc<Limits>,
    manners: Manners,
    /// A game is in memory only while a request, a socket, the engine or its clock holds its table.
    tables: Mutex<HashMap<String, Weak<Table>>>,
    /// Held while a game is loaded, so that it never has two tables. Games in memory do not wait for it.
    loading: Mutex<()>,
}

impl Venue {
    /// Refuses a change that would start a search for a client who has too many, unless that would cost them time.
    fn require_room_to_search(&self, changed: &Record, visitor: &Visitor) -> Result<(), ApiError> {
        let is_timed = changed.clock.as_ref().is_some_and(Clock::has_started);
        match changed.players[changed.turn()].is_engine() && !changed.is_over() && !is_timed {
            true => self.limits.searches.take(visitor.client).map(drop),
            false => Ok(()),
        }
    }
}

/// All games. Its methods block, so async code calls them through `service::blocking`.
#[derive(Clone)]
pub struct Games(Arc<Venue>);

fn missing(id: &str) -> ApiError {
    ErrorKind::NotFound.because(format!("There is no game with the id '{id:.40}'."))
}

impl Games {
    pub fn new(store: Arc<Store>, pool: Pool, limits: Arc<Limits>, manners: Manners) -> Games {
        let games = Games(Arc::new(Venue {
            store,
            pool,
            limits,
            manners,
            tables: Mutex::default(),
            loading: Mutex::default(),
        }));
        tokio::spawn(games.clone().keep_clocks_saved());
        games
    }

    pub fn create(&self, setup: Setup, creator: &Visitor) -> Result<Arc<Table>, ApiError> {
        let record = setup::record(setup, creator)?;
        self.0.require_room_to_search(&record, creator)?;
        self.0.limits.new_games.spend(creator.client)?;
        self.0.store.save([&record])?;
        self.open(&record.id, creator)
    }

    /// Finds a game. If a restart stopped its engine or its clock, they go on from here.
    pub fn open(&self, id: &str, visitor: &Visitor) -> Result<Arc<Table>, ApiError> {
        let table = self.find(id)?;
        table.wake(visitor);
        Ok(table)
    }

    /// Reads a game, and leaves its engine and clock as they are.
    pub fn record(&self, id: &str) -> Result<Record, ApiError> {
        self.0.store.load(id)?.ok_or_else(|| missing(id))
    }

    pub fn delete(&self, id: &str, visitor: &Visitor) -> Result<(), ApiError> {
        let _loading = self.0.loading.lock();
        if !self.0.store.find(id)?.ok_or_else(|| missing(id))?.may_be_deleted_by(visitor) {
            return Err(ErrorKind::Forbidden
                .because("This game is not yours alone, so only the server's owner can delete it."));
        }
        match self.in_memory(id) {
            Some(table) => table.delete(),
            None => Ok(self.0.store.delete(id)?),
        }
    }

    fn in_memory(&self, id: &str) -> Option<Arc<Table>> {
        self.0.tables.lock().get(id)?.upgrade().filter(|table| !table.view().is_deleted)
    }

    fn find(&self, id: &str) -> Result<Arc<Table>, ApiError> {
        if let Some(table) = self.in_memory(id) {
            return Ok(table);
        }
        let _loading = self.0.loading.lock();
        if let Some(table) = self.in_memory(id) {
            return Ok(table);
        }
        let table = Table::new(Arc::clone(&self.0), self.record(id)?);
        self.0.tables.lock().insert(id.to_owned(), Arc::downgrade(&table));
        Ok(table)
    }

    /// Stores how far each running clock has come, so that after a crash a player is charged for the
    /// time that they used and not for the time that the server was down.
    async fn keep_clocks_saved(self) {
        loop {
            tokio::time::sleep(CHECKPOINT).await;
            let mut tables = Vec::new();
            self.0
                .tables
                .lock()
                .retain(|_, table| table.upgrade().map(|table| tables.push(table.view())).is_some());
            let running = tables.into_iter().filter(|view| view.ticking_since.is_some());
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
