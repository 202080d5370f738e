//! The levels of play, defined once for the web app and for UCI's `Skill Level`.

use super::Taste;
use crate::{Move, Position};

/// Each level's name and description, weakest first. `choice.rs` says how each one plays.
const LEVELS: [(&str, &str); 11] = [
    ("Random", "Plays any legal move."),
    ("Greedy", "Grabs whatever it can, and never asks what happens next."),
    ("Recruit", "Sees what is hanging, but not what you threaten. In chess, loves to push pawns."),
    ("Slinger", "Sees your next move, but often goes wrong. In chess, likes to move the queen."),
    ("Archer", "Spots simple tactics, and misses longer ones. In chess, favours bishops."),
    ("Spearman", "Steady, but slips now and then. In chess, favours rooks."),
    ("Veteran", "Punishes loose pieces. In chess, likes to trade."),
    ("Captain", "Calculates well, and seldom errs. In chess, goes for your king."),
    ("General", "Gives very little away. In chess, keeps its pawns in pairs."),
    ("Champion", "Deep and accurate. In chess, takes the centre."),
    ("Hoplite", "The engine at full strength."),
];

/// A strength of play, from 0 (random moves) to [`Level::TOP`]. It serializes as its number.
///
/// ```
/// use engine::search::Level;
///
/// assert_eq!(Level::try_from(0)?.name(), "Random");
/// assert_eq!(Level::all().last(), Some(Level::TOP));
/// let error = Level::try_from(11).unwrap_err();
/// assert_eq!(error.to_string(), "there is no level 11: the levels run from 0 to 10");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(try_from = "i64"))]
pub struct Level(u8);

/// The error for a number that is not a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no level {0}: the levels run from 0 to {top}", top = Level::TOP.0)]
pub struct UnknownLevel(i64);

impl Level {
    /// The level that plays at random.
    pub const LOWEST: Level = Level(0);
    /// A level of medium strength.
    pub const MIDDLE: Level = Level(4);
    /// Full strength. It has no limits of its own, so the caller must give it some.
    pub const TOP: Level = Level(LEVELS.len() as u8 - 1);

    /// Every level, weakest first.
    pub fn all() -> impl Iterator<Item = Level> {
        (0..=Level::TOP.0).map(Level)
    }

    /// The level's number.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// The level's name.
    pub const fn name(self) -> &'static str {
        LEVELS[self.0 as usize].0
    }

    /// One sentence that describes how the level plays.
    pub const fn description(self) -> &'static str {
        LEVELS[self.0 as usize].1
    }

    /// The kind of move that the level likes in chess. Only levels 2 to 9 have a taste.
    pub const fn taste(self) -> Option<Taste> {
        Some(match self.0 {
            2 => Taste::Pawns,
            3 => Taste::Queen,
            4 => Taste::Bishops,
            5 => Taste::Rooks,
            6 => Taste::Trades,
            7 => Taste::Attack,
            8 => Taste::Pairs,
            9 => Taste::Centre,
            _ => return None,
        })
    }

    /// Whether a move suits the level's taste.
    pub(super) fn likes(self, position: &Position, mv: Move) -> bool {
        self.taste().is_some_and(|taste| taste.likes(position, mv))
    }

    /// Whether the level takes its opening moves from the theory.
    pub(super) const fn knows_theory(self) -> bool {
        self.0 >= 8
    }
}

impl TryFrom<i64> for Level {
    type Error = UnknownLevel;

    fn try_from(number: i64) -> Result<Level, UnknownLevel> {
        Level::all().find(|level| i64::from(level.0) == number).ok_or(UnknownLevel(number))
    }
}
