//! Games to play that do not end too soon.

use engine::{Game, Move, Position, Role, Variant};

/// How often a pawn moves or a piece is taken, which keeps the fifty-move rule away.
const PROGRESS_EVERY: usize = 40;

/// The codes of a random game that is still going after this many plies.
pub fn moves(plies: usize, seed: u64) -> Vec<String> {
    let mut game = Game::new(Position::start(Variant::Sacrifice));
    let mut rng = fastrand::Rng::with_seed(seed);
    while game.moves().len() < plies {
        let position = game.position().clone();
        let ply = game.moves().len();
        let is_progress = |mv: Move| {
            position.removed_by(mv).is_some()
                || position.piece_at(mv.from()).is_some_and(|piece| piece.role == Role::Pawn)
        };
        let mut legal = position.legal_moves().to_vec();
        legal.sort_by_cached_key(|&mv| (is_progress(mv) != (ply % PROGRESS_EVERY < 2), rng.u32(..)));
        let goes_on = |mv: Move| game.play(mv).is_ok() && (game.outcome().is_none() || game.undo().is_none());
        if !legal.into_iter().any(goes_on) {
            game = Game::new(Position::start(Variant::Sacrifice));
        }
    }
    game.moves().iter().map(ToString::to_string).collect()
}
