//! Writing a game as a row of the `games` table.

use std::sync::{Arc, OnceLock};

use engine::Color;
use model::GameId;
use rusqlite::types::Value;
use rusqlite::{Connection, params_from_iter};
use serde::Serialize;
use serde_json::json;

use super::error::StoreError;
use crate::players::PlayerId;
use crate::record::{Kind, Record, search};

/// A game that is ready to be written, so that the writer's thread has nothing else to work out.
pub struct NewRow {
    pub id: GameId,
    pub player: PlayerId,
    /// The hash of a transcript's text, by which a second copy is recognised.
    pub fingerprint: Option<i64>,
    is_new: bool,
    values: Vec<(&'static str, Value)>,
    pgn: Option<Arc<str>>,
}

fn text(value: Option<impl ToString>) -> Value {
    value.map(|value| value.to_string()).into()
}

fn json_text(value: impl Serialize) -> String {
    json!(value).to_string()
}

impl NewRow {
    pub fn of(record: &Record) -> NewRow {
        let (outcome, winner) = record.result();
        let player = |color: Color| record.kind.players().map(|players| players[color]);
        let friends = record.friends();
        let seat = |color: Color| Some(friends?.seats[color].as_ref()?.as_str());
        let transcript = record.transcript();
        let fingerprint = transcript.map(|transcript| search::fingerprint(&transcript.pgn));
        let import = if let Kind::Imported { import, .. } = &record.kind { import.as_ref() } else { None };
        let values = vec![
            ("id", record.id.to_string().into()),
            ("revision", record.revision.cast_signed().into()),
            ("player", record.player.as_str().to_owned().into()),
            ("kind", record.kind.name().to_string().into()),
            ("variant", record.game.variant().to_string().into()),
            ("start_fen", record.game.start_fen().into()),
            ("moves", record.game.codes().join(" ").into()),
            ("outcome", outcome.to_string().into()),
            ("winner", text(winner)),
            ("white_name", record.names.white.clone().into()),
            ("black_name", record.names.black.clone().into()),
            ("date", record.date.clone().into()),
            // Games that are played here.
            ("white", json_text(player(Color::White)).into()),
            ("black", json_text(player(Color::Black)).into()),
            ("clock", record.clock().map(json_text).into()),
            ("spent", record.clock().map_or(0, |clock| clock.spent).into()),
            ("paused", record.is_paused().into()),
            ("aid", text(record.engine_game().and_then(|game| game.aid))),
            ("is_replay", record.is_replay.into()),
            ("resumed_ply", record.resumed_ply.map(|ply| ply as i64).into()),
            ("occasion", record.occasion.as_ref().map(json_text).into()),
            // Games against a friend.
            (
                "owner_browser",
                text(friends.and_then(|friends| Some(friends.owner_browser.as_ref()?.as_str()))),
            ),
            ("white_seat", text(seat(Color::White))),
            ("black_seat", text(seat(Color::Black))),
            ("watch_id", text(friends.map(|friends| &friends.watch_id))),
            ("offers", friends.map(|friends| json_text(&friends.offers)).into()),
            ("declined", friends.and_then(|friends| friends.declined).map(json_text).into()),
            ("rematch", text(friends.and_then(|friends| friends.rematch.as_ref()))),
            // Transcripts.
            ("event", text(transcript.and_then(|transcript| transcript.event.as_ref()))),
            ("opening", transcript.map(|transcript| transcript.opening.clone()).unwrap_or_default().into()),
            ("import", text(import)),
            ("fingerprint", fingerprint.into()),
            // What the library searches and sorts by.
            ("keywords", record.keywords().into()),
            ("opening_keywords", search::opening_keywords(record.named_opening()).into()),
            ("played_on", record.date.as_deref().map(search::sortable_date).into()),
            ("length", (record.length() as i64).into()),
        ];
        NewRow {
            id: record.id.clone(),
            player: record.player.clone(),
            fingerprint,
            is_new: record.revision == 0,
            values,
            pgn: transcript.map(|transcript| Arc::clone(&transcript.pgn)),
        }
    }

    /// Stores a new game, or updates a stored one only if its row has the previous revision.
    pub fn write(&self, connection: &Connection) -> Result<(), StoreError> {
        static STATEMENTS: OnceLock<[String; 2]> = OnceLock::new();
        let [insert, update] = STATEMENTS.get_or_init(|| statements(&self.values));
        let values = params_from_iter(self.values.iter().map(|(_, value)| value));
        if connection.prepare_cached(if self.is_new { insert } else { update })?.execute(values)? != 1 {
            return Err(StoreError::Changed);
        }
        if let Some(pgn) = &self.pgn {
            connection
                .prepare_cached("REPLACE INTO documents VALUES (?, ?)")?
                .execute([self.id.as_str(), pgn])?;
        }
        Ok(())
    }
}

/// The statements that insert and update a row, whose first two values are its id and its revision.
fn statements(values: &[(&str, Value)]) -> [String; 2] {
    let placeholder = |((column, _), number): (&(&str, Value), usize)| match *column {
        // A game with no date gets today's.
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
