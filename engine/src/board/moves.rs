//! Moves, packed into sixteen bits.

use std::fmt;
use std::num::NonZeroU16;

use super::{Role, Square};

/// What a pawn may become on the last rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Promotion {
    Queen,
    Rook,
    Bishop,
    Knight,
}

impl Promotion {
    /// The four choices, the usual one first.
    pub const ALL: [Promotion; 4] = [Promotion::Queen, Promotion::Rook, Promotion::Bishop, Promotion::Knight];

    /// The role of the new piece.
    pub const fn role(self) -> Role {
        [Role::Queen, Role::Rook, Role::Bishop, Role::Knight][self as usize]
    }
}

/// What a pawn may become by a sacrifice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Sacrifice {
    Rook,
    Bishop,
}

impl Sacrifice {
    /// The two choices, the usual one first.
    pub const ALL: [Sacrifice; 2] = [Sacrifice::Rook, Sacrifice::Bishop];

    /// The role of the new piece.
    pub const fn role(self) -> Role {
        [Role::Rook, Role::Bishop][self as usize]
    }
}

/// How a move changes the board, beyond carrying a piece from one square to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MoveKind {
    /// Any enemy piece on the destination is captured.
    Normal,
    /// A pawn's first move of two squares.
    DoubleStep,
    /// The king's move of two squares; the rook follows.
    Castle,
    /// An en passant capture. The captured pawn stands beside the mover, not on the destination.
    EnPassant,
    /// A pawn reaches the last rank, with or without a capture.
    Promotion(Promotion),
    /// A pawn captures the friendly pawn beside it.
    Sacrifice(Sacrifice),
}

impl MoveKind {
    const fn bits(self) -> u16 {
        match self {
            MoveKind::Normal => 1,
            MoveKind::DoubleStep => 2,
            MoveKind::Castle => 3,
            MoveKind::EnPassant => 4,
            MoveKind::Promotion(choice) => 5 + choice as u16,
            MoveKind::Sacrifice(choice) => 9 + choice as u16,
        }
    }

    #[inline(always)]
    const fn from_bits(bits: u16) -> MoveKind {
        match bits {
            2 => MoveKind::DoubleStep,
            3 => MoveKind::Castle,
            4 => MoveKind::EnPassant,
            5..9 => MoveKind::Promotion(Promotion::ALL[bits as usize - 5]),
            9..11 => MoveKind::Sacrifice(Sacrifice::ALL[bits as usize - 9]),
            _ => MoveKind::Normal,
        }
    }
}

/// A move. It displays in UCI notation, and is only ever obtained from a [`Position`](crate::Position).
///
/// Bits 0 to 5 hold the origin, 6 to 11 the destination and 12 to 15 the kind. No kind is zero, so
/// an `Option<Move>` also fits in sixteen bits.
///
/// ```
/// use engine::{MoveKind, Position, Role, Sacrifice, Square, Variant};
///
/// let mv = Position::start(Variant::Sacrifice).parse_move("exd2=B")?;
/// assert_eq!((mv.from(), mv.to()), (Square::E2, Square::D2));
/// assert_eq!(mv.kind(), MoveKind::Sacrifice(Sacrifice::Bishop));
/// assert_eq!(mv.new_role(), Some(Role::Bishop));
/// assert_eq!(mv.to_string(), "e2d2b");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

impl Move {
    #[inline(always)]
    pub(crate) const fn new(from: Square, to: Square, kind: MoveKind) -> Move {
        Move::from_bits(from as u16 | (to as u16) << 6 | kind.bits() << 12).expect("no kind is zero")
    }

    pub(crate) const fn from_bits(bits: u16) -> Option<Move> {
        match NonZeroU16::new(bits) {
            Some(bits) => Some(Move(bits)),
            None => None,
        }
    }

    pub(crate) const fn bits(self) -> u16 {
        self.0.get()
    }

    /// The square that the piece leaves.
    pub const fn from(self) -> Square {
        Square::from_bits(self.bits() as u32)
    }

    /// The square on which the piece lands.
    pub const fn to(self) -> Square {
        Square::from_bits(self.bits() as u32 >> 6)
    }

    /// The kind of move.
    #[inline(always)]
    pub const fn kind(self) -> MoveKind {
        MoveKind::from_bits(self.bits() >> 12)
    }

    /// What the pawn becomes, by promotion or by sacrifice.
    #[inline(always)]
    pub const fn new_role(self) -> Option<Role> {
        if self.is_plain() {
            return None;
        }
        match self.kind() {
            MoveKind::Promotion(choice) => Some(choice.role()),
            MoveKind::Sacrifice(choice) => Some(choice.role()),
            MoveKind::Normal | MoveKind::DoubleStep | MoveKind::Castle | MoveKind::EnPassant => None,
        }
    }

    /// Whether this is a normal move or a double step: one piece moves, captures whatever is on its
    /// destination, and keeps its role. Nearly every move is plain, so hot code tests this before it decodes
    /// the kind.
    #[inline(always)]
    pub(crate) const fn is_plain(self) -> bool {
        self.bits() >> 12 <= MoveKind::DoubleStep.bits()
    }

    /// Whether the move is a sacrifice, in which a pawn captures the friendly pawn beside it.
    pub const fn is_sacrifice(self) -> bool {
        self.bits() >> 12 >= MoveKind::Sacrifice(Sacrifice::Rook).bits()
    }

    pub(crate) fn is_underpromotion(self) -> bool {
        !self.is_plain() && matches!(self.kind(), MoveKind::Promotion(choice) if choice != Promotion::Queen)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
