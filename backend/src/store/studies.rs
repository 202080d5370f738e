//! Studies and their chapters. A chapter's moves are stored as an analysis among the games.

use arbiter::Game;
use engine::Color;
use model::{ApiError, ChapterChange, ErrorKind, GameId, Variant};
use rusqlite::Row;

use super::new_row::NewRow;
use super::{Store, StoreError};
use crate::players::PlayerId;
use crate::record::Record;

pub struct StoredStudy {
    pub id: String,
    pub author: PlayerId,
    pub name: String,
    /// The list is in order, and never empty.
    pub chapters: Vec<StoredChapter>,
}

#[derive(Clone, PartialEq)]
pub struct StoredChapter {
    pub id: GameId,
    pub name: String,
    pub variant: Variant,
    pub side: Color,
    pub is_lesson: bool,
    pub revision: u64,
    /// The length of the chapter's text.
    pub bytes: usize,
}

pub struct NewChapter {
    pub record: Record,
    pub name: Option<String>,
    pub side: Option<Color>,
    pub is_lesson: bool,
}

impl NewChapter {
    /// A chapter that takes its name and its side from its game.
    pub fn plain(record: Record) -> NewChapter {
        NewChapter { record, name: None, side: None, is_lesson: false }
    }
}

impl StoredStudy {
    pub fn bytes(&self) -> usize {
        self.chapters.iter().map(|chapter| chapter.bytes).sum()
    }
}

fn read_chapter(row: &Row) -> rusqlite::Result<StoredChapter> {
    let variant = row.get_ref("variant")?.as_str()?.parse().unwrap_or_default();
    let fen: String = row.get("start_fen")?;
    let first_to_move = || Game::set_up(variant, Some(&fen)).map_or(Color::White, |game| game.now().turn());
    let side: Option<String> = row.get("side")?;
    Ok(StoredChapter {
        id: row.get::<_, String>("game")?.into(),
        name: row.get("title")?,
        variant,
        side: side.and_then(|side| side.parse().ok()).unwrap_or_else(first_to_move),
        is_lesson: row.get("is_lesson")?,
        revision: row.get("revision")?,
        bytes: row.get("bytes")?,
    })
}

impl Store {
    pub fn study(&self, id: &str) -> Result<StoredStudy, ApiError> {
        let missing = || ErrorKind::NotFound.because(format!("There is no study with the id '{id:.40}'."));
        let query = "SELECT game, variant, start_fen, side, is_lesson, revision, octet_length(pgn) AS bytes,
                         coalesce(chapters.name, white_name || ' – ' || black_name, event,
                             iif(studies.name IS NULL, 'Untitled', 'Chapter ' || row_number() OVER (ORDER BY place))) AS title
                     FROM chapters JOIN studies ON studies.id = study JOIN games ON games.id = game JOIN documents ON documents.id = game
                     WHERE study = ? ORDER BY place";
        let chapters = self.select(query, [id], read_chapter)?;
        let found = self.select_one("SELECT player, name FROM studies WHERE id = ?", [id], |row| {
            Ok((row.get("player")?, row.get::<_, Option<String>>("name")?))
        })?;
        let ((author, name), first) = found.zip(chapters.first()).ok_or_else(missing)?;
        Ok(StoredStudy { id: id.into(), author, name: name.unwrap_or_else(|| first.name.clone()), chapters })
    }

    /// The id of the study that has a game as a chapter.
    pub fn study_of(&self, game: &GameId) -> Result<Option<String>, StoreError> {
        self.select_one("SELECT study FROM chapters WHERE game = ?", [game.as_str()], |row| row.get(0))
    }

    /// The ids of a player's own studies, the last changed first.
    pub fn studies_by(&self, player: &PlayerId) -> Result<Vec<String>, StoreError> {
        let query = "SELECT study FROM studies JOIN chapters ON study = studies.id JOIN games ON games.id = game
                     WHERE studies.player = ? GROUP BY study ORDER BY max(updated_at) DESC, studies.rowid DESC";
        self.select(query, [player], |row| row.get(0))
    }

    /// The ids of the studies whose lines a player practises.
    pub fn repertoires(&self, player: &PlayerId) -> Result<Vec<String>, StoreError> {
        self.select("SELECT study FROM repertoires WHERE player = ? ORDER BY rowid", [player], |row| {
            row.get(0)
        })
    }

    pub fn set_practised(
        &self,
        player: &PlayerId,
        study: &str,
        is_practised: bool,
    ) -> Result<(), StoreError> {
        let statement = if is_practised {
            "INSERT OR IGNORE INTO repertoires SELECT ?, id FROM studies WHERE id = ?"
        } else {
            "DELETE FROM repertoires WHERE player = ? AND study = ?"
        };
        self.execute(statement, (player.clone(), study.to_owned()))
    }

    /// Stores chapters at the end of a study, all or none. A study that does not exist yet is made, with `name`.
    pub fn add_chapters(
        &self,
        study: &str,
        name: Option<String>,
        chapters: &[NewChapter],
    ) -> Result<(), StoreError> {
        let study = study.to_owned();
        let prepare = |new: &NewChapter| {
            (
                NewRow::of(&new.record),
                new.record.player.clone(),
                new.name.clone(),
                new.side.map(Color::name),
                new.is_lesson,
            )
        };
        let rows = Vec::from_iter(chapters.iter().map(prepare));
        self.change(move |transaction| {
            for (game, author, own_name, side, is_lesson) in rows {
                game.write(transaction)?;
                transaction.execute("INSERT OR IGNORE INTO studies (id, player, name) VALUES (?, ?, ?)", (&study, author, &name))?;
                let insert = "INSERT INTO chapters
                              SELECT ?1, ?2, coalesce(max(place) + 1, 0), ?3, ?4, ?5 FROM chapters WHERE study = ?2";
                transaction.execute(insert, (game.id.as_str(), &study, own_name, side, is_lesson))?;
            }
            Ok(())
        })
    }

    /// The id of a player's study that was made of the theory at this `origin`.
    pub fn study_from(&self, player: &PlayerId, origin: &str) -> Result<Option<String>, StoreError> {
        self.select_one("SELECT id FROM studies WHERE player = ? AND origin = ?", (player, origin), |row| {
            row.get(0)
        })
    }

    pub fn set_origin(&self, id: &str, origin: String) -> Result<(), StoreError> {
        self.execute("UPDATE studies SET origin = ? WHERE id = ?", (origin, id.to_owned()))
    }

    pub fn rename_study(&self, id: &str, name: String) -> Result<(), StoreError> {
        self.execute("UPDATE studies SET name = ? WHERE id = ?", (name, id.to_owned()))
    }

    pub fn change_chapter(
        &self,
        study: &StoredStudy,
        id: &GameId,
        change: ChapterChange,
    ) -> Result<(), StoreError> {
        let mut order = Vec::from_iter(study.chapters.iter().map(|chapter| chapter.id.clone()));
        if let Some(place) = change.place {
            order.retain(|other| other != id);
            order.insert(place.min(order.len()), id.clone());
        }
        let id = id.to_string();
        self.change(move |transaction| {
            let update = "UPDATE chapters SET name = coalesce(?, name), side = coalesce(?, side),
                          is_lesson = coalesce(?, is_lesson) WHERE game = ?";
            transaction.execute(update, (change.name, change.side.map(Color::name), change.is_lesson, id))?;
            for (place, chapter) in order.iter().enumerate() {
                transaction
                    .execute("UPDATE chapters SET place = ? WHERE game = ?", (place, chapter.as_str()))?;
            }
            Ok(())
        })
    }
}
