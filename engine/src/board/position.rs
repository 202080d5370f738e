//! The position, and the questions that can be asked of it.

use std::fmt;

use super::{Bitboard, CastlingRights, Color, Move, MoveKind, Piece, Role, Square, Variant, attacks};

/// The fields of a FEN, before they have been validated as a playable position.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub board: [Option<Piece>; 64],
    pub turn: Color,
    pub castling: CastlingRights,
    pub en_passant: Option<Square>,
    pub halfmove_clock: u32,
    pub fullmove_number: u32,
}

/// A playable position: each side has one king, and the side not to move is not in check.
///
/// Playing a move returns a new position and leaves the old one unchanged, so there is nothing to undo.
///
/// ```
/// use engine::{Color, Position, Role, Square, Variant};
///
/// let start = Position::start(Variant::Sacrifice);
/// let next = start.play(start.parse_move("exd2=R")?)?;
/// assert_eq!(next.piece_at(Square::D2), Some(Role::Rook.of(Color::White)));
/// assert_eq!((next.turn(), next.material_balance()), (Color::Black, 3));
/// assert_eq!(start.piece_at(Square::D2), Some(Role::Pawn.of(Color::White)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Position {
    pub(super) by_role: [Bitboard; 6],
    pub(super) by_color: [Bitboard; 2],
    pub(super) roles: [Option<Role>; 64],
    pub(super) key: u64,
    pub(super) pawn_king_key: u64,
    pub(super) checkers: Bitboard,
    pub(super) pinned: Bitboard,
    pub(super) halfmove_clock: u32,
    pub(super) fullmove_number: u32,
    pub(super) turn: Color,
    pub(super) castling: CastlingRights,
    pub(super) en_passant: Option<Square>,
    pub(super) variant: Variant,
}

impl Position {
    /// The rules in force.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// The Zobrist key. Positions that count as the same for repetition have the same key.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// The plies since the last capture or pawn move, which the fifty-move rule counts.
    pub fn halfmove_clock(&self) -> u32 {
        self.halfmove_clock
    }

    /// The number of the move about to be played, from 1.
    pub fn fullmove_number(&self) -> u32 {
        self.fullmove_number
    }

    /// Whether the side to move is in check.
    pub fn is_check(&self) -> bool {
        self.checkers.any()
    }

    /// The square of a side's king.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        Square::from_bits(self.pieces_of(color, Role::King).0.trailing_zeros())
    }

    /// The piece on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = if self.side(Color::White).contains(square) { Color::White } else { Color::Black };
        Some(self.role_at(square)?.of(color))
    }

    /// Every piece with its square, from a1 to h8.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.occupied().into_iter().filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// White's material minus Black's, in [`Role::points`].
    pub fn material_balance(&self) -> i32 {
        self.pieces().map(|(_, piece)| piece.color.sign() * piece.role.points()).sum()
    }

    /// The piece that a move takes off the board, and its square. In a sacrifice it is the mover's own.
    ///
    /// ```
    /// use engine::{Color, Position, Role, Square, Variant};
    ///
    /// let position = Position::from_fen("4k3/8/8/3pPP2/8/8/8/4K3 w - d6", Variant::Sacrifice)?;
    /// let removed = |text| position.parse_move(text).map(|mv| position.removed_by(mv));
    /// assert_eq!(removed("exd6")?, Some((Square::D5, Role::Pawn.of(Color::Black))));
    /// assert_eq!(removed("exf5=R")?, Some((Square::F5, Role::Pawn.of(Color::White))));
    /// assert_eq!(removed("e6")?, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn removed_by(&self, mv: Move) -> Option<(Square, Piece)> {
        let square = self.victim_square(mv);
        Some((square, self.piece_at(square)?))
    }

    /// The role of the enemy piece that a move takes.
    #[inline(always)]
    pub(crate) fn captured_by(&self, mv: Move) -> Option<Role> {
        if mv.is_sacrifice() { None } else { self.role_at(self.victim_square(mv)) }
    }

    /// The square on which a move would capture: its destination, except for en passant.
    #[inline(always)]
    pub(crate) fn victim_square(&self, mv: Move) -> Square {
        if !mv.is_plain() && mv.kind() == MoveKind::EnPassant {
            mv.to().offset(-self.turn.pawn_step())
        } else {
            mv.to()
        }
    }

    /// Whether a move captures an enemy piece or promotes.
    #[inline(always)]
    pub(crate) fn is_tactical(&self, mv: Move) -> bool {
        self.side(!self.turn).contains(mv.to())
            || !mv.is_plain() && matches!(mv.kind(), MoveKind::Promotion(_) | MoveKind::EnPassant)
    }

    /// Whether the piece that moves will itself give check. Discovered checks are not seen.
    #[inline(always)]
    pub(crate) fn checks_directly(&self, mv: Move) -> bool {
        let piece = mv.new_role().unwrap_or(self.mover(mv)).of(self.turn);
        attacks::of(piece, mv.to(), self.occupied() ^ mv.from().bit()).contains(self.king(!self.turn))
    }

    /// The role of the piece that makes a legal move.
    #[inline(always)]
    pub(crate) fn mover(&self, mv: Move) -> Role {
        self.role_at(mv.from()).expect("a move starts on a piece")
    }

    pub(crate) fn role_at(&self, square: Square) -> Option<Role> {
        self.roles[square.index()]
    }

    /// The Zobrist key of the pawns and kings alone.
    pub(crate) fn pawn_king_key(&self) -> u64 {
        self.pawn_king_key
    }

    pub(crate) fn castling(&self) -> CastlingRights {
        self.castling
    }

    /// The en passant square, which is only kept when the capture is legal.
    pub(crate) fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// The enemy pieces that are giving check.
    pub(crate) fn checkers(&self) -> Bitboard {
        self.checkers
    }

    /// The pieces of the side to move that are pinned to their king.
    pub(crate) fn pinned(&self) -> Bitboard {
        self.pinned
    }

    pub(crate) fn side(&self, color: Color) -> Bitboard {
        self.by_color[color.index()]
    }

    pub(crate) fn all(&self, role: Role) -> Bitboard {
        self.by_role[role.index()]
    }

    pub(crate) fn pieces_of(&self, color: Color, role: Role) -> Bitboard {
        self.side(color) & self.all(role)
    }

    /// A side's non-pawn pieces: its knights, bishops, rooks and queens.
    pub(crate) fn non_pawn_pieces(&self, color: Color) -> Bitboard {
        self.side(color) & !(self.all(Role::Pawn) | self.all(Role::King))
    }

    pub(crate) fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    pub(crate) fn diagonal_sliders(&self) -> Bitboard {
        self.all(Role::Bishop) | self.all(Role::Queen)
    }

    pub(crate) fn straight_sliders(&self) -> Bitboard {
        self.all(Role::Rook) | self.all(Role::Queen)
    }

    /// The bishops, rooks and queens of both sides that attack `square`, if only the pieces on `occupied`
    /// block them.
    #[inline(always)]
    pub(crate) fn sliders_seeing(&self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::bishop(square, occupied) & self.diagonal_sliders()
            | attacks::rook(square, occupied) & self.straight_sliders()
    }

    /// The pawns, knights and king of `color` that attack `square`.
    #[inline(always)]
    pub(crate) fn leapers_attacking(&self, square: Square, color: Color) -> Bitboard {
        self.side(color)
            & (attacks::pawns(!color, square.bit()) & self.all(Role::Pawn)
                | attacks::knight(square) & self.all(Role::Knight)
                | attacks::king(square) & self.all(Role::King))
    }

    /// The pieces of `color` that attack `square`, if only the pieces on `occupied` block them.
    #[inline(always)]
    pub(crate) fn attackers(&self, square: Square, color: Color, occupied: Bitboard) -> Bitboard {
        self.leapers_attacking(square, color) | self.sliders_seeing(square, occupied) & self.side(color)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.fen(), self.variant)
    }
}
