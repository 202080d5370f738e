//! Things that a coach can point to on a board: loose pieces, weak pawns, outposts and open files.

use engine::{Color, Move, Position, Role, Square};

use super::sequence::is_capture;
use super::tactic::PlacedPiece;

/// A square's rank as one side counts it, from 1 to 8.
pub fn rank_for(color: Color, square: Square) -> i8 {
    if color == Color::White { square.rank() + 1 } else { 8 - square.rank() }
}

pub fn file_name(square: Square) -> String {
    format!("{:.1}-file", square.to_string())
}

/// The number of king's moves between two squares.
pub fn distance(a: Square, b: Square) -> i8 {
    (a.file() - b.file()).abs().max((a.rank() - b.rank()).abs())
}

/// The squares of one side's pieces of one role.
pub fn squares_of(position: &Position, color: Color, role: Role) -> impl Iterator<Item = Square> {
    position.pieces().filter(move |&(_, piece)| piece == role.of(color)).map(|(square, _)| square)
}

pub fn count(position: &Position, color: Color, role: Role) -> usize {
    squares_of(position, color, role).count()
}

pub fn attacks(position: &Position, from: Square, to: Square) -> bool {
    position.piece_at(from).is_some_and(|piece| position.attackers_of(to, piece.color).any(|own| own == from))
}

/// The material that a capture wins if both sides go on taking on that square for as long as it pays.
pub fn exchange_gain(position: &Position, mv: Move) -> i32 {
    let taken =
        position.removed_by(mv).filter(|_| !mv.is_sacrifice()).map_or(0, |(_, piece)| piece.role.points());
    position.play(mv).map_or(0, |next| taken - gain_on(&next, mv.to()))
}

/// The material that the side to move can win by taking on a square.
pub fn gain_on(position: &Position, square: Square) -> i32 {
    cheapest_capture(position, square).map_or(0, |mv| exchange_gain(position, mv).max(0))
}

pub fn cheapest_capture(position: &Position, square: Square) -> Option<Move> {
    let captures = Vec::from_iter(
        position.legal_moves().iter().copied().filter(|&mv| mv.to() == square && is_capture(position, mv)),
    );
    captures.into_iter().min_by_key(|mv| position.piece_at(mv.from()).map(|piece| piece.role as u8))
}

/// The pieces that `color` would lose by an exchange if the opponent were to move, the most valuable first.
pub fn in_danger(position: &Position, color: Color) -> Vec<PlacedPiece> {
    let Some(position) = with_turn(position, !color) else { return Vec::new() };
    let mut pieces = Vec::from_iter(PlacedPiece::all(&position, color).filter(|piece| {
        piece.role != Role::King
            && position.attackers_of(piece.square, !color).next().is_some()
            && gain_on(&position, piece.square) > 0
    }));
    pieces.sort_by_key(|piece| -piece.role.points());
    pieces
}

/// The same board with a given side to move, or `None` if the other side is in check.
pub fn with_turn(position: &Position, color: Color) -> Option<Position> {
    if position.turn() == color { Some(position.clone()) } else { position.pass() }
}

/// The number of squares that a piece can move to without being lost, or `None` if its opponent is in check.
pub fn safe_moves(position: &Position, square: Square) -> Option<usize> {
    let position = with_turn(position, position.piece_at(square)?.color)?;
    let is_safe = |mv: &&Move| mv.from() == square && exchange_gain(&position, **mv) >= 0;
    Some(position.legal_moves().iter().filter(is_safe).count()).filter(|_| !position.is_check())
}

/// The enemy pawns that stand ahead of a square, at up to `files` files from it.
fn enemy_pawns_ahead(
    position: &Position,
    color: Color,
    square: Square,
    files: i8,
) -> impl Iterator<Item = Square> {
    squares_of(position, !color, Role::Pawn).filter(move |&pawn| {
        (pawn.file() - square.file()).abs() <= files && rank_for(color, pawn) > rank_for(color, square)
    })
}

pub fn passed_pawns(position: &Position, color: Color) -> Vec<Square> {
    let is_passed = |&pawn: &Square| enemy_pawns_ahead(position, color, pawn, 1).next().is_none();
    squares_of(position, color, Role::Pawn).filter(is_passed).collect()
}

/// The pawns that have no friendly pawn on a neighbouring file.
pub fn isolated_pawns(position: &Position, color: Color) -> Vec<Square> {
    let pawns = || squares_of(position, color, Role::Pawn);
    pawns().filter(|pawn| pawns().all(|other| (other.file() - pawn.file()).abs() != 1)).collect()
}

/// The pawns that share their file with a friendly pawn.
pub fn doubled_pawns(position: &Position, color: Color) -> Vec<Square> {
    let pawns = || squares_of(position, color, Role::Pawn);
    pawns().filter(|&pawn| pawns().any(|other| other != pawn && other.file() == pawn.file())).collect()
}

/// The pawns that stand beside a friendly pawn, in a variant in which that matters.
pub fn paired_pawns(position: &Position, color: Color) -> Vec<Square> {
    let pawns = || squares_of(position, color, Role::Pawn).filter(|_| position.variant().allows_sacrifice());
    let is_beside = |a: Square, b: Square| a.rank() == b.rank() && distance(a, b) == 1;
    pawns().filter(|&pawn| pawns().any(|other| is_beside(pawn, other))).collect()
}

/// Whether a square is advanced and central enough for a knight of `color`, and no enemy pawn can ever attack it.
pub fn is_outpost(position: &Position, color: Color, square: Square) -> bool {
    (5..=6).contains(&rank_for(color, square))
        && (1..=6).contains(&square.file())
        && count(position, !color, Role::Pawn) >= 3
        && enemy_pawns_ahead(position, color, square, 1).all(|pawn| pawn.file() == square.file())
}

pub fn has_pawn_on_file(position: &Position, color: Color, square: Square) -> bool {
    squares_of(position, color, Role::Pawn).any(|pawn| pawn.file() == square.file())
}

/// Whether a rook's move takes it to a file with no pawn on it, on a board where most files have one.
pub fn takes_open_file(position: &Position, mv: Move) -> bool {
    position.piece_at(mv.from()).is_some_and(|piece| piece.role == Role::Rook)
        && mv.from().file() != mv.to().file()
        && rank_for(position.turn(), mv.to()) <= 2
        && Color::ALL.into_iter().all(|color| {
            !has_pawn_on_file(position, color, mv.to()) && count(position, color, Role::Pawn) >= 4
        })
}

/// Whether a rook's move takes it to the rank on which the enemy pawns began, while some are still there.
pub fn reaches_seventh(position: &Position, mv: Move) -> bool {
    let us = position.turn();
    position.piece_at(mv.from()).is_some_and(|piece| piece.role == Role::Rook)
        && rank_for(us, mv.to()) == 7
        && rank_for(us, mv.from()) != 7
        && squares_of(position, !us, Role::Pawn).any(|pawn| rank_for(us, pawn) == 7)
}

/// The pawns that stand close in front of a king on a wing, while the opponent has a queen to attack it with.
pub fn king_cover(position: &Position, color: Color) -> Vec<Square> {
    let king = position.king(color);
    let needs_cover = rank_for(color, king) <= 2
        && !(3..=4).contains(&king.file())
        && count(position, !color, Role::Queen) > 0;
    let covers = |&pawn: &Square| (pawn.file() - king.file()).abs() <= 1 && rank_for(color, pawn) <= 3;
    squares_of(position, color, Role::Pawn).filter(|_| needs_cover).filter(covers).collect()
}

pub fn may_castle(position: &Position, color: Color) -> bool {
    let fen = position.fen();
    let rights = fen.split(' ').nth(2).unwrap_or_default();
    rights.contains(if color == Color::White { ['K', 'Q'] } else { ['k', 'q'] })
}

/// The worth of one side's pieces other than pawns.
pub fn piece_points(position: &Position, color: Color) -> i32 {
    PlacedPiece::all(position, color)
        .filter(|piece| piece.role != Role::Pawn)
        .map(|piece| piece.role.points())
        .sum()
}

pub fn is_pawn_ending(position: &Position) -> bool {
    Color::ALL.into_iter().all(|color| piece_points(position, color) == 0)
}

/// Whether the side that has just moved has the opposition: in a pawn ending, the kings face each other across one
/// square, and the other king must give way.
pub fn has_opposition(position: &Position) -> bool {
    let [a, b] = Color::ALL.map(|color| position.king(color));
    is_pawn_ending(position) && distance(a, b) == 2 && (a.file() == b.file() || a.rank() == b.rank())
}
