//! Stored reviews.

use model::GameId;

use super::repetitions::{OwnFault, revise_faults};
use super::{Store, StoreError};
use crate::record::{Record, Verdicts};

impl Store {
    /// Returns a game's review, unless it has none, or its moves have changed since.
    pub fn verdicts(&self, record: &Record) -> Result<Option<Verdicts>, StoreError> {
        let query = "SELECT verdicts FROM reviews WHERE id = ? AND key = ?";
        let json: Option<String> =
            self.select_one(query, (record.id.as_str(), record.review_key()), |row| row.get(0))?;
        Ok(json.and_then(|json| Verdicts::read(&json, &record.game)))
    }

    /// Whether a game has ever been reviewed. The review is stale if the game's moves have changed since.
    pub fn has_review(&self, id: &GameId) -> Result<bool, StoreError> {
        Ok(self.select_one("SELECT 1 FROM reviews WHERE id = ?", [id.as_str()], |_| Ok(()))?.is_some())
    }

    /// Stores a game's review, which found `faults`. It does nothing if the game has been deleted meanwhile.
    pub fn save_verdicts(
        &self,
        record: &Record,
        verdicts: &Verdicts,
        faults: Vec<(String, OwnFault)>,
    ) -> Result<(), StoreError> {
        let statement = "REPLACE INTO reviews SELECT id, ?2, ?3 FROM games WHERE id = ?1";
        let id = record.id.clone();
        let values = (id.to_string(), record.review_key(), verdicts.to_json());
        self.change(move |transaction| {
            transaction.execute(statement, values)?;
            Ok(revise_faults(transaction, &id, &faults)?)
        })
    }
}
