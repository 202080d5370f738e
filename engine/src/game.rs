//! A game: a start position and the moves played from it.

use crate::board::{Move, Position};
use crate::rules::{IllegalMove, Outcome};

/// A position together with its history, which repetition and undo need.
///
/// ```
/// use engine::{Game, Outcome, Position, Variant};
///
/// let mut game = Game::new(Position::start(Variant::Sacrifice));
/// for text in ["Nf3", "Nf6", "Ng1", "Ng8"].repeat(2) {
///     game.play(game.position().parse_move(text)?)?;
/// }
/// assert_eq!(game.outcome(), Some(Outcome::Repetition));
///
/// assert_eq!(game.undo().unwrap().to_string(), "f6g8");
/// assert_eq!((game.moves().len(), game.outcome()), (7, None));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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

    /// Plays a move. Play may go on past a draw, so the caller should check [`Game::outcome`] if it wants to
    /// stop there.
    ///
    /// # Errors
    /// If the move is illegal, in which case nothing changes.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let position = self.position();
        let mv =
            if position.is_legal(mv) { mv } else { position.find_move(mv.from(), mv.to(), mv.new_role())? };
        let key = position.key();
        let next = position.after(mv);
        self.earlier_keys.push(key);
        self.positions.push(next);
        self.moves.push(mv);
        Ok(())
    }

    /// Takes back the last move and returns it, or `None` at the start.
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
