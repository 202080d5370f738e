//! A move as a score sheet prints it.

use crate::game::Game;

/// A move's notation, with its move number.
#[derive(Clone, Debug, PartialEq)]
pub struct WrittenMove {
    pub(super) number: u32,
    /// Whether this is the first of the two moves that share its number.
    pub(super) is_first: bool,
    pub(super) notation: String,
}

impl WrittenMove {
    /// Returns the move that was played at `ply` of a game.
    pub fn of(game: &Game, ply: usize) -> WrittenMove {
        let notation = match game {
            Game::Chess(_) => game.notation(ply),
            Game::Checkers(game) => {
                crate::checkers::short_notation(&game.positions()[ply], game.moves()[ply])
            }
        };
        WrittenMove::at(game, ply, notation)
    }

    /// Numbers any notation as a move from the position after `ply` moves.
    pub(super) fn at(game: &Game, ply: usize, notation: String) -> WrittenMove {
        let before = game.position(ply);
        WrittenMove {
            number: before.move_number(),
            is_first: before.turn() == game.variant().style().first_mover,
            notation,
        }
    }
}
