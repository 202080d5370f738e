//! The board: squares, pieces, moves, and the position that holds them.

mod attack_map;
pub(crate) mod attacks;
mod bitboard;
mod castling;
mod moves;
mod piece;
mod play;
mod position;
mod relations;
mod square;
mod variant;
mod zobrist;

pub(crate) use attack_map::AttackMap;
pub(crate) use bitboard::Bitboard;
pub(crate) use castling::{Castle, CastlingRights};
pub use moves::{Move, MoveKind, Promotion, Sacrifice};
pub use piece::{Color, Piece, Role};
pub use position::Position;
pub(crate) use position::Setup;
pub use square::Square;
pub use variant::Variant;
