//! The engine's theory in the explorer's terms.

use arbiter::{Game, evaluation};
use model::{ApiError, ExploredMove};

use super::first_move_of;

/// How much of the best play after a move is shown.
const LINE_PLIES: usize = 6;

/// The theory's moves in a game's current position, the best first.
pub fn moves(game: &Game) -> Result<Vec<ExploredMove>, ApiError> {
    let judged = game.now().theory();
    let mut explored = Vec::new();
    for candidate in &judged {
        let mut line = game.branch(game.ply(), [candidate.mv])?;
        while line.ply() <= LINE_PLIES
            && let Some(best) = line.now().theory().first()
        {
            line.play(best.mv)?;
        }
        explored.push(ExploredMove {
            evaluation: Some(evaluation(candidate.score, game.now().turn().sign())),
            line: line.notations().split_off(1),
            is_trap: candidate.is_trap(&judged[0]),
            ..first_move_of(&line)
        });
    }
    Ok(explored)
}
