//! Beginning a tournament's round, whether the organiser asks for it or a pause has ended.

use model::{ApiError, ErrorKind, GameId, Occasion, Sides, TournamentGame};

use super::games::{self, Participant};
use crate::caller::Backend;
use crate::clubhouse::ClubState;
use crate::quota;
use crate::store::{ClubChange, NewRow, Store};
use crate::tournament::{Entrant, EntrantKind, Tournament};

/// Pairs the next round, stores it with all its games, and returns those games. The caller must hold the editor.
pub fn begin_next(
    store: &Store,
    state: &ClubState,
    tournament: &Tournament,
) -> Result<Vec<GameId>, ApiError> {
    quota::require_room_for_game(store, &state.tournament(&tournament.id)?.organiser)?;
    let mut tournament = tournament.clone();
    tournament.pair_next_round().map_err(|error| ErrorKind::Conflict.because(error.to_string()))?;
    tournament.dates.push(store.date()?);
    let Tournament { id, name, settings, entrants, starts, rounds, .. } = &mut tournament;
    let ballot = games::draw_ballot(settings.terms, starts);
    starts.extend(ballot.map(|ballot| ballot.moves.clone()));

    let round = rounds.len();
    let participant = |entrant: &Entrant| match entrant.kind {
        _ if settings.over_the_board => None,
        EntrantKind::Member(member) => state.member(member)?.player.clone().map(Participant::Person),
        EntrantKind::Engine(level) => Some(Participant::Engine(level)),
        EntrantKind::Offline => None,
    };
    let mut rows = Vec::new();
    for (pairing, board) in rounds.last_mut().into_iter().flatten().zip(1..) {
        let Some(black) = pairing.black else { continue };
        let players = Sides { white: &entrants[pairing.white], black: &entrants[black] };
        let (Some(white), Some(black)) = (participant(players.white), participant(players.black)) else {
            continue;
        };
        let place = TournamentGame {
            id: id.clone(),
            name: name.clone(),
            round,
            board,
            first_move: settings.first_move,
        };
        let names = Sides::from_fn(|color| players[color].name.clone());
        let game = games::start(settings.terms, ballot);
        let record =
            games::record(game, settings.terms, &Sides { white, black }, names, Occasion::Tournament(place));
        pairing.game = record.as_ref().map(|record| record.id.clone());
        rows.extend(record.as_ref().map(NewRow::of));
    }
    let ids = rows.iter().map(|row| row.id.clone()).collect();
    store.change_club(vec![ClubChange::AddRound { tournament, games: rows }])?;
    Ok(ids)
}

/// Starts the wait for each game's first move. The director tries again with a game that fails to start.
pub async fn start_games(backend: &Backend, ids: Vec<GameId>) {
    for id in ids {
        _ = backend.games.start(id).await;
    }
}
