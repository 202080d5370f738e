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

/// The three-move openings that tournaments bar as lost. Our scores cannot tell them from the playable ones.
const BARRED: [&str; 18] = [
    "9-13 21-17 10-14",
    "9-13 22-18 13-17",
    "9-13 23-18 10-14",
    "9-13 24-19 10-15",
    "9-13 24-20 12-16",
    "9-14 22-17 10-15",
    "9-14 22-18 12-16",
    "9-14 23-19 10-15",
    "9-14 24-19 10-15",
    "10-14 24-19 11-15",
    "10-15 21-17 9-14",
    "10-15 24-20 11-16",
    "11-15 21-17 10-14",
    "11-16 21-17 10-14",
    "11-16 22-18 10-15",
    "11-16 24-19 10-15",
    "12-16 23-18 9-14",
    "12-16 23-19 16x23",
];

/// The three-move openings that leave neither side clearly lost and are not barred, sorted by their squares. If
/// several reach the same position, only the first is listed.
///
/// ```
/// let ballots = checkers::theory::ballots();
/// let ballots = Vec::from_iter(ballots.iter().map(|[a, b, c]| format!("{a} {b} {c}")));
/// assert!(ballots.contains(&"11-15 23-19 8-11".into()) && !ballots.contains(&"9-13 21-17 10-14".into()));
/// ```
pub fn ballots() -> Vec<[Move; 3]> {
    const PLAYABLE: i32 = 45;
    let choices = |position: Position| {
        let mut theory_moves = moves(&position);
        theory_moves.sort_by_key(|judged| (judged.mv.from().number(), judged.mv.to().number()));
        theory_moves.into_iter().map(move |judged| (judged.mv, judged.score, position.after(judged.mv)))
    };
    let mut ballots = Vec::new();
    let after = |line: &str| {
        line.split(' ').fold(Position::START, |position, text| {
            position.after(position.parse_move(text).expect("the barred openings are legal"))
        })
    };
    // A barred position stays barred when other moves lead to it.
    let mut reached = Vec::from(BARRED.map(after));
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
