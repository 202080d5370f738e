//! Following a game: receiving every change to it.

use std::sync::Arc;

use model::{ApiError, ErrorKind};
use tokio::sync::watch;

use super::{LiveGame, View};
use crate::players::Visitor;

/// One socket's hold on a game. It keeps the game in memory, and shows a player as present.
pub struct Follower {
    game: Arc<LiveGame>,
    visitor: Visitor,
    views: watch::Receiver<View>,
}

impl Follower {
    pub(super) fn new(game: Arc<LiveGame>, visitor: Visitor) -> Follower {
        game.change_presence(&visitor, |presence, _| presence.arrive(visitor.clone()));
        let mut views = game.views.subscribe();
        views.mark_changed();
        Follower { game, visitor, views }
    }

    /// Returns the game as it is now, and on later calls waits for a change. A slow reader skips to the
    /// latest.
    pub async fn next(&mut self) -> Result<View, ApiError> {
        // This cannot fail, since the game owns the sender and the follower holds the game.
        _ = self.views.changed().await;
        let view = self.views.borrow_and_update().clone();
        if view.is_deleted {
            Err(ErrorKind::NotFound.because("This game has been deleted."))
        } else {
            Ok(view)
        }
    }
}

impl Drop for Follower {
    fn drop(&mut self) {
        // The game may be locked while a move is stored, which the async executor must not wait for.
        let game = Arc::clone(&self.game);
        let visitor = self.visitor.clone();
        self.game.shared.foreground.spawn(move || {
            game.change_presence(&visitor, |presence, record| presence.leave(&visitor, record));
            Ok(())
        });
    }
}
