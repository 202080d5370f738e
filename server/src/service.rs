//! The server's side of the interface that the app's server functions call.

use std::sync::Arc;

use app::service::{Action, GameService, Setup, Subject};
use arbiter::{Game, openings};
use axum::http::uri::Authority;
use engine::Square;
use model::{
    ApiError, Ballot, Deletion, ErrorKind, Explanation, Exploration, ExplorerSource, Filter, GameList, Guide,
    Home, Import, Invitation, Item, Line, Move, Profile, Progress, Puzzle, PuzzleSet, RatingChange, Retry,
    Review, Snapshot, Source, Study, StudyText, Theme, Training, Variant,
};

use crate::access::{self, Sharing, Visitor};
use crate::advice;
use crate::blocking::blocking;
use crate::caller::Caller;
use crate::explorer;
use crate::games::Games;
use crate::library::{Deleter, Imports, study};
use crate::limits::Limits;
use crate::pool::Pool;
use crate::progress;
use crate::puzzles;
use crate::record::Record;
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
    /// The one in the sender's cookie.
    secret: Arc<str>,
    /// Whether the answers go into a page's HTML.
    is_page: bool,
}

impl RequestScope {
    pub fn new(
        service: Arc<Service>,
        visitor: Visitor,
        secret: &str,
        host: Option<Authority>,
        is_page: bool,
    ) -> RequestScope {
        let store = Arc::clone(&service.store);
        let limits = Arc::clone(&service.limits);
        RequestScope {
            caller: Caller { visitor, store, pool: service.pool.clone(), limits },
            service,
            host,
            secret: secret.into(),
            is_page,
        }
    }

    fn deleter(&self) -> Deleter<'_> {
        Deleter { caller: &self.caller, games: &self.service.games, reviews: &self.service.reviews }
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

pub fn require_few_ids(filter: &Filter) -> Result<(), ApiError> {
    if filter.ids.as_ref().is_some_and(|ids| ids.split(',').count() > Filter::MAX_IDS) {
        Err(ErrorKind::TooLarge.because(format!("A filter may name at most {} games.", Filter::MAX_IDS)))
    } else {
        Ok(())
    }
}

/// A page stays small whatever the game, since the browser fetches a long one for itself.
fn require_short(is_page: bool, record: &Record) -> Result<(), ApiError> {
    if is_page && record.is_long() {
        Err(ErrorKind::Deferred.because("Opening a long game…"))
    } else {
        Ok(())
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

    async fn hint_reason(&self, line: Line) -> Result<String, ApiError> {
        advice::hint_reason(&self.caller, line).await
    }

    async fn create(&self, setup: Setup) -> Result<Snapshot, ApiError> {
        self.service.games.create(setup, self.caller.visitor.clone()).await
    }

    async fn game(&self, id: String) -> Result<Snapshot, ApiError> {
        let view = self.service.games.view(id.clone(), self.caller.visitor.clone()).await?;
        require_short(self.is_page, &view.record)?;
        self.caller.run(move |caller| Ok(view.snapshot(&id, &caller.visitor))).await
    }

    async fn act(&self, id: String, action: Action) -> Result<Snapshot, ApiError> {
        self.service.games.act(id, self.caller.visitor.clone(), action).await
    }

    async fn invitation(&self, id: String, to_watch: bool) -> Result<Invitation, ApiError> {
        let host = self.host.clone();
        self.run(move |Service { store, sharing, .. }, _| {
            let Record { id, friends, .. } = store.get(&id)?;
            let link = friends.filter(|_| to_watch).map_or(id, |friends| friends.watch_id);
            let url = format!("{}/game/{link}", sharing.origin(host.as_ref()));
            Ok(Invitation {
                qr: sharing.outside_origin(host.as_ref()).and_then(|_| access::qr_code(&url)),
                url,
            })
        })
        .await
    }

    async fn list(&self, filter: Filter, offset: usize) -> Result<GameList, ApiError> {
        require_few_ids(&filter)?;
        self.run(move |service, Caller { store, visitor, .. }| {
            let (total, games) = store.list(visitor, &filter, offset)?;
            Ok(GameList {
                total,
                games: games
                    .into_iter()
                    .map(|game| review::with_accuracy(store, game))
                    .collect::<Result<_, _>>()?,
                is_guest: !visitor.is_owner,
                imports: service.imports.latest(store, visitor)?,
            })
        })
        .await
    }

    async fn delete(&self, id: String) -> Result<(), ApiError> {
        self.deleter().one(id).await
    }

    async fn delete_games(&self, filter: Filter, total: Option<usize>) -> Result<Deletion, ApiError> {
        require_few_ids(&filter)?;
        self.deleter().matching(filter, total).await
    }

    async fn undo_import(&self, id: String) -> Result<Deletion, ApiError> {
        if self.import_progress(id.clone()).await?.is_done {
            self.deleter().import(id).await
        } else {
            Err(ErrorKind::Conflict.because("That import is still running. Cancel it first."))
        }
    }

    async fn import_progress(&self, id: String) -> Result<Import, ApiError> {
        self.run(move |service, _| service.imports.progress(&service.store, &id)).await
    }

    async fn cancel_import(&self, id: String) -> Result<Import, ApiError> {
        self.run(move |service, _| service.imports.cancel(&service.store, &id)).await
    }

    async fn origin(&self) -> String {
        self.service.sharing.origin(self.host.as_ref())
    }

    async fn study(&self, subject: Subject) -> Result<Study, ApiError> {
        let is_page = self.is_page;
        self.caller
            .run(move |caller| match subject {
                Subject::Game(id) => {
                    let record = caller.store.get(&id)?;
                    require_short(is_page, &record)?;
                    study::open(caller, &record)
                }
                Subject::Pgn(text) => study::read(&text),
                Subject::Position(line) => study::set_up(&line),
            })
            .await
    }

    async fn save_study(&self, place: Option<(String, u64)>, text: StudyText) -> Result<Source, ApiError> {
        study::save(&self.service.games, &self.caller, place, text).await
    }

    async fn save_notes(
        &self,
        id: String,
        revision: u64,
        items: Vec<Item<String>>,
    ) -> Result<Source, ApiError> {
        self.caller.run(move |caller| study::save_notes(caller, &id, revision, items)).await
    }

    async fn study_pgn(&self, text: StudyText) -> Result<String, ApiError> {
        blocking(move || Ok(study::assemble(text)?.to_string())).await
    }

    async fn explain(&self, line: Line) -> Result<Explanation, ApiError> {
        advice::explain(&self.caller, line).await
    }

    async fn explore(
        &self,
        line: Line,
        source: ExplorerSource,
        offset: usize,
    ) -> Result<Exploration, ApiError> {
        self.caller.run(move |caller| explorer::explore(caller, &line, source, offset)).await
    }

    async fn ballots(&self, variant: Variant) -> Result<Vec<Ballot>, ApiError> {
        blocking(move || Ok(openings::ballots(variant).into())).await
    }

    async fn guide(&self) -> Result<Guide, ApiError> {
        blocking(|| Ok(explorer::guide())).await
    }

    async fn review(&self, id: String, redo: bool) -> Result<Review, ApiError> {
        self.run(move |service, caller| service.reviews.request(caller, &id, redo)).await
    }

    async fn retry(&self, id: String, ply: usize, code: String) -> Result<Retry, ApiError> {
        review::retry(&self.caller, id, ply, code).await
    }

    async fn puzzle(
        &self,
        variant: Variant,
        id: Option<String>,
        set: Option<PuzzleSet>,
        theme: Option<Theme>,
    ) -> Result<Puzzle, ApiError> {
        self.caller.run(move |caller| puzzles::pose(caller, variant, id, set, theme)).await
    }

    async fn puzzle_move(&self, id: String, moves: Vec<String>) -> Result<Puzzle, ApiError> {
        puzzles::answer(&self.caller, id, moves).await
    }

    async fn puzzle_hint(&self, id: String, moves: Vec<String>) -> Result<Square, ApiError> {
        self.caller.run(move |caller| puzzles::hint(caller, &id, &moves)).await
    }

    async fn puzzle_solution(&self, id: String) -> Result<Puzzle, ApiError> {
        puzzles::reveal(&self.caller, id).await
    }

    async fn training(&self, variant: Variant) -> Result<Training, ApiError> {
        self.caller.run(move |caller| puzzles::training(caller, variant)).await
    }

    async fn finished_lessons(&self) -> Result<Vec<String>, ApiError> {
        self.caller.run(|caller| Ok(caller.store.finished_lessons(&caller.visitor)?)).await
    }

    async fn finish_lesson(&self, id: String) -> Result<(), ApiError> {
        if !app::CHAPTERS.iter().flat_map(|chapter| chapter.lessons()).any(|lesson| lesson.id == id) {
            return Err(ErrorKind::NotFound.because(format!("There is no lesson with the id '{id:.40}'.")));
        }
        self.caller.run(move |caller| Ok(caller.store.finish_lesson(&caller.visitor, id)?)).await
    }

    async fn home(&self, variant: Variant) -> Result<Home, ApiError> {
        self.caller.run(move |caller| progress::home(caller, variant)).await
    }

    async fn progress(&self, variant: Variant) -> Result<Progress, ApiError> {
        self.caller.run(move |caller| progress::progress(caller, variant)).await
    }

    async fn rating_change(&self, id: String) -> Result<Option<RatingChange>, ApiError> {
        self.caller.run(move |caller| progress::rating_change(caller, &id)).await
    }

    async fn profile(&self) -> Result<Profile, ApiError> {
        self.caller.run(|caller| Ok(caller.store.profile(&caller.visitor)?)).await
    }

    async fn save_profile(
        &self,
        name: Option<String>,
        aliases: Option<Vec<String>>,
    ) -> Result<Profile, ApiError> {
        progress::profile::save(&self.service.games, &self.caller, name, aliases).await
    }

    async fn private_link(&self) -> Result<Invitation, ApiError> {
        if self.caller.visitor.is_owner {
            return Err(ErrorKind::Conflict
                .because("The owner's link is the one that Hoplite prints when it starts."));
        }
        // A link is accepted only for someone who is known, so that a mistyped one is refused.
        self.caller
            .run(|Caller { store, visitor, limits, .. }| {
                limits.new_games.spend(visitor.client)?;
                Ok(store.save_profile(visitor, store.profile(visitor)?)?)
            })
            .await?;
        let url = format!("{}{}/{}", self.origin().await, Profile::LINK_PATH, self.secret);
        Ok(Invitation { qr: access::qr_code(&url), url })
    }
}
