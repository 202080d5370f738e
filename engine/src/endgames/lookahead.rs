//! What the tables prove about the moves of a game, found by trying every line for a few plies.
//!
//! That covers what a table cannot store: castling rights, repetitions of the game's earlier positions, and
//! positions that are a capture away from the tables.

use super::{Tables, Value};
use crate::rules::FIFTY_MOVE_PLIES;
use crate::{Game, Move};

/// Enough for a move, a capture and the recapture.
const PLIES: u32 = 3;
/// A line is cut off here if the fifty-move count or repetitions make it go a long way round.
const MAX_LINE_PLIES: usize = 200;

/// The range in which a value is proven to lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The mover can force at least this.
    pub least: Value,
    /// The opponent can hold the mover to this.
    pub most: Value,
}

impl Bounds {
    const UNKNOWN: Bounds = Bounds { least: Value::MATED, most: Value::win(0) };

    fn exactly(value: Value) -> Bounds {
        Bounds { least: value, most: value }
    }

    /// Whether both the result and the distance are known.
    pub fn is_exact(self) -> bool {
        self.least == self.most
    }

    /// The value, if the result is known. Unless the bounds are exact, there may be a quicker mate.
    pub fn proven(self) -> Option<Value> {
        if self.least.is_win() {
            Some(self.least)
        } else {
            (self.most.is_loss() || self.is_exact()).then_some(self.most)
        }
    }

    fn for_previous_mover(self) -> Bounds {
        Bounds { least: self.most.for_previous_mover(), most: self.least.for_previous_mover() }
    }
}

impl Tables {
    /// Returns each legal move of the game's current position, with its bounds for the side that makes it.
    pub fn judge_moves(&self, game: &Game) -> Vec<(Move, Bounds)> {
        let mut lookahead = Lookahead { tables: self, game: game.clone(), may_repeat: has_repeated(game) };
        let is_drawn = game.position().halfmove_clock() >= FIFTY_MOVE_PLIES;
        let judge = |&mv: &Move| {
            (mv, if is_drawn { Bounds::exactly(Value::DRAW) } else { lookahead.judge_move(mv, PLIES) })
        };
        game.position().legal_moves().iter().map(judge).collect()
    }

    /// Returns a legal move followed by best play, for as long as one side is proven to win.
    pub fn line_to_mate(&self, game: &Game, first: Move) -> Vec<Move> {
        let mut game = game.clone();
        let mut line = vec![first];
        while line.len() < MAX_LINE_PLIES && game.play(line[line.len() - 1]).is_ok() {
            // An unproven move is better than a proven loss, and worse than a proven win.
            let value = |bounds: Bounds| bounds.proven().unwrap_or(Value::DRAW);
            match self.judge_moves(&game).into_iter().max_by_key(|&(_, bounds)| value(bounds)) {
                Some((mv, bounds)) if value(bounds) != Value::DRAW => line.push(mv),
                _ => break,
            }
        }
        line
    }

    /// Returns a legal move that draws, followed by as much of `continuation` as keeps the draw. Where the
    /// continuation would not, the line ends with a move that does.
    pub fn drawing_line(&self, game: &Game, first: Move, continuation: &[Move]) -> Vec<Move> {
        let mut game = game.clone();
        let mut line = vec![first];
        while game.play(line[line.len() - 1]).is_ok() && game.outcome().is_none() {
            let mut moves = self.judge_moves(&game);
            moves.retain(|(_, bounds)| bounds.least == Value::DRAW);
            match continuation.get(line.len() - 1) {
                Some(&next) if moves.iter().any(|&(mv, _)| mv == next) => line.push(next),
                Some(_) => {
                    line.extend(moves.first().map(|&(mv, _)| mv));
                    break;
                }
                None => break,
            }
        }
        line
    }
}

/// Whether some position has occurred twice since the last capture or pawn move.
fn has_repeated(game: &Game) -> bool {
    let recent = game.positions().iter().rev().take(1 + game.position().halfmove_clock() as usize);
    let mut keys = Vec::from_iter(recent.map(|position| position.key()));
    keys.sort_unstable();
    keys.windows(2).any(|pair| pair[0] == pair[1])
}

struct Lookahead<'a> {
    tables: &'a Tables,
    game: Game,
    /// Whether a side might draw by reaching a position for the third time.
    may_repeat: bool,
}

impl Lookahead<'_> {
    fn judge_move(&mut self, mv: Move, plies: u32) -> Bounds {
        self.game.play(mv).expect("the move is legal");
        let bounds = self.judge_position(plies - 1);
        self.game.undo();
        bounds.for_previous_mover()
    }

    fn judge_position(&mut self, plies: u32) -> Bounds {
        if let Some(outcome) = self.game.outcome() {
            return Bounds::exactly(if outcome.winner().is_some() { Value::MATED } else { Value::DRAW });
        }
        let position = self.game.position();
        // The tables know nothing of repetitions, so the replies to the first move are tried as well.
        let must_try_replies = self.may_repeat && plies == PLIES - 1;
        if !must_try_replies && let Some(value) = self.tables.probe(position) {
            return Bounds::exactly(value);
        } else if plies == 0 {
            return Bounds::UNKNOWN;
        }
        position.legal_moves().iter().fold(Bounds::exactly(Value::MATED), |best, &mv| {
            let bounds = self.judge_move(mv, plies);
            Bounds { least: best.least.max(bounds.least), most: best.most.max(bounds.most) }
        })
    }
}
