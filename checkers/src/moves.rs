//! A move. A multiple jump is one move, and remembers its path.

use std::fmt;
use std::hint::select_unpredictable;

use crate::square::{Direction, Square};

/// A step or a whole jump. It is displayed in the standard notation: `11-15`, or `22x15x8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub(crate) captured: u64,
    /// The index in `Direction::ALL` of each hop's direction, in two bits each, with the first hop lowest. No
    /// jump has more than nine hops.
    directions: u32,
    from: Square,
    to: Square,
    hops: u8,
}

/// One leg of a jump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hop {
    /// The square of the piece that is captured.
    pub over: Square,
    /// The landing square.
    pub to: Square,
}

impl Move {
    pub(crate) const fn step(from: Square, to: Square) -> Move {
        Move { captured: 0, directions: 0, from, to, hops: 0 }
    }

    /// The step or single jump in `direction` that ends on `to`, which is a set of one square.
    #[inline(always)]
    pub(crate) fn single(direction: Direction, to: u64, is_jump: bool) -> Move {
        let behind = direction.reversed().shift(to);
        let (from, captured, directions) = select_unpredictable(
            is_jump,
            (direction.reversed().shift(behind), behind, direction.index()),
            (behind, 0, 0),
        );
        Move {
            captured,
            directions,
            from: Square::first_of(from),
            to: Square::first_of(to),
            hops: is_jump.into(),
        }
    }

    /// This move extended by one hop, in the direction `Direction::ALL[direction_index]`.
    #[inline(always)]
    pub(crate) const fn with_hop(self, direction_index: usize) -> Move {
        let over = Direction::ALL[direction_index].shift(self.to.bit());
        Move {
            captured: self.captured | over,
            directions: self.directions | (direction_index as u32) << (2 * self.hops),
            from: self.from,
            to: Square::first_of(Direction::ALL[direction_index].shift(over)),
            hops: self.hops + 1,
        }
    }

    /// The square on which the piece starts.
    pub const fn from(self) -> Square {
        self.from
    }

    /// The square on which the piece ends. After a king's circular jump, that is also where it started.
    pub const fn to(self) -> Square {
        self.to
    }

    /// Whether the move captures.
    pub const fn is_jump(self) -> bool {
        self.hops > 0
    }

    /// The number of pieces that the move captures.
    pub const fn captures(self) -> usize {
        self.hops as usize
    }

    /// The legs of a jump, in order. A step has none.
    pub fn hops(self) -> impl Iterator<Item = Hop> {
        (0..self.hops).scan(self.from.bit(), move |at, leg| {
            let direction = Direction::ALL[(self.directions >> (2 * leg) & 3) as usize];
            let over = direction.shift(*at);
            *at = direction.shift(over);
            Some(Hop { over: Square::first_of(over), to: Square::first_of(*at) })
        })
    }

    /// Every square on which the piece stands, from first to last.
    pub(crate) fn path(self) -> impl Iterator<Item = Square> {
        let step = (!self.is_jump()).then_some(self.to);
        [self.from].into_iter().chain(self.hops().map(|hop| hop.to)).chain(step)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.is_jump() { 'x' } else { '-' };
        write!(f, "{}", self.from)?;
        self.path().skip(1).try_for_each(|square| write!(f, "{separator}{square}"))
    }
}
