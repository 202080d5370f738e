//! What the pieces are worth: how far a search's score falls when one is taken off the board.

use std::ops::Range;

use engine::search::{Limits, Request, Searcher, Signals};
use engine::{Game, Piece, Position, Role, Square};
use fastrand::Rng;

use super::estimate::Evidence;
use crate::adjudication::centipawns;
use crate::training::records::{Record, is_quiet};

/// Each game gives one position from this range of plies. The position is quiet, and neither side leads by
/// over a pawn.
const PLIES: Range<usize> = 4..40;
const MAX_LEAD: i32 = 100;
const NODES: u64 = 20_000;

pub fn evidence(record: &Record, searcher: &mut Searcher) -> Vec<(String, Evidence)> {
    let mut rng = Rng::with_seed(record.opening.into());
    let turns = record.turns().take(PLIES.end).skip(PLIES.start);
    let level = turns.filter(|&(position, mv, score)| is_quiet(position, mv) && score.abs() <= MAX_LEAD);
    let Some((position, ..)) = rng.choice(Vec::from_iter(level)) else { return Vec::new() };
    let mut white_score = |position: &Position| {
        let game = Game::new(position.clone());
        searcher.clear();
        let report = searcher.search(&Request::new(&game, Limits::nodes(NODES)), &Signals::default(), |_| {});
        position.turn().sign() * centipawns(report.score)
    };
    let whole = white_score(position);
    let mut weigh = |(name, cases): (&str, Vec<(Piece, Vec<Square>)>)| {
        let loss = rng.choice(cases).and_then(|(piece, squares)| {
            Some(piece.color.sign() * (whole - white_score(&without(position, &squares)?)))
        });
        (format!("Centipawns for {name}"), Evidence::median(loss))
    };
    removals(position).map(&mut weigh).into()
}

/// A piece, and the squares from which it is taken off together.
type Removal = (Piece, Vec<Square>);

/// Lists the possible removals for each kind of piece or pawn formation.
fn removals(position: &Position) -> [(&'static str, Vec<Removal>); 7] {
    let singles = |role: Role, is_wanted: &dyn Fn(Square, Piece) -> bool| {
        let wanted =
            position.pieces().filter(|&(square, piece)| piece.role == role && is_wanted(square, piece));
        Vec::from_iter(wanted.map(|(square, piece)| (piece, vec![square])))
    };
    let neighbour = |square: Square, files: i8| {
        Square::at(square.file() + files, square.rank())
            .filter(|&other| position.piece_at(other) == position.piece_at(square))
    };
    let is_isolated = |square: Square, pawn: Piece| {
        !position.pieces().any(|(other, piece)| piece == pawn && other.file().abs_diff(square.file()) == 1)
    };
    // In a longer row, the pawns that are left would pair up again.
    let pair = |(pawn, squares): Removal| {
        let west = squares[0];
        let east = neighbour(squares[0], 1)?;
        neighbour(west, -1).or(neighbour(east, 1)).is_none().then(|| (pawn, vec![west, east]))
    };
    let any = |role: Role| singles(role, &|_, _| true);
    let pairs = Vec::from_iter(any(Role::Pawn).into_iter().filter_map(pair));
    let halves = pairs.iter().flat_map(|(pawn, squares)| squares.iter().map(|&square| (*pawn, vec![square])));
    [
        ("an isolated pawn", singles(Role::Pawn, &is_isolated)),
        ("one pawn of a pair", halves.collect()),
        ("a pair of pawns", pairs),
        ("a knight", any(Role::Knight)),
        ("a bishop", any(Role::Bishop)),
        ("a rook", any(Role::Rook)),
        ("a queen", any(Role::Queen)),
    ]
}

/// Returns the position with some squares emptied, if that is valid. Only a removed rook loses its castling
/// right.
fn without(position: &Position, squares: &[Square]) -> Option<Position> {
    let board = engine::fen_board(|square| position.piece_at(square).filter(|_| !squares.contains(&square)));
    let fen = position.fen();
    let [turn, castling] = [1, 2].map(|field| fen.split(' ').nth(field).unwrap_or_default());
    let corners = [('K', Square::H1), ('Q', Square::A1), ('k', Square::H8), ('q', Square::A8)];
    let castling =
        castling.replace(|right| corners.iter().any(|own| own.0 == right && squares.contains(&own.1)), "");
    Position::from_fen(&format!("{board} {turn} {castling}"), position.variant()).ok()
}

#[cfg(test)]
mod tests {
    use engine::Variant;

    use super::*;

    #[test]
    fn a_pair_is_two_pawns_side_by_side_and_no_more() {
        let position = Position::from_fen("r3k3/ppp5/8/8/8/8/P2PP3/4K2R w Kq", Variant::Sacrifice).unwrap();
        let squares =
            removals(&position).map(|(_, cases)| Vec::from_iter(cases.into_iter().map(|case| case.1)));
        assert_eq!(squares[0], [[Square::A2]]);
        assert_eq!(squares[1], [[Square::D2], [Square::E2]]);
        assert_eq!(squares[2], [[Square::D2, Square::E2]]);
        assert_eq!(without(&position, &[Square::H1]).unwrap().fen(), "r3k3/ppp5/8/8/8/8/P2PP3/4K3 w q - 0 1");
    }
}
