//! Reading the club: its members, tournaments and results.

use std::collections::HashMap;

use engine::Color;
use model::{GameId, GameResult, MemberId, Sides, Variant};
use rusqlite::{Connection, Row};
use tokio::sync::watch;

use super::{Store, StoreError};
use crate::players::PlayerId;
use crate::tournament::{Pairing, Tournament};

/// Everything that is stored about the club, as of one moment.
pub struct StoredClub {
    pub is_closed: bool,
    /// Everyone who has ever joined, by their id.
    pub members: Vec<StoredMember>,
    /// The tournaments, the oldest first.
    pub tournaments: Vec<StoredTournament>,
    /// The games that are being played, the oldest first.
    pub games: Vec<RunningGame>,
    /// The rated games between members, the earliest first.
    pub results: Vec<MembersResult>,
}

pub struct StoredMember {
    pub id: MemberId,
    pub player: Option<PlayerId>,
    pub name: String,
    pub has_left: bool,
}

pub struct StoredTournament {
    pub organiser: PlayerId,
    pub tournament: Tournament,
}

pub struct RunningGame {
    pub id: GameId,
    pub members: Sides<Option<MemberId>>,
    pub is_in_tournament: bool,
    /// A result that the organiser has entered, which has yet to end the game.
    pub result: Option<GameResult>,
}

pub struct MembersResult {
    /// `None` for a game on a real board, and once the game has been deleted.
    pub game: Option<GameId>,
    pub variant: Variant,
    pub members: Sides<MemberId>,
    pub winner: Option<Color>,
    /// The day of the result, counted from 1970.
    pub day: u64,
}

impl Store {
    /// A number that rises with every change to what [`Store::club`] returns.
    pub fn club_version(&self) -> watch::Receiver<u64> {
        self.club_version.subscribe()
    }

    pub(super) fn note_club_change(&self) {
        self.club_version.send_modify(|version| *version += 1);
    }

    /// Reads the whole club. A damaged tournament or result is left out.
    pub fn club(&self) -> Result<StoredClub, StoreError> {
        self.read(|connection| {
            // All the queries must see the same moment.
            let transaction = connection.unchecked_transaction()?;
            Ok(StoredClub {
                is_closed: transaction.query_row("SELECT is_closed FROM club", [], |row| row.get(0))?,
                members: rows(&transaction, "SELECT * FROM members ORDER BY id", member)?,
                tournaments: tournaments(&transaction)?,
                games: rows(
                    &transaction,
                    "SELECT * FROM pairings WHERE game IN (SELECT id FROM games INDEXED BY running_club_games
                     WHERE occasion NOT NULL AND outcome = 'ongoing') ORDER BY rowid",
                    running_game,
                )?,
                results: rows(
                    &transaction,
                    "SELECT * FROM pairings WHERE is_rated ORDER BY finished_at, rowid",
                    members_result,
                )?,
            })
        })
    }
}

/// Runs a query, and keeps the rows that `read` can make sense of.
fn rows<T>(
    connection: &Connection,
    query: &str,
    read: impl FnMut(&Row) -> rusqlite::Result<Option<T>>,
) -> rusqlite::Result<Vec<T>> {
    connection.prepare_cached(query)?.query_map([], read)?.filter_map(Result::transpose).collect()
}

fn member(row: &Row) -> rusqlite::Result<Option<StoredMember>> {
    let id = MemberId(row.get("id")?);
    Ok(Some(StoredMember {
        id,
        player: row.get("player")?,
        name: row.get("name")?,
        has_left: row.get("has_left")?,
    }))
}

fn members(row: &Row) -> rusqlite::Result<Sides<Option<MemberId>>> {
    let id = |column: &str| row.get::<_, Option<u32>>(column).map(|id| id.map(MemberId));
    Ok(Sides { white: id("white_member")?, black: id("black_member")? })
}

fn game(row: &Row) -> rusqlite::Result<Option<GameId>> {
    Ok(row.get::<_, Option<String>>("game")?.map(GameId::from))
}

fn result(row: &Row) -> rusqlite::Result<Option<GameResult>> {
    Ok(row.get_ref("result")?.as_str_or_null()?.and_then(|result| result.parse().ok()))
}

fn running_game(row: &Row) -> rusqlite::Result<Option<RunningGame>> {
    let Some(id) = game(row)? else { return Ok(None) };
    let is_in_tournament = row.get::<_, Option<usize>>("round")?.is_some();
    Ok(Some(RunningGame { id, members: members(row)?, is_in_tournament, result: result(row)? }))
}

fn members_result(row: &Row) -> rusqlite::Result<Option<MembersResult>> {
    const DAY_SECONDS: f64 = 86_400.0;
    let Sides { white: Some(white), black: Some(black) } = members(row)? else { return Ok(None) };
    let (Some(result), Ok(variant)) = (result(row)?, row.get_ref("variant")?.as_str()?.parse()) else {
        return Ok(None);
    };
    let day = (row.get::<_, f64>("finished_at")? / DAY_SECONDS) as u64;
    Ok(Some(MembersResult {
        game: game(row)?,
        variant,
        members: Sides { white, black },
        winner: result.winner(),
        day,
    }))
}

fn tournaments(connection: &Connection) -> rusqlite::Result<Vec<StoredTournament>> {
    let mut rounds = HashMap::<String, Vec<Vec<Pairing>>>::new();
    let query = "SELECT * FROM pairings WHERE tournament NOT NULL ORDER BY tournament, round, board";
    let mut statement = connection.prepare_cached(query)?;
    let mut pairings = statement.query([])?;
    while let Some(row) = pairings.next()? {
        let own = rounds.entry(row.get("tournament")?).or_default();
        let pairing = Pairing {
            white: row.get("white_entrant")?,
            black: row.get("black_entrant")?,
            game: game(row)?,
            result: result(row)?,
        };
        let is_same_round = row.get::<_, usize>("round")? == own.len();
        match own.last_mut().filter(|_| is_same_round) {
            Some(round) => round.push(pairing),
            None => own.push(vec![pairing]),
        }
    }
    rows(connection, "SELECT * FROM tournaments ORDER BY rowid", |row| {
        let Ok(mut tournament) = serde_json::from_str::<Tournament>(row.get_ref("details")?.as_str()?) else {
            return Ok(None);
        };
        tournament.rounds = rounds.remove(&tournament.id).unwrap_or_default();
        let mut sides = tournament.rounds.iter().flatten().flat_map(Pairing::sides);
        let is_whole = sides.all(|(_, number)| number < tournament.entrants.len());
        drop(sides);
        Ok(is_whole.then_some(StoredTournament { organiser: row.get("player")?, tournament }))
    })
}
