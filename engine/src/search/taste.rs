//! The levels' tastes in chess. Among moves that are about as good, a level prefers those that it likes.

use crate::board::{Move, Position, Role, Square, Variant};

/// A kind of move that a level likes.
///
/// ```
/// use engine::search::{Level, Taste};
/// use engine::{Position, Variant};
///
/// let start = Position::start(Variant::Sacrifice);
/// assert_eq!(Level::MIDDLE.taste(), Some(Taste::Bishops));
/// assert!(Taste::Bishops.likes(&start, start.parse_move("axb2=B")?));
/// assert!(!Taste::Pairs.likes(&start, start.parse_move("axb2=B")?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Taste {
    /// Pushing a pawn.
    Pawns,
    /// Moving the queen.
    Queen,
    /// Making a bishop by a sacrifice, or in standard chess moving one.
    Bishops,
    /// Making a rook by a sacrifice, or in standard chess moving one.
    Rooks,
    /// Capturing a piece with one of the same value.
    Trades,
    /// Giving check, or bringing a piece close to the enemy king.
    Attack,
    /// Keeping as many pairs of pawns side by side as before.
    Pairs,
    /// Bringing a piece or a pawn into the sixteen central squares.
    Centre,
}

impl Taste {
    /// Whether a legal move is of this kind.
    pub fn likes(self, position: &Position, mv: Move) -> bool {
        let us = position.turn();
        let mover = position.mover(mv);
        let favours = |role: Role| match position.variant() {
            Variant::Sacrifice => mv.is_sacrifice() && mv.new_role() == Some(role),
            Variant::Chess => mover == role,
        };
        match self {
            Taste::Pawns => mover == Role::Pawn && position.removed_by(mv).is_none(),
            Taste::Queen => mover == Role::Queen,
            Taste::Bishops => favours(Role::Bishop),
            Taste::Rooks => favours(Role::Rook),
            Taste::Trades => position.captured_by(mv).is_some_and(|victim| victim.points() == mover.points()),
            Taste::Attack => {
                /// The distance, in a king's steps, that counts as close.
                const CLOSE: u8 = 3;
                let distance = |square: Square| square.distance(position.king(!us));
                let closes_in = distance(mv.to()) <= CLOSE && distance(mv.to()) < distance(mv.from());
                closes_in && mover != Role::King || position.after(mv).is_check()
            }
            Taste::Pairs => {
                let pairs = |position: &Position| position.pieces_of(us, Role::Pawn).pairs();
                pairs(&position.after(mv)) >= pairs(position)
            }
            Taste::Centre => is_central(mv.to()) && !is_central(mv.from()),
        }
    }
}

fn is_central(square: Square) -> bool {
    (2..6).contains(&square.file()) && (2..6).contains(&square.rank())
}
