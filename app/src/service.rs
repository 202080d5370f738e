//! The interface through which server functions reach the games. The `server` crate implements it
//! and supplies it in Leptos context, which keeps SQL and threads out of this crate.

use std::sync::Arc;

use engine::Color;
use leptos::prelude::use_context;

use crate::model::{ApiError, ErrorKind, Line, Move, Player, Snapshot};

/// Something that can be done to a stored game.
#[derive(Clone, Debug)]
pub enum Action {
    Play { ply: usize, code: String },
    Undo { ply: usize },
    Restart { ply: Option<usize> },
    Resign(Color),
    Pause(bool),
    Step,
}

#[async_trait::async_trait]
pub trait GameService: Send + Sync {
    async fn inspect(&self, line: Line) -> Result<Snapshot, ApiError>;
    async fn hint(&self, line: Line) -> Result<Move, ApiError>;
    async fn create(&self, line: Line, white: Player, black: Player) -> Result<Snapshot, ApiError>;
    async fn game(&self, id: String) -> Result<Snapshot, ApiError>;
    async fn act(&self, id: String, action: Action) -> Result<Snapshot, ApiError>;
}

pub(crate) fn service() -> Result<Arc<dyn GameService>, ApiError> {
    use_context().ok_or_else(|| ErrorKind::Internal.because("The game service is not running."))
}
