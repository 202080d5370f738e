//! Saving and loading single games. A game is one row: its start position, its moves and its
//! players.

use std::time::Duration;

use model::{ApiError, ErrorKind, GameId};

use super::club_changes::ClubGameEvent;
use super::new_row::NewRow;
use super::results::NewResult;
use super::row::{self, GameRow};
use super::{Store, StoreError};
use crate::players::Visitor;
use crate::record::Record;

/// The error for a request that names no stored game.
pub fn missing(id: &GameId) -> ApiError {
    ErrorKind::NotFound.because(format!("There is no game with the id '{:.40}'.", id.as_str()))
}

/// Which of a game and its copy has the game's notes.
#[derive(Clone, Copy, PartialEq)]
pub enum NotesGoTo {
    Game,
    Copy,
    Both,
}

impl Store {
    /// Stores all of these games or none. Each is new, or replaces the revision before its own.
    pub fn save<'a>(&self, records: impl IntoIterator<Item = &'a Record>) -> Result<(), StoreError> {
        let prepare = |record| (NewRow::of(record), NewResult::of(record), ClubGameEvent::of(record));
        let rows = Vec::from_iter(records.into_iter().map(prepare));
        let changes_club = rows.iter().any(|(_, _, event)| event.is_some());
        self.change(move |transaction| {
            for (row, result, event) in rows {
                row.write(transaction)?;
                if let Some(result) = result {
                    result.write(transaction)?;
                }
                if let Some(event) = event {
                    event.write(transaction)?;
                }
            }
            Ok(())
        })?;
        if changes_club {
            self.note_club_change();
        }
        Ok(())
    }

    /// Stores a game that an undo or a restart has changed, together with `copy`, which is the game as it was.
    /// The copy takes over the result, the review and the faults.
    pub fn save_with_copy(&self, record: &Record, copy: &Record, notes: NotesGoTo) -> Result<(), StoreError> {
        let mut statements = vec![
            "UPDATE games SET created_at = (SELECT created_at FROM games WHERE id = ?1) WHERE id = ?2",
            "UPDATE results SET game = ?2 WHERE game = ?1",
            "UPDATE faults SET game = ?2 WHERE game = ?1",
            "UPDATE reviews SET id = ?2 WHERE id = ?1",
        ];
        statements.extend(match notes {
            NotesGoTo::Game => None,
            NotesGoTo::Copy => Some("UPDATE notes SET id = ?2 WHERE id = ?1"),
            NotesGoTo::Both => {
                Some("INSERT INTO notes SELECT ?2, player, revision, pgn FROM notes WHERE id = ?1")
            }
        });
        let game = NewRow::of(record);
        let copy = NewRow::of(copy);
        self.change(move |transaction| {
            copy.write(transaction)?;
            for statement in statements {
                transaction.execute(statement, [game.id.as_str(), copy.id.as_str()])?;
            }
            game.write(transaction)
        })
    }

    /// How long ago a game last changed, in whole seconds.
    pub fn idle_time(&self, id: &GameId) -> Result<Duration, StoreError> {
        let query = "SELECT max(0, unixepoch() - updated_at - 1) FROM games WHERE id = ?";
        Ok(Duration::from_secs(self.select_one(query, [id.as_str()], |row| row.get(0))?.unwrap_or(0)))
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
