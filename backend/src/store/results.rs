//! The results of rated games.

use arbiter::ladder;
use engine::Color;
use engine::search::Level;
use model::{GameId, Player, Snapshot, Variant};
use rusqlite::{Connection, Row, params};

use super::{Store, StoreError};
use crate::players::PlayerId;
use crate::record::Record;

const SELECT: &str = "SELECT rowid, *, unixepoch(replace(date, '.', '-')) / 86400 AS day FROM results";

/// The result of one rated game.
pub struct RatedResult {
    /// A later result has a higher rowid.
    pub rowid: i64,
    /// `None` once the game has been deleted.
    pub game: Option<GameId>,
    pub level: Level,
    /// The opponent's rating, if it played between `level` and the next one.
    pub matched_rating: Option<i32>,
    pub side: Color,
    pub winner: Option<Color>,
    pub date: String,
    /// The same date in days since 1970.
    pub day: Option<u64>,
}

impl RatedResult {
    /// Returns `None` for a damaged row.
    fn read(row: &Row) -> rusqlite::Result<Option<RatedResult>> {
        let Ok(level) = row.get::<_, i64>("level")?.try_into() else { return Ok(None) };
        let Ok(side) = row.get::<_, String>("side")?.parse() else { return Ok(None) };
        Ok(Some(RatedResult {
            rowid: row.get("rowid")?,
            game: row.get::<_, Option<String>>("game")?.map(GameId::from),
            level,
            matched_rating: row.get("matched_rating")?,
            side,
            winner: row.get::<_, Option<String>>("winner")?.and_then(|winner| winner.parse().ok()),
            date: row.get("date")?,
            day: row.get("day").ok(),
        }))
    }
}

/// A result that is ready to be written. Its player, variant and date are those of its game's row.
pub struct NewResult {
    game: GameId,
    level: Level,
    matched_rating: Option<i32>,
    side: Color,
}

impl NewResult {
    pub fn of(record: &Record) -> Option<NewResult> {
        let (side, opponent) = record.rated_pairing()?;
        let (level, matched_rating) = match opponent {
            Player::Matched(rating) => (ladder::level_below(rating, record.game.variant()), Some(rating)),
            other => (other.level()?, None),
        };
        let counts = record.result().0.has_result() && record.ply() >= Snapshot::LEAST_RATED_PLIES;
        counts.then(|| NewResult { game: record.id.clone(), level, matched_rating, side })
    }

    pub fn write(&self, connection: &Connection) -> rusqlite::Result<()> {
        let statement = "INSERT OR IGNORE INTO results
            SELECT player, id, variant, ?, ?, winner, strftime('%Y.%m.%d', updated_at, 'unixepoch', 'localtime'), ?
            FROM games WHERE id = ?";
        connection
            .execute(
                statement,
                params![self.level.number(), self.side.name(), self.matched_rating, self.game.as_str()],
            )
            .map(drop)
    }
}

impl Store {
    /// Returns a player's results in one variant after a rowid, the earliest first. A damaged row is left
    /// out.
    pub fn results_after(
        &self,
        player: &PlayerId,
        variant: Variant,
        rowid: i64,
    ) -> Result<Vec<RatedResult>, StoreError> {
        let query = &format!("{SELECT} WHERE player = ? AND variant = ? AND rowid > ? ORDER BY rowid");
        let rows = self.select(query, (player, variant.name(), rowid), RatedResult::read)?;
        Ok(rows.into_iter().flatten().collect())
    }

    /// Returns a player's result in one game, if that game was rated.
    pub fn result_of(&self, player: &PlayerId, game: &GameId) -> Result<Option<RatedResult>, StoreError> {
        let query = &format!("{SELECT} WHERE game = ? AND player = ?");
        Ok(self.select_one(query, (game.as_str(), player), RatedResult::read)?.flatten())
    }
}
