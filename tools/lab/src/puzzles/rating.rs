//! Rates a puzzle by which of the engine's levels solve it.

use arbiter::{Effort, EngineState, Game, ladder};
use engine::search::{Level, Limits, Signals};
use model::Outcome;

/// A level's moves are partly random, so each level tries this many times.
const TRIES: u64 = 5;
/// A level that has a puzzle's rating solves it four times in five. At even chances the ratings would be far too low
/// for people, because even a weak level follows every capture and check to its end.
const SUCCESS_RATE: f64 = 0.8;
/// Ratings stay within this range, since a puzzle that every level solves, or none, has no rating of its own.
const EASIEST: u32 = 600;
const HARDEST: u32 = 2_800;

/// Returns the rating at which a player would find all of the solver's moves four times in five.
pub fn rate(solution: &Game) -> u32 {
    let moves = Vec::from_iter((0..solution.ply()).step_by(2).map(|ply| rate_move(solution, ply)));
    let is_enough =
        |&rating: &u32| moves.iter().map(|&own| chance(rating.into(), own)).product::<f64>() >= SUCCESS_RATE;
    (EASIEST..HARDEST).step_by(10).find(is_enough).unwrap_or(HARDEST)
}

/// The chance that a player finds a move, by the Elo formula.
fn chance(player: f64, mv: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf((mv - player) / 400.0))
}

/// Each try counts as a game between a level and the move. The move gets the rating at which the levels would be
/// expected to find it as often as they did.
fn rate_move(solution: &Game, ply: usize) -> f64 {
    let levels = Vec::from_iter(Level::all().filter(|&level| Level::LOWEST < level && level < Level::TOP));
    let mut found = 0;
    let mut perfect_levels = 0;
    for &level in &levels {
        // Once two levels in a row have found it every time, the slower levels above them are not asked.
        let count =
            (0..TRIES).filter(|&attempt| perfect_levels >= 2 || finds(level, attempt, solution, ply)).count();
        perfect_levels = if count as u64 == TRIES { perfect_levels + 1 } else { 0 };
        found += count;
    }
    let expected = |rating: u32| {
        let chances =
            levels.iter().map(|&level| chance(ladder::rating(level, solution.variant()), rating.into()));
        TRIES as f64 * chances.sum::<f64>()
    };
    (0..HARDEST).step_by(10).find(|&rating| expected(rating) <= found as f64).unwrap_or(HARDEST).into()
}

/// Whether a level plays the solution's move after `ply` moves. Any mate will do.
fn finds(level: Level, attempt: u64, solution: &Game, ply: usize) -> bool {
    let mut game = solution.up_to(ply);
    let seed = attempt + TRIES * (ply as u64 + 100 * u64::from(level.number()));
    let effort = Effort { level: Some(level), seed, ..Effort::plain(Limits::default()) };
    game.choose(effort, &mut EngineState::default(), &Signals::default()).is_some_and(|mv| {
        mv == solution.move_at(ply) || game.play(mv).is_ok() && game.result().0 == Outcome::Checkmate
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
        let queen_sacrifice =
            rating_of("r1b2k1r/ppp1bppp/8/1B1Q4/5q2/2P5/PPP2PPP/R3R1K1 w", "Qd8+ Bxd8 Re8#");
        assert!(
            mate_in_one < 800 && (mate_in_one + 200..2_000).contains(&queen_sacrifice),
            "{mate_in_one} {queen_sacrifice}"
        );
    }
}
