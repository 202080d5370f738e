//! The squares that each piece attacks, from tables made at compile time.
//!
//! Rooks and bishops use *magic bitboards*: multiplying the pieces that stand on a slider's rays by
//! a well-chosen number gathers them into the top bits, which index a table of attack sets.

use super::{Bitboard, Color, Piece, Role, Square};

#[repr(align(32))]
struct Magic {
    mask: u64,
    factor: u64,
    shift: u32,
    offset: u32,
}

include!(concat!(env!("OUT_DIR"), "/sliders.rs"));

impl Magic {
    #[inline(always)]
    fn attacks(&self, occupied: Bitboard) -> Bitboard {
        let slot = (occupied.0 & self.mask).wrapping_mul(self.factor) >> self.shift;
        Bitboard(SLIDER_ATTACKS[self.offset as usize + slot as usize])
    }
}

type Steps = [(i8, i8); 8];

const KING_STEPS: Steps = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
const KNIGHT_STEPS: Steps = [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)];

static KING: [Bitboard; 64] = leaper_table(KING_STEPS);
static KNIGHT: [Bitboard; 64] = leaper_table(KNIGHT_STEPS);
static RAYS: Rays = Rays::new();

const fn step(from: Square, (files, ranks): (i8, i8)) -> Option<Square> {
    Square::at(from.file() + files, from.rank() + ranks)
}

/// The attack table of a leaper: a piece that jumps by fixed steps and cannot be blocked.
const fn leaper_table(steps: Steps) -> [Bitboard; 64] {
    let mut table = [Bitboard::EMPTY; 64];
    let mut i = 0;
    while i < 64 * steps.len() {
        if let Some(to) = step(Square::ALL[i / 8], steps[i % 8]) {
            table[i / 8].0 |= to.bit().0;
        }
        i += 1;
    }
    table
}

/// Tables indexed by two squares. An entry is empty unless the squares share a rank, file or diagonal.
struct Rays {
    between: [[Bitboard; 64]; 64],
    through: [[Bitboard; 64]; 64],
}

impl Rays {
    const fn new() -> Rays {
        let mut rays = Rays { between: [[Bitboard::EMPTY; 64]; 64], through: [[Bitboard::EMPTY; 64]; 64] };
        let mut i = 0;
        while i < 64 * KING_STEPS.len() {
            let from = Square::ALL[i / 8];
            let direction = KING_STEPS[i % 8];
            let mut last = from;
            let mut passed = Bitboard::EMPTY;
            while let Some(to) = step(last, direction) {
                rays.between[from.index()][to.index()] = passed;
                passed.0 |= to.bit().0;
                last = to;
            }
            last = from;
            while let Some(to) = step(last, direction) {
                rays.through[from.index()][to.index()] = passed;
                last = to;
            }
            i += 1;
        }
        rays
    }
}

/// The squares strictly between two squares on one line.
#[inline(always)]
pub fn between(a: Square, b: Square) -> Bitboard {
    RAYS.between[a.index()][b.index()]
}

/// The ray that leaves `origin` and runs through `other` to the edge of the board.
#[inline(always)]
pub fn ray_through(origin: Square, other: Square) -> Bitboard {
    RAYS.through[origin.index()][other.index()]
}

#[inline(always)]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    pawns.forward(color).beside()
}

#[inline(always)]
pub fn knight(square: Square) -> Bitboard {
    KNIGHT[square.index()]
}

#[inline(always)]
pub fn king(square: Square) -> Bitboard {
    KING[square.index()]
}

#[inline(always)]
pub fn bishop(square: Square, occupied: Bitboard) -> Bitboard {
    BISHOP_MAGICS[square.index()].attacks(occupied)
}

#[inline(always)]
pub fn rook(square: Square, occupied: Bitboard) -> Bitboard {
    ROOK_MAGICS[square.index()].attacks(occupied)
}

/// The squares that `piece` attacks from `square`, when the pieces on `occupied` block its rays.
#[inline(always)]
pub fn of(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    match piece.role {
        Role::Pawn => pawns(piece.color, square.bit()),
        Role::Knight => knight(square),
        Role::Bishop => bishop(square, occupied),
        Role::Rook => rook(square, occupied),
        Role::Queen => bishop(square, occupied) | rook(square, occupied),
        Role::King => king(square),
    }
}
