//! Changing the club. Whatever belongs together, such as a round and its games, is written in one transaction.

use engine::Color;
use model::{GameId, GameResult, MemberId, Occasion, Outcome, Sides, Snapshot};
use rusqlite::{Connection, params};
use serde_json::json;

use super::new_row::NewRow;
use super::{Store, StoreError};
use crate::players::PlayerId;
use crate::record::Record;
use crate::tournament::Tournament;

pub enum ClubChange {
    SetClosed(bool),
    /// Adds a member, or changes the one who has this id.
    SaveMember {
        id: MemberId,
        player: Option<PlayerId>,
        name: String,
        has_left: bool,
    },
    AddTournament {
        tournament: Tournament,
        organiser: PlayerId,
    },
    /// Stores a tournament's details, which are all but its rounds.
    SaveTournament(Tournament),
    /// Stores a tournament's details and its last round, with that round's games.
    AddRound {
        tournament: Tournament,
        games: Vec<NewRow>,
    },
    /// Rounds and boards count from 1.
    SetResult {
        tournament: String,
        round: usize,
        board: usize,
        result: GameResult,
    },
    DeleteTournament(String),
}

impl Store {
    /// Makes all of these changes or none.
    pub fn change_club(&self, changes: Vec<ClubChange>) -> Result<(), StoreError> {
        self.change(move |transaction| changes.into_iter().try_for_each(|change| change.write(transaction)))?;
        self.note_club_change();
        Ok(())
    }

    /// Gives a member's place, the tournaments that they organise and their seats in the club's games, to another player. That player must hold no
    /// place as a member.
    pub fn move_seat(&self, from: &PlayerId, to: &PlayerId) -> Result<(), StoreError> {
        const STATEMENTS: [&str; 5] = [
            "UPDATE tournaments SET player = ?2 WHERE player = ?1",
            "UPDATE members SET player = ?2 WHERE player = ?1",
            "UPDATE games SET player = ?2 WHERE player = ?1 AND occasion NOT NULL",
            "UPDATE games SET white_seat = ?2 WHERE white_seat = ?1 AND black_seat IS NOT ?2 AND occasion NOT NULL",
            "UPDATE games SET black_seat = ?2 WHERE black_seat = ?1 AND white_seat IS NOT ?2 AND occasion NOT NULL",
        ];
        let (from, to) = (from.clone(), to.clone());
        self.change(move |transaction| {
            Ok(STATEMENTS
                .iter()
                .try_for_each(|statement| transaction.execute(statement, (&from, &to)).map(drop))?)
        })?;
        self.note_club_change();
        Ok(())
    }
}

impl ClubChange {
    fn write(self, connection: &Connection) -> Result<(), StoreError> {
        match self {
            ClubChange::SetClosed(is_closed) => connection.execute("UPDATE club SET is_closed = ?", [is_closed])?,
            ClubChange::SaveMember { id, player, name, has_left } => connection.execute(
                "INSERT INTO members VALUES (?1, ?2, ?3, ?4)
                 ON CONFLICT (id) DO UPDATE SET (player, name, has_left) = (?2, ?3, ?4)",
                (id.0, player, name, has_left),
            )?,
            ClubChange::AddTournament { tournament, organiser } => connection.execute(
                "INSERT INTO tournaments VALUES (?, ?, ?)",
                (&tournament.id, organiser, json!(tournament).to_string()),
            )?,
            ClubChange::SaveTournament(tournament) => save_details(connection, &tournament)?,
            ClubChange::AddRound { tournament, games } => {
                games.iter().try_for_each(|game| game.write(connection))?;
                add_last_round(connection, &tournament)?;
                save_details(connection, &tournament)?
            }
            ClubChange::SetResult { tournament, round, board, result } => connection.execute(
                "UPDATE pairings SET result = ?, is_rated = ?, finished_at = coalesce(finished_at, unixepoch('subsec'))
                 WHERE tournament = ? AND round = ? AND board = ?",
                (result.to_string(), result.was_played(), tournament, round, board),
            )?,
            ClubChange::DeleteTournament(id) => connection.execute("DELETE FROM tournaments WHERE id = ?", [id])?,
        };
        Ok(())
    }
}

fn save_details(connection: &Connection, tournament: &Tournament) -> rusqlite::Result<usize> {
    connection.execute(
        "UPDATE tournaments SET details = ? WHERE id = ?",
        (json!(tournament).to_string(), &tournament.id),
    )
}

fn add_last_round(connection: &Connection, tournament: &Tournament) -> rusqlite::Result<()> {
    let mut insert = connection.prepare_cached(
        "INSERT INTO pairings (game, variant, white_member, black_member, tournament, round, board, white_entrant, black_entrant)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
    )?;
    let member = |number: usize| tournament.entrants[number].member().map(|id| id.0);
    for (pairing, board) in tournament.rounds.last().into_iter().flatten().zip(1..) {
        insert.execute(params![
            pairing.game.as_ref().map(GameId::as_str),
            tournament.settings.terms.variant.name(),
            member(pairing.white),
            pairing.black.and_then(member),
            tournament.id,
            tournament.rounds.len(),
            board,
            pairing.white,
            pairing.black,
        ])?;
    }
    Ok(())
}

/// What saving a game of the club changes beside the game's own row.
pub enum ClubGameEvent {
    /// A challenge or a rematch has begun, between the members in these seats.
    Begun { game: GameId, seats: Sides<Option<PlayerId>> },
    /// The result is `None` if the game was aborted.
    Ended { game: GameId, result: Option<GameResult>, is_rated: bool },
}

impl ClubGameEvent {
    pub fn of(record: &Record) -> Option<ClubGameEvent> {
        let occasion = record.occasion.as_ref()?;
        let game = record.id.clone();
        let result = match record.result() {
            (Outcome::Ongoing, _) if record.revision == 0 && *occasion == Occasion::Challenge => {
                return Some(ClubGameEvent::Begun { game, seats: record.friends()?.seats.clone() });
            }
            (Outcome::Ongoing, _) => return None,
            (Outcome::Forfeit, Some(Color::White)) => Some(GameResult::BlackForfeited),
            (Outcome::Forfeit, _) => Some(GameResult::WhiteForfeited),
            (outcome, winner) => outcome.has_result().then_some(GameResult::of(winner)),
        };
        let is_rated =
            result.is_some_and(GameResult::was_played) && record.ply() >= Snapshot::LEAST_RATED_PLIES;
        Some(ClubGameEvent::Ended { game, result, is_rated })
    }

    pub fn write(&self, connection: &Connection) -> rusqlite::Result<usize> {
        match self {
            ClubGameEvent::Begun { game, seats } => connection.execute(
                "INSERT INTO pairings (game, variant, white_member, black_member)
                 SELECT id, variant, (SELECT id FROM members WHERE player = ?2), (SELECT id FROM members WHERE player = ?3)
                 FROM games WHERE id = ?1",
                (game.as_str(), &seats.white, &seats.black),
            ),
            // A result that the organiser has entered stands.
            ClubGameEvent::Ended { game, result, is_rated } => connection.execute(
                "UPDATE pairings SET (result, is_rated, finished_at) = (?, ?, unixepoch('subsec'))
                 WHERE game = ? AND result IS NULL",
                (result.map(|result| result.to_string()), is_rated, game.as_str()),
            ),
        }
    }
}
