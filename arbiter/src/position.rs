//! A position of any game.

use engine::theory::JudgedMove;
use engine::{Color, Square};
use model::{Frame, Gesture, Move, Numbering, Placement, RefusedMove};

use crate::moves::GameMove;
use crate::{checkers, chess};

/// A position of any game, borrowed from the game in which it arose.
#[derive(Clone, Copy, Debug)]
pub enum Position<'a> {
    /// A position of standard chess or sacrifice chess.
    Chess(&'a engine::Position),
    Checkers(&'a ::checkers::Position),
}

impl Position<'_> {
    /// The side to move.
    pub fn turn(self) -> Color {
        match self {
            Position::Chess(position) => position.turn(),
            Position::Checkers(position) => position.turn(),
        }
    }

    /// The number that a score sheet gives to the next move.
    pub fn move_number(self) -> u32 {
        match self {
            Position::Chess(position) => position.fullmove_number(),
            Position::Checkers(position) => position.move_number(),
        }
    }

    /// The position's hash, which does not depend on the moves that led to it.
    pub fn key(self) -> u64 {
        match self {
            Position::Chess(position) => position.key(),
            Position::Checkers(position) => position.key(),
        }
    }

    /// The FEN, the side to move, any check and the material balance.
    pub fn frame(self) -> Frame {
        match self {
            Position::Chess(position) => chess::frame(position),
            Position::Checkers(position) => checkers::frame(position),
        }
    }

    /// Says why no legal move goes from one square to another, or returns `None` if one does.
    pub fn refusal(self, from: Square, to: Square) -> Option<RefusedMove> {
        match self {
            Position::Chess(position) => chess::refused_move(position, from, to),
            Position::Checkers(position) => {
                let numbering = self.numbering();
                checkers::refused_move(position, numbering.number(from).zip(numbering.number(to)))
            }
        }
    }

    pub fn pieces(self) -> Vec<Placement> {
        match self {
            Position::Chess(position) => position.pieces().map(chess::placement).collect(),
            Position::Checkers(position) => position.pieces().map(checkers::placement).collect(),
        }
    }

    pub fn legal_moves(self) -> Vec<GameMove> {
        match self {
            Position::Chess(position) => {
                position.legal_moves().iter().copied().map(GameMove::Chess).collect()
            }
            Position::Checkers(position) => {
                position.legal_moves().into_iter().map(GameMove::Checkers).collect()
            }
        }
    }

    /// The legal moves, each described in full for the browser, in the order of [`Position::legal_moves`].
    pub fn legal(self) -> Vec<Move> {
        match self {
            Position::Chess(position) => {
                position.legal_moves().iter().map(|&mv| chess::describe(position, mv)).collect()
            }
            Position::Checkers(position) => {
                position.legal_moves().into_iter().map(|mv| checkers::describe(position, mv)).collect()
            }
        }
    }

    /// The moves that the opening theory has judged in this position, best first.
    pub fn theory(self) -> Vec<JudgedMove<GameMove>> {
        match self {
            Position::Chess(position) => engine::theory::moves(position)
                .into_iter()
                .map(|judged| judged.map(GameMove::Chess))
                .collect(),
            Position::Checkers(position) => {
                let moves = ::checkers::theory::moves(position);
                moves.into_iter().map(|judged| judged.map(GameMove::Checkers)).collect()
            }
        }
    }

    /// The moves that the waiting side may queue.
    pub fn premoves(self) -> Vec<Gesture> {
        match self {
            Position::Chess(position) => chess::premoves(position),
            Position::Checkers(position) => checkers::premoves(position),
        }
    }

    /// The squares in the order of their numbers. The list is empty in a game that does not number its
    /// squares.
    pub fn numbering(self) -> Numbering {
        match self {
            Position::Chess(_) => Numbering::default(),
            Position::Checkers(_) => Numbering(checkers::playable_squares()),
        }
    }

    /// A sentence for the player, if a rule forces one kind of move in this position.
    pub fn compulsion(self) -> Option<&'static str> {
        match self {
            Position::Chess(_) => None,
            Position::Checkers(position) => position
                .must_jump()
                .then_some("Capture is compulsory: jump with a marked piece, as far as it can go."),
        }
    }
}
