//! Where each position is in its table.
//!
//! A table has one *slice* for each placement of the pawns. A slice has an *entry* for each placement of the
//! other pieces, with either side to move. Mirror images share an entry. With pawns, the board can only be
//! mirrored from left to right. Without them, it has eight symmetries.

use std::cmp::Reverse;
use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::Material;
use crate::board::{Bitboard, CastlingRights, Color, Piece, Position, Role, Setup, Square, Variant};

/// A pawn stands on ranks 2 to 7.
const PAWN_SQUARES: usize = 48;
/// The last pawn is mirrored onto files a to d.
const LAST_PAWN_SQUARES: usize = PAWN_SQUARES / 2;

/// A position of a table, in a form that is quick to change and to index.
#[derive(Clone, Copy, PartialEq)]
pub struct Placement {
    /// The squares of [`Layout::pieces`]. With three pieces, the last square means nothing.
    pub squares: [Square; 4],
    pub turn: Color,
}

impl Placement {
    /// Returns a position's material and placement, or `None` if it has too many pieces.
    pub fn of(position: &Position) -> Option<(Material, Placement)> {
        let (material, white, [first, second]) = Material::of(position)?;
        let squares = [position.king(white), position.king(!white), first, second];
        let turn = if position.turn() == white { Color::White } else { Color::Black };
        Some((material, Placement { squares: squares.map(|square| square.relative_to(white)), turn }))
    }
}

/// Numbers the ways to place two kings that do not touch.
struct KingPairs {
    pairs: Vec<[Square; 2]>,
    numbers: [[u16; 64]; 64],
}

impl KingPairs {
    fn new(is_wanted: impl Fn(Square, Square) -> bool) -> KingPairs {
        let mut kings = KingPairs { pairs: Vec::new(), numbers: [[0; 64]; 64] };
        for white in Square::ALL {
            for black in Square::ALL {
                if white.distance(black) > 1 && is_wanted(white, black) {
                    kings.numbers[white.index()][black.index()] = kings.pairs.len() as u16;
                    kings.pairs.push([white, black]);
                }
            }
        }
        kings
    }
}

static ALL_KING_PAIRS: LazyLock<KingPairs> = LazyLock::new(|| KingPairs::new(|_, _| true));
/// The 462 pairs that [`Layout::normalised`] leaves when there are no pawns.
static PAWNLESS_KING_PAIRS: LazyLock<KingPairs> = LazyLock::new(|| {
    KingPairs::new(|white, black| white.file() < 4 && white.rank() < 4 && !is_above_diagonal(&[white, black]))
});

/// Whether the first of these squares that is off the diagonal a1-h8 lies above it.
#[inline(always)]
fn is_above_diagonal(squares: &[Square]) -> bool {
    let first_off = squares.iter().find(|square| square.rank() != square.file());
    first_off.is_some_and(|square| square.rank() > square.file())
}

/// The arrangement of one table.
pub struct Layout {
    /// White's king, Black's king, and then the material.
    pub pieces: ArrayVec<Piece, 4>,
    /// How many of the pieces are not pawns. They come first.
    pub non_pawns: usize,
    kings: &'static KingPairs,
    variant: Variant,
}

impl Layout {
    pub fn new(material: Material) -> Layout {
        let kings = Color::ALL.map(|color| Role::King.of(color));
        let pieces = ArrayVec::from_iter(kings.into_iter().chain(material.pieces()));
        let non_pawns = pieces.iter().filter(|piece| piece.role != Role::Pawn).count();
        let kings = if non_pawns == pieces.len() { &*PAWNLESS_KING_PAIRS } else { &*ALL_KING_PAIRS };
        Layout { pieces, non_pawns, kings, variant: material.variant() }
    }

    fn pawns(&self) -> usize {
        self.pieces.len() - self.non_pawns
    }

    pub fn slice_count(&self) -> usize {
        [1, LAST_PAWN_SQUARES, LAST_PAWN_SQUARES * PAWN_SQUARES][self.pawns()]
    }

    pub fn slice_length(&self) -> usize {
        2 * self.kings.pairs.len() * 64usize.pow(self.non_pawns as u32 - 2)
    }

    /// The slices with the most advanced pawns first, so that a pawn's move always leads to an earlier one.
    pub fn slices_in_solving_order(&self) -> Vec<usize> {
        let mut slices = Vec::from_iter(0..self.slice_count());
        slices.sort_by_cached_key(|&slice| {
            let pawns = self.pieces.iter().zip(self.placement(slice, 0).squares).skip(self.non_pawns);
            Reverse(pawns.map(|(pawn, square)| square.relative_to(pawn.color).rank()).sum::<i8>())
        });
        slices
    }

    /// Returns the mirror image of a placement that the table stores.
    #[inline(always)]
    pub fn normalised(&self, placement: Placement) -> Placement {
        const MIRROR_FILES: u32 = 0o07;
        const MIRROR_RANKS: u32 = 0o70;
        let has_pawns = self.pawns() > 0;
        let anchor = placement.squares[if has_pawns { self.pieces.len() - 1 } else { 0 }];
        let files = if anchor.file() >= 4 { MIRROR_FILES } else { 0 };
        let ranks = if anchor.rank() >= 4 && !has_pawns { MIRROR_RANKS } else { 0 };
        let mut squares = placement.squares.map(|square| Square::from_bits(square as u32 ^ files ^ ranks));
        if !has_pawns && is_above_diagonal(&squares[..self.pieces.len()]) {
            squares = squares.map(|square| Square::from_bits((8 * square.file() + square.rank()) as u32));
        }
        Placement { squares, ..placement }
    }

    /// Whether a normalised placement is its own mirror image, because all its pieces are on the diagonal.
    pub fn is_symmetric(&self, placement: Placement) -> bool {
        let squares = &placement.squares[..self.pieces.len()];
        self.pawns() == 0 && squares.iter().all(|square| square.rank() == square.file())
    }

    /// The slice of a normalised placement.
    pub fn slice(&self, placement: Placement) -> usize {
        let last_pawn = |square: Square| (4 * (square.rank() - 1) + square.file()) as usize;
        match placement.squares[self.non_pawns..self.pieces.len()] {
            [first, last] => (first.index() - 8) * LAST_PAWN_SQUARES + last_pawn(last),
            [last] => last_pawn(last),
            _ => 0,
        }
    }

    /// The entry of a normalised placement within its slice.
    #[inline(always)]
    pub fn entry(&self, Placement { squares, turn }: Placement) -> usize {
        let kings = usize::from(self.kings.numbers[squares[0].index()][squares[1].index()]);
        let others = &squares[2..self.non_pawns];
        others.iter().fold(2 * kings + turn.index(), |entry, square| 64 * entry + square.index())
    }

    /// How far the entry moves when this piece's square goes up by one. Returns `None` if that is not
    /// constant, because the piece is a king or has a say in which mirror image is stored.
    #[inline(always)]
    pub fn stride(&self, placement: Placement, piece: usize) -> Option<usize> {
        let is_king_on_diagonal =
            |king: usize| placement.squares[king].rank() == placement.squares[king].file();
        let may_mirror = self.pawns() == 0 && is_king_on_diagonal(0) && is_king_on_diagonal(1);
        (piece >= 2 && !may_mirror).then(|| 64usize.pow((self.non_pawns - 1 - piece) as u32))
    }

    /// The inverse of [`Layout::slice`] and [`Layout::entry`].
    #[inline(always)]
    pub fn placement(&self, slice: usize, mut entry: usize) -> Placement {
        let mut squares = [Square::A1; 4];
        if self.pawns() > 0 {
            let last = slice % LAST_PAWN_SQUARES;
            squares[self.non_pawns] = Square::ALL[8 + slice / LAST_PAWN_SQUARES];
            squares[self.pieces.len() - 1] = Square::ALL[8 * (last / 4 + 1) + last % 4];
        }
        for square in squares[2..self.non_pawns].iter_mut().rev() {
            *square = Square::ALL[entry % 64];
            entry /= 64;
        }
        [squares[0], squares[1]] = self.kings.pairs[entry / 2];
        Placement { squares, turn: Color::ALL[entry % 2] }
    }

    pub fn occupied(&self, placement: Placement) -> Bitboard {
        let squares = &placement.squares[..self.pieces.len()];
        squares.iter().fold(Bitboard::EMPTY, |occupied, square| occupied | square.bit())
    }

    /// The position of a placement. Returns `None` if its entry is unused, because the position is illegal
    /// or is stored as its mirror image.
    pub fn position(&self, placement: Placement) -> Option<Position> {
        let count = self.pieces.len();
        if self.occupied(placement).len() < count
            || self.normalised(placement).squares[..count] != placement.squares[..count]
        {
            return None;
        }
        let turn = placement.turn;
        let mut setup = Setup {
            board: [None; 64],
            turn,
            castling: CastlingRights::default(),
            en_passant: None,
            halfmove_clock: 0,
            fullmove_number: 1,
        };
        for (&piece, square) in self.pieces.iter().zip(placement.squares) {
            setup.board[square.index()] = Some(piece);
        }
        let position = Position::lay_out(&setup, self.variant);
        position.attackers(position.king(!turn), turn, position.occupied()).is_empty().then_some(position)
    }
}
