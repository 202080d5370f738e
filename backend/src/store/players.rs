//! Players' profiles.

use model::Profile;
use serde_json::json;

use super::{Store, StoreError};
use crate::players::{PlayerId, Visitor};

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
}
