//! What a socket receives about the club: the club itself, a tournament, a member's news, or many boards.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures::Stream;
use futures::stream::try_unfold;
use model::{ApiError, Club, ClubNews, GameId, MemberId, Tournament, WallBoard};

use super::views;
use crate::caller::Caller;
use crate::clubhouse::{ClubState, Clubhouse};
use crate::games::Watcher;

/// A feed rests this long after each look, so that a burst of changes makes one message.
const REST: Duration = Duration::from_millis(100);
/// A feed looks this often even if nothing changes, because countdowns and presence change with no notification.
const LONGEST_WAIT: Duration = Duration::from_secs(1);
/// Boards are looked at this often, and those that have changed are sent together.
const BOARD_INTERVAL: Duration = Duration::from_millis(80);
/// The club's page shows this many of the newest games. A tournament never has more at once.
const MAX_BOARDS: usize = Tournament::MAX_PLAYERS / 2;

/// Streams what `describe` makes of the club, now and whenever that changes. `None` is not sent.
fn follow<T, D>(caller: Caller, describe: D) -> impl Stream<Item = Result<T, ApiError>>
where
    T: Clone + PartialEq + Send + 'static,
    D: FnMut(&Caller, &ClubState) -> Result<Option<T>, ApiError> + Send + 'static,
{
    let changes = caller.clubhouse.changes();
    try_unfold((caller, changes, describe, None), |(caller, mut changes, mut describe, last)| async move {
        let mut must_wait = last.is_some();
        loop {
            if std::mem::replace(&mut must_wait, true) {
                tokio::time::sleep(REST).await;
                _ = tokio::time::timeout(LONGEST_WAIT, changes.next()).await;
            }
            // The work is done in the background, so that it never holds up a move.
            let look =
                caller.run(move |caller| Ok((describe(caller, &*caller.clubhouse.state()?)?, describe)));
            let now;
            (now, describe) = look.await?;
            if let Some(now) = now.filter(|now| last.as_ref() != Some(now)) {
                return Ok(Some((now.clone(), (caller, changes, describe, Some(now)))));
            }
        }
    })
}

pub fn club(caller: Caller) -> impl Stream<Item = Result<Club, ApiError>> {
    follow(caller, |caller, state| Ok(Some(views::club(caller, state))))
}

pub fn tournament(caller: Caller, id: String) -> impl Stream<Item = Result<Tournament, ApiError>> {
    follow(caller, move |caller, state| views::tournament(caller, state, &id).map(Some))
}

/// Streams a member's news, and shows them as here for as long as it is read. It is silent until the caller joins.
pub fn news(caller: Caller) -> impl Stream<Item = Result<ClubNews, ApiError>> {
    let mut visit = Visit { clubhouse: caller.clubhouse.clone(), member: None };
    let mut has_been_member = false;
    follow(caller, move |caller, state| {
        let me = state.member_of(caller.visitor()).map(|member| member.id);
        visit.set(me);
        has_been_member |= me.is_some();
        Ok(has_been_member.then(|| me.map(|me| views::news(caller, state, me)).unwrap_or_default()))
    })
}

/// One socket's presence in the club.
struct Visit {
    clubhouse: Clubhouse,
    member: Option<MemberId>,
}

impl Visit {
    fn set(&mut self, member: Option<MemberId>) {
        let old = std::mem::replace(&mut self.member, member);
        if old == member {
            return;
        }
        // Only an arrival is news at once. A departure shows when the member stops lingering.
        self.clubhouse.change_lobby_if(|lobby| {
            let is_arrival = member.is_some_and(|member| !lobby.is_here(member));
            old.into_iter().for_each(|old| lobby.note_visit(old, -1));
            member.into_iter().for_each(|member| lobby.note_visit(member, 1));
            is_arrival
        });
    }
}

impl Drop for Visit {
    fn drop(&mut self) {
        self.set(None);
    }
}

/// The games that one socket shows on small boards.
struct Wall {
    caller: Caller,
    /// The tournament whose current round is shown. With none, the club's running games are.
    tournament: Option<String>,
    /// The club as it was when the games were last listed.
    listed_from: Option<Arc<ClubState>>,
    watchers: HashMap<GameId, Watcher>,
}

/// Streams every board once, and after that the boards that have changed.
pub fn boards(
    caller: Caller,
    tournament: Option<String>,
) -> impl Stream<Item = Result<Vec<WallBoard>, ApiError>> {
    let wall = Wall { caller, tournament, listed_from: None, watchers: HashMap::new() };
    try_unfold(wall, |mut wall| async move {
        loop {
            if wall.listed_from.is_some() {
                tokio::time::sleep(BOARD_INTERVAL).await;
            }
            wall.list_games().await?;
            let changed = wall.watchers.values_mut().filter_map(Watcher::take_change);
            let boards = Vec::from_iter(changed.map(|view| view.wall_board()));
            if !boards.is_empty() {
                return Ok(Some((boards, wall)));
            }
        }
    })
}

impl Wall {
    /// Watches the games that are new, and lets go of those that are no longer shown.
    async fn list_games(&mut self) -> Result<(), ApiError> {
        let state = self.caller.clubhouse.fetch().await?;
        if self.listed_from.replace(Arc::clone(&state)).is_some_and(|last| Arc::ptr_eq(&last, &state)) {
            return Ok(());
        }
        let ids: Vec<&GameId> = match &self.tournament {
            Some(id) => {
                let round = state.tournament(id)?.tournament.rounds.last();
                round.into_iter().flatten().filter_map(|pairing| pairing.game.as_ref()).collect()
            }
            None if views::can_view_club(&state, self.caller.visitor()) => {
                state.games.iter().rev().take(MAX_BOARDS).map(|game| &game.id).collect()
            }
            None => Vec::new(),
        };
        self.watchers.retain(|id, _| ids.contains(&id));
        for id in ids {
            // A game that is damaged or has just been deleted has no board.
            if !self.watchers.contains_key(id)
                && let Ok(watcher) = self.caller.games.watch(id.clone()).await
            {
                self.watchers.insert(id.clone(), watcher);
            }
        }
        Ok(())
    }
}
