//! A move. A multiple jump is one move, and remembers its path.

use std::fmt;
use std::hint::select_unpredictable;

use crate::square::{Direction, Square};

/// A step or a whole jump. It is displayed in the standard notation: `11-15`, or `22x15x8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub(crate) captured: u64,
    /// Two bits for the direction of each hop, the first lowest. No jump has more than nine.
    turns: u32,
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
        Move { captured: 0, turns: 0, from, to, hops: 0 }
    }

    /// The step or the single jump that ends on the square of this set.
    #[inline(always)]
    pub(crate) fn single(direction: Direction, to: u64, is_jump: bool) -> Move {
        let behind = direction.reversed().shift(to);
        let (from, captured, turns) = select_unpredictable(
            is_jump,
            (direction.reversed().shift(behind), behind, direction.index()),
            (behind, 0, 0),
        );
        Move { captured, turns, from: Square::first_of(from), to: Square::first_of(to), hops: is_jump.into() }
    }

    /// This move with one more hop, in the direction that has this index.
    #[inline(always)]
    pub(crate) const fn hopping(self, turn: usize) -> Move {
        let over = Direction::ALL[turn].shift(self.to.bit());
        Move {
            captured: self.captured | over,
            turns: self.turns | (turn as u32) << (2 * self.hops),
            from: self.from,
            to: Square::first_of(Direction::ALL[turn].shift(over)),
            hops: self.hops + 1,
        }
    }

    /// Where the piece starts.
    pub const fn from(self) -> Square {
        self.from
    }

    /// Where it ends, which after a king's circular jump is where it started.
    pub const fn to(self) -> Square {
        self.to
    }

    /// Whether it captures.
    pub const fn is_jump(self) -> bool {
        self.hops > 0
    }

    /// How many pieces it takes.
    pub const fn captures(self) -> usize {
        self.hops as usize
    }

    /// The legs of a jump, in order. A step has none.
    pub fn hops(self) -> impl Iterator<Item = Hop> {
        (0..self.hops).scan(self.from.bit(), move |at, leg| {
            let direction = Direction::ALL[(self.turns >> (2 * leg) & 3) as usize];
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
        let joint = if self.is_jump() { 'x' } else { '-' };
        write!(f, "{}", self.from)?;
        self.path().skip(1).try_for_each(|square| write!(f, "{joint}{square}"))
    }
}
