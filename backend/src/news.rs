//! What a player should hear about on every page: a game against a friend that has begun, or a rematch on offer.

use std::time::Duration;

use model::{ApiError, News, NewsKind, OpenOffer, Proposal};

use crate::caller::Caller;
use crate::games::NewsAlerts;
use crate::players::Visitor;
use crate::record::Record;

/// A game that has not changed for this long is no news.
const MAX_AGE: Duration = Duration::from_mins(30);

/// One socket's view of a player's news. News is read from the games, so a page that connects later, or after a
/// restart, misses none.
pub struct NewsFeed {
    caller: Caller,
    alerts: NewsAlerts,
    last: Option<Vec<News>>,
}

impl NewsFeed {
    pub fn new(caller: Caller) -> NewsFeed {
        NewsFeed { alerts: caller.games.news_alerts(), caller, last: None }
    }

    /// Returns all of the player's news, and on later calls waits until it has changed.
    pub async fn next(&mut self) -> Result<Vec<News>, ApiError> {
        loop {
            if self.last.is_some() {
                self.alerts.wait_for(self.caller.visitor()).await;
            }
            let news = self.caller.run(current).await?;
            if self.last.as_ref() != Some(&news) {
                self.last = Some(news.clone());
                return Ok(news);
            }
        }
    }
}

fn current(caller: &Caller) -> Result<Vec<News>, ApiError> {
    let games = caller.store.news_with_friends(caller.visitor(), MAX_AGE)?;
    Ok(games.iter().filter_map(|game| news_of(game, caller.visitor())).collect())
}

fn news_of(record: &Record, visitor: &Visitor) -> Option<News> {
    let own = record.own_side(visitor)?;
    let kind = if record.open_offers().contains(&OpenOffer { kind: Proposal::Rematch, by: !own }) {
        NewsKind::RematchOffered
    } else if record.occasion.is_some() {
        // The club's own news tells of its games.
        return None;
    } else if !record.is_over() && (record.ply() < 2 || record.turn() == own) {
        NewsKind::Begun
    } else {
        return None;
    };
    Some(News { kind, game: record.id.clone(), friend: record.names[!own].clone() })
}
