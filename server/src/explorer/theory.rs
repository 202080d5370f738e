//! The engine's theory in the explorer's terms.

use arbiter::{Game, Spelling, evaluation};
use engine::theory::JudgedMove;
use model::ExploredMove;

/// How much of the best play after a move is shown.
const LINE_PLIES: usize = 6;

pub fn moves(game: &Game) -> Vec<ExploredMove> {
    let judged = game.now().theory();
    let explored = |candidate: &JudgedMove<String>| {
        let mut line = game.branch(game.ply(), [&candidate.mv]);
        play_on(&mut line, LINE_PLIES);
        ExploredMove {
            code: candidate.mv.clone(),
            notation: line.notation(0),
            evaluation: Some(evaluation(candidate.score, game.now().turn().sign())),
            line: line.notations().split_off(1),
            is_trap: candidate.is_trap(&judged[0]),
            ..ExploredMove::default()
        }
    };
    judged.iter().map(explored).collect()
}

/// Adds at most `plies` of the theory's best play.
fn play_on(game: &mut Game, plies: usize) {
    for _ in 0..plies {
        let Some(best) = game.now().theory().into_iter().next() else { break };
        game.play(&best.mv, Spelling::Code).expect("the theory's moves are legal");
    }
}
