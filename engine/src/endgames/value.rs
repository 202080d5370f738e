//! The exact value of a position.

use std::fmt;

use crate::score::Score;

/// The result of a position for the side to move, with the plies until mate. Better values compare as
/// greater: a quick win is best, and a slow loss beats a quick one.
///
/// It is one byte, as in a table. Losses count up from 0, and wins count down from 255.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Value(pub(super) u8);

impl Value {
    /// Neither side can force mate.
    pub const DRAW: Value = Value(128);
    /// The side to move is checkmated. No value is worse.
    pub const MATED: Value = Value::loss(0);

    /// The side to move gives mate after this many plies.
    pub const fn win(plies: u8) -> Value {
        Value(u8::MAX - plies)
    }

    /// The side to move is mated after this many plies.
    pub const fn loss(plies: u8) -> Value {
        Value(plies)
    }

    /// Whether the side to move wins.
    pub fn is_win(self) -> bool {
        self > Value::DRAW
    }

    /// Whether the side to move loses.
    pub fn is_loss(self) -> bool {
        self < Value::DRAW
    }

    /// The plies until mate, or `None` for a draw.
    pub fn plies(self) -> Option<u8> {
        (self != Value::DRAW).then(|| self.0.min(u8::MAX - self.0))
    }

    /// The value of the move that led to this position, for the side that made it.
    #[must_use]
    pub fn for_previous_mover(self) -> Value {
        match self.plies() {
            None => Value::DRAW,
            Some(plies) if self.is_win() => Value::loss(plies + 1),
            Some(plies) => Value::win(plies + 1),
        }
    }

    /// The value as a search would report it.
    pub fn score(self) -> Score {
        match self.plies().map(i32::from) {
            None => Score::Centipawns(0),
            Some(plies) if self.is_win() => Score::Mate((plies + 1) / 2),
            Some(plies) => Score::Mate(-plies / 2),
        }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.plies() {
            None => f.write_str("draw"),
            Some(plies) => write!(f, "{} in {plies} plies", if self.is_win() { "win" } else { "loss" }),
        }
    }
}
