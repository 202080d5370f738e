//! The task that keeps tournaments going with nobody asking. It works only from what is stored, so after a crash it
//! carries on from wherever the club stood.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use model::{ApiError, GameId};

use super::rounds;
use crate::blocking::blocking;
use crate::caller::Backend;
use crate::clubhouse::{ClubState, Countdown};
use crate::games::{Watcher, game_time};
use crate::tournament::Tournament;

/// How often the director looks at the time, if nothing changes.
const TICK: Duration = Duration::from_millis(250);

struct Director {
    backend: Arc<Backend>,
    /// The running games, which are held in memory so that their clocks and their forfeits run.
    held: HashMap<GameId, Watcher>,
    /// The held games whose clocks have been started.
    started: HashSet<GameId>,
}

/// Runs the club. It never returns. After a restart, a game's clock waits for a player, or at most for `grace`.
pub(crate) async fn direct(backend: Arc<Backend>, grace: Duration) {
    let players_due_at = game_time::now() + grace;
    let mut changes = backend.clubhouse.changes();
    let mut director = Director { backend, held: HashMap::new(), started: HashSet::new() };
    let mut last_state: Option<Arc<ClubState>> = None;
    loop {
        match director.backend.clubhouse.fetch().await {
            Ok(state) => {
                director.hold_games(&state, game_time::now() >= players_due_at).await;
                if last_state.replace(Arc::clone(&state)).is_none_or(|last| !Arc::ptr_eq(&last, &state)) {
                    director.set_countdowns(&state);
                }
                director.begin_due_rounds().await;
            }
            Err(error) => tracing::error!(%error, "the club cannot be read"),
        }
        director.backend.clubhouse.change_lobby_if(|lobby| lobby.expire_challenges());
        _ = tokio::time::timeout(TICK, changes.next()).await;
    }
}

/// Whether a tournament is in a pause, after which its next round starts by itself.
fn is_in_pause(tournament: &Tournament) -> bool {
    tournament.settings.pause.is_some()
        && !tournament.rounds.is_empty()
        && tournament.awaited_results() == 0
        && tournament.has_round_left()
}

impl Director {
    async fn hold_games(&mut self, state: &ClubState, starts_clocks: bool) {
        let games = &self.backend.games;
        let in_tournaments = state.games.iter().filter(|game| game.is_in_tournament);
        let ids: HashSet<&GameId> = in_tournaments.clone().map(|game| &game.id).collect();
        self.held.retain(|id, _| ids.contains(id));
        self.started.retain(|id| ids.contains(id));
        for game in in_tournaments {
            let id = game.id.clone();
            let watcher = if let Some(result) = game.result {
                // The server stopped between storing the organiser's result and ending the game.
                _ = games.adjudicate(id, result).await;
                continue;
            } else if starts_clocks && !self.started.contains(&id) {
                games.start(id).await.inspect(|_| _ = self.started.insert(game.id.clone()))
            } else if !self.held.contains_key(&id) {
                games.watch(id).await
            } else {
                continue;
            };
            self.held.extend(watcher.map(|watcher| (game.id.clone(), watcher)));
        }
    }

    /// Gives each tournament that is in a pause its countdown. One that could not be paired tries again, since the
    /// club has changed.
    fn set_countdowns(&self, state: &ClubState) {
        self.backend.clubhouse.change_lobby_if(|lobby| {
            let pausing =
                state.tournaments.iter().map(|stored| &stored.tournament).filter(|own| is_in_pause(own));
            let countdowns = HashMap::from_iter(pausing.map(|tournament| {
                let rounds = tournament.rounds.len();
                let pause = Duration::from_secs(tournament.settings.pause.unwrap_or(0).into());
                let running = lobby
                    .countdowns
                    .get(&tournament.id)
                    .filter(|old| old.rounds == rounds && old.problem.is_none());
                let ends_at = running.map_or_else(|| game_time::now() + pause, |old| old.ends_at);
                (tournament.id.clone(), Countdown { rounds, ends_at, problem: None })
            }));
            std::mem::replace(&mut lobby.countdowns, countdowns) != lobby.countdowns
        });
    }

    async fn begin_due_rounds(&self) {
        let mut due = self.backend.clubhouse.lobby().countdowns.clone();
        due.retain(|_, countdown| countdown.problem.is_none() && countdown.ends_at <= game_time::now());
        for (id, countdown) in due {
            let backend = Arc::clone(&self.backend);
            let paired = id.clone();
            match blocking(move || begin_round_after(&backend, &paired, countdown.rounds)).await {
                Ok(games) => rounds::start_games(&self.backend, games).await,
                Err(error) => self.backend.clubhouse.change_lobby(|lobby| {
                    lobby.countdowns.insert(id, Countdown { problem: Some(error.message), ..countdown });
                }),
            }
        }
    }
}

/// Begins the round that follows the first `rounds`, unless the organiser has got there first.
fn begin_round_after(backend: &Backend, id: &str, rounds: usize) -> Result<Vec<GameId>, ApiError> {
    let editor = backend.clubhouse.edit()?;
    let tournament = &editor.state.tournament(id)?.tournament;
    if tournament.rounds.len() != rounds || !is_in_pause(tournament) {
        return Ok(Vec::new());
    }
    rounds::begin_next(&backend.store, &editor.state, tournament)
}
