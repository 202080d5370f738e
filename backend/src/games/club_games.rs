//! What the club does with its games, with no player asking: watching, starting and ending them.

use model::{ApiError, GameId, GameResult, Outcome};

use super::{Games, Watcher};
use crate::players::{PlayerId, Visitor};
use crate::record::Record;

impl Games {
    pub(crate) async fn watch(&self, id: GameId) -> Result<Watcher, ApiError> {
        self.run(move |games| games.find(&id).map(Watcher::new)).await
    }

    /// Starts a game's clock and engine, and its wait for a first move, although nobody has opened it.
    pub(crate) async fn start(&self, id: GameId) -> Result<Watcher, ApiError> {
        let host = Visitor::at_the_console(self.0.store.owner().clone());
        self.run(move |games| games.open(&id, &host).map(Watcher::new)).await
    }

    /// Ends a game with the result that its organiser has entered, unless it is over.
    pub(crate) async fn adjudicate(&self, id: GameId, result: GameResult) -> Result<(), ApiError> {
        let end = move |old: &Record| {
            let mut record = old.clone();
            match result {
                _ if old.is_over() => {}
                GameResult::BothForfeited => record.end(Outcome::Aborted, None),
                _ if result.was_played() => record.end(Outcome::Adjudication, result.winner()),
                _ => record.end(Outcome::Forfeit, result.winner()),
            }
            Ok(record)
        };
        self.rewrite(id, end).await.map(drop)
    }

    /// Gives a member's place and their seats in the club's games to another player, in the store and in memory.
    pub(crate) async fn move_seat(&self, from: PlayerId, to: PlayerId) -> Result<(), ApiError> {
        self.run(move |Games(shared)| {
            let ids = shared.store.games_of(&from)?;
            let _locks = Vec::from_iter(ids.iter().map(|id| shared.registry.lock(id)));
            shared.store.move_seat(&from, &to)?;
            let in_memory = ids.iter().filter_map(|id| shared.registry.get(id));
            in_memory
                .filter(|game| game.view().record.occasion.is_some())
                .try_for_each(|game| game.record_transfer(&from, &to))
        })
        .await
    }
}
