//! "My mistakes": the puzzles that come back until they are learned.

use model::Line;
use rusqlite::{OptionalExtension, params};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Store, StoreError};
use crate::access::Visitor;

/// The days until a puzzle comes back after each clean solution in a row. After one more it is learned.
const INTERVALS: [u32; 5] = [1, 3, 7, 21, 60];

/// A fault as a puzzle. It stands on its own, so that undoing the game or redoing its review does not spoil it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OwnFault {
    /// The opponent's last move, if there was one, and where it was played.
    pub lead_in: Line,
    /// Codes.
    pub played: String,
    pub better: String,
}

impl Store {
    /// Each has its puzzle's id. Those that the solver has had before are left as they are.
    pub fn add_faults(
        &self,
        solver: &Visitor,
        game: String,
        faults: Vec<(String, OwnFault)>,
    ) -> Result<(), StoreError> {
        let statement = "INSERT OR IGNORE INTO repetitions (solver, puzzle, game, fault) SELECT ?, ?, id, ? FROM games WHERE id = ?";
        let solver = solver.profile();
        self.change(move |transaction| {
            for (id, fault) in faults {
                transaction.execute(statement, params![solver, id, json!(fault).to_string(), game])?;
            }
            Ok(())
        })
    }

    /// With its game's id.
    pub fn own_fault(
        &self,
        solver: &Visitor,
        puzzle: &str,
    ) -> Result<Option<(String, OwnFault)>, StoreError> {
        let query = "SELECT game, fault FROM repetitions WHERE solver = ? AND puzzle = ? AND fault NOT NULL";
        let found: Option<(String, String)> = self.read(|connection| {
            Ok(connection.query_row(query, [&solver.profile(), puzzle], |row| row.try_into()).optional()?)
        })?;
        Ok(found.and_then(|(game, fault)| Some((game, serde_json::from_str(&fault).ok()?))))
    }

    /// The ids of those that are not learned yet, each with whether it is due. The longest due comes first.
    pub fn repetitions(&self, solver: &Visitor) -> Result<Vec<(String, bool)>, StoreError> {
        let query = "SELECT puzzle, due_at <= unixepoch() FROM repetitions WHERE solver = ? AND due_at NOT NULL ORDER BY due_at, rowid";
        self.read(|connection| {
            let mut query = connection.prepare_cached(query)?;
            Ok(query.query_map([solver.profile()], |row| row.try_into())?.collect::<Result<_, _>>()?)
        })
    }

    /// A wrong move or any help makes a puzzle due at once, and starts its intervals again.
    pub fn note_slip(&self, solver: &Visitor, puzzle: String) -> Result<(), StoreError> {
        let statement = "INSERT INTO repetitions (solver, puzzle, has_slipped) VALUES (?, ?, 1)
                         ON CONFLICT DO UPDATE SET has_slipped = 1, successes = 0, due_at = unixepoch()";
        let solver = solver.profile();
        self.change(move |transaction| Ok(transaction.execute(statement, [solver, puzzle]).map(drop)?))
    }

    /// A puzzle has been played to its end. That counts only if it was due, and there was no slip on the way.
    pub fn note_ending(&self, solver: &Visitor, puzzle: String) -> Result<(), StoreError> {
        // It comes back in the morning of its day, so that a daily habit need not keep to the hour.
        let statement = "UPDATE repetitions SET has_slipped = 0, successes = successes + (NOT has_slipped),
                         due_at = iif(has_slipped, due_at, unixepoch('now', 'localtime', 'start of day', (?3 ->> successes) || ' days', 'utc'))
                         WHERE solver = ?1 AND puzzle = ?2 AND due_at <= unixepoch()";
        let values = [solver.profile(), puzzle, json!(INTERVALS).to_string()];
        self.change(move |transaction| Ok(transaction.execute(statement, values).map(drop)?))
    }
}
