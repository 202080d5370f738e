//! Saving, loading and deleting single games. A game is one row: its start position, its moves and its
//! players.

use model::{ApiError, ErrorKind, GameId};
use serde_json::json;

use super::new_row::NewRow;
use super::results::NewResult;
use super::row::{self, GameRow};
use super::{Store, StoreError, files, reserve};
use crate::players::Visitor;
use crate::record::Record;

/// The error for a request that names no stored game.
pub fn missing(id: &GameId) -> ApiError {
    ErrorKind::NotFound.because(format!("There is no game with the id '{:.40}'.", id.as_str()))
}

impl Store {
    /// Stores all of these games or none. Each is new, or replaces the revision before its own.
    pub fn save<'a>(&self, records: impl IntoIterator<Item = &'a Record>) -> Result<(), StoreError> {
        let rows =
            Vec::from_iter(records.into_iter().map(|record| (NewRow::of(record), NewResult::of(record))));
        self.change(move |transaction| {
            for (row, result) in rows {
                row.write(transaction)?;
                if let Some(result) = result {
                    result.write(transaction)?;
                }
            }
            Ok(())
        })
    }

    /// Notes the milliseconds used so far in some games' current turns, given each game's id and revision.
    pub fn save_time_spent(&self, readings: Vec<(GameId, u64, u32)>) -> Result<(), StoreError> {
        self.change(|transaction| {
            let mut update =
                transaction.prepare_cached("UPDATE games SET spent = ?3 WHERE id = ?1 AND revision = ?2")?;
            for (id, revision, spent) in readings {
                update.execute((id.as_str(), revision, spent))?;
            }
            Ok(())
        })
    }

    pub fn delete(&self, ids: &[GameId]) -> Result<(), StoreError> {
        let ids = json!(ids).to_string();
        let directory = self.directory.clone();
        self.writer.run(move |connection| {
            let statement = "DELETE FROM games WHERE id IN (SELECT value FROM json_each(?))";
            reserve::with_room(
                &directory,
                || Ok(connection.execute(statement, [&ids])?),
                || files::checkpoint(connection),
            )?;
            // If the file cannot shrink, later games still use the room inside it.
            _ = connection.pragma_query(None, "incremental_vacuum", |_| Ok(()));
            _ = connection.pragma_query(None, "wal_checkpoint", |_| Ok(()));
            reserve::refill(&directory);
            Ok(())
        })
    }

    /// Whether a visitor may delete a game. It works for a damaged game too.
    pub fn may_delete(&self, id: &GameId, visitor: &Visitor) -> Result<bool, ApiError> {
        Ok(self.row(id)?.ok_or_else(|| missing(id))?.may_be_deleted_by(visitor))
    }

    /// The id that a link stands for. A link is a game's own id, or the id for watching it.
    pub fn resolve(&self, link: &GameId) -> Result<GameId, StoreError> {
        let watched: Option<String> =
            self.select_one("SELECT id FROM games WHERE watch_id = ?", [link.as_str()], |row| row.get(0))?;
        Ok(watched.map_or_else(|| link.clone(), GameId::from))
    }

    /// The game that a request names, without starting its engine or its clock. A spectator who must not
    /// learn the game's own id gets a record whose id is the link.
    pub fn get(&self, link: &GameId) -> Result<Record, ApiError> {
        let record = self.load(&self.resolve(link)?)?.ok_or_else(|| missing(link))?;
        Ok(if record.is_hidden_from(link) { Record { id: link.clone(), ..record } } else { record })
    }

    pub fn load(&self, id: &GameId) -> Result<Option<Record>, StoreError> {
        let damaged = |error: anyhow::Error| StoreError::Damaged(format!("{error:#}"));
        self.row(id)?.map(|row| row.record().map_err(damaged)).transpose()
    }

    fn row(&self, id: &GameId) -> Result<Option<GameRow>, StoreError> {
        self.select_one(&format!("{} WHERE id = ?", row::SELECT), [id.as_str()], GameRow::read)
    }
}
