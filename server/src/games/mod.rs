//! The game service. A [`Record`] is a game as it is stored; a [`Table`] is one that is in use.

mod opponent;
mod record;
mod table;

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::time::Duration;

use app::model::{ApiError, ErrorKind, Player};
use engine::Game;
use parking_lot::Mutex;
use rand::distr::{Alphanumeric, SampleString};

pub use record::Record;
pub use table::Table;

use crate::pool::Pool;
use crate::store::Store;

/// 62 to the power of 16 is about 95 bits, from a secure generator.
const ID_LENGTH: usize = 16;

/// What all tables share.
struct Venue {
    store: Store,
    pool: Pool,
    /// The least time that an engine's move takes.
    pace: Duration,
    /// A game is in memory only while a request, a socket or the engine holds its table.
    tables: Mutex<HashMap<String, Weak<Table>>>,
}

/// All games. Its methods block, so async code calls them through `service::blocking`.
#[derive(Clone)]
pub struct Games(Arc<Venue>);

impl Games {
    pub fn new(store: Store, pool: Pool, pace: Duration) -> Games {
        Games(Arc::new(Venue { store, pool, pace, tables: Mutex::default() }))
    }

    pub fn create(&self, game: Game, players: [Player; 2]) -> Result<Arc<Table>, ApiError> {
        players.into_iter().try_for_each(opponent::validate)?;
        let id = Alphanumeric.sample_string(&mut rand::rng(), ID_LENGTH);
        let record = Record { id, revision: 0, game, players, resigned: None, paused: false };
        self.0.store.save(&record)?;
        self.open(&record.id)
    }

    /// Finds a game. If it is the engine's turn and no search is running, as after a restart, one begins.
    pub fn open(&self, id: &str) -> Result<Arc<Table>, ApiError> {
        let table = self.find(id)?;
        table.wake_engine();
        Ok(table)
    }

    fn find(&self, id: &str) -> Result<Arc<Table>, ApiError> {
        // The lock is held while loading, so that a game never has two tables.
        let mut tables = self.0.tables.lock();
        if let Some(table) = tables.get(id).and_then(Weak::upgrade) {
            return Ok(table);
        }
        let missing = || ErrorKind::NotFound.because(format!("There is no game with the id '{id:.40}'."));
        let table = Table::new(Arc::clone(&self.0), self.0.store.load(id)?.ok_or_else(missing)?);
        tables.retain(|_, table| table.strong_count() > 0);
        tables.insert(id.to_owned(), Arc::downgrade(&table));
        Ok(table)
    }
}
