//! Putting a backend together when the server starts.

use std::sync::Arc;

use arbiter::endgames;

use crate::caller::Backend;
use crate::career::Careers;
use crate::clubhouse::Clubhouse;
use crate::games::{GameSettings, Games};
use crate::jobs::{RunningDeletions, RunningImports, RunningReviews};
use crate::limits::{ClientLimits, Limits};
use crate::pool::Pool;
use crate::store::{Store, StoreError};
use crate::{blocking, club, explorer, library};

/// Building the endgame tables gives way to everything else.
const ENDGAMES_NICENESS: i32 = 19;

/// What the host can choose on the command line.
pub struct Settings {
    pub games: GameSettings,
    pub limits: ClientLimits,
    /// The most pieces in the endgame tables.
    pub endgame_pieces: u32,
}

impl Backend {
    /// Starts the background work too, so it must be called on the server's async runtime.
    pub fn start(store: Store, settings: &Settings) -> Result<Arc<Backend>, StoreError> {
        store.discard_outdated_position_index()?;
        let store = Arc::new(store);
        explorer::update_index(&store);
        endgames::keep_in(endgames::Folder {
            path: store.directory().join("endgames"),
            pieces: settings.endgame_pieces,
            lower_priority: || blocking::lower_priority(ENDGAMES_NICENESS),
        });
        let pool = Pool::for_this_machine();
        let limits = Arc::new(Limits::new(settings.limits));
        let backend = Arc::new(Backend {
            deletions: RunningDeletions::default(),
            games: Games::new(Arc::clone(&store), pool.clone(), Arc::clone(&limits), settings.games),
            imports: RunningImports::default(),
            reviews: RunningReviews::default(),
            review_queues: Default::default(),
            careers: Careers::default(),
            clubhouse: Clubhouse::new(Arc::clone(&store)),
            classroom: Default::default(),
            repertoires: Default::default(),
            store,
            pool,
            limits,
        });
        tokio::spawn(blocking::in_background(library::finish_deletions(Arc::clone(&backend))));
        tokio::spawn(blocking::in_background(club::direct(Arc::clone(&backend), settings.games.grace)));
        Ok(backend)
    }
}
