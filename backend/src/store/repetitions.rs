//! What comes back at growing intervals until it is learned: the puzzles of "My mistakes", and the moves of a
//! repertoire. Both are called puzzles here.

use model::{GameId, Line};
use rusqlite::Connection;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Store, StoreError};
use crate::players::PlayerId;

/// The days until a puzzle comes back after each clean solution in a row. After one more, it is learned.
const INTERVALS: [u32; 5] = [1, 3, 7, 21, 60];

const SCHEDULE: &str = "INSERT OR IGNORE INTO repetitions (player, puzzle) VALUES (?, ?)";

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

/// A puzzle in a player's schedule.
pub struct Repetition {
    pub puzzle: String,
    pub is_due: bool,
    /// Whether the latest try had a wrong move or help.
    pub has_slipped: bool,
}

const SELECT: &str =
    "SELECT puzzle, coalesce(due_at <= unixepoch(), 0), has_slipped FROM repetitions WHERE player = ?1";

fn read_repetition(row: &rusqlite::Row) -> rusqlite::Result<Repetition> {
    Ok(Repetition { puzzle: row.get(0)?, is_due: row.get(1)?, has_slipped: row.get(2)? })
}

/// Brings every player's faults in a game into line with a new review, which found only `faults`.
pub(super) fn revise_faults(
    connection: &Connection,
    game: &GameId,
    faults: &[(String, OwnFault)],
) -> rusqlite::Result<()> {
    let puzzles = json!(Vec::from_iter(faults.iter().map(|(puzzle, _)| puzzle))).to_string();
    let withdraw = "DELETE FROM faults WHERE game = ? AND puzzle NOT IN (SELECT value FROM json_each(?))";
    connection.execute(withdraw, [game.as_str(), &puzzles])?;
    for (puzzle, fault) in faults {
        let update = "UPDATE faults SET fault = ? WHERE game = ? AND puzzle = ?";
        connection.execute(update, [&json!(fault).to_string(), game.as_str(), puzzle])?;
    }
    Ok(())
}

impl Store {
    /// Adds a game's faults, each with its puzzle's id. A puzzle that the player already has keeps its
    /// schedule, and lasts for as long as any of its games does.
    pub fn add_faults(
        &self,
        player: &PlayerId,
        game: &GameId,
        faults: Vec<(String, OwnFault)>,
    ) -> Result<(), StoreError> {
        let add_fault = "INSERT OR IGNORE INTO faults SELECT ?, ?, id, ? FROM games WHERE id = ?";
        let player = player.clone();
        let game = game.clone();
        self.change(move |transaction| {
            for (puzzle, fault) in faults {
                if transaction
                    .execute(add_fault, (&player, &puzzle, json!(fault).to_string(), game.as_str()))?
                    > 0
                {
                    transaction.execute(SCHEDULE, (&player, &puzzle))?;
                }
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
        let query = "SELECT game, fault FROM faults WHERE player = ? AND puzzle = ? ORDER BY rowid DESC";
        let found = self.select_one(query, (player, puzzle), |row| {
            let game: String = row.get("game")?;
            let fault = serde_json::from_str(row.get_ref("fault")?.as_str()?).ok();
            Ok(fault.map(|fault| (game.into(), fault)))
        })?;
        Ok(found.flatten())
    }

    /// Returns the puzzles that a player has not learned yet. The one that has been due longest comes first.
    pub fn repetitions(&self, player: &PlayerId) -> Result<Vec<Repetition>, StoreError> {
        self.select(
            &format!("{SELECT} AND due_at NOT NULL ORDER BY due_at, rowid"),
            [player],
            read_repetition,
        )
    }

    /// Returns a player's puzzles whose ids begin with `prefix`, also those that are learned.
    pub fn repetitions_under(&self, player: &PlayerId, prefix: &str) -> Result<Vec<Repetition>, StoreError> {
        let query = format!("{SELECT} AND substr(puzzle, 1, length(?2)) = ?2");
        self.select(&query, (player, prefix), read_repetition)
    }

    /// Makes a puzzle due at once, unless it has a schedule already.
    pub fn schedule(&self, player: &PlayerId, puzzle: String) -> Result<(), StoreError> {
        self.execute(SCHEDULE, (player.clone(), puzzle))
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

    /// Whether a player's present try at a puzzle has had a wrong move or help.
    pub fn has_slipped(&self, player: &PlayerId, puzzle: &str) -> Result<bool, StoreError> {
        let query = "SELECT 1 FROM repetitions WHERE player = ? AND puzzle = ? AND has_slipped";
        Ok(self.select_one(query, (player, puzzle), |_| Ok(()))?.is_some())
    }

    /// Starts a new try at a puzzle, which owes nothing to the slips of the last.
    pub fn begin_try(&self, player: &PlayerId, puzzle: &str) -> Result<(), StoreError> {
        if !self.has_slipped(player, puzzle)? {
            return Ok(());
        }
        let statement = "UPDATE repetitions SET has_slipped = 0 WHERE player = ? AND puzzle = ?";
        self.execute(statement, (player.clone(), puzzle.to_owned()))
    }

    /// Records a wrong move or any help. The puzzle is then due at once, and its intervals start again.
    pub fn record_slip(&self, player: &PlayerId, puzzle: String) -> Result<(), StoreError> {
        let statement = "INSERT INTO repetitions (player, puzzle, has_slipped) VALUES (?, ?, 1)
                         ON CONFLICT DO UPDATE SET has_slipped = 1, successes = 0, due_at = unixepoch()";
        self.execute(statement, (player.clone(), puzzle))
    }

    /// Records a solution with no slip. It moves the puzzle to its next interval only if the puzzle was due.
    pub fn record_success(&self, player: &PlayerId, puzzle: String) -> Result<(), StoreError> {
        // A puzzle comes back at the start of its day, so that a daily habit need not keep to the hour.
        let statement = "UPDATE repetitions SET successes = successes + 1,
                         due_at = unixepoch('now', 'localtime', 'start of day', (?3 ->> successes) || ' days', 'utc')
                         WHERE player = ?1 AND puzzle = ?2 AND due_at <= unixepoch()";
        self.execute(statement, (player.clone(), puzzle, json!(INTERVALS).to_string()))
    }
}
