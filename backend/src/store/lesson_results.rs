//! What pupils have done in a study's lessons.

use model::{GameId, LessonResult, Pupil};

use super::{Store, StoreError};
use crate::players::PlayerId;

/// An author sees this many of the latest results.
const MAX_RESULTS: usize = 5_000;

impl Store {
    /// Notes a slip in a lesson, or else its solution. The result of a solved lesson never changes.
    pub fn record_lesson(
        &self,
        chapter: &GameId,
        player: &PlayerId,
        is_solved: bool,
    ) -> Result<(), StoreError> {
        let statement = "INSERT INTO lesson_results SELECT game, ?2, ?3, NOT ?3 FROM chapters WHERE game = ?1
                         ON CONFLICT DO UPDATE SET is_solved = ?3, slips = slips + NOT ?3 WHERE NOT is_solved";
        self.execute(statement, (chapter.to_string(), player.clone(), is_solved))
    }

    /// The lessons that a player has solved, in any study.
    pub fn solved_lessons(&self, player: &PlayerId) -> Result<Vec<GameId>, StoreError> {
        let query = "SELECT chapter FROM lesson_results WHERE player = ? AND is_solved";
        self.select(query, [player], |row| row.get::<_, String>(0).map(GameId::from))
    }

    /// Everyone but the author who has tried a study's lessons, by name.
    pub fn pupils(&self, study: &str, author: &PlayerId) -> Result<Vec<Pupil>, StoreError> {
        let query = "SELECT * FROM (
                SELECT player, players.name, chapter, is_solved, slips
                FROM lesson_results JOIN chapters ON game = chapter LEFT JOIN players ON id = player
                WHERE study = ? AND player != ? ORDER BY lesson_results.rowid DESC LIMIT ?
            ) ORDER BY name COLLATE NOCASE NULLS LAST, player";
        let rows = self.select(query, (study, author, MAX_RESULTS), |row| {
            let chapter = row.get::<_, String>("chapter")?.into();
            let result = LessonResult { chapter, is_solved: row.get("is_solved")?, slips: row.get("slips")? };
            Ok((row.get::<_, String>("player")?, row.get::<_, Option<String>>("name")?, result))
        })?;
        let pupil = |rows: &[(String, Option<String>, LessonResult)]| Pupil {
            name: rows[0].1.clone(),
            lessons: rows.iter().map(|(_, _, result)| result.clone()).collect(),
        };
        Ok(rows.chunk_by(|one, other| one.0 == other.0).map(pupil).collect())
    }
}
