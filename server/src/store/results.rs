//! The results of rated games.

use engine::Color;
use engine::search::Level;
use model::{Snapshot, Variant};
use rusqlite::{Connection, params};

use super::row::{NewRow, name_of};
use super::{Store, StoreError};
use crate::access::Visitor;
use crate::record::Record;

pub struct RatedResult {
    pub game: Option<String>,
    pub level: Level,
    pub side: Color,
    pub winner: Option<Color>,
    pub date: String,
}

/// One that is ready to be written. Its player, variant and date are those of its game's row.
pub struct NewResult {
    game: String,
    level: Level,
    side: Color,
}

impl NewResult {
    pub fn of(record: &Record) -> Option<NewResult> {
        let (side, level) = record.rated_pairing()?;
        let counts = record.result().0.has_result() && record.ply() >= Snapshot::LEAST_RATED_PLIES;
        counts.then(|| NewResult { game: record.id.clone(), level, side })
    }

    pub fn write(&self, connection: &Connection) -> rusqlite::Result<()> {
        let statement = "INSERT OR IGNORE INTO results
            SELECT coalesce(creator, ''), id, variant, ?, ?, winner, strftime('%Y.%m.%d', updated_at, 'unixepoch', 'localtime')
            FROM games WHERE id = ?";
        connection.execute(statement, params![self.level.number(), name_of(self.side), self.game]).map(drop)
    }
}

impl Store {
    /// The earliest first.
    pub fn results(&self, visitor: &Visitor, variant: Variant) -> Result<Vec<RatedResult>, StoreError> {
        type Columns = (Option<String>, i64, String, Option<String>, String);
        let rows: Vec<Columns> = self.read(|connection| {
            let mut query = connection.prepare_cached(
                "SELECT game, level, side, winner, date FROM results WHERE player = ? AND variant = ? ORDER BY rowid",
            )?;
            Ok(query.query_map([visitor.profile(), name_of(variant)], |row| row.try_into())?.collect::<Result<_, _>>()?)
        })?;
        let read = |(game, level, side, winner, date): Columns| {
            let winner = winner.and_then(|winner| winner.parse().ok());
            Some(RatedResult { game, level: level.try_into().ok()?, side: side.parse().ok()?, winner, date })
        };
        Ok(rows.into_iter().filter_map(read).collect())
    }

    /// Stores a finished game that has been taken up again. Its result goes to `ending`, a new copy of how it
    /// ended, which also gets its review and its notes.
    pub fn reopen(&self, record: &Record, ending: &Record) -> Result<(), StoreError> {
        const HANDING_OVER: [&str; 5] = [
            "UPDATE games SET created_at = (SELECT created_at FROM games WHERE id = ?1) WHERE id = ?2",
            "UPDATE results SET game = ?2 WHERE game = ?1",
            "UPDATE repetitions SET game = ?2 WHERE game = ?1",
            "INSERT INTO reviews SELECT ?2, line, findings FROM reviews WHERE id = ?1",
            "INSERT INTO notes SELECT ?2, author, revision, pgn FROM notes WHERE id = ?1",
        ];
        let game = NewRow::of(record);
        let ending = NewRow::of(ending);
        self.change(move |transaction| {
            ending.write(transaction)?;
            for statement in HANDING_OVER {
                transaction.execute(statement, [&game.id, &ending.id])?;
            }
            game.write(transaction)
        })
    }
}
