//! A line of play laid out on the board.

use std::ops::Range;

use arbiter::ScoredLine;
use checkers::{Diagram, Game, Position};
use engine::Color;

use crate::phrases;

/// Lays out a line that a search has found from `start`. Only the legal start of the line is kept.
pub fn lay_out(start: &Position, line: &ScoredLine) -> Game {
    let mut game = Game::new(*start);
    _ = line.moves.iter().map_while(|mv| mv.as_checkers()).try_for_each(|mv| game.play(mv));
    game
}

/// Writes the moves in a range of plies, with their numbers.
pub fn numbered(line: &Game, plies: Range<usize>) -> String {
    let write = |ply: usize| {
        let before = &line.positions()[ply];
        let is_reply = before.turn() == Color::White;
        phrases::numbered(before.move_number(), is_reply, ply == plies.start, &line.moves()[ply].to_string())
    };
    Vec::from_iter((plies.start..plies.end.min(line.moves().len())).map(write)).join(" ")
}

/// The part of a line that begins at `ply`.
pub fn from_ply(line: &Game, ply: usize) -> Game {
    let mut rest = Game::new(line.positions()[ply]);
    _ = line.moves()[ply..].iter().try_for_each(|&mv| rest.play(mv));
    rest
}

/// The same board with the other side to move, or `None` if that side has no piece.
pub fn passed(position: &Position) -> Option<Position> {
    Position::from_fen(&Diagram { turn: !position.turn(), pieces: position.pieces().collect() }.fen()).ok()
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
