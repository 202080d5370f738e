//! The levels of play, defined once for the web app and for UCI's `Skill Level`.

use super::policy::Strength;

const LEVELS: [(&str, &str, Strength); 11] = [
    ("Random", "Plays any legal move.", Strength::Random),
    ("Greedy", "Grabs whatever it can, and never asks what happens next.", Strength::Greedy),
    ("Recruit", "Sees what is hanging, but not what you threaten.", Strength::handicapped(1, 400, 200, 20)),
    ("Slinger", "Sees your next move, and often drifts.", Strength::handicapped(2, 800, 145, 15)),
    ("Archer", "Spots simple tactics, and misses longer ones.", Strength::handicapped(3, 1_200, 98, 12)),
    ("Spearman", "A steady opponent that slips now and then.", Strength::handicapped(4, 2_200, 66, 10)),
    ("Veteran", "Punishes loose pieces and short combinations.", Strength::handicapped(6, 3_200, 45, 7)),
    ("Captain", "Calculates well, and seldom errs.", Strength::handicapped(8, 5_500, 29, 5)),
    ("General", "Gives very little away.", Strength::handicapped(12, 10_500, 16, 3)),
    ("Champion", "Deep, accurate and patient.", Strength::handicapped(20, 23_000, 6, 1)),
    ("Hoplite", "The engine at full strength.", Strength::Full),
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

/// A number that is not a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no level {0}: the levels run from 0 to {top}", top = Level::TOP.0)]
pub struct UnknownLevel(i64);

impl Level {
    /// A middling level.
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

    /// One sentence on how it plays.
    pub const fn description(self) -> &'static str {
        LEVELS[self.0 as usize].1
    }

    /// The upper levels open from the theory.
    pub(super) const fn knows_theory(self) -> bool {
        self.0 >= 8
    }

    pub(super) const fn strength(self) -> Strength {
        LEVELS[self.0 as usize].2
    }
}

impl TryFrom<i64> for Level {
    type Error = UnknownLevel;

    fn try_from(number: i64) -> Result<Level, UnknownLevel> {
        Level::all().find(|level| i64::from(level.0) == number).ok_or(UnknownLevel(number))
    }
}
