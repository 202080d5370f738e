//! Rates a puzzle by which of the engine's levels solve it.

use arbiter::{Effort, EngineState, Game, ladder};
use engine::search::{Level, Limits, Signals};
use model::Outcome;

/// A level's moves are partly random, so each level tries this many times.
const TRIES: u64 = 5;
/// A level that has a puzzle's rating solves it four times in five. At even chances the ratings would be far too low
/// for people, because even a weak level follows every capture and check to its end.
const ODDS_OF_SOLVING: f64 = 4.0;
/// Ratings stay within this range, since a puzzle that every level solves, or none, has no rating of its own.
const EASIEST: u32 = 600;
const HARDEST: u32 = 2_800;

/// Returns the rating at which the levels would be expected to solve the puzzle as often as they did.
pub fn rate(solution: &Game) -> u32 {
    let levels = Vec::from_iter(Level::all().filter(|&level| Level::LOWEST < level && level < Level::TOP));
    let mut solved = 0;
    let mut perfect_levels = 0;
    for &level in &levels {
        // Once two levels in a row have solved it every time, the slower levels above them are not asked.
        let count = if perfect_levels >= 2 {
            TRIES
        } else {
            (0..TRIES).filter(|&seed| solves(level, seed, solution)).count() as u64
        };
        perfect_levels = if count == TRIES { perfect_levels + 1 } else { 0 };
        solved += count;
    }
    let expected = |rating: u32| {
        let lead = |level| f64::from(rating) - ladder::rating(level, solution.variant());
        let chance = |&level: &Level| 1.0 / (1.0 + 10_f64.powf(lead(level) / 400.0) / ODDS_OF_SOLVING);
        TRIES as f64 * levels.iter().map(chance).sum::<f64>()
    };
    (EASIEST..HARDEST).step_by(10).find(|&rating| expected(rating) <= solved as f64).unwrap_or(HARDEST)
}

/// Whether a level finds every one of the solver's moves. Any mate will do.
fn solves(level: Level, seed: u64, solution: &Game) -> bool {
    (0..solution.ply()).step_by(2).all(|ply| {
        let mut game = solution.up_to(ply);
        let seed = seed + TRIES * (ply as u64 + 100 * u64::from(level.number()));
        let effort = Effort { level: Some(level), seed, ..Effort::plain(Limits::default()) };
        game.choose(effort, &mut EngineState::default(), &Signals::default()).is_some_and(|mv| {
            mv == solution.move_at(ply) || game.play(mv).is_ok() && game.result().0 == Outcome::Checkmate
        })
    })
}

#[cfg(test)]
mod tests {
    use arbiter::Spelling;
    use model::Variant;

    use super::*;

    fn rating_of(fen: &str, moves: &str) -> u32 {
        let mut game = Game::set_up(Variant::Chess, Some(fen)).unwrap();
        moves.split(' ').for_each(|mv| game.make(mv, Spelling::Any).unwrap());
        rate(&game)
    }

    #[test]
    fn a_deeper_combination_is_rated_higher() {
        let mate_in_one = rating_of("6k1/5ppp/8/8/8/8/8/R5K1 w", "Ra8#");
        let smothered = rating_of("r6k/6pp/8/6N1/2Q5/8/qr4PP/6RK w", "Nf7+ Kg8 Nh6+ Kh8 Qg8+ Rxg8 Nf7#");
        assert!(mate_in_one < 800, "{mate_in_one}");
        assert!(smothered > 1_200 && smothered < HARDEST, "{smothered}");
    }
}
