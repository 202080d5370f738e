//! Building one block of the position index from its games, and storing it.

use arbiter::pgn::Document;
use arbiter::{Game, Spelling};
use rusqlite::{Connection, Row, params};

use super::entry::{Entry, GameResult, PositionKey, SHARDS};
use crate::record::search;
use crate::store::StoreError;
use crate::store::row::SELECT_MAIN_LINE;

pub const BLOCK_GAMES: i64 = 256;

pub struct Block {
    number: i64,
    revision: i64,
    pub shards: [Vec<u8>; SHARDS],
    /// The games whose opening is not the one stored.
    renamed: Vec<RenamedOpening>,
}

struct RenamedOpening {
    rowid: i64,
    revision: i64,
    keywords: String,
}

pub fn row_id(block: i64, shard: usize) -> i64 {
    block * SHARDS as i64 + shard as i64
}

impl Block {
    /// Builds a block from its games. The connection must be in the transaction in which it read the
    /// revision.
    pub fn build(connection: &Connection, number: i64, revision: i64) -> Result<Block, StoreError> {
        let mut shards = <[Vec<Entry>; SHARDS]>::default();
        let mut renamed = Vec::new();
        let mut query =
            connection.prepare_cached(&format!("{SELECT_MAIN_LINE} WHERE rowid >= ? AND rowid < ?"))?;
        let mut rows = query.query([number * BLOCK_GAMES, (number + 1) * BLOCK_GAMES])?;
        let mut replayer = Replayer::default();
        while let Some(row) = rows.next()? {
            // A damaged game is left out, so that it does not hide the others.
            let Some((parts, result)) = replayer.read(row) else { continue };
            let rowid: i64 = row.get("rowid")?;
            // The copy of a replay's first ending has the same opening moves, and stands for both.
            let counted = if row.get("is_replay")? { &[] } else { parts };
            for game in counted {
                for ply in 0..=game.ply() {
                    let key = PositionKey::of(game, ply);
                    let move_id = (ply < game.ply()).then(|| game.move_id(ply));
                    shards[key.shard()].push(Entry::new(key, (rowid % BLOCK_GAMES) as u8, result, move_id));
                }
            }
            let keywords = search::opening_keywords(parts[0].opening());
            if row.get_ref("opening_keywords")?.as_str() != Ok(&keywords) {
                renamed.push(RenamedOpening { rowid, revision: row.get("revision")?, keywords });
            }
        }
        let shards = shards.map(|mut entries| {
            // A game that repeats a move in a position counts once.
            entries.sort_unstable();
            entries.dedup();
            entries.into_iter().flat_map(Entry::to_bytes).collect()
        });
        Ok(Block { number, revision, shards, renamed })
    }

    /// Stores the block. If one of its games has changed since it was built, the block stays out of date.
    pub fn write(&self, connection: &mut Connection) -> Result<(), StoreError> {
        let transaction = connection.transaction()?;
        let note = "UPDATE position_blocks SET indexed = ?2 WHERE block = ?1 AND indexed < ?2";
        if transaction.execute(note, [self.number, self.revision])? == 1 {
            let mut replace = transaction.prepare_cached("REPLACE INTO position_entries VALUES (?, ?)")?;
            for (shard, entries) in self.shards.iter().enumerate() {
                replace.execute(params![row_id(self.number, shard), entries])?;
            }
            let mut rename = transaction.prepare_cached(
                "UPDATE games SET opening_keywords = ?3 WHERE rowid = ?1 AND revision = ?2",
            )?;
            for RenamedOpening { rowid, revision, keywords } in &self.renamed {
                rename.execute(params![rowid, revision, keywords])?;
            }
        }
        Ok(transaction.commit()?)
    }
}

/// Replays rows. Most games start alike, and taking back the last one's moves is quicker than setting up
/// another.
#[derive(Default)]
struct Replayer {
    /// The variant and the FEN that the first part starts from.
    start: (String, String),
    parts: Vec<Game>,
}

impl Replayer {
    /// A game's main line, in parts that null moves separate, and its result.
    fn read(&mut self, row: &Row) -> Option<(&[Game], GameResult)> {
        let text = |column: &str| row.get_ref(column).ok()?.as_str().ok();
        let outcome = text("outcome")?.parse().ok()?;
        let result = GameResult::of(outcome, text("winner").and_then(|winner| winner.parse().ok()));
        if let Some(pgn) = text("pgn") {
            *self = Replayer { parts: Document::parse(pgn).ok()?.main_line_parts(), ..Replayer::default() };
            return Some((&self.parts, result));
        }
        let variant = text("variant")?;
        let fen = text("start_fen")?;
        if (&*self.start.0, &*self.start.1) != (variant, fen) {
            let parts = vec![Game::set_up(variant.parse().ok()?, Some(fen)).ok()?];
            *self = Replayer { start: (variant.into(), fen.into()), parts };
        }
        let game = self.parts.first_mut()?;
        while game.ply() > 0 {
            game.undo();
        }
        text("moves")?.split_ascii_whitespace().try_for_each(|code| game.make(code, Spelling::Code)).ok()?;
        Some((&self.parts, result))
    }
}
