//! Glicko-2 ratings, for games against the levels and for puzzles.

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};

pub use skillratings::glicko2::Glicko2Rating as Rating;

/// Makes a rating. `deviation` says how uncertain it is.
pub const fn new_rating(rating: f64, deviation: f64) -> Rating {
    Glicko2Rating { rating, deviation, ..Glicko2Rating::new() }
}

/// A player's rating after one game. Each game is a rating period of its own, as on lichess.
pub fn after_game(player: Rating, opponent: Rating, outcome: Outcomes) -> Rating {
    glicko2_rating_period(&player, &[(opponent, outcome)], &Glicko2Config::new())
}
