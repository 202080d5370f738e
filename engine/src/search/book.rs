//! Playing the opening from the [theory](crate::theory).

use fastrand::Rng;

use super::{Level, Report, Request, Score};
use crate::theory::{self, JudgedMove};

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
    if !level.knows_theory() || request.game.earlier_keys().contains(&position.key()) {
        return None;
    }
    let (judged, allowed) = (theory::moves(position), request.moves());
    let best = judged.first()?.score;
    let weight = |candidate: &JudgedMove| match (best, candidate.score) {
        _ if !allowed.contains(&candidate.mv) => 0,
        (Score::Centipawns(best), Score::Centipawns(score)) => (SLACK + 1 + score - best).max(0) as usize,
        (best, score) => usize::from(best == score),
    };
    let lots = judged.iter().flat_map(|candidate| std::iter::repeat_n(candidate, weight(candidate)));
    let chosen = Rng::with_seed(seed).choice(Vec::from_iter(lots))?;
    Some(Report::without_search(chosen.mv, chosen.score, 0))
}
