//! Playing the opening from the [theory](crate::theory).

use fastrand::Rng;

use super::policy::choose_from_theory;
use super::{Level, Report, Request, Score, variety};
use crate::theory;

/// For variety, any move that is within this many centipawns of the best may be chosen.
const SLACK: i32 = 35;

/// Chooses a move for `level` from the theory, with no search. Better moves are chosen more often, except in
/// the first five moves, where the levels below the top draw lots among more of them.
///
/// Returns `None` for the lower levels, for a position outside the theory or one that has occurred before in
/// the game, and when the request rules out all the good moves.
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
    let theory_moves = theory::moves(position);
    let allowed = request.moves();
    let moves =
        theory_moves.iter().map(|judged| (judged.mv, judged.score)).filter(|(mv, _)| allowed.contains(mv));
    let (mv, score) = match theory_moves.first()?.score {
        Score::Centipawns(best) if level.knows_theory() && variety::applies(level, request.game) => {
            let moves = moves.filter_map(|(mv, score)| match score {
                Score::Centipawns(score) => Some((mv, score)),
                Score::Mate(_) => None,
            });
            let (mv, score) = variety::draw(level, position, (best, 0), moves, &mut Rng::with_seed(seed))?;
            (mv, Score::Centipawns(score))
        }
        best => choose_from_theory(level, seed, (best, SLACK), moves)?,
    };
    Some(Report::without_search(mv, score, 0))
}
