//! A move of any game.

use std::fmt;

/// A move of any game. It is displayed as its code, such as `e2d2r` or `22x15x8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameMove {
    /// A move of standard chess or sacrifice chess.
    Chess(engine::Move),
    Checkers(checkers::Move),
}

impl GameMove {
    /// Returns the chess move, or `None` for a move of another game.
    pub fn as_chess(self) -> Option<engine::Move> {
        if let GameMove::Chess(mv) = self { Some(mv) } else { None }
    }

    /// Returns the checkers move, or `None` for a move of another game.
    pub fn as_checkers(self) -> Option<checkers::Move> {
        if let GameMove::Checkers(mv) = self { Some(mv) } else { None }
    }
}

impl fmt::Display for GameMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            GameMove::Chess(mv) => mv.fmt(f),
            GameMove::Checkers(mv) => mv.fmt(f),
        }
    }
}

/// Which ways of writing a move are accepted.
#[derive(Clone, Copy)]
pub enum Spelling {
    /// Only a code, such as `e2d2r`.
    Code,
    /// A code, or notation such as `exd2=R`.
    Any,
}
