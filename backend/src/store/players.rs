//! A player's profile, and the games that they played themselves.

use engine::search::Level;
use model::{Choices, GameId, Player, Profile, Sides, Summary, Variant};
use serde_json::json;

use super::filter::{Condition, FINISHED};
use super::listing::read_id;
use super::row::{self, GameRow};
use super::{Store, StoreError};
use crate::players::{PlayerId, Visitor};

/// SQLite uses the index `games_played` only for a query that has exactly this condition.
const PLAYED_HERE: &str = "kind IN ('engine', 'friend', 'board')";
const IS_SEATED: &str = r#"kind != 'friend' AND player = ? AND '"human"' IN (white, black)
    OR ? IN (white_seat, black_seat)"#;
const IS_NAMED: &str = "white_name COLLATE NOCASE IN (SELECT value FROM json_each(?))
    OR black_name COLLATE NOCASE IN (SELECT value FROM json_each(?))";
const LAST_CREATED: &str = "ORDER BY created_at DESC, rowid DESC LIMIT 1";

/// The games in which a visitor has a seat.
fn played_by(visitor: &Visitor) -> Condition {
    Condition::default()
        .and(PLAYED_HERE)
        .with_each(IS_SEATED, [visitor.player.as_str(), visitor.browser.as_str()])
}

impl Store {
    pub fn profile(&self, player: &PlayerId) -> Result<Profile, StoreError> {
        let found = self.select_one("SELECT name, aliases FROM players WHERE id = ?", [player], |row| {
            let aliases = serde_json::from_str(row.get_ref("aliases")?.as_str()?).unwrap_or_default();
            Ok(Profile { name: row.get("name")?, aliases })
        })?;
        Ok(found.unwrap_or_default())
    }

    pub fn save_profile(&self, player: &PlayerId, profile: Profile) -> Result<(), StoreError> {
        let statement = "INSERT INTO players (id, name, aliases) VALUES (?1, ?2, ?3)
                         ON CONFLICT (id) DO UPDATE SET name = ?2, aliases = ?3";
        self.execute(statement, (player.clone(), profile.name, json!(profile.aliases).to_string()))
    }

    /// Whether a visitor has stored anything. The owner's row in `players` is there from the start, so it
    /// counts only once it has a name.
    pub fn has_data_of(&self, visitor: &Visitor) -> Result<bool, StoreError> {
        let query = "SELECT EXISTS (SELECT 1 FROM players WHERE id = ?1 AND (role = 'guest' OR name NOT NULL OR aliases != '[]'))
            OR EXISTS (SELECT 1 FROM results WHERE player = ?1)
            OR EXISTS (SELECT 1 FROM attempts WHERE player = ?1)
            OR EXISTS (SELECT 1 FROM lessons WHERE player = ?1)
            OR EXISTS (SELECT 1 FROM games WHERE player = ?1)
            OR EXISTS (SELECT 1 FROM games WHERE white_seat = ?2 OR black_seat = ?2)";
        Ok(self.select_one(query, (&visitor.player, &visitor.browser), |row| row.get(0))? == Some(true))
    }

    /// Returns how many unfinished games a visitor has, and the latest `limit` of them. A game with no move
    /// counts only if it is against a friend.
    pub fn ongoing_games(
        &self,
        visitor: &Visitor,
        limit: usize,
    ) -> Result<(usize, Vec<Summary>), StoreError> {
        let condition = played_by(visitor).and("outcome = 'ongoing' AND (length > 0 OR kind = 'friend')");
        let ids = condition.select(
            self,
            ("SELECT id FROM games", "ORDER BY updated_at DESC, rowid DESC"),
            read_id,
        )?;
        Ok((ids.len(), self.summaries(visitor, &ids[..ids.len().min(limit)])?))
    }

    pub fn last_finished_game(&self, visitor: &Visitor) -> Result<Option<Summary>, StoreError> {
        let latest = ("SELECT id FROM games", "ORDER BY updated_at DESC, rowid DESC LIMIT 1");
        let ids = played_by(visitor).and(FINISHED).and("length > 0").select(self, latest, read_id)?;
        Ok(self.summaries(visitor, &ids)?.pop())
    }

    /// The latest `limit` finished games that a visitor played here, or imported under one of their names.
    /// The latest comes first.
    pub fn finished_games(
        &self,
        visitor: &Visitor,
        variant: Variant,
        limit: usize,
    ) -> Result<Vec<Summary>, StoreError> {
        let profile = self.profile(&visitor.player)?;
        let names = Vec::from_iter(profile.names());
        let mut conditions = vec![played_by(visitor)];
        if !names.is_empty() {
            let imported =
                Condition::default().with("kind = 'imported' AND player = ?", visitor.player.as_str());
            conditions.push(imported.with(IS_NAMED, &json!(names).to_string()));
        }
        let latest = format!("ORDER BY played_on DESC, rowid DESC LIMIT {limit}");
        let mut found: Vec<(String, i64, GameId)> = Vec::new();
        for condition in conditions {
            let condition = condition.and(FINISHED).with("variant = ?", variant.name());
            let query = ("SELECT played_on, rowid, id FROM games", latest.as_str());
            found.extend(condition.select(self, query, |row| Ok((row.get(0)?, row.get(1)?, read_id(row)?)))?);
        }
        found.sort_unstable();
        self.summaries(visitor, &Vec::from_iter(found.into_iter().rev().take(limit).map(|(.., id)| id)))
    }

    /// The level that a visitor last played in a variant.
    pub fn last_level(&self, visitor: &Visitor, variant: Variant) -> Result<Option<Level>, StoreError> {
        let level = "SELECT coalesce(white ->> 'level', black ->> 'level') AS level FROM games";
        let condition = played_by(visitor).and("level NOT NULL").with("variant = ?", variant.name());
        let last: Vec<i64> = condition.select(self, (level, LAST_CREATED), |row| row.get(0))?;
        Ok(last.first().and_then(|&number| number.try_into().ok()))
    }

    /// What a visitor chose for the last game that they set up.
    pub fn last_choices(&self, visitor: &Visitor) -> Result<Option<Choices>, StoreError> {
        let created = Condition::default().and(PLAYED_HERE).with("player = ?", visitor.player.as_str());
        let last = created.select(self, (row::SELECT_MAIN_LINE, LAST_CREATED), GameRow::read)?;
        let Some(record) = last.first().and_then(|row| row.record().ok()) else { return Ok(None) };
        let variant = record.game.variant();
        let players = if record.friends().is_some() {
            let own = record.only_seat_of(visitor).unwrap_or(variant.style().first_mover);
            Some(Sides::from_fn(|color| if color == own { Player::Human } else { Player::Open }))
        } else {
            record.kind.players()
        };
        Ok(players.map(|players| Choices {
            variant,
            players,
            clock: record.clock().map(|clock| clock.control),
        }))
    }
}
