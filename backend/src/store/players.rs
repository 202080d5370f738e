//! Players: their profiles, and moving everything that one has stored to another.

use model::{GameId, Profile};
use serde_json::json;

use super::listing::read_id;
use super::{Store, StoreError};
use crate::players::PlayerId;

/// The tables that have a `player` column.
const PLAYER_TABLES: [&str; 14] = [
    "games",
    "imports",
    "notes",
    "results",
    "attempts",
    "repetitions",
    "faults",
    "lessons",
    "members",
    "tournaments",
    "studies",
    "lesson_results",
    "repertoires",
    "streaks",
];

/// A change to a profile. A part that is `None` stays as it is.
#[derive(Default)]
pub struct ProfileChange {
    pub name: Option<Option<String>>,
    pub aliases: Option<Vec<String>>,
}

impl Store {
    pub fn profile(&self, player: &PlayerId) -> Result<Profile, StoreError> {
        let found = self.select_one("SELECT name, aliases FROM players WHERE id = ?", [player], |row| {
            let aliases = serde_json::from_str(row.get_ref("aliases")?.as_str()?).unwrap_or_default();
            Ok(Profile { name: row.get("name")?, aliases })
        })?;
        Ok(found.unwrap_or_default())
    }

    /// Changes a profile in one statement, so that changes to its two parts cannot undo each other.
    pub fn change_profile(&self, player: &PlayerId, change: ProfileChange) -> Result<(), StoreError> {
        let statement = "INSERT INTO players (id, name, aliases) VALUES (?1, ?3, coalesce(?4, '[]'))
            ON CONFLICT (id) DO UPDATE SET name = iif(?2, ?3, name), aliases = coalesce(?4, aliases)";
        let aliases = change.aliases.map(|aliases| json!(aliases).to_string());
        self.execute(statement, (player.clone(), change.name.is_some(), change.name.flatten(), aliases))
    }

    /// Whether a player has stored anything. The owner's row in `players` is there from the start, so it
    /// counts only once it has a name.
    pub fn has_data_of(&self, player: &PlayerId) -> Result<bool, StoreError> {
        let query = "SELECT EXISTS (SELECT 1 FROM players WHERE id = ?1 AND (role = 'guest' OR name NOT NULL OR aliases != '[]'))
            OR EXISTS (SELECT 1 FROM results WHERE player = ?1)
            OR EXISTS (SELECT 1 FROM attempts WHERE player = ?1)
            OR EXISTS (SELECT 1 FROM members WHERE player = ?1)
            OR EXISTS (SELECT 1 FROM lessons WHERE player = ?1)
            OR EXISTS (SELECT 1 FROM lesson_results WHERE player = ?1)
            OR EXISTS (SELECT 1 FROM repertoires WHERE player = ?1)
            OR EXISTS (SELECT 1 FROM games WHERE player = ?1)
            OR EXISTS (SELECT 1 FROM games WHERE white_seat = ?1 OR black_seat = ?1)";
        Ok(self.select_one(query, [player], |row| row.get(0))? == Some(true))
    }

    /// Whether any guest has a game here.
    pub fn has_guests_games(&self) -> Result<bool, StoreError> {
        let query = "SELECT 1 FROM games WHERE player < ?1 OR player > ?1";
        Ok(self.select_one(query, [self.owner()], |_| Ok(()))?.is_some())
    }

    /// The games that a player has stored or has a seat in, in the order of their ids.
    pub fn games_of(&self, player: &PlayerId) -> Result<Vec<GameId>, StoreError> {
        let query =
            "SELECT id FROM games WHERE player = ?1 OR white_seat = ?1 OR black_seat = ?1 ORDER BY id";
        self.select(query, [player], read_id)
    }

    /// Gives everything that a guest has stored to another player, in one transaction. Where both have a seat
    /// in one game or notes on one game, the guest's stay with the guest.
    pub fn transfer(&self, from: &PlayerId, to: &PlayerId) -> Result<(), StoreError> {
        const SEATS_AND_PROFILE: [&str; 4] = [
            "UPDATE games SET white_seat = ?2 WHERE white_seat = ?1 AND black_seat IS NOT ?2",
            "UPDATE games SET black_seat = ?2 WHERE black_seat = ?1 AND white_seat IS NOT ?2",
            "INSERT INTO players (id, name, aliases) SELECT ?2, name, aliases FROM players WHERE id = ?1
             ON CONFLICT (id) DO UPDATE SET name = coalesce(name, excluded.name), aliases = (
                 SELECT json_group_array(value) FROM (
                     SELECT value FROM json_each(players.aliases) UNION SELECT value FROM json_each(excluded.aliases)
                 )
             )",
            "DELETE FROM players WHERE id = ?1 AND id != ?2",
        ];
        let players = [from.clone(), to.clone()];
        self.change(move |transaction| {
            let by_table = PLAYER_TABLES
                .map(|table| format!("UPDATE OR IGNORE {table} SET player = ?2 WHERE player = ?1"));
            for statement in by_table.iter().map(String::as_str).chain(SEATS_AND_PROFILE) {
                transaction.execute(statement, (&players[0], &players[1]))?;
            }
            // The other player's own progress with these puzzles and lessons is the one that counts.
            for table in
                ["attempts", "faults", "repetitions", "lessons", "lesson_results", "repertoires", "streaks"]
            {
                transaction.execute(&format!("DELETE FROM {table} WHERE player = ?"), [&players[0]])?;
            }
            Ok(())
        })?;
        self.note_club_change();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::OpenedBy;

    #[test]
    fn a_transfer_knows_every_table_that_names_a_player() {
        let directory = tempfile::tempdir().unwrap();
        let store = Store::open(directory.path(), OpenedBy::Command).unwrap();
        let query =
            "SELECT tables.name FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
                     WHERE tables.type = 'table' AND columns.name = 'player' ORDER BY 1";
        let mut known = PLAYER_TABLES;
        known.sort_unstable();
        assert_eq!(store.select(query, [], |row| row.get::<_, String>(0)).unwrap(), known);
    }
}
