//! The engine's theory in the explorer's terms.

use arbiter::Game;
use arbiter::chess::{evaluation, notation};
use engine::theory::{self, JudgedMove};
use engine::{Move, Position};
use model::ExploredMove;

/// How much of the best play after a move is shown.
const LINE_PLIES: usize = 6;

pub fn moves(game: &Game) -> Vec<ExploredMove> {
    let Ok(position) = game.chess().map(engine::Game::position) else { return Vec::new() };
    let judged = theory::moves(position);
    let explored = |candidate: &JudgedMove| {
        let line = line_after(position, candidate.mv, LINE_PLIES);
        let mut words = notation(position, &line);
        ExploredMove {
            code: candidate.mv.to_string(),
            notation: words.next().unwrap_or_default(),
            evaluation: Some(evaluation(candidate.score, position.turn().sign())),
            line: words.collect(),
            is_trap: candidate.is_trap(&judged[0]),
            ..ExploredMove::default()
        }
    };
    judged.iter().map(explored).collect()
}

/// A move, and at most `plies` of the best play that follows it.
pub fn line_after(position: &Position, mv: Move, plies: usize) -> Vec<Move> {
    let next = |(position, mv): &(Position, Move)| {
        let position = position.play(*mv).ok()?;
        theory::moves(&position).first().map(|best| (position, best.mv))
    };
    std::iter::successors(Some((position.clone(), mv)), next).map(|(_, mv)| mv).take(1 + plies).collect()
}
