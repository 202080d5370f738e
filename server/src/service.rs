//! The server's side of the interface that the app's server functions call.

use app::model::{ApiError, ErrorKind, Line, Move, Player, Snapshot};
use app::service::{Action, GameService};

use crate::games::Games;
use crate::pool::Pool;
use crate::{advice, describe, line};

pub struct Service {
    pub games: Games,
    pub pool: Pool,
}

/// Runs work that waits on the disk or on a lock. It finishes even if the client hangs up, so a
/// change is never left half made.
pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, ApiError> + Send + 'static,
) -> Result<T, ApiError> {
    let finished = tokio::task::spawn_blocking(work).await;
    finished.map_err(|_| ErrorKind::Internal.because("The server failed while handling this request."))?
}

#[async_trait::async_trait]
impl GameService for Service {
    async fn inspect(&self, line: Line) -> Result<Snapshot, ApiError> {
        blocking(move || Ok(describe::game(&line::replay(&line)?))).await
    }

    async fn hint(&self, line: Line) -> Result<Move, ApiError> {
        advice::hint(&self.pool, line).await
    }

    async fn create(&self, line: Line, white: Player, black: Player) -> Result<Snapshot, ApiError> {
        let games = self.games.clone();
        blocking(move || Ok(games.create(line::replay(&line)?, [white, black])?.snapshot())).await
    }

    async fn game(&self, id: String) -> Result<Snapshot, ApiError> {
        let games = self.games.clone();
        blocking(move || Ok(games.open(&id)?.snapshot())).await
    }

    async fn act(&self, id: String, action: Action) -> Result<Snapshot, ApiError> {
        let games = self.games.clone();
        blocking(move || games.open(&id)?.act(&action)).await
    }
}
