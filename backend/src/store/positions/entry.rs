//! One entry of the position index: a game reached a position, and played a move there.

use arbiter::Game;
use engine::Color;
use model::Outcome;

/// A position's entries lie in one of this many rows of each block, chosen by the low bits of its key.
pub const SHARDS: usize = 16;
/// Stands for the move at a game's last position.
const NO_MOVE: u16 = u16::MAX;
/// Below the key lie the game, the result and the move.
const KEY_SHIFT: u32 = 26;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GameResult {
    None,
    WhiteWon,
    Drawn,
    BlackWon,
}

impl GameResult {
    pub fn of(outcome: Outcome, winner: Option<Color>) -> GameResult {
        match winner {
            _ if !outcome.has_result() => GameResult::None,
            Some(Color::White) => GameResult::WhiteWon,
            Some(Color::Black) => GameResult::BlackWon,
            None => GameResult::Drawn,
        }
    }
}

/// A position's key, made to differ between variants.
#[derive(Clone, Copy, PartialEq)]
pub struct PositionKey(u64);

impl PositionKey {
    pub fn of(game: &Game, ply: usize) -> PositionKey {
        PositionKey(game.position(ply).key() ^ (game.variant() as u64) << KEY_SHIFT)
    }

    pub fn shard(self) -> usize {
        self.0 as usize % SHARDS
    }
}

/// From the top: 38 bits of the key, the game's place in its block, its result, and the move's id. With the
/// shard that makes 42 bits of key, so among 100,000 games one search in 500,000 meets a false match.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry(u64);

impl Entry {
    pub fn new(key: PositionKey, place: u8, result: GameResult, move_id: Option<u16>) -> Entry {
        let facts = u64::from(place) << 18 | (result as u64) << 16 | u64::from(move_id.unwrap_or(NO_MOVE));
        Entry(key.0 >> KEY_SHIFT << KEY_SHIFT | facts)
    }

    pub fn to_bytes(self) -> [u8; 8] {
        self.0.to_le_bytes()
    }

    /// The entries for a position, among those of a shard.
    pub fn matching(shard: &[u8], key: PositionKey) -> impl Iterator<Item = Entry> {
        let entries = shard.as_chunks().0.iter().map(|&bytes| Entry(u64::from_le_bytes(bytes)));
        entries.filter(move |entry| entry.0 >> KEY_SHIFT == key.0 >> KEY_SHIFT)
    }

    pub fn place(self) -> u8 {
        (self.0 >> 18) as u8
    }

    pub fn result(self) -> GameResult {
        use GameResult::*;
        [None, WhiteWon, Drawn, BlackWon][(self.0 >> 16) as usize % 4]
    }

    pub fn move_id(self) -> Option<u16> {
        Some(self.0 as u16).filter(|&id| id != NO_MOVE)
    }
}
