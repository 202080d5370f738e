//! The starting position and moves by which a request names a position.

use serde::{Deserialize, Serialize};

use crate::{Move, MoveKind, Start, Variant};

/// A position, given as a starting position and the moves that follow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub variant: Variant,
    /// The starting position, or `None` for the variant's usual one.
    pub fen: Option<String>,
    #[serde(default)]
    pub moves: Vec<String>,
}

impl Line {
    /// Makes the line that plays `moves` from `start`. The rules cannot play a null move, so the line starts
    /// again from the position after one.
    pub fn along<'a>(variant: Variant, start: &Start, moves: impl IntoIterator<Item = &'a Move>) -> Line {
        let mut line = Line { variant, fen: Some(start.frame.fen.clone()), moves: Vec::new() };
        for mv in moves {
            if mv.kind == MoveKind::Pass {
                line.fen = Some(mv.after.fen.clone());
                line.moves.clear();
            } else {
                line.moves.push(mv.code.clone());
            }
        }
        line
    }
}
