//! Seeded random games of sacrifice chess that last for a given number of plies.

use engine::{Game, Move, Position, Role, Variant};

/// The plies between pawn moves or captures, which keep the fifty-move rule from ending the game.
const PROGRESS_EVERY: usize = 40;

/// Returns the move codes of [`game`].
pub fn moves(plies: usize, seed: u64) -> Vec<String> {
    game(plies, seed).moves().iter().map(ToString::to_string).collect()
}

/// Returns a random game that is not over after `plies` plies.
pub fn game(plies: usize, seed: u64) -> Game {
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
        let wants_progress = ply % PROGRESS_EVERY < 2;
        legal.sort_by_cached_key(|&mv| (is_progress(mv) != wants_progress, rng.u32(..)));
        if !legal.into_iter().any(|mv| play_unless_game_ends(&mut game, mv)) {
            game = Game::new(Position::start(Variant::Sacrifice));
        }
    }
    game
}

/// Returns whether the move was played.
fn play_unless_game_ends(game: &mut Game, mv: Move) -> bool {
    if game.play(mv).is_err() {
        return false;
    }
    let is_over = game.outcome().is_some();
    if is_over {
        game.undo();
    }
    !is_over
}
