//! Deleting games. A large deletion first lists its games in the `deletions` table, so that it can be finished
//! even if its request or its process ends early.

use model::{DeletionPlan, Filter, GameId};
use rusqlite::Connection;
use serde_json::json;

use super::filter::Condition;
use super::listing::read_id;
use super::{Store, StoreError, files, reserve};
use crate::players::Visitor;

/// The games that hold work of a player's: a review, notes, or changes that were saved over an import.
const HAS_WORK: &str = "id IN (SELECT id FROM reviews) OR id IN (SELECT id FROM notes)
    OR kind = 'analysis' OR kind = 'imported' AND revision > 0";
/// A saved analysis is a chapter too, but its study may be nothing more than itself.
const IS_PART_OF_A_STUDY: &str = "id IN (SELECT game FROM chapters AS own JOIN studies ON studies.id = study
    WHERE studies.name NOT NULL OR (SELECT count(*) FROM chapters WHERE study = own.study) > 1)";
const IS_UNTOUCHED: &str = "revision = 0 AND id NOT IN (SELECT id FROM reviews)";
const IS_IN_ONE_IMPORT: &str = "id NOT IN (SELECT game FROM duplicates)";

/// The games that a deletion is about.
#[derive(Clone)]
pub enum Doomed {
    Matching(Filter),
    /// The games of an import, apart from those with work in them and those that another import also held.
    Import(String),
}

impl Doomed {
    /// The filter that finds these games, along with those that will be kept.
    fn filter(&self) -> Filter {
        match self {
            Doomed::Matching(filter) => filter.clone(),
            Doomed::Import(id) => Filter { import: Some(id.clone()), ..Filter::default() },
        }
    }

    fn condition(&self, visitor: &Visitor) -> Condition {
        let mut condition = Condition::new(visitor, &self.filter());
        if let Doomed::Import(_) = self {
            condition = condition.and(IS_UNTOUCHED).and(IS_IN_ONE_IMPORT);
        }
        if !visitor.is_owner() {
            let is_theirs_alone = "player = ? AND occasion IS NULL AND coalesce(white_seat, ?) = ? AND coalesce(black_seat, ?) = ?";
            condition = condition.with(is_theirs_alone, visitor.player.as_str());
        }
        condition
    }
}

impl Store {
    /// Counts what a deletion would take, and what it would keep.
    pub fn plan_deletion(&self, visitor: &Visitor, doomed: &Doomed) -> Result<DeletionPlan, StoreError> {
        let games = doomed.condition(visitor).count(self, "games")?;
        Ok(DeletionPlan {
            games,
            with_work: doomed.condition(visitor).and(HAS_WORK).count(self, "games")?,
            chapters: doomed.condition(visitor).and(IS_PART_OF_A_STUDY).count(self, "games")?,
            of_guests: doomed
                .condition(visitor)
                .with("player != ?", visitor.player.as_str())
                .count(self, "games")?,
            kept: self.count(visitor, &doomed.filter())?.saturating_sub(games),
        })
    }

    /// Lists a deletion's games as due for deletion, and returns their ids.
    pub fn begin_deletion(&self, visitor: &Visitor, doomed: &Doomed) -> Result<Vec<GameId>, StoreError> {
        let ids = doomed.condition(visitor).select(self, ("SELECT id FROM games", ""), read_id)?;
        let listed = json!(ids).to_string();
        let statement = "INSERT OR IGNORE INTO deletions SELECT id FROM games WHERE id IN (SELECT value FROM json_each(?))";
        match self.execute(statement, [listed]) {
            // A deletion is how one makes room, so on a full disk it goes ahead without its list.
            Err(error) if !error.may_be_lack_of_room() => Err(error),
            _ => Ok(ids),
        }
    }

    /// Ends a deletion whose games are gone, and returns how many games it has kept.
    pub fn end_deletion(&self, visitor: &Visitor, doomed: &Doomed) -> Result<usize, StoreError> {
        let kept = self.count(visitor, &doomed.filter())?;
        if let Doomed::Import(id) = doomed {
            let id = id.clone();
            self.change(move |transaction| Ok(hand_over_duplicates(transaction, &id)?))?;
        }
        Ok(kept)
    }

    /// The games that are listed as due for deletion.
    pub fn unfinished_deletion(&self) -> Result<Vec<GameId>, StoreError> {
        self.select("SELECT id FROM deletions", [], read_id)
    }

    /// How many of the games that a visitor may list are due for deletion.
    pub fn count_being_deleted(&self, visitor: &Visitor) -> Result<usize, StoreError> {
        Condition::new(visitor, &Filter::default())
            .and("id IN (SELECT id FROM deletions)")
            .count(self, "games")
    }

    pub fn delete(&self, ids: &[GameId]) -> Result<(), StoreError> {
        let ids = json!(ids).to_string();
        let directory = self.directory.clone();
        let query = "SELECT 1 FROM pairings WHERE game IN (SELECT value FROM json_each(?))";
        let changes_club = self.select_one(query, [&ids], |_| Ok(()))?.is_some();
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
        })?;
        if changes_club {
            self.note_club_change();
        }
        Ok(())
    }
}

/// Gives each remaining game of an undone import to another import that held it, if there is one.
fn hand_over_duplicates(connection: &Connection, import: &str) -> rusqlite::Result<()> {
    const STATEMENTS: [&str; 4] = [
        "DELETE FROM duplicates WHERE import = ?1",
        "UPDATE games SET import = (SELECT import FROM duplicates WHERE game = games.id)
         WHERE import = ?1 AND id IN (SELECT game FROM duplicates)",
        "DELETE FROM duplicates WHERE import != ?1 AND import = (SELECT import FROM games WHERE id = game)",
        "DELETE FROM imports WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM games WHERE import = ?1)",
    ];
    for statement in STATEMENTS {
        connection.execute(statement, [import])?;
    }
    Ok(())
}
