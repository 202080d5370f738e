//! Playing a move with validation, and explaining why an illegal move is refused. The move generator alone
//! decides what is legal.

use crate::board::{Castle, Color, Move, Position, Role, Square, attacks};

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum IllegalMove {
    #[error("there is no piece on {0}")]
    NoPiece(Square),
    #[error("it is {}'s turn", .0.title())]
    WrongTurn(Color),
    #[error("the {0} on {1} cannot move to {2}")]
    OutOfReach(Role, Square, Square),
    #[error("no {0} can move to {1}")]
    NoneReaches(Role, Square),
    #[error("the {0} on {1} is on the same side; only a pawn beside a pawn may take its own")]
    OwnPiece(Role, Square),
    #[error("the king would be in check")]
    KingExposed,
    #[error("castling needs an unmoved king and rook, a clear path, and no check before, during or after")]
    CannotCastle,
    #[error("standard chess has no sacrifice")]
    SacrificeNotAllowed,
    #[error("a sacrifice must name a rook or a bishop")]
    SacrificeChoice,
    #[error("a promotion must name a queen, a rook, a bishop or a knight")]
    PromotionChoice,
    #[error("this move promotes nothing")]
    NotAPromotion,
}

impl Position {
    /// The position after a move.
    ///
    /// # Errors
    /// If the move, which may come from another position, is not legal in this one.
    pub fn play(&self, mv: Move) -> Result<Position, IllegalMove> {
        self.find_move(mv.from(), mv.to(), mv.new_role()).map(|mv| self.after(mv))
    }

    /// Finds the legal move between two squares. `new_role` is what a pawn becomes by promotion or sacrifice,
    /// and `None` for any other move.
    ///
    /// ```
    /// use engine::Square::{D2, E2};
    /// use engine::{IllegalMove, Position, Role, Variant};
    ///
    /// // The pawn on e2 is pinned. It cannot make a sacrifice, but can be the victim of one.
    /// let position = Position::from_fen("k3r3/8/8/8/8/8/3PP3/4K3 w", Variant::Sacrifice)?;
    /// assert_eq!(position.find_move(E2, D2, Some(Role::Rook)), Err(IllegalMove::KingExposed));
    /// assert!(position.find_move(D2, E2, Some(Role::Rook))?.is_sacrifice());
    ///
    /// let chess = Position::start(Variant::Chess);
    /// assert_eq!(chess.find_move(E2, D2, Some(Role::Rook)), Err(IllegalMove::SacrificeNotAllowed));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such move. The error gives the reason.
    pub fn find_move(&self, from: Square, to: Square, new_role: Option<Role>) -> Result<Move, IllegalMove> {
        let moves = self.legal_moves_between(from.bit(), to.bit());
        if let Some(&mv) = moves.iter().find(|mv| mv.new_role() == new_role) {
            return Ok(mv);
        }
        Err(match moves.first() {
            Some(mv) if mv.is_sacrifice() => IllegalMove::SacrificeChoice,
            Some(mv) if mv.new_role().is_some() => IllegalMove::PromotionChoice,
            Some(_) => IllegalMove::NotAPromotion,
            None => self.why_no_move(from, to),
        })
    }

    /// Explains why no legal move goes from `from` to `to`.
    pub(crate) fn why_no_move(&self, from: Square, to: Square) -> IllegalMove {
        let us = self.turn();
        let role = match self.piece_at(from) {
            None => return IllegalMove::NoPiece(from),
            Some(piece) if piece.color != us => return IllegalMove::WrongTurn(us),
            Some(piece) => piece.role,
        };
        let friend =
            self.piece_at(to).filter(|piece| piece.color == us && to != from).map(|piece| piece.role);
        let is_castle = |castle: &Castle| (castle.king_from, castle.king_to) == (from, to);
        let is_pseudo_legal = match role {
            Role::King => attacks::king(from).contains(to) && friend.is_none(),
            _ => !self.ignoring_checks_and_pins().legal_moves_between(from.bit(), to.bit()).is_empty(),
        };
        match (role, friend) {
            (Role::King, _) if Castle::both(us).iter().any(is_castle) => IllegalMove::CannotCastle,
            _ if is_pseudo_legal => IllegalMove::KingExposed,
            (Role::Pawn, Some(Role::Pawn)) if from.bit().beside().contains(to) => {
                IllegalMove::SacrificeNotAllowed
            }
            (_, Some(friend)) if self.variant().allows_sacrifice() => IllegalMove::OwnPiece(friend, to),
            _ => IllegalMove::OutOfReach(role, from, to),
        }
    }
}
