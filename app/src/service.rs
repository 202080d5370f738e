//! The interface through which server functions reach the games. The `server` crate implements it
//! and supplies it in Leptos context, which keeps SQL, threads and who is asking out of this crate.

use std::sync::Arc;

use engine::Color;
use leptos::prelude::use_context;

use crate::model::{
    ApiError, ErrorKind, Filter, Import, Invitation, Line, Move, Player, Proposal, Shelf, Sides, Snapshot,
    TimeControl,
};

/// What a new game starts from.
#[derive(Clone, Debug)]
pub struct Setup {
    pub start: Line,
    pub players: Sides<Player>,
    pub clock: Option<TimeControl>,
    /// The creator's.
    pub name: Option<String>,
}

/// Something that can be done to a stored game.
#[derive(Clone, Debug)]
pub enum Action {
    Play { ply: usize, code: String },
    Undo { ply: usize },
    Restart { ply: Option<usize> },
    Resign(Color),
    Pause(bool),
    Step,
    Join { name: Option<String> },
    Offer(Proposal),
    Answer { kind: Proposal, accept: bool },
    Claim { as_draw: bool },
}

/// The games as one caller may see and change them.
#[async_trait::async_trait]
pub trait GameService: Send + Sync {
    async fn inspect(&self, line: Line) -> Result<Snapshot, ApiError>;
    async fn hint(&self, line: Line) -> Result<Move, ApiError>;
    async fn create(&self, setup: Setup) -> Result<Snapshot, ApiError>;
    async fn game(&self, id: String) -> Result<Snapshot, ApiError>;
    async fn act(&self, id: String, action: Action) -> Result<Snapshot, ApiError>;
    async fn invitation(&self, id: String) -> Result<Invitation, ApiError>;
    async fn list(&self, filter: Filter, offset: usize) -> Result<Shelf, ApiError>;
    async fn delete(&self, id: String) -> Result<(), ApiError>;
    async fn import_progress(&self, id: String) -> Result<Import, ApiError>;
}

pub(crate) fn service() -> Result<Arc<dyn GameService>, ApiError> {
    use_context().ok_or_else(|| ErrorKind::Internal.because("The game service is not running."))
}
