//! A game: a start position and the moves played from it.

use crate::board::{Move, Position};
use crate::rules::{IllegalMove, Outcome};

/// A position together with its history, which repetition and undo need.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// The start, then the position after each move.
    positions: Vec<Position>,
    moves: Vec<Move>,
    /// The keys of all positions but the current one.
    earlier_keys: Vec<u64>,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Game {
        Game { positions: vec![start], moves: Vec::new(), earlier_keys: Vec::new() }
    }

    /// The current position.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// The start position, then the position after each move.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The moves played.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays a move. Play may go on past a draw; it is for the caller to stop at [`Game::outcome`].
    ///
    /// # Errors
    /// If the move is illegal, in which case nothing changes.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let position = self.position();
        let mv = position.find_move(mv.from(), mv.to(), mv.new_role())?;
        let (key, next) = (position.key(), position.after(mv));
        self.earlier_keys.push(key);
        self.positions.push(next);
        self.moves.push(mv);
        Ok(())
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.moves.pop()?;
        self.positions.pop();
        self.earlier_keys.pop();
        Some(mv)
    }

    /// How the game has ended, if it has. Checkmate outranks the draws.
    pub fn outcome(&self) -> Option<Outcome> {
        self.position().outcome(&self.earlier_keys)
    }

    pub(crate) fn earlier_keys(&self) -> &[u64] {
        &self.earlier_keys
    }
}
