//! The SQLite store. A game is one row: its start position, its moves and its players.

mod schema;

use std::path::Path;

use app::model::{ApiError, ErrorKind, Line, Outcome};
use engine::Color;
use parking_lot::Mutex;
use rusqlite::{Connection, Row, params};
use serde_json::json;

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

    /// Stores a new game, or replaces the revision before this one and no other.
    pub fn save(&self, record: &Record) -> Result<(), StoreError> {
        let (start, (outcome, winner)) = (&record.game.positions()[0], record.result());
        let moves = record.game.moves().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
        let [white, black] = record.players.map(|player| json!(player).to_string());
        let changed = self.0.lock().execute(
            "INSERT INTO games (id, revision, moves, outcome, winner, paused, variant, start_fen, white, black)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)
             ON CONFLICT DO UPDATE
             SET revision = ?2, moves = ?3, outcome = ?4, winner = ?5, paused = ?6, updated_at = unixepoch()
             WHERE revision = ?2 - 1",
            params![
                record.id,
                record.revision,
                moves,
                json!(outcome).as_str(),
                winner.map(Color::name),
                record.paused,
                start.variant().name(),
                start.fen(),
                white,
                black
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

fn read(row: &Row) -> anyhow::Result<Record> {
    let text = |column: &str| row.get::<_, String>(column);
    let line = Line {
        variant: text("variant")?.parse()?,
        fen: Some(text("start_fen")?),
        moves: text("moves")?.split_whitespace().map(String::from).collect(),
    };
    let has_resignation = json!(Outcome::Resignation) == text("outcome")?;
    Ok(Record {
        id: text("id")?,
        revision: row.get("revision")?,
        game: line::replay(&line)?,
        players: [serde_json::from_str(&text("white")?)?, serde_json::from_str(&text("black")?)?],
        resigned: if has_resignation { Some(!text("winner")?.parse::<Color>()?) } else { None },
        paused: row.get("paused")?,
    })
}
