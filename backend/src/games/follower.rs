//! Following a game: receiving every change to it.

use std::sync::Arc;

use model::{ApiError, ErrorKind};
use tokio::sync::watch;

use super::{Delay, LiveGame, View};
use crate::players::Visitor;

/// One socket's hold on a game. It keeps the game in memory, and shows a player as present.
pub struct Follower {
    game: Arc<LiveGame>,
    visitor: Visitor,
    delay: Delay,
    views: watch::Receiver<View>,
}

impl Follower {
    pub(super) fn new(game: Arc<LiveGame>, visitor: Visitor, delay: Delay) -> Follower {
        game.change_presence(&visitor, |presence, _| presence.arrive(visitor.clone(), delay.clone()));
        let mut views = game.views.subscribe();
        views.mark_changed();
        Follower { game, visitor, delay, views }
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

/// A hold on a game that keeps it in memory, but neither starts its clock nor shows anyone as present.
pub struct Watcher {
    _game: Arc<LiveGame>,
    views: watch::Receiver<View>,
}

impl Watcher {
    pub(super) fn new(game: Arc<LiveGame>) -> Watcher {
        let mut views = game.views.subscribe();
        views.mark_changed();
        Watcher { _game: game, views }
    }

    /// Returns the game as it is now, and on later calls only if it has changed.
    pub fn take_change(&mut self) -> Option<View> {
        self.views
            .has_changed()
            .is_ok_and(|has_changed| has_changed)
            .then(|| self.views.borrow_and_update().clone())
    }
}

impl Drop for Follower {
    fn drop(&mut self) {
        // The game may be locked while a move is stored, which the async executor must not wait for.
        let game = Arc::clone(&self.game);
        let visitor = self.visitor.clone();
        let delay = self.delay.clone();
        self.game.shared.foreground.spawn(move || {
            game.change_presence(&visitor, |presence, record| presence.leave(&visitor, &delay, record));
            Ok(())
        });
    }
}
