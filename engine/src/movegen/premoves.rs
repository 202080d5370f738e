//! Premoves: moves that a player may enter during the opponent's turn, to be played if they turn out to be
//! legal.

use super::{MoveList, Sink};
use crate::board::{Bitboard, Castle, Move, MoveKind, Position, Promotion, Role, Sacrifice, Square, attacks};

impl Position {
    /// The possible premoves of the side not to move: what its pieces could do if nothing were in the way.
    ///
    /// The list includes every move that could be legal after the opponent's move, with the same UCI
    /// notation. Only then is it known whether a move is legal, and whether a pawn's capture is en passant.
    ///
    /// ```
    /// use engine::{Position, Variant};
    ///
    /// let premoves = Position::start(Variant::Sacrifice).premoves();
    /// let offers = |code: &str| premoves.iter().any(|mv| mv.to_string() == code);
    /// assert!(offers("e7d7r") && offers("e7d6") && offers("a8a1"));
    /// assert!(!offers("e2e4"));
    /// ```
    pub fn premoves(&self) -> MoveList {
        let us = !self.turn();
        let mut moves = MoveList::default();
        for (from, piece) in self.pieces().filter(|(_, piece)| piece.color == us) {
            // A friendly piece's square is a target too, since the opponent may capture there. The king's is
            // not.
            let reach = attacks::of(piece, from, Bitboard::EMPTY) & !self.king(us).bit();
            match piece.role {
                Role::Pawn => self.pawn_premoves(from, reach, &mut moves),
                _ => moves.push_piece(from, reach),
            }
        }
        for castle in Castle::both(us).into_iter().filter(|&castle| self.castling().allows(castle)) {
            moves.push(castle.as_move());
        }
        moves
    }

    fn pawn_premoves(&self, from: Square, captures: Bitboard, moves: &mut MoveList) {
        let us = !self.turn();
        let step = from.bit().forward(us);
        let targets = captures | step;
        moves.push_piece(from, targets & !Bitboard::BACK_RANKS);
        let double = (step & Bitboard::relative_rank(us, 2)).forward(us);
        moves.push_pawns(double, 2 * us.pawn_step(), MoveKind::DoubleStep);
        for to in targets & Bitboard::BACK_RANKS {
            for choice in Promotion::ALL {
                moves.push(Move::new(from, to, MoveKind::Promotion(choice)));
            }
        }
        if self.variant().allows_sacrifice() {
            for to in from.bit().beside() & self.pieces_of(us, Role::Pawn) {
                for choice in Sacrifice::ALL {
                    moves.push(Move::new(from, to, MoveKind::Sacrifice(choice)));
                }
            }
        }
    }
}
