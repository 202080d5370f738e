//! A game as a row of the `games` table, and back.

use std::collections::HashMap;

use anyhow::Context;
use arbiter::Game;
use engine::Color;
use model::{GameKind, Line, Outcome, Sides};
use rusqlite::types::{FromSql, Value};
use rusqlite::{Connection, Row, ToSql, named_params};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use super::StoreError;
use crate::access::Key;
use crate::record::{Clock, FriendGame, Record};

pub const SELECT: &str = "SELECT * FROM games";
pub const SELECT_WITH_TEXT: &str = "SELECT * FROM games LEFT JOIN documents USING (id)";

/// A plain value as the API names it.
pub fn name_of(value: impl Serialize) -> String {
    json!(value).as_str().unwrap_or_default().into()
}

/// Stores a new game, or replaces the revision before this one and no other.
pub fn write(connection: &Connection, record: &Record) -> Result<(), StoreError> {
    let (outcome, winner) = record.result();
    let friends = record.friends.as_ref();
    let seat = |color: Color| friends.and_then(|friends| Some(&friends.seats[color].as_ref()?.0));
    let values = named_params! {
        ":id": record.id,
        ":revision": record.revision,
        ":variant": record.game.variant().name(),
        ":start_fen": record.game.start_fen(),
        ":moves": record.game.codes().join(" "),
        ":white": json!(record.players.white).to_string(),
        ":black": json!(record.players.black).to_string(),
        ":outcome": name_of(outcome),
        ":winner": winner.map(Color::name),
        ":paused": record.paused,
        ":creator": record.creator.as_ref().map(|key| &key.0),
        ":white_seat": seat(Color::White),
        ":black_seat": seat(Color::Black),
        ":offer": friends.and_then(|friends| friends.offer).map(|offer| json!(offer).to_string()),
        ":rematch": friends.and_then(|friends| friends.rematch.as_ref()),
        ":clock": record.clock.as_ref().map(|clock| json!(clock).to_string()),
        ":spent": record.clock.as_ref().map_or(0, |clock| clock.spent),
        ":kind": name_of(record.kind()),
        ":white_name": record.names.white,
        ":black_name": record.names.black,
        ":event": record.event,
        ":opening": record.opening,
        ":date": record.date,
        ":keywords": record.keywords(),
    };
    let changed = connection.prepare_cached(&statement(values, record.revision == 0))?.execute(values)?;
    if changed != 1 {
        return Err(StoreError::Changed);
    }
    if let Some(pgn) = &record.pgn {
        connection.prepare_cached("REPLACE INTO documents VALUES (?, ?)")?.execute([&record.id, &**pgn])?;
    }
    Ok(())
}

/// Each value goes to the column of its name. A missing date is today's.
fn statement(values: &[(&str, &dyn ToSql)], is_new: bool) -> String {
    let names = values.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
    let (columns, values) = (
        names.replace(':', ""),
        names.replace(":date", "coalesce(:date, strftime('%Y.%m.%d', 'now', 'localtime'))"),
    );
    match is_new {
        true => format!("INSERT INTO games ({columns}) VALUES ({values})"),
        false => format!(
            "UPDATE games SET ({columns}, updated_at) = ({values}, unixepoch()) WHERE id = :id AND revision = :revision - 1"
        ),
    }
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

    pub fn record(&self) -> anyhow::Result<Record> {
        let moves = self.get::<String>("moves")?.split_whitespace().map(String::from).collect();
        let game =
            Game::replay(&Line { variant: self.named("variant")?, fen: self.get("start_fen")?, moves })?;
        let outcome: Outcome = self.named("outcome")?;
        let friends = FriendGame {
            seats: Sides { white: self.key("white_seat"), black: self.key("black_seat") },
            offer: self.json("offer")?,
            rematch: self.get("rematch")?,
        };
        let spent = self.get("spent")?;
        Ok(Record {
            id: self.get("id")?,
            revision: self.get("revision")?,
            game,
            players: Sides { white: self.json("white")?, black: self.json("black")? },
            names: Sides { white: self.get("white_name")?, black: self.get("black_name")? },
            creator: self.key("creator"),
            friends: (self.named::<GameKind>("kind")? == GameKind::Friend).then_some(friends),
            verdict: (outcome != Outcome::Ongoing && !outcome.is_by_the_rules())
                .then_some((outcome, self.named("winner")?)),
            clock: self.json::<Option<Clock>>("clock")?.map(|clock| Clock { spent, ..clock }),
            paused: self.get("paused")?,
            date: self.get("date")?,
            event: self.get("event")?,
            opening: self.get("opening")?,
            pgn: self.get("pgn")?,
            is_analysis: self.named::<GameKind>("kind")? == GameKind::Analysis,
        })
    }
}
