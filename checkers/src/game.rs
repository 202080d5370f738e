//! A game: a start position, the moves played from it, and how it ends.

use engine::Color;

use crate::{Move, MoveError, Position};

/// The game is drawn after this many plies with no capture and no man moved: forty moves by each side.
pub const QUIET_PLIES_TO_DRAW: u16 = 80;

/// How the rules end a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This side has won, because its opponent has no piece that can move.
    Win(Color),
    /// The same position has arisen three times.
    Repetition,
    /// Each side has made forty moves with no capture and no man moved.
    FortyMove,
}

/// A position together with its history, which repetition and undo need.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    positions: Vec<Position>,
    moves: Vec<Move>,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Game {
        Game { positions: vec![start], moves: Vec::new() }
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

    /// Plays a move. Play may go on past a draw, so the caller should check [`Game::outcome`] if it wants to
    /// stop there.
    ///
    /// # Errors
    /// If the move is illegal, in which case nothing changes.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        let mv = self.position().confirm(mv)?;
        self.positions.push(self.position().after(mv));
        self.moves.push(mv);
        Ok(())
    }

    /// Takes back the last move and returns it.
    pub fn undo(&mut self) -> Option<Move> {
        let mv = self.moves.pop()?;
        self.positions.pop();
        Some(mv)
    }

    /// How the game has ended, if it has. A win outranks the draws.
    pub fn outcome(&self) -> Option<Outcome> {
        let now = self.position();
        let reversible = self.positions.iter().rev().take(usize::from(now.quiet_plies) + 1);
        if !now.has_move() {
            Some(Outcome::Win(!now.turn))
        } else if now.quiet_plies >= QUIET_PLIES_TO_DRAW {
            Some(Outcome::FortyMove)
        } else if reversible.filter(|earlier| earlier.key() == now.key()).count() >= 3 {
            Some(Outcome::Repetition)
        } else {
            None
        }
    }
}
