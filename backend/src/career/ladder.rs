//! The levels' ratings. They are Hoplite's own scale, and follow from matches between neighbouring levels.

use engine::search::Level;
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

pub fn rating(level: Level, variant: Variant) -> f64 {
    let gap = |percent: f64| (400.0 * (percent / (100.0 - percent)).log10()).min(WIDEST_GAP);
    let above_lowest =
        |level: Level| scores(variant).into_iter().take(level.number().into()).map(gap).sum::<f64>();
    MIDDLE + above_lowest(level) - above_lowest(Level::MIDDLE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gap_follows_from_its_score_and_that_of_a_clean_sweep_is_capped() {
        let of = |number| rating(Level::try_from(number).unwrap(), Variant::Sacrifice).round();
        assert_eq!([of(4), of(3), of(2) - of(1)], [1_500.0, 1_302.0, 400.0]);
    }
}
