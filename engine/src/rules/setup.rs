//! Validates a setup, which is the only way to turn one into a playable position.

use crate::board::{Bitboard, Castle, Color, Position, Role, Setup, Square, Variant};

/// Why a well-formed setup cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum InvalidPosition {
    #[error("{} has no king", .0.title())]
    NoKing(Color),
    #[error("{} has more than one king", .0.title())]
    SeveralKings(Color),
    #[error("{} has more than 8 pawns", .0.title())]
    TooManyPawns(Color),
    #[error("{} has more than 16 pieces", .0.title())]
    TooManyPieces(Color),
    #[error("there is a pawn on {0}, which is on a back rank")]
    PawnOnBackRank(Square),
    #[error("the kings stand next to each other")]
    AdjacentKings,
    #[error("the side not to move is in check")]
    WaitingSideInCheck,
}

impl Setup {
    /// Checks the setup and builds its position. Castling rights and an en passant square that the board
    /// contradicts are dropped.
    pub fn validate(mut self, variant: Variant) -> Result<Position, InvalidPosition> {
        for color in Color::ALL {
            self.check_piece_counts(color)?;
        }
        self.castling = self.castling.iter().filter(|&castle| self.has_pieces_in_place_for(castle)).collect();
        self.en_passant = self.en_passant.filter(|&square| self.shows_double_step_over(square));

        let position = Position::lay_out(&self, variant);
        let mover = self.turn;
        let waiting_king = position.king(!self.turn);
        if let Some(square) = (position.all(Role::Pawn) & Bitboard::BACK_RANKS).first() {
            Err(InvalidPosition::PawnOnBackRank(square))
        } else if position.king(mover).distance(waiting_king) == 1 {
            Err(InvalidPosition::AdjacentKings)
        } else if position.attackers(waiting_king, mover, position.occupied()).any() {
            Err(InvalidPosition::WaitingSideInCheck)
        } else {
            Ok(position)
        }
    }

    fn check_piece_counts(&self, color: Color) -> Result<(), InvalidPosition> {
        let pieces = || self.board.iter().flatten().filter(|piece| piece.color == color);
        let count = |role: Role| pieces().filter(|piece| piece.role == role).count();
        match (count(Role::King), count(Role::Pawn), pieces().count()) {
            (0, _, _) => Err(InvalidPosition::NoKing(color)),
            (2.., _, _) => Err(InvalidPosition::SeveralKings(color)),
            (_, 9.., _) => Err(InvalidPosition::TooManyPawns(color)),
            (_, _, 17..) => Err(InvalidPosition::TooManyPieces(color)),
            _ => Ok(()),
        }
    }

    fn has_pieces_in_place_for(&self, castle: Castle) -> bool {
        self.board[castle.king_from.index()] == Some(Role::King.of(castle.color))
            && self.board[castle.rook_from.index()] == Some(Role::Rook.of(castle.color))
    }

    /// Whether the board fits an enemy pawn's having just made a double step over `square`.
    fn shows_double_step_over(&self, square: Square) -> bool {
        let at = |step: i8| self.board[square.offset(step).index()];
        let step = self.turn.pawn_step();
        Bitboard::relative_rank(self.turn, 5).contains(square)
            && [at(step), at(0), at(-step)] == [None, None, Some(Role::Pawn.of(!self.turn))]
    }
}
