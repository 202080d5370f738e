//! The SQLite store. A game is one row: its start position, its moves and its players.

mod schema;

use std::path::Path;

use app::model::{ApiError, ErrorKind, Line};
use engine::Color;
use parking_lot::Mutex;
use rusqlite::{Connection, Row, params};

use crate::games::Record;
use crate::line;

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("{0}")]
    Sqlite(String),
    #[error("they were saved by a newer Hoplite (format {found}; this one reads up to {known})")]
    Newer { found: usize, known: usize },
    #[error("the game is damaged: {0}")]
    Damaged(String),
    #[error("another program changed the game")]
    Changed,
}

impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> StoreError {
        StoreError::Sqlite(error.to_string())
    }
}

impl From<StoreError> for ApiError {
    fn from(error: StoreError) -> ApiError {
        tracing::error!(%error, "the store failed");
        ErrorKind::Internal.because(format!("The game could not be saved or read: {error}."))
    }
}

pub struct Store(Mutex<Connection>);

impl Store {
    /// Opens the database in a directory, creating and migrating it as needed.
    pub fn open(directory: &Path) -> Result<Store, StoreError> {
        std::fs::create_dir_all(directory)?;
        let mut connection = Connection::open(directory.join("hoplite.db"))?;
        schema::migrate(&mut connection)?;
        // With these, a change is on the disk when its statement returns, at the cost of one sync.
        connection.pragma_update(None, "journal_mode", "WAL")?;
        connection.pragma_update(None, "synchronous", "FULL")?;
        Ok(Store(Mutex::new(connection)))
    }

    pub fn insert(&self, record: &Record) -> Result<(), StoreError> {
        let start = &record.game.positions()[0];
        let [white, black] = record.players.map(|player| serde_json::json!(player).to_string());
        self.0.lock().execute(
            "INSERT INTO games (id, revision, moves, resigned, paused, variant, start_fen, white, black)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                record.id,
                record.revision,
                codes(record),
                record.resigned.map(Color::name),
                record.paused,
                start.variant().name(),
                start.fen(),
                white,
                black
            ],
        )?;
        Ok(())
    }

    /// Replaces the revision before this one, and no other.
    pub fn update(&self, record: &Record) -> Result<(), StoreError> {
        let changed = self.0.lock().execute(
            "UPDATE games SET revision = ?2, moves = ?3, resigned = ?4, paused = ?5, updated_at = unixepoch()
             WHERE id = ?1 AND revision = ?2 - 1",
            params![
                record.id,
                record.revision,
                codes(record),
                record.resigned.map(Color::name),
                record.paused
            ],
        )?;
        if changed == 1 { Ok(()) } else { Err(StoreError::Changed) }
    }

    pub fn load(&self, id: &str) -> Result<Option<Record>, StoreError> {
        let connection = self.0.lock();
        let mut query = connection.prepare_cached("SELECT * FROM games WHERE id = ?")?;
        let mut rows = query.query([id])?;
        rows.next()?.map(|row| read(row).map_err(|error| StoreError::Damaged(error.to_string()))).transpose()
    }
}

fn codes(record: &Record) -> String {
    record.game.moves().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

fn read(row: &Row) -> anyhow::Result<Record> {
    let text = |column: &str| row.get::<_, String>(column);
    let line = Line {
        variant: text("variant")?.parse()?,
        fen: Some(text("start_fen")?),
        moves: text("moves")?.split_whitespace().map(String::from).collect(),
    };
    Ok(Record {
        id: text("id")?,
        revision: row.get("revision")?,
        game: line::replay(&line)?,
        players: [serde_json::from_str(&text("white")?)?, serde_json::from_str(&text("black")?)?],
        resigned: row.get::<_, Option<String>>("resigned")?.map(|name| name.parse()).transpose()?,
        paused: row.get("paused")?,
    })
}
