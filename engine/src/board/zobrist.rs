//! Zobrist hashing: a position's key is the exclusive-or of one random number for each of its
//! features, so a move updates the key by toggling the few features that it changes.

use super::{CastlingRights, Piece, Square};

static PIECES: [u64; 2 * 6 * 64] = random_keys(1);
static CASTLING: [u64; 16] = random_keys(2);
static EN_PASSANT: [u64; 8] = random_keys(3);

pub const BLACK_TO_MOVE: u64 = random_keys::<1>(4)[0];
/// Gives a position different keys in the two variants, since one transposition table may hold both.
pub const SACRIFICE_ALLOWED: u64 = random_keys::<1>(5)[0];

/// Generates keys with SplitMix64, which is simple enough to run at compile time.
const fn random_keys<const N: usize>(seed: u64) -> [u64; N] {
    let mut keys = [0; N];
    let mut i = 0;
    while i < N {
        let mut key = ((seed << 32) + i as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        key = (key ^ key >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        key = (key ^ key >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        keys[i] = key ^ key >> 31;
        i += 1;
    }
    keys
}

#[inline(always)]
pub fn piece(piece: Piece, square: Square) -> u64 {
    PIECES[(piece.color.index() * 6 + piece.role.index()) * 64 + square.index()]
}

#[inline(always)]
pub fn castling(rights: CastlingRights) -> u64 {
    CASTLING[rights.index()]
}

#[inline(always)]
pub fn en_passant(square: Option<Square>) -> u64 {
    square.map_or(0, |square| EN_PASSANT[square.file() as usize])
}
