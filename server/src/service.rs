//! The server's side of the interface that the app's server functions call.

use std::sync::Arc;

use app::service::{Action, GameService, Setup, Subject};
use arbiter::Game;
use axum::http::uri::Authority;
use engine::Square;
use model::{
    ApiError, Explanation, Filter, GameList, Import, Invitation, Line, Move, Puzzle, Retry, Review, Snapshot,
    Source, Study, StudyText, Theme,
};

use crate::access::{self, Sharing, Visitor};
use crate::advice;
use crate::blocking::blocking;
use crate::caller::Caller;
use crate::games::Games;
use crate::library::{Imports, study};
use crate::limits::Limits;
use crate::pool::Pool;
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
pub struct RequestScope {
    pub service: Arc<Service>,
    pub caller: Caller,
    /// The name by which the request reached the server.
    pub host: Option<Authority>,
}

impl RequestScope {
    pub fn new(service: Arc<Service>, visitor: Visitor, host: Option<Authority>) -> RequestScope {
        let (store, limits) = (Arc::clone(&service.store), Arc::clone(&service.limits));
        RequestScope { caller: Caller { visitor, store, pool: service.pool.clone(), limits }, service, host }
    }

    /// [`blocking`], with the service and the caller at hand.
    pub fn run<T: Send + 'static, W: FnOnce(&Service, &Caller) -> Result<T, ApiError> + Send + 'static>(
        &self,
        work: W,
    ) -> impl Future<Output = Result<T, ApiError>> + use<T, W> {
        let service = Arc::clone(&self.service);
        self.caller.run(move |caller| work(&service, caller))
    }
}

#[async_trait::async_trait]
impl GameService for RequestScope {
    async fn inspect(&self, line: Line) -> Result<Snapshot, ApiError> {
        blocking(move || Ok(Game::replay(&line)?.snapshot())).await
    }

    async fn hint(&self, line: Line) -> Result<Move, ApiError> {
        advice::hint(&self.caller, line).await
    }

    async fn create(&self, setup: Setup) -> Result<Snapshot, ApiError> {
        self.run(|service, Caller { visitor, .. }| {
            Ok(service.games.create(setup, visitor)?.view().snapshot(visitor))
        })
        .await
    }

    async fn game(&self, id: String) -> Result<Snapshot, ApiError> {
        self.run(move |service, Caller { visitor, .. }| {
            Ok(service.games.open(&id, visitor)?.view().snapshot(visitor))
        })
        .await
    }

    async fn act(&self, id: String, action: Action) -> Result<Snapshot, ApiError> {
        self.run(move |service, Caller { visitor, .. }| {
            service.games.open(&id, visitor)?.act(visitor, &action)
        })
        .await
    }

    async fn invitation(&self, id: String) -> Result<Invitation, ApiError> {
        let host = self.host.clone();
        self.run(move |Service { store, sharing, .. }, _| {
            let url = format!("{}/game/{}", sharing.origin(host.as_ref()), store.get(&id)?.id);
            Ok(Invitation {
                qr: sharing.outside_origin(host.as_ref()).and_then(|_| access::qr_code(&url)),
                url,
            })
        })
        .await
    }

    async fn list(&self, filter: Filter, offset: usize) -> Result<GameList, ApiError> {
        self.run(move |service, Caller { visitor, .. }| Ok(service.store.list(visitor, &filter, offset)?))
            .await
    }

    async fn delete(&self, id: String) -> Result<(), ApiError> {
        self.run(move |service, Caller { visitor, .. }| service.games.delete(&id, visitor)).await
    }

    async fn import_progress(&self, id: String) -> Result<Import, ApiError> {
        self.service.imports.progress(&id)
    }

    async fn origin(&self) -> String {
        self.service.sharing.origin(self.host.as_ref())
    }

    async fn study(&self, subject: Subject) -> Result<Study, ApiError> {
        self.run(move |_, caller| match subject {
            Subject::Game(id) => study::open(caller, &id),
            Subject::Pgn(text) => study::read(&text),
            Subject::Position(line) => study::set_up(&line),
        })
        .await
    }

    async fn save_study(&self, place: Option<(String, u64)>, text: StudyText) -> Result<Source, ApiError> {
        self.run(move |service, caller| study::save(&service.games, caller, place, text)).await
    }

    async fn study_pgn(&self, text: StudyText) -> Result<String, ApiError> {
        blocking(move || Ok(study::assemble(text)?.to_string())).await
    }

    async fn explain(&self, line: Line) -> Result<Explanation, ApiError> {
        advice::explain(&self.caller, line).await
    }

    async fn review(&self, id: String) -> Result<Review, ApiError> {
        self.run(move |service, caller| service.reviews.request(caller, &id)).await
    }

    async fn retry(&self, id: String, ply: usize, code: String) -> Result<Retry, ApiError> {
        review::retry(&self.caller, id, ply, code).await
    }

    async fn puzzle(&self, id: Option<String>, theme: Option<Theme>) -> Result<Puzzle, ApiError> {
        self.caller.run(move |caller| Trainer::of(caller).pose(id.as_deref(), theme)).await
    }

    async fn puzzle_move(&self, id: String, moves: Vec<String>) -> Result<Puzzle, ApiError> {
        let puzzle = self.caller.run(move |caller| Trainer::of(caller).answer(&id, &moves));
        puzzles::with_sequel(&self.caller, puzzle.await?).await
    }

    async fn puzzle_hint(&self, id: String, moves: Vec<String>) -> Result<Square, ApiError> {
        self.caller.run(move |caller| Trainer::of(caller).hint(&id, &moves)).await
    }

    async fn puzzle_solution(&self, id: String) -> Result<Puzzle, ApiError> {
        let puzzle = self.caller.run(move |caller| Trainer::of(caller).reveal(&id));
        puzzles::with_sequel(&self.caller, puzzle.await?).await
    }
}
