//! "My mistakes": the puzzles that come back at growing intervals until they are learned.

use model::{GameId, Line};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Store, StoreError};
use crate::players::PlayerId;

/// The days until a puzzle comes back after each clean solution in a row. After one more, it is learned.
const INTERVALS: [u32; 5] = [1, 3, 7, 21, 60];

/// A fault from a player's own game, as a puzzle. It holds all that it needs, so that undoing the game or
/// redoing its review does not spoil it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OwnFault {
    /// The opponent's last move, if there was one, and the position in which it was played.
    pub lead_in: Line,
    /// The code of the move that was played.
    pub played: String,
    /// The code of the engine's move.
    pub better: String,
}

/// A puzzle that a player has not learned yet.
pub struct Repetition {
    pub puzzle: String,
    pub is_due: bool,
}

impl Store {
    /// Adds a game's faults, each with its puzzle's id. A puzzle that the player already has is left as it
    /// is.
    pub fn add_faults(
        &self,
        player: &PlayerId,
        game: &GameId,
        faults: Vec<(String, OwnFault)>,
    ) -> Result<(), StoreError> {
        let statement = "INSERT OR IGNORE INTO repetitions (player, puzzle, game, fault)
                         SELECT ?, ?, id, ? FROM games WHERE id = ?";
        let player = player.clone();
        let game = game.clone();
        self.change(move |transaction| {
            for (puzzle, fault) in faults {
                transaction.execute(statement, (&player, puzzle, json!(fault).to_string(), game.as_str()))?;
            }
            Ok(())
        })
    }

    /// Returns the fault behind a puzzle, with the id of the game in which the player made it.
    pub fn own_fault(
        &self,
        player: &PlayerId,
        puzzle: &str,
    ) -> Result<Option<(GameId, OwnFault)>, StoreError> {
        let query = "SELECT game, fault FROM repetitions WHERE player = ? AND puzzle = ? AND fault NOT NULL";
        let found = self.select_one(query, (player, puzzle), |row| {
            let game: String = row.get("game")?;
            let fault = serde_json::from_str(row.get_ref("fault")?.as_str()?).ok();
            Ok(fault.map(|fault| (game.into(), fault)))
        })?;
        Ok(found.flatten())
    }

    /// Returns the puzzles that a player has not learned yet. The one that has been due longest comes first.
    pub fn repetitions(&self, player: &PlayerId) -> Result<Vec<Repetition>, StoreError> {
        let query = "SELECT puzzle, due_at <= unixepoch() AS is_due FROM repetitions
                     WHERE player = ? AND due_at NOT NULL ORDER BY due_at, rowid";
        self.select(query, [player], |row| {
            Ok(Repetition { puzzle: row.get("puzzle")?, is_due: row.get("is_due")? })
        })
    }

    /// Counts a player's due puzzles whose ids `is_wanted` accepts. The query reads only an index.
    pub fn count_due(
        &self,
        player: &PlayerId,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<usize, StoreError> {
        let query = "SELECT puzzle FROM repetitions WHERE player = ? AND due_at <= unixepoch()";
        let wanted = self.select(query, [player], |row| Ok(is_wanted(row.get_ref(0)?.as_str()?)))?;
        Ok(wanted.into_iter().filter(|&is_wanted| is_wanted).count())
    }

    /// Records a wrong move or any help. The puzzle is then due at once, and its intervals start again.
    pub fn record_slip(&self, player: &PlayerId, puzzle: String) -> Result<(), StoreError> {
        let statement = "INSERT INTO repetitions (player, puzzle, has_slipped) VALUES (?, ?, 1)
                         ON CONFLICT DO UPDATE SET has_slipped = 1, successes = 0, due_at = unixepoch()";
        self.execute(statement, (player.clone(), puzzle))
    }

    /// Records that a puzzle was played to its end. That is a success only if it was due, and there was no
    /// slip.
    pub fn record_ending(&self, player: &PlayerId, puzzle: String) -> Result<(), StoreError> {
        // A puzzle comes back at the start of its day, so that a daily habit need not keep to the hour.
        let statement = "UPDATE repetitions SET has_slipped = 0, successes = successes + (NOT has_slipped),
                         due_at = iif(has_slipped, due_at, unixepoch('now', 'localtime', 'start of day', (?3 ->> successes) || ' days', 'utc'))
                         WHERE player = ?1 AND puzzle = ?2 AND due_at <= unixepoch()";
        self.execute(statement, (player.clone(), puzzle, json!(INTERVALS).to_string()))
    }
}
