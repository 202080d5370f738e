//! The position index: which games reached a position, and what they played there.
//!
//! A row for every position would make importing many times slower. Instead the games are taken in
//! blocks, and a block's entries are packed into a few rows. Triggers mark a block as out of date when one
//! of its games changes. A search replays the games of such a block, so it is right however far behind
//! the index is.

mod block;
mod entry;

use std::collections::{HashMap, HashSet};
use std::panic::resume_unwind;
use std::thread;

use arbiter::{Game, openings};
use model::{ExploredGame, Filter, Results, Variant};
use parking_lot::Mutex;
use rusqlite::{Connection, OptionalExtension, Row};

use super::filter::Condition;
use super::listing::summary;
use super::row::{self, GameRow};
use super::writer::Urgency;
use super::{Store, StoreError};
use crate::players::Visitor;
use crate::record::search;
use block::{BLOCK_GAMES, Block, row_id};
use entry::{Entry, GameResult, PositionKey};

/// The index's version. Raise it when entries or move ids change their meaning.
const VERSION: u32 = 1;

/// The moves that were played from one position in a visitor's games, and their results.
#[derive(Default)]
pub struct PositionGames {
    /// For each move's id, the number of games that played it, and their results.
    pub moves: HashMap<u16, (usize, Results)>,
    pub total: usize,
    pub page: Vec<ExploredGame>,
    /// Whether some games had to be replayed.
    pub is_index_behind: bool,
}

impl Store {
    /// Puts the whole index out of date if it was built with other position keys or other names of openings.
    pub fn discard_outdated_position_index(&self) -> Result<(), StoreError> {
        let of_variant = |variant| format!("{} {}", Game::new(variant).now().key(), openings::table(variant));
        let current = search::fingerprint(&format!("{VERSION} {}", Variant::ALL.map(of_variant).concat()));
        if self.select_one("SELECT fingerprint FROM position_index", [], |row| row.get(0))? == Some(current) {
            return Ok(());
        }
        let discard = || {
            self.change(move |transaction| {
                transaction.execute("UPDATE position_index SET fingerprint = ?", [current])?;
                transaction.execute("UPDATE position_blocks SET revision = revision + 1", [])?;
                Ok(())
            })
        };
        super::reserve::with_room(&self.directory, discard, || Ok(()))
    }

    /// Builds every block that is out of date, on some threads.
    pub fn update_position_index(&self, threads: usize) -> Result<(), StoreError> {
        let _one_at_a_time = self.indexing.lock();
        let last_taken = Mutex::new(-1);
        let work = || {
            while let Some(block) = self.read(|connection| build_next(connection, &last_taken))? {
                self.writer.start(Urgency::Bulk, move |connection| block.write(connection)).wait()?;
            }
            Ok(())
        };
        thread::scope(|scope| {
            let helpers = Vec::from_iter((1..threads).map(|_| scope.spawn(work)));
            let own = work();
            helpers.into_iter().fold(own, |result, helper| {
                result.and(helper.join().unwrap_or_else(|panic| resume_unwind(panic)))
            })
        })
    }

    pub fn is_updating_position_index(&self) -> bool {
        self.indexing.is_locked()
    }

    /// The visitor's games that reached the position at the end of `game`.
    pub fn games_at(
        &self,
        visitor: &Visitor,
        game: &Game,
        page: std::ops::Range<usize>,
    ) -> Result<PositionGames, StoreError> {
        let key = PositionKey::of(game, game.ply());
        let profile = self.profile(&visitor.player)?;
        self.read(|connection| {
            let connection = &*connection.unchecked_transaction()?;
            let (entries, is_index_behind) = find(connection, visitor, key)?;
            let mut found = PositionGames { is_index_behind, ..PositionGames::default() };
            for &(_, entry) in &entries {
                found.count(entry);
            }
            let mut rowids = Vec::from_iter(entries.into_iter().map(|(rowid, _)| rowid));
            rowids.dedup();
            found.total = rowids.len();
            let mut query =
                connection.prepare_cached(&format!("{} WHERE rowid = ?", row::SELECT_MAIN_LINE))?;
            for rowid in rowids.iter().rev().skip(page.start).take(page.len()) {
                let row = query.query_row([rowid], GameRow::read)?;
                let ply = first_ply_at(&row, key);
                found
                    .page
                    .extend(ply.map(|ply| ExploredGame { game: summary(&row, visitor, &profile), ply }));
            }
            Ok(found)
        })
    }
}

impl PositionGames {
    fn count(&mut self, entry: Entry) {
        let Some(move_id) = entry.move_id() else { return };
        let (games, results) = self.moves.entry(move_id).or_default();
        *games += 1;
        match entry.result() {
            GameResult::WhiteWon => results.white += 1,
            GameResult::Drawn => results.draws += 1,
            GameResult::BlackWon => results.black += 1,
            GameResult::None => {}
        }
    }
}

/// A row of `position_blocks`.
struct BlockState {
    number: i64,
    revision: i64,
    /// Whether the block's stored entries are up to date.
    is_indexed: bool,
}

impl BlockState {
    fn read(row: &Row) -> rusqlite::Result<BlockState> {
        let revision = row.get("revision")?;
        Ok(BlockState {
            number: row.get("block")?,
            revision,
            is_indexed: row.get::<_, i64>("indexed")? == revision,
        })
    }
}

/// Builds the first block after `last_taken` that is out of date.
fn build_next(connection: &Connection, last_taken: &Mutex<i64>) -> Result<Option<Block>, StoreError> {
    let connection = connection.unchecked_transaction()?;
    let mut last = last_taken.lock();
    let query = "SELECT * FROM position_blocks WHERE block > ? AND indexed != revision ORDER BY block";
    let Some(BlockState { number, revision, .. }) =
        connection.query_row(query, [*last], BlockState::read).optional()?
    else {
        return Ok(None);
    };
    *last = number;
    drop(last);
    Block::build(&connection, number, revision).map(Some)
}

/// A position's entries with their games' rowids, in that order, and whether any block was out of date.
fn find(
    connection: &Connection,
    visitor: &Visitor,
    key: PositionKey,
) -> Result<(Vec<(i64, Entry)>, bool), StoreError> {
    let mut blocks: Vec<BlockState> = connection
        .prepare_cached("SELECT * FROM position_blocks ORDER BY block")?
        .query_map([], BlockState::read)?
        .collect::<Result<_, _>>()?;
    let own_games = if visitor.is_owner() { None } else { Some(own_rowids(connection, visitor)?) };
    if let Some(rowids) = &own_games {
        let own_blocks: HashSet<i64> = rowids.iter().map(|rowid| rowid / BLOCK_GAMES).collect();
        blocks.retain(|block| own_blocks.contains(&block.number));
    }
    let mut read_shard = connection.prepare_cached("SELECT entries FROM position_entries WHERE id = ?")?;
    let mut found = Vec::new();
    for &BlockState { number: block, revision, is_indexed } in &blocks {
        let shard: Vec<u8> = if is_indexed {
            read_shard.query_row([row_id(block, key.shard())], |row| row.get(0))?
        } else {
            std::mem::take(&mut Block::build(connection, block, revision)?.shards[key.shard()])
        };
        let rowid = |entry: Entry| block * BLOCK_GAMES + i64::from(entry.place());
        found.extend(Entry::matching(&shard, key).map(|entry| (rowid(entry), entry)));
    }
    found.retain(|(rowid, _)| own_games.as_ref().is_none_or(|rowids| rowids.contains(rowid)));
    Ok((found, blocks.iter().any(|block| !block.is_indexed)))
}

fn own_rowids(connection: &Connection, visitor: &Visitor) -> Result<HashSet<i64>, StoreError> {
    let condition = Condition::new(visitor, &Filter::default());
    condition.select_in(connection, ("SELECT rowid FROM games", ""), |row| row.get(0)).map(HashSet::from_iter)
}

fn first_ply_at(row: &GameRow, key: PositionKey) -> Option<usize> {
    let parts = row.main_line_parts().ok()?;
    // The null move between two parts is a ply too.
    parts
        .iter()
        .flat_map(|game| (0..=game.ply()).map(|ply| PositionKey::of(game, ply)))
        .position(|own| own == key)
}
