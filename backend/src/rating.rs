//! Glicko-2 ratings, for games against the levels, for the club's games and for puzzles.

use engine::Color;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};

pub use skillratings::glicko2::Glicko2Rating as Rating;

/// No run of losses takes a rating lower.
const FLOOR: f64 = 100.0;
/// The deviation of a player about whom nothing is known.
pub const MAX_DEVIATION: f64 = 350.0;
/// A rating whose deviation is above this rests on too few games, or too old ones, to mean much.
pub const PROVISIONAL_DEVIATION: f64 = 110.0;
/// What each idle day adds to the square of a deviation. A settled deviation of 60 then reaches 110 in a year.
const DAILY_VARIANCE: f64 = (110.0 * 110.0 - 60.0 * 60.0) / 365.0;

/// Makes a rating. `deviation` says how uncertain it is.
pub const fn new_rating(rating: f64, deviation: f64) -> Rating {
    Glicko2Rating { rating, deviation, ..Glicko2Rating::new() }
}

/// How a game went for the side `own`.
pub fn outcome(own: Color, winner: Option<Color>) -> Outcomes {
    winner.map_or(Outcomes::DRAW, |winner| if winner == own { Outcomes::WIN } else { Outcomes::LOSS })
}

/// A player's rating after one game. Each game is a rating period of its own, as on lichess.
pub fn after_game(player: Rating, opponent: Rating, outcome: Outcomes) -> Rating {
    let next = glicko2_rating_period(&player, &[(opponent, outcome)], &Glicko2Config::new());
    Rating { rating: next.rating.max(FLOOR), ..next }
}

/// A rating that has become less certain between two days without a game. An unknown day adds nothing.
pub fn after_rest(player: Rating, last_played: Option<u64>, today: Option<u64>) -> Rating {
    let days = today.zip(last_played).map_or(0, |(today, last)| today.saturating_sub(last));
    let deviation = (player.deviation.powi(2) + DAILY_VARIANCE * days as f64).sqrt();
    Rating { deviation: deviation.min(MAX_DEVIATION), ..player }
}
