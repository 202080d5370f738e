//! The levels' ratings. They are Hoplite's own scale, and follow from matches between neighbouring levels.

use std::ops::RangeInclusive;

use engine::search::Level;
use fastrand::Rng;
use model::Variant;

/// The rating of the middle level, and of a newcomer.
pub const MIDDLE: f64 = 1_500.0;
/// The most rating points between two levels, since a score near 100% says only that a gap is wide.
const WIDEST_GAP: f64 = 400.0;

/// Each level's score against the one below, in percent, from level 1.
fn scores(variant: Variant) -> [f64; 10] {
    match variant {
        Variant::Sacrifice => [99.2, 98.8, 79.7, 75.8, 73.3, 80.2, 73.5, 78.5, 70.0, 96.8],
        Variant::Chess => [98.5, 100.0, 92.5, 84.0, 84.0, 89.0, 83.5, 86.5, 92.0, 98.5],
        Variant::Checkers => [75.0, 90.5, 80.5, 83.0, 82.5, 78.5, 79.0, 78.5, 88.0, 89.5],
    }
}

/// A level's rating in one variant.
pub fn rating(level: Level, variant: Variant) -> f64 {
    let gap = |percent: f64| (400.0 * (percent / (100.0 - percent)).log10()).min(WIDEST_GAP);
    let above_lowest =
        |level: Level| scores(variant).into_iter().take(level.number().into()).map(gap).sum::<f64>();
    MIDDLE + above_lowest(level) - above_lowest(Level::MIDDLE)
}

/// The ratings that the engine can play at: from the lowest level's to the highest's.
pub fn range(variant: Variant) -> RangeInclusive<i32> {
    rating(Level::LOWEST, variant).round() as i32..=rating(Level::TOP, variant).round() as i32
}

/// The strongest level whose rating is at most `wanted`, or else the lowest level.
pub fn level_below(wanted: i32, variant: Variant) -> Level {
    let reached = Level::all().filter(|&level| rating(level, variant).round() <= wanted.into());
    reached.last().unwrap_or(Level::LOWEST)
}

/// Draws the level that makes one move for an opponent with the `wanted` rating. The two levels nearest to that
/// rating share the moves, and the nearer one makes more of them.
pub fn level_for_move(wanted: i32, variant: Variant, seed: u64) -> Level {
    let below = level_below(wanted, variant);
    let Some(above) = Level::all().find(|&level| level > below) else { return below };
    let floor = rating(below, variant);
    let share_of_above = (f64::from(wanted) - floor) / (rating(above, variant) - floor);
    // The move is chosen with the same seed. Inverting it keeps this draw independent of that choice.
    if Rng::with_seed(!seed).f64() < share_of_above { above } else { below }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_levels_share_the_moves_by_how_near_their_ratings_are() {
        let of = |number| rating(Level::try_from(number).unwrap(), Variant::Chess);
        let mean_level = |wanted: f64| {
            let level = |seed| f64::from(level_for_move(wanted as i32, Variant::Chess, seed).number());
            (0..2_000).map(level).sum::<f64>() / 2_000.0
        };
        assert!((mean_level(0.75 * of(5) + 0.25 * of(6)) - 5.25).abs() < 0.03);
        assert_eq!([mean_level(of(4)), mean_level(-9_000.0), mean_level(9_000.0)], [4.0, 0.0, 10.0]);
    }

    #[test]
    fn a_gap_follows_from_its_score_and_that_of_a_clean_sweep_is_capped() {
        let of = |number| rating(Level::try_from(number).unwrap(), Variant::Sacrifice).round();
        assert_eq!([of(4), of(3), of(2) - of(1)], [1_500.0, 1_302.0, 400.0]);
    }
}
