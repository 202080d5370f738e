//! A game as a row of the `games` table, and back.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use anyhow::Context;
use arbiter::Game;
use engine::Color;
use model::{Date, GameKind, Line, Outcome, Sides};
use rusqlite::types::{FromSql, Value};
use rusqlite::{Connection, Row, params_from_iter};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::StoreError;
use crate::access::Key;
use crate::record::{Clock, FriendGame, Record, search};

pub const SELECT: &str = "SELECT * FROM games";
pub const SELECT_WITH_TEXT: &str = "SELECT * FROM games LEFT JOIN documents USING (id)";
/// Enough to know the whole main line. That takes the text only if it has a null move, since the row
/// has just the moves after that.
pub const SELECT_MAIN_LINE: &str = "
    SELECT rowid, *, iif(length > (moves != '') + length(moves) - length(replace(moves, ' ', '')),
        (SELECT pgn FROM documents WHERE id = games.id), NULL) AS pgn
    FROM games";

/// A plain value as the API names it.
pub fn name_of(value: impl Serialize) -> String {
    json!(value).as_str().unwrap_or_default().into()
}

/// A game that is ready to be written, so that the writer has nothing else to do.
pub struct NewRow {
    pub id: String,
    is_new: bool,
    values: Vec<(&'static str, Value)>,
    pgn: Option<Arc<str>>,
    pub fingerprint: Option<i64>,
}

impl NewRow {
    pub fn of(record: &Record) -> NewRow {
        let (outcome, winner) = record.result();
        let friends = record.friends.as_ref();
        let clock = record.clock.as_ref();
        let seat = |color: Color| friends.and_then(|friends| Some(friends.seats[color].clone()?.0));
        let fingerprint =
            record.pgn.as_deref().map(|text| search::fingerprint(text, record.creator.as_ref()));
        let values = vec![
            ("id", record.id.clone().into()),
            ("revision", record.revision.cast_signed().into()),
            ("variant", record.game.variant().to_string().into()),
            ("start_fen", record.game.start_fen().into()),
            ("moves", record.game.codes().join(" ").into()),
            ("white", json!(record.players.white).to_string().into()),
            ("black", json!(record.players.black).to_string().into()),
            ("outcome", name_of(outcome).into()),
            ("winner", winner.map(name_of).into()),
            ("paused", record.paused.into()),
            ("aid", record.aid.map(name_of).into()),
            ("creator", record.creator.clone().map(|key| key.0).into()),
            ("white_seat", seat(Color::White).into()),
            ("black_seat", seat(Color::Black).into()),
            ("watch_id", friends.map(|friends| friends.watch_id.clone()).into()),
            ("offers", friends.map(|friends| json!(friends.offers).to_string()).into()),
            (
                "declined",
                friends.and_then(|friends| friends.declined).map(|offer| json!(offer).to_string()).into(),
            ),
            ("rematch", friends.and_then(|friends| friends.rematch.clone()).into()),
            ("clock", clock.map(|clock| json!(clock).to_string()).into()),
            ("spent", clock.map_or(0, |clock| clock.spent).into()),
            ("kind", name_of(record.kind()).into()),
            ("white_name", record.names.white.clone().into()),
            ("black_name", record.names.black.clone().into()),
            ("event", record.event.clone().into()),
            ("opening", record.opening.clone().into()),
            ("date", record.date.clone().into()),
            ("keywords", record.keywords().into()),
            ("opening_keywords", search::opening_keywords(record.named_opening()).into()),
            ("played_on", record.date.as_deref().map(played_on).into()),
            ("length", (record.length() as i64).into()),
            ("import", record.import.clone().into()),
            ("fingerprint", fingerprint.into()),
        ];
        NewRow {
            id: record.id.clone(),
            is_new: record.revision == 0,
            values,
            pgn: record.pgn.clone(),
            fingerprint,
        }
    }

    /// Stores a new game, or replaces the revision before this one and no other.
    pub fn write(&self, connection: &Connection) -> Result<(), StoreError> {
        static STATEMENTS: OnceLock<[String; 2]> = OnceLock::new();
        let [insert, update] = STATEMENTS.get_or_init(|| statements(&self.values));
        let values = params_from_iter(self.values.iter().map(|(_, value)| value));
        if connection.prepare_cached(if self.is_new { insert } else { update })?.execute(values)? != 1 {
            return Err(StoreError::Changed);
        }
        if let Some(pgn) = &self.pgn {
            connection.prepare_cached("REPLACE INTO documents VALUES (?, ?)")?.execute([&self.id, &**pgn])?;
        }
        Ok(())
    }
}

/// Those that insert and update a row, whose first values are its id and its revision. A missing date is today's.
fn statements(values: &[(&str, Value)]) -> [String; 2] {
    let placeholder = |((column, _), number): (&(&str, Value), usize)| match *column {
        "date" | "played_on" => format!("coalesce(?{number}, strftime('%Y.%m.%d', 'now', 'localtime'))"),
        _ => format!("?{number}"),
    };
    let columns = Vec::from_iter(values.iter().map(|(column, _)| *column)).join(", ");
    let values = Vec::from_iter(values.iter().zip(1..).map(placeholder)).join(", ");
    [
        format!("INSERT INTO games ({columns}) VALUES ({values})"),
        format!(
            "UPDATE games SET ({columns}, updated_at) = ({values}, unixepoch()) WHERE id = ?1 AND revision = ?2 - 1"
        ),
    ]
}

pub fn played_on(date: &str) -> String {
    Date::read(date).map(Date::key).unwrap_or_default()
}

/// A row that has been copied out, so that replaying its moves does not keep the store locked.
pub struct Stored(HashMap<String, Value>);

impl Stored {
    pub fn read(row: &Row) -> rusqlite::Result<Stored> {
        let names = row.as_ref().column_names().enumerate();
        names
            .map(|(index, name)| Ok((name.to_owned(), row.get(index)?)))
            .collect::<Result<_, _>>()
            .map(Stored)
    }

    pub fn get<T: FromSql>(&self, column: &str) -> anyhow::Result<T> {
        T::column_result(self.0.get(column).unwrap_or(&Value::Null).into())
            .with_context(|| format!("bad {column}"))
    }

    fn json<T: DeserializeOwned>(&self, column: &str) -> anyhow::Result<T> {
        let text = self.get::<Option<String>>(column)?;
        serde_json::from_str(text.as_deref().unwrap_or("null")).with_context(|| format!("bad {column}"))
    }

    fn named<T: DeserializeOwned>(&self, column: &str) -> anyhow::Result<T> {
        serde_json::from_value(json!(self.get::<Option<String>>(column)?))
            .with_context(|| format!("bad {column}"))
    }

    pub fn key(&self, column: &str) -> Option<Key> {
        self.get(column).ok().map(Key)
    }

    pub fn names(&self) -> Sides<Option<String>> {
        Sides { white: self.get("white_name").ok(), black: self.get("black_name").ok() }
    }

    pub fn record(&self) -> anyhow::Result<Record> {
        let moves = self.get::<String>("moves")?.split_whitespace().map(String::from).collect();
        let game =
            Game::replay(&Line { variant: self.named("variant")?, fen: self.get("start_fen")?, moves })?;
        let outcome: Outcome = self.named("outcome")?;
        let friends = FriendGame {
            seats: Sides { white: self.key("white_seat"), black: self.key("black_seat") },
            watch_id: self.get::<Option<String>>("watch_id")?.unwrap_or_default(),
            offers: self.json::<Option<_>>("offers")?.unwrap_or_default(),
            declined: self.json("declined")?,
            rematch: self.get("rematch")?,
        };
        let spent = self.get("spent")?;
        Ok(Record {
            id: self.get("id")?,
            revision: self.get("revision")?,
            earlier_plies: self.get("length").unwrap_or(0_usize).saturating_sub(game.ply()),
            game,
            import: self.get("import")?,
            players: Sides { white: self.json("white")?, black: self.json("black")? },
            names: self.names(),
            creator: self.key("creator"),
            friends: (self.named::<GameKind>("kind")? == GameKind::Friend).then_some(friends),
            verdict: (outcome != Outcome::Ongoing && !outcome.is_by_the_rules())
                .then_some((outcome, self.named("winner")?)),
            clock: self.json::<Option<Clock>>("clock")?.map(|clock| Clock { spent, ..clock }),
            paused: self.get("paused")?,
            aid: self.named("aid")?,
            date: self.get("date")?,
            event: self.get("event")?,
            opening: self.get("opening")?,
            pgn: self.get("pgn")?,
            is_analysis: self.named::<GameKind>("kind")? == GameKind::Analysis,
        })
    }
}
