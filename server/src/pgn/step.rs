//! What can stand in a line of PGN: a move, or a null move.

use engine::{IllegalMove, Move, MoveError, Position};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Move(Move),
    Pass,
}

impl Step {
    /// UCI's code for a null move.
    pub const PASS_CODE: &str = "0000";
    pub const PASS_NOTATION: &str = "--";

    pub fn read(position: &Position, text: &str) -> Result<Step, MoveError> {
        match text {
            Step::PASS_NOTATION | Step::PASS_CODE | "Z0" | "@@@@" => Ok(Step::Pass),
            _ => position.parse_move(text).map(Step::Move),
        }
    }

    pub fn play(self, position: &Position) -> Result<Position, IllegalMove> {
        match self {
            Step::Move(mv) => position.play(mv),
            Step::Pass => position.pass().ok_or(IllegalMove::KingExposed),
        }
    }

    pub fn notation(self, position: &Position) -> Result<String, IllegalMove> {
        match self {
            Step::Move(mv) => position.san(mv),
            Step::Pass => Ok(Step::PASS_NOTATION.into()),
        }
    }
}
