//! Each player's latest run of ever harder puzzles.

use model::{StreakRun, Variant};

use super::{Store, StoreError};
use crate::players::PlayerId;

#[derive(Default)]
pub struct Streak {
    pub run: StreakRun,
    /// The puzzle that has been posed and not yet solved or missed.
    pub puzzle: Option<String>,
}

impl Store {
    pub fn streak(&self, player: &PlayerId, variant: Variant) -> Result<Streak, StoreError> {
        let query = "SELECT * FROM streaks WHERE player = ? AND variant = ?";
        let found = self.select_one(query, (player, variant.name()), |row| {
            let run = StreakRun {
                length: row.get("length")?,
                is_over: row.get("is_over")?,
                best: row.get("best")?,
            };
            Ok(Streak { run, puzzle: row.get("puzzle")? })
        })?;
        Ok(found.unwrap_or_default())
    }

    pub fn save_streak(&self, player: &PlayerId, variant: Variant, streak: Streak) -> Result<(), StoreError> {
        let Streak { run, puzzle } = streak;
        let values = (player.clone(), variant.name(), run.length, run.best, run.is_over, puzzle);
        self.execute("REPLACE INTO streaks VALUES (?, ?, ?, ?, ?, ?)", values)
    }
}
