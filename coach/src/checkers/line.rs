//! A line of play laid out on the board.

use std::ops::Range;

use arbiter::ScoredLine;
use checkers::{Game, Position};
use engine::Color;

/// Lays out a line that a search has found from `start`. Only the legal start of the line is kept.
pub fn lay_out(start: &Position, line: &ScoredLine) -> Game {
    let mut game = Game::new(*start);
    _ = line.moves.iter().map_while(|mv| mv.as_checkers()).try_for_each(|mv| game.play(mv));
    game
}

/// Writes the moves in a range of plies, separated by spaces.
pub fn written(line: &Game, plies: Range<usize>) -> String {
    Vec::from_iter(line.moves().iter().take(plies.end).skip(plies.start).map(ToString::to_string)).join(" ")
}

/// The length of a line up to the first move in which `color` crowns a man.
pub fn plies_to_crown(line: &Game, color: Color) -> Option<usize> {
    let is_king = |position: &Position, square| position.piece_at(square).is_some_and(|piece| piece.is_king);
    let mut turns = line.positions().windows(2).zip(line.moves());
    let ply = turns.position(|(pair, mv)| {
        pair[0].turn() == color && !is_king(&pair[0], mv.from()) && is_king(&pair[1], mv.to())
    });
    ply.map(|ply| ply + 1)
}
