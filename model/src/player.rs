//! Who sits on each side of the board.

use std::ops::{Index, IndexMut, RangeInclusive};

use engine::Color;
use engine::search::Level;
use serde::{Deserialize, Serialize};

/// Who makes the moves for one seat. In JSON it is `"human"`, `"open"`, `{"level": 4}`, `{"rating": 1620}`
/// or `{"custom": {"depth": 6, "millis": 500}}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Player {
    Human,
    /// A seat that waits for a friend. It is `Human` once it is taken.
    Open,
    /// The engine, at one of its preset strengths.
    Level(Level),
    /// The engine at this rating, which may lie between two levels.
    #[serde(rename = "rating")]
    Matched(i32),
    /// The full-strength engine, stopping at whichever limit comes first.
    Custom {
        depth: u32,
        millis: u32,
    },
}

impl Player {
    /// The depths that a custom engine may be given.
    pub const DEPTHS: RangeInclusive<u32> = 1..=engine::search::MAX_DEPTH;
    /// The times for a move that a custom engine may be given.
    pub const MILLIS: RangeInclusive<u32> = 10..=60_000;
    pub const MAX_NAME_LETTERS: usize = 40;
    /// The name of the engine when it plays at a given rating.
    pub const MATCHED_NAME: &str = "Rival";

    pub fn is_human(self) -> bool {
        self == Player::Human
    }

    pub fn level(self) -> Option<Level> {
        if let Player::Level(level) = self { Some(level) } else { None }
    }

    pub fn is_engine(self) -> bool {
        matches!(self, Player::Level(_) | Player::Matched(_) | Player::Custom { .. })
    }
}

/// One value for White and one for Black.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sides<T> {
    pub white: T,
    pub black: T,
}

impl<T> Sides<T> {
    pub fn from_fn(mut value: impl FnMut(Color) -> T) -> Sides<T> {
        Sides { white: value(Color::White), black: value(Color::Black) }
    }

    pub fn swapped(self) -> Sides<T> {
        Sides { white: self.black, black: self.white }
    }

    /// The first side whose value meets a condition.
    pub fn find(&self, condition: impl Fn(&T) -> bool) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| condition(&self[color]))
    }
}

impl<T> Index<Color> for Sides<T> {
    type Output = T;

    fn index(&self, color: Color) -> &T {
        if color == Color::White { &self.white } else { &self.black }
    }
}

impl<T> IndexMut<Color> for Sides<T> {
    fn index_mut(&mut self, color: Color) -> &mut T {
        if color == Color::White { &mut self.white } else { &mut self.black }
    }
}
