//! The [`Caller`] that every feature is given: the server's shared resources, and the request's sender.

use std::ops::Deref;
use std::sync::Arc;

use engine::search::Signals;
use model::{ApiError, ErrorKind};

use crate::blocking::blocking;
use crate::career::Careers;
use crate::classroom::Classroom;
use crate::clubhouse::Clubhouse;
use crate::games::Games;
use crate::jobs::{ReviewQueues, RunningDeletions, RunningImports, RunningReviews};
use crate::limits::Limits;
use crate::players::Visitor;
use crate::pool::{Lane, Pool};
use crate::record::Record;
use crate::repertoire::Repertoires;
use crate::store::Store;

/// The resources that all requests share. Each running server has one `Backend`.
pub struct Backend {
    pub store: Arc<Store>,
    pub limits: Arc<Limits>,
    pub games: Games,
    pub imports: RunningImports,
    pub(crate) reviews: RunningReviews,
    pub(crate) review_queues: ReviewQueues,
    pub(crate) deletions: RunningDeletions,
    pub(crate) pool: Pool,
    pub(crate) careers: Careers,
    pub(crate) clubhouse: Clubhouse,
    pub(crate) classroom: Classroom,
    pub(crate) repertoires: Repertoires,
}

/// The start of the links that the server gives out, such as `http://192.168.1.7:3000`.
pub struct Origin {
    pub url: String,
    /// Whether another device can reach the server there.
    pub is_reachable: bool,
}

/// What the HTTP layer knows about the sender of a request.
pub struct Sender {
    pub visitor: Visitor,
    /// The secret in the browser's cookie.
    pub secret: String,
    /// Whether the answers go into a page's HTML, which has to stay small.
    pub wants_page: bool,
    /// Finding the origin may mean listing the network interfaces, so it is done only when a link is made.
    pub find_origin: Box<dyn Fn() -> Origin + Send + Sync>,
}

/// The backend as the sender of one request sees it. It dereferences to the [`Backend`].
#[derive(Clone)]
pub struct Caller {
    backend: Arc<Backend>,
    sender: Arc<Sender>,
}

impl Deref for Caller {
    type Target = Backend;

    fn deref(&self) -> &Backend {
        &self.backend
    }
}

impl Caller {
    pub fn new(backend: Arc<Backend>, sender: Sender) -> Caller {
        Caller { backend, sender: Arc::new(sender) }
    }

    pub fn visitor(&self) -> &Visitor {
        &self.sender.visitor
    }

    pub fn origin(&self) -> Origin {
        (self.sender.find_origin)()
    }

    /// The secret in the browser's cookie.
    pub fn secret(&self) -> &str {
        &self.sender.secret
    }

    /// Runs work that waits for the disk on a background thread, as [`blocking`] does, and lends it the
    /// caller.
    pub fn run<T: Send + 'static, W: FnOnce(&Caller) -> Result<T, ApiError> + Send + 'static>(
        &self,
        work: W,
    ) -> impl Future<Output = Result<T, ApiError>> + use<T, W> {
        let caller = self.clone();
        blocking(move || work(&caller))
    }

    /// Runs one search that the caller waits for, within the caller's limit on searches.
    pub(crate) async fn search<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Signals) -> T + Send + 'static,
    ) -> Result<T, ApiError> {
        let _slot = self.limits.searches.take(self.visitor().client)?;
        self.pool.run(Lane::Hint, None, work).await
    }

    /// Counts a new game, or something else that takes room in the store, against the caller's rate limit.
    pub(crate) fn spend_new_game(&self) -> Result<(), ApiError> {
        self.limits.new_games.spend(self.visitor().client)
    }

    /// Keeps a long game out of a page's HTML. The browser then fetches that game for itself.
    pub(crate) fn defer_if_long(&self, record: &Record) -> Result<(), ApiError> {
        if self.sender.wants_page && record.is_long() {
            return Err(ErrorKind::Deferred.because("Opening a long game…"));
        }
        Ok(())
    }
}
