//! Opening theory: a tree of positions whose moves the engine has scored. `lab theory` builds it.

use std::sync::LazyLock;

use engine::search::Score;
use engine::shared::TheoryFile;
use engine::theory::JudgedMove;

use crate::{Move, Position};

/// The moves that the theory has judged in a position, best first.
///
/// ```
/// assert_eq!(checkers::theory::moves(&checkers::Position::START).len(), 7);
/// ```
pub fn moves(position: &Position) -> Vec<JudgedMove<Move>> {
    static THEORY: LazyLock<TheoryFile> =
        LazyLock::new(|| TheoryFile::new(include_str!("../data/theory.txt")));
    let entry = THEORY.entry(&position.fen(), |code| position.parse_move(code).ok());
    entry.expect("the built-in theory is valid").moves
}

/// The three-move openings that leave neither side clearly lost, sorted by their squares. If several reach
/// the same position, only the first is listed.
pub fn ballots() -> Vec<[Move; 3]> {
    const PLAYABLE: i32 = 45;
    let choices = |position: Position| {
        let mut theory_moves = moves(&position);
        theory_moves.sort_by_key(|judged| (judged.mv.from().number(), judged.mv.to().number()));
        theory_moves.into_iter().map(move |judged| (judged.mv, judged.score, position.after(judged.mv)))
    };
    let mut ballots = Vec::new();
    let mut reached = Vec::new();
    for (first, _, position) in choices(Position::START) {
        for (second, _, position) in choices(position) {
            for (third, score, position) in choices(position) {
                if matches!(score, Score::Centipawns(lead) if lead.abs() <= PLAYABLE)
                    && !reached.contains(&position)
                {
                    reached.push(position);
                    ballots.push([first, second, third]);
                }
            }
        }
    }
    ballots
}
