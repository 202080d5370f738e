//! Games in play. A [`Record`] is a game as it is stored; a [`LiveGame`] is a game that is in use.

mod actions;
mod arrivals;
mod club_games;
mod copies;
mod delay;
mod engine_states;
mod follower;
mod foreground;
mod friends;
pub(crate) mod game_time;
mod live_game;
mod news_alerts;
mod opponent;
mod presence;
mod registry;
mod setup;
mod tournament_positions;
mod view;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use model::{Aid, ApiError, ErrorKind, GameId, Snapshot};
use parking_lot::Mutex;

pub use actions::Action;
pub use delay::Delay;
use engine_states::EngineStates;
pub use follower::{Follower, Watcher};
use foreground::Foreground;
use live_game::LiveGame;
pub use news_alerts::NewsAlerts;
use news_alerts::NewsDesk;
use registry::Registry;
pub use setup::Setup;
pub(crate) use setup::{check_clock, require_within, tidy_line, tidy_name};
pub use view::View;

use crate::limits::Limits;
use crate::players::{PlayerId, Visitor};
use crate::pool::Pool;
use crate::quota;
use crate::record::Record;
use crate::store::Store;

/// How often running clocks are stored. A crash gives the side to move at most this much time back.
const CLOCK_SAVE_INTERVAL: Duration = Duration::from_secs(1);

/// A game against a friend counts as being played for this many periods of grace after its last change.
const GRACES_UNTIL_IDLE: u32 = 5;

#[derive(Clone, Copy)]
pub struct GameSettings {
    /// The least time that an engine's move takes.
    pub pace: Duration,
    /// How long a player may be away from a game before the other may end it.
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
    news: NewsDesk,
    /// When the server started, in game time. Nobody counts as absent before that.
    started: Instant,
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
            news: NewsDesk::new(),
            started: game_time::now(),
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
            quota::require_room_for_game(&games.0.store, &creator.player)?;
            games.0.limits.new_games.spend(creator.client)?;
            games.0.store.save([&record])?;
            Ok(games.open(&record.id, &creator)?.view().snapshot(&record.id, &creator))
        })
        .await
    }

    pub(crate) async fn view(&self, link: GameId, visitor: Visitor) -> Result<View, ApiError> {
        self.run(move |games| Ok(games.open(&link, &visitor)?.view())).await
    }

    /// `delay` is that of the socket which follows the game.
    pub async fn follow(&self, link: GameId, visitor: Visitor, delay: Delay) -> Result<Follower, ApiError> {
        self.run(move |games| Ok(Follower::new(games.open(&link, &visitor)?, visitor, delay))).await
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

    /// Makes a game unrated, if the visitor's help with it costs its rating. See [`Record::is_unrated_by`].
    pub(crate) async fn note_aid(
        &self,
        link: GameId,
        visitor: Visitor,
        aid: Aid,
        plies: usize,
    ) -> Result<(), ApiError> {
        self.run(move |games| {
            let game = games.find(&link)?;
            if !game.view().record.is_unrated_by(&visitor, aid, plies) {
                return Ok(());
            }
            match game.act(&visitor, &Action::Unrate(aid), game.arrivals.note()) {
                // A game that has just ended can gain nothing from the help.
                Err(error) if error.kind != ErrorKind::Conflict => Err(error),
                _ => Ok(()),
            }
        })
        .await
    }

    /// Whether a visitor's game against a friend is being played: its clock runs, the friend has it open, or it
    /// has changed in the last few minutes.
    pub(crate) fn is_being_played(&self, record: &Record, visitor: &Visitor) -> Result<bool, ApiError> {
        let is_attended = self.0.registry.get(&record.id).map(|game| game.view()).is_some_and(|view| {
            view.ticking_since.is_some()
                || record.own_side(visitor).is_some_and(|own| view.deadlines[!own].is_none())
        });
        Ok(is_attended || self.0.store.idle_time(&record.id)? < self.0.settings.grace * GRACES_UNTIL_IDLE)
    }

    pub(crate) fn news_alerts(&self) -> NewsAlerts {
        self.0.news.subscribe()
    }

    /// Gives everything that a guest has stored to another player, in the store and in memory.
    pub(crate) async fn transfer(&self, from: PlayerId, to: PlayerId) -> Result<(), ApiError> {
        self.run(move |Games(shared)| {
            let ids = shared.store.games_of(&from)?;
            let _locks = Vec::from_iter(ids.iter().map(|id| shared.registry.lock(id)));
            shared.store.transfer(&from, &to)?;
            ids.iter()
                .filter_map(|id| shared.registry.get(id))
                .try_for_each(|game| game.record_transfer(&from, &to))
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
        if let Some(game) = registry.get(&id) {
            return Ok(game);
        }
        let record = store.get(&id)?;
        // A timed game is loaded only when its clock starts again, and its absences start again with it.
        let idle = if record.is_abortable_after_absence() { store.idle_time(&id)? } else { Duration::ZERO };
        let now = game_time::now();
        let last_seen = now - idle.min(now - self.0.started);
        Ok(lock.insert(LiveGame::new(Arc::clone(&self.0), record, last_seen)))
    }

    async fn run_upkeep(self) {
        let mut stood_still = Duration::ZERO;
        loop {
            tokio::time::sleep(CLOCK_SAVE_INTERVAL).await;
            if std::mem::replace(&mut stood_still, game_time::stood_still()) != stood_still {
                _ = self.run(Games::republish).await;
            }
            _ = self.run(Games::save_clocks).await;
            self.0.engine_states.expire(Instant::now());
        }
    }

    /// Corrects the pages' clocks, which have run on while the server stood still.
    fn republish(&self) -> Result<(), ApiError> {
        for game in self.0.registry.all() {
            game.republish();
        }
        Ok(())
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
                Some((view.record.id.clone(), view.record.revision, view.spent(game_time::now())?))
            })
            .collect();
        readings.chunks(BATCH).try_for_each(|batch| Ok(self.0.store.save_time_spent(batch.to_vec())?))
    }
}
