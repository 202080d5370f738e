//! Legal move generation.
//!
//! The generator hands whole sets of destinations to a [`Sink`]. Listing the moves, counting them and testing
//! one for legality all use the same generator with different sinks.

mod generator;
mod perft;
mod premoves;
mod sink;

use arrayvec::ArrayVec;

pub(crate) use generator::{Scope, generate};
pub(crate) use sink::Sink;

use crate::board::{Bitboard, Move, Position};
use crate::cpu;

/// No position has more moves than this. A side has at most fifteen pieces besides its king, and
/// none has more moves than a queen's 27 (a pawn has up to twelve promotions and four sacrifices).
/// The king adds eight steps and two castles.
pub(crate) const MAX_MOVES: usize = 15 * 27 + 10;

/// A list of moves that lives on the stack. It dereferences to a slice.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveList(ArrayVec<Move, MAX_MOVES>);

impl std::ops::Deref for MoveList {
    type Target = [Move];

    fn deref(&self) -> &[Move] {
        &self.0
    }
}

impl MoveList {
    pub(crate) fn retain(&mut self, keep: impl Fn(Move) -> bool) {
        self.0.retain(|mv| keep(*mv));
    }
}

impl Sink for MoveList {
    #[inline(always)]
    fn push(&mut self, mv: Move) {
        self.0.push(mv);
    }
}

impl Position {
    /// Every legal move. A position that is drawn by rule still has moves; see
    /// [`Game::outcome`](crate::Game::outcome).
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::default();
        generate(self, Scope::ALL, &mut moves);
        moves
    }

    /// Whether a move, which may come from any position, is legal in this one.
    pub fn is_legal(&self, mv: Move) -> bool {
        let is_ours = self.side(self.turn()).contains(mv.from());
        let mut finder = sink::Finder { wanted: mv, found: false };
        if is_ours {
            let scope = Scope::between(mv.from().bit(), mv.to().bit());
            cpu::dispatch(
                #[inline(always)]
                || generate(self, scope, &mut finder),
            );
        }
        finder.found
    }

    #[inline(always)]
    pub(crate) fn count_legal_moves(&self) -> usize {
        let mut counter = sink::Counter(0);
        generate(self, Scope::ALL, &mut counter);
        counter.0
    }

    pub(crate) fn legal_moves_between(&self, from: Bitboard, to: Bitboard) -> MoveList {
        let mut moves = MoveList::default();
        generate(self, Scope::between(from, to), &mut moves);
        moves
    }
}
