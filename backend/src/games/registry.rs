//! The games that are in memory. A game stays only while a request, a socket, the engine or its clock holds
//! it.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Weak};

use model::GameId;
use parking_lot::{Condvar, Mutex};

use super::LiveGame;

#[derive(Default)]
pub struct Registry {
    live: Mutex<HashMap<GameId, Weak<LiveGame>>>,
    locked: Mutex<HashSet<GameId>>,
    unlocked: Condvar,
}

/// The sole right to load or delete one game, so that it is never in memory twice. Other games do not wait
/// for it.
pub struct IdLock<'a> {
    registry: &'a Registry,
    id: &'a GameId,
}

impl Registry {
    pub fn get(&self, id: &GameId) -> Option<Arc<LiveGame>> {
        let game = self.live.lock().get(id)?.upgrade();
        game.filter(|game| !game.view().is_deleted)
    }

    pub fn all(&self) -> Vec<Arc<LiveGame>> {
        let mut games = Vec::new();
        self.live.lock().retain(|_, game| {
            let Some(game) = game.upgrade() else { return false };
            games.push(game);
            true
        });
        games
    }

    pub fn lock<'a>(&'a self, id: &'a GameId) -> IdLock<'a> {
        let mut locked = self.locked.lock();
        while !locked.insert(id.clone()) {
            self.unlocked.wait(&mut locked);
        }
        IdLock { registry: self, id }
    }
}

impl IdLock<'_> {
    pub fn insert(self, game: Arc<LiveGame>) -> Arc<LiveGame> {
        self.registry.live.lock().insert(self.id.clone(), Arc::downgrade(&game));
        game
    }
}

impl Drop for IdLock<'_> {
    fn drop(&mut self) {
        self.registry.locked.lock().remove(self.id);
        self.registry.unlocked.notify_all();
    }
}
