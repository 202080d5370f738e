//! Games in play. A [`Record`] is a game as it is stored; a [`LiveGame`] is a game that is in use.

mod actions;
mod arrivals;
mod engine_states;
mod follower;
mod foreground;
mod friends;
mod live_game;
mod opponent;
mod presence;
mod registry;
mod setup;
mod view;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use model::{ApiError, ErrorKind, GameId, Snapshot};
use parking_lot::Mutex;

pub use actions::Action;
use engine_states::EngineStates;
pub use follower::Follower;
use foreground::Foreground;
use live_game::LiveGame;
use registry::Registry;
pub use setup::Setup;
pub(crate) use setup::tidy_name;
pub use view::View;

use crate::limits::Limits;
use crate::players::Visitor;
use crate::pool::Pool;
use crate::record::Record;
use crate::store::Store;

/// How often running clocks are stored. A crash gives the side to move at most this much time back.
const CLOCK_SAVE_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
pub struct GameSettings {
    /// The least time that an engine's move takes.
    pub pace: Duration,
    /// How long a player may be away from a timed game.
    pub grace: Duration,
    /// With a seed, the engine's choice among moves depends only on the seed and the position.
    pub seed: Option<u64>,
}

/// The resources that all live games share.
struct Shared {
    store: Arc<Store>,
    pool: Pool,
    limits: Arc<Limits>,
    settings: GameSettings,
    foreground: Foreground,
    registry: Registry,
    engine_states: Arc<EngineStates>,
    /// The games whose last move could not be stored. Their clocks stand until a change can be.
    stopped_clocks: Mutex<HashSet<GameId>>,
}

impl Shared {
    /// Refuses a change that would start a search for a client who has too many. A timed game is never
    /// refused.
    fn require_room_to_search(&self, changed: &Record, visitor: &Visitor) -> Result<(), ApiError> {
        let is_timed = changed.has_clock_started();
        if changed.is_engine(changed.turn()) && !changed.is_over() && !is_timed {
            self.limits.searches.take(visitor.client).map(drop)
        } else {
            Ok(())
        }
    }
}

/// All games. A `link` is a game's id, or the one for watching it.
#[derive(Clone)]
pub struct Games(Arc<Shared>);

impl Games {
    pub(crate) fn new(store: Arc<Store>, pool: Pool, limits: Arc<Limits>, settings: GameSettings) -> Games {
        let games = Games(Arc::new(Shared {
            store,
            pool,
            limits,
            settings,
            foreground: Foreground::current(),
            registry: Registry::default(),
            engine_states: Arc::default(),
            stopped_clocks: Mutex::default(),
        }));
        tokio::spawn(games.clone().run_upkeep());
        games
    }

    async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Games) -> Result<T, ApiError> + Send + 'static,
    ) -> Result<T, ApiError> {
        let games = self.clone();
        self.0.foreground.run(move || work(&games)).await
    }

    pub async fn create(&self, mut setup: Setup, creator: Visitor) -> Result<Snapshot, ApiError> {
        self.run(move |games| {
            if setup.name.is_none() {
                setup.name = games.0.store.profile(&creator.player)?.name;
            }
            let record = setup::record(setup, &creator)?;
            games.0.require_room_to_search(&record, &creator)?;
            games.0.limits.new_games.spend(creator.client)?;
            games.0.store.save([&record])?;
            Ok(games.open(&record.id, &creator)?.view().snapshot(&record.id, &creator))
        })
        .await
    }

    pub(crate) async fn view(&self, link: GameId, visitor: Visitor) -> Result<View, ApiError> {
        self.run(move |games| Ok(games.open(&link, &visitor)?.view())).await
    }

    pub async fn follow(&self, link: GameId, visitor: Visitor) -> Result<Follower, ApiError> {
        self.run(move |games| Ok(Follower::new(games.open(&link, &visitor)?, visitor))).await
    }

    pub async fn act(&self, link: GameId, visitor: Visitor, action: Action) -> Result<Snapshot, ApiError> {
        // A game whose clock is running is in memory.
        let request = self.0.registry.get(&link).map(|game| game.arrivals.note());
        self.run(move |games| {
            let game = games.open(&link, &visitor)?;
            if game.view().record.is_hidden_from(&link) {
                return Err(ErrorKind::Forbidden.because("This link is only for watching."));
            }
            let request = request.unwrap_or_else(|| game.arrivals.note());
            Ok(game.act(&visitor, &action, request)?.snapshot(&link, &visitor))
        })
        .await
    }

    /// Replaces a whole record with what `replace` makes of it, and returns that as it was stored.
    pub(crate) async fn rewrite(
        &self,
        id: GameId,
        replace: impl FnOnce(&Record) -> Result<Record, ApiError> + Send + 'static,
    ) -> Result<Arc<Record>, ApiError> {
        self.run(move |games| games.find(&id)?.rewrite(replace)).await
    }

    /// Deletes some games. The caller must have checked that they may be deleted.
    pub(crate) async fn delete(&self, mut ids: Vec<GameId>) -> Result<(), ApiError> {
        self.run(move |Games(shared)| {
            // Two deletions that lock their games in the same order cannot wait for each other.
            ids.sort_unstable();
            ids.dedup();
            let _locks = Vec::from_iter(ids.iter().map(|id| shared.registry.lock(id)));
            shared.store.delete(&ids)?;
            for game in shared.registry.all() {
                game.record_deletion(&ids);
            }
            Ok(())
        })
        .await
    }

    /// Finds a game, and starts its engine and its clock if they wait for someone to look.
    fn open(&self, link: &GameId, visitor: &Visitor) -> Result<Arc<LiveGame>, ApiError> {
        self.find(link).inspect(|game| game.wake(visitor))
    }

    fn find(&self, link: &GameId) -> Result<Arc<LiveGame>, ApiError> {
        let Shared { registry, store, .. } = &*self.0;
        if let Some(game) = registry.get(link) {
            return Ok(game);
        }
        let id = store.resolve(link)?;
        let lock = registry.lock(&id);
        match registry.get(&id) {
            Some(game) => Ok(game),
            None => Ok(lock.insert(LiveGame::new(Arc::clone(&self.0), store.get(&id)?))),
        }
    }

    async fn run_upkeep(self) {
        loop {
            tokio::time::sleep(CLOCK_SAVE_INTERVAL).await;
            _ = self.run(Games::save_clocks).await;
            self.0.engine_states.expire(Instant::now());
        }
    }

    /// Stores how far each running clock has come, so that after a crash a player is charged for the
    /// time that they used and not for the time that the server was down.
    fn save_clocks(&self) -> Result<(), ApiError> {
        /// Clocks are stored in batches of this size, since a move may have to wait for one batch.
        const BATCH: usize = 200;
        let running = self.0.registry.all().into_iter().map(|game| game.view());
        let readings: Vec<_> = running
            .filter(|view| view.ticking_since.is_some())
            .filter_map(|view| {
                Some((view.record.id.clone(), view.record.revision, view.spent(Instant::now())?))
            })
            .collect();
        readings.chunks(BATCH).try_for_each(|batch| Ok(self.0.store.save_time_spent(batch.to_vec())?))
    }
}
