//! Hearing of every change to a game.

use std::sync::Arc;

use model::{ApiError, ErrorKind, Snapshot};
use tokio::sync::watch;

use super::{Table, View};
use crate::access::Visitor;

/// One socket's hold on a game. It keeps the table in memory, and shows a player as present.
pub struct Following {
    table: Arc<Table>,
    visitor: Visitor,
    views: watch::Receiver<View>,
}

impl Following {
    pub fn new(table: Arc<Table>, visitor: Visitor) -> Following {
        table.change_presence(&visitor, |presence, _| presence.arrive(visitor.key.clone()));
        let mut views = table.views.subscribe();
        views.mark_changed();
        Following { table, visitor, views }
    }

    /// The game now, and then after each change. A slow reader skips to the latest.
    pub async fn next(&mut self) -> Result<Snapshot, ApiError> {
        // The table owns the sender, and this holds the table.
        _ = self.views.changed().await;
        let view = self.views.borrow_and_update().clone();
        match view.is_deleted {
            true => Err(ErrorKind::NotFound.because("This game has been deleted.")),
            false => Ok(view.snapshot(&self.visitor)),
        }
    }
}

impl Drop for Following {
    fn drop(&mut self) {
        // The table may be locked while a move is stored, which the async executor must not wait for.
        let (table, visitor) = (Arc::clone(&self.table), self.visitor.clone());
        if let Ok(runtime) = tokio::runtime::Handle::try_current() {
            runtime.spawn_blocking(move || {
                table.change_presence(&visitor, |presence, record| presence.leave(&visitor.key, record));
            });
        }
    }
}
