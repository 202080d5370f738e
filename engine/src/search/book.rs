//! Playing the opening from the [theory](crate::theory).

use super::policy::choose_from_theory;
use super::{Level, Report, Request};
use crate::theory;

/// For variety, any move that is within this many centipawns of the best may be chosen.
const SLACK: i32 = 35;

/// The move that `level` takes from the theory, with no search. The better a move, the likelier it is.
///
/// There is none for the lower levels, outside the theory, or if the request rules out the good moves.
///
/// ```
/// use engine::search::{Level, Limits, Request, book_move};
/// use engine::{Game, Position, Variant};
///
/// let game = Game::new(Position::start(Variant::Sacrifice));
/// let request = Request::new(&game, Limits::default());
/// assert!(book_move(Level::TOP, 7, &request).unwrap().best_move().unwrap().is_sacrifice());
/// assert_eq!(book_move(Level::MIDDLE, 7, &request), None);
/// ```
pub fn book_move(level: Level, seed: u64, request: &Request) -> Option<Report> {
    let position = request.game.position();
    // The theory does not know the game's history, so it could walk into a draw by repetition.
    if request.game.earlier_keys().contains(&position.key()) {
        return None;
    }
    let judged = theory::moves(position);
    let allowed = request.moves();
    let moves = judged.iter().map(|own| (own.mv, own.score)).filter(|(mv, _)| allowed.contains(mv));
    let (mv, score) = choose_from_theory(level, seed, (judged.first()?.score, SLACK), moves)?;
    Some(Report::without_search(mv, score, 0))
}
