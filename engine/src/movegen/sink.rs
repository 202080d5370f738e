//! Receivers for generated moves.

use crate::board::{Bitboard, Move, MoveKind, Square};

/// Receives legal moves from the generator. A sink can override `push_piece` and `push_pawns` to handle a
/// whole set of moves at once.
pub(crate) trait Sink {
    fn push(&mut self, mv: Move);

    /// Receives the normal moves of the piece on `from`.
    #[inline(always)]
    fn push_piece(&mut self, from: Square, targets: Bitboard) {
        for to in targets {
            self.push(Move::new(from, to, MoveKind::Normal));
        }
    }

    /// Receives the moves of several pawns, each of which reaches its target by the same `step`.
    #[inline(always)]
    fn push_pawns(&mut self, targets: Bitboard, step: i8, kind: MoveKind) {
        for to in targets {
            self.push(Move::new(to.offset(-step), to, kind));
        }
    }
}

/// Counts the moves.
pub(super) struct Counter(pub usize);

impl Sink for Counter {
    #[inline(always)]
    fn push(&mut self, _: Move) {
        self.0 += 1;
    }

    #[inline(always)]
    fn push_piece(&mut self, _: Square, targets: Bitboard) {
        self.0 += targets.len();
    }

    #[inline(always)]
    fn push_pawns(&mut self, targets: Bitboard, _: i8, _: MoveKind) {
        self.0 += targets.len();
    }
}

/// Looks for one move.
pub(super) struct Finder {
    pub wanted: Move,
    pub found: bool,
}

impl Sink for Finder {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        self.found |= mv == self.wanted;
    }
}
