//! The server's side of the interface that the app's server functions call.

use std::sync::Arc;

use app::service::{Action, GameService, Setup, Subject};
use arbiter::Game;
use axum::http::uri::Authority;
use engine::Square;
use engine::search::Signals;
use model::{
    ApiError, ErrorKind, Explanation, Filter, Import, Invitation, Line, Manuscript, Move, Puzzle, Retry,
    Review, Shelf, Snapshot, Source, Study, Theme,
};

use crate::access::{self, Sharing, Visitor};
use crate::advice;
use crate::games::Games;
use crate::library::{Imports, study};
use crate::limits::Limits;
use crate::pool::{Pool, Priority};
use crate::puzzles::{self, Trainer};
use crate::review::{self, Reviews};
use crate::store::Store;

pub struct Service {
    pub games: Games,
    pub store: Arc<Store>,
    pub pool: Pool,
    pub limits: Arc<Limits>,
    pub sharing: Sharing,
    pub imports: Imports,
    pub reviews: Reviews,
}

/// The service as the sender of one request sees it.
#[derive(Clone)]
pub struct Caller {
    pub service: Arc<Service>,
    pub visitor: Visitor,
    /// The name by which the request reached the server.
    pub host: Option<Authority>,
}

/// Runs work that waits on the disk or on a lock. It finishes even if the client hangs up, so a
/// change is never left half made.
pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, ApiError> + Send + 'static,
) -> Result<T, ApiError> {
    tokio::task::spawn_blocking(work).await.map_err(|_| failure())?
}

/// The answer to a request that panicked.
pub fn failure() -> ApiError {
    ErrorKind::Internal.because("The server failed while handling this request.")
}

impl Caller {
    /// [`blocking`], with the service and the visitor at hand.
    pub fn run<T: Send + 'static, W: FnOnce(&Service, &Visitor) -> Result<T, ApiError> + Send + 'static>(
        &self,
        work: W,
    ) -> impl Future<Output = Result<T, ApiError>> + use<T, W> {
        let Caller { service, visitor, .. } = self.clone();
        blocking(move || work(&service, &visitor))
    }

    /// Runs one search that the caller waits for, within the caller's limit.
    pub async fn search<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Signals) -> T + Send + 'static,
    ) -> Result<T, ApiError> {
        let _slot = self.service.limits.searches.take(self.visitor.client)?;
        self.service.pool.run(Priority::Hint, work).await
    }
}

#[async_trait::async_trait]
impl GameService for Caller {
    async fn inspect(&self, line: Line) -> Result<Snapshot, ApiError> {
        blocking(move || Ok(Game::replay(&line)?.snapshot())).await
    }

    async fn hint(&self, line: Line) -> Result<Move, ApiError> {
        advice::hint(self, line).await
    }

    async fn create(&self, setup: Setup) -> Result<Snapshot, ApiError> {
        self.run(|service, visitor| Ok(service.games.create(setup, visitor)?.view().snapshot(visitor))).await
    }

    async fn game(&self, id: String) -> Result<Snapshot, ApiError> {
        self.run(move |service, visitor| Ok(service.games.open(&id, visitor)?.view().snapshot(visitor))).await
    }

    async fn act(&self, id: String, action: Action) -> Result<Snapshot, ApiError> {
        self.run(move |service, visitor| service.games.open(&id, visitor)?.act(visitor, &action)).await
    }

    async fn invitation(&self, id: String) -> Result<Invitation, ApiError> {
        let host = self.host.clone();
        self.run(move |Service { games, sharing, .. }, _| {
            let url = format!("{}/game/{}", sharing.origin(host.as_ref()), games.record(&id)?.id);
            Ok(Invitation {
                qr: sharing.outside_origin(host.as_ref()).and_then(|_| access::qr_code(&url)),
                url,
            })
        })
        .await
    }

    async fn list(&self, filter: Filter, offset: usize) -> Result<Shelf, ApiError> {
        self.run(move |service, visitor| Ok(service.store.shelf(visitor, &filter, offset)?)).await
    }

    async fn delete(&self, id: String) -> Result<(), ApiError> {
        self.run(move |service, visitor| service.games.delete(&id, visitor)).await
    }

    async fn import_progress(&self, id: String) -> Result<Import, ApiError> {
        self.service.imports.progress(&id)
    }

    async fn origin(&self) -> String {
        self.service.sharing.origin(self.host.as_ref())
    }

    async fn study(&self, subject: Subject) -> Result<Study, ApiError> {
        self.run(move |service, visitor| match subject {
            Subject::Game(id) => study::open(service, visitor, &id),
            Subject::Pgn(text) => study::read(&text),
            Subject::Position(line) => study::set_up(&line),
        })
        .await
    }

    async fn save_study(&self, place: Option<(String, u64)>, text: Manuscript) -> Result<Source, ApiError> {
        self.run(move |service, visitor| study::save(service, visitor, place, text)).await
    }

    async fn study_pgn(&self, text: Manuscript) -> Result<String, ApiError> {
        blocking(move || Ok(study::assemble(text)?.to_string())).await
    }

    async fn explain(&self, line: Line) -> Result<Explanation, ApiError> {
        advice::explain(self, line).await
    }

    async fn review(&self, id: String) -> Result<Review, ApiError> {
        self.run(move |service, visitor| review::review(service, visitor, &id)).await
    }

    async fn retry(&self, id: String, ply: usize, code: String) -> Result<Retry, ApiError> {
        review::retry(self, id, ply, code).await
    }

    async fn puzzle(&self, id: Option<String>, theme: Option<Theme>) -> Result<Puzzle, ApiError> {
        self.run(move |service, solver| Trainer { store: &service.store, solver }.pose(id.as_deref(), theme))
            .await
    }

    async fn puzzle_move(&self, id: String, moves: Vec<String>) -> Result<Puzzle, ApiError> {
        let puzzle =
            self.run(move |service, solver| Trainer { store: &service.store, solver }.answer(&id, &moves));
        puzzles::with_sequel(self, puzzle.await?).await
    }

    async fn puzzle_hint(&self, id: String, moves: Vec<String>) -> Result<Square, ApiError> {
        self.run(move |service, solver| Trainer { store: &service.store, solver }.hint(&id, &moves)).await
    }

    async fn puzzle_solution(&self, id: String) -> Result<Puzzle, ApiError> {
        let puzzle = self.run(move |service, solver| Trainer { store: &service.store, solver }.reveal(&id));
        puzzles::with_sequel(self, puzzle.await?).await
    }
}
