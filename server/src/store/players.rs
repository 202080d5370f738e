//! A player's profile, and the games that they played themselves.

use engine::search::Level;
use model::{Choices, Player, Profile, Sides, Summary, Variant};
use rusqlite::{OptionalExtension, params};
use serde_json::json;

use super::filter::{Condition, FINISHED};
use super::row::{self, Stored, name_of};
use super::{Store, StoreError};
use crate::access::Visitor;

/// As the index `games_played` has it.
const PLAYED_HERE: &str = "kind IN ('engine', 'friend', 'board')";
const IS_SEATED: &str = r#"kind != 'friend' AND coalesce(creator, '') = ? AND '"human"' IN (white, black)
    OR ? IN (white_seat, black_seat)"#;
const IS_NAMED: &str = "kind = 'imported' AND coalesce(creator, '') = ?
    AND (white_name COLLATE NOCASE IN (SELECT value FROM json_each(?))
        OR black_name COLLATE NOCASE IN (SELECT value FROM json_each(?)))";
const LAST_CREATED: &str = "ORDER BY created_at DESC, rowid DESC LIMIT 1";

fn played_by(visitor: &Visitor) -> Condition {
    Condition::default().and(PLAYED_HERE).with(IS_SEATED, [visitor.profile(), visitor.key.0.clone()])
}

impl Store {
    pub fn profile(&self, visitor: &Visitor) -> Result<Profile, StoreError> {
        let found: Option<(Option<String>, String)> = self.read(|connection| {
            let mut query =
                connection.prepare_cached("SELECT name, aliases FROM profiles WHERE player = ?")?;
            Ok(query.query_row([visitor.profile()], |row| row.try_into()).optional()?)
        })?;
        let (name, aliases) = found.unwrap_or_default();
        Ok(Profile { name, aliases: serde_json::from_str(&aliases).unwrap_or_default() })
    }

    pub fn save_profile(&self, visitor: &Visitor, profile: Profile) -> Result<(), StoreError> {
        let player = visitor.profile();
        self.change(move |transaction| {
            let values = params![player, profile.name, json!(profile.aliases).to_string()];
            Ok(transaction.execute("REPLACE INTO profiles VALUES (?, ?, ?)", values).map(drop)?)
        })
    }

    pub fn has_data_of(&self, visitor: &Visitor) -> Result<bool, StoreError> {
        let query = "SELECT EXISTS (SELECT 1 FROM profiles WHERE player = ?1)
            OR EXISTS (SELECT 1 FROM results WHERE player = ?1)
            OR EXISTS (SELECT 1 FROM attempts WHERE solver = ?1)
            OR EXISTS (SELECT 1 FROM lessons WHERE solver = ?1)
            OR EXISTS (SELECT 1 FROM games WHERE creator = ?1)
            OR ?1 = '' AND EXISTS (SELECT 1 FROM games WHERE creator IS NULL)
            OR EXISTS (SELECT 1 FROM games WHERE white_seat = ?2 OR black_seat = ?2)";
        let values = [visitor.profile(), visitor.key.0.clone()];
        self.read(|connection| Ok(connection.query_row(query, values, |row| row.get(0))?))
    }

    /// How many games await them, and the latest few. One with no move counts only if a friend is involved.
    pub fn ongoing_games(&self, visitor: &Visitor, most: usize) -> Result<(usize, Vec<Summary>), StoreError> {
        let condition = played_by(visitor).and("outcome = 'ongoing' AND (length > 0 OR kind = 'friend')");
        let order = ("SELECT id FROM games", "ORDER BY updated_at DESC, rowid DESC");
        let ids: Vec<String> = condition.select(self, order, |row| row.get(0))?;
        Ok((ids.len(), self.summaries(visitor, &ids[..ids.len().min(most)])?))
    }

    pub fn last_finished_game(&self, visitor: &Visitor) -> Result<Option<Summary>, StoreError> {
        let latest = ("SELECT id FROM games", "ORDER BY updated_at DESC, rowid DESC LIMIT 1");
        let ids =
            played_by(visitor).and(FINISHED).and("length > 0").select(self, latest, |row| row.get(0))?;
        Ok(self.summaries(visitor, &ids)?.pop())
    }

    /// The latest that they finished here or are named in, the last first.
    pub fn finished_games(
        &self,
        visitor: &Visitor,
        variant: Variant,
        most: usize,
    ) -> Result<Vec<Summary>, StoreError> {
        let names = json!(Vec::from_iter(self.profile(visitor)?.names())).to_string();
        let named = (names != "[]")
            .then(|| Condition::default().with(IS_NAMED, [visitor.profile(), names.clone(), names]));
        let latest = format!("ORDER BY played_on DESC, rowid DESC LIMIT {most}");
        let mut found: Vec<(String, i64, String)> = Vec::new();
        for condition in named.into_iter().chain([played_by(visitor)]) {
            let condition = condition.and(FINISHED).with("variant = ?", [name_of(variant)]);
            found.extend(condition.select(
                self,
                ("SELECT played_on, rowid, id FROM games", &latest),
                |row| row.try_into(),
            )?);
        }
        found.sort_unstable();
        self.summaries(visitor, &Vec::from_iter(found.into_iter().rev().take(most).map(|(.., id)| id)))
    }

    pub fn last_level(&self, visitor: &Visitor, variant: Variant) -> Result<Option<Level>, StoreError> {
        let level = "SELECT coalesce(white ->> 'level', black ->> 'level') AS level FROM games";
        let condition = played_by(visitor).and("level NOT NULL").with("variant = ?", [name_of(variant)]);
        let last: Vec<i64> = condition.select(self, (level, LAST_CREATED), |row| row.get(0))?;
        Ok(last.first().and_then(|&number| number.try_into().ok()))
    }

    /// Those of the last game that they set up.
    pub fn last_choices(&self, visitor: &Visitor) -> Result<Option<Choices>, StoreError> {
        let created =
            Condition::default().and(PLAYED_HERE).with("coalesce(creator, '') = ?", [visitor.profile()]);
        let last = created.select(self, (row::SELECT, LAST_CREATED), Stored::read)?;
        Ok(last.first().and_then(|row| row.record().ok()).map(|record| {
            let own = record.seats_of(visitor).pop().unwrap_or(record.game.variant().style().first_mover);
            let players = match record.friends {
                Some(_) => Sides::from_fn(|color| if color == own { Player::Human } else { Player::Open }),
                None => record.players,
            };
            Choices {
                variant: record.game.variant(),
                players,
                clock: record.clock.map(|clock| clock.control),
            }
        }))
    }
}
