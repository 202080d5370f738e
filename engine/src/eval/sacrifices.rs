//! The worth of sacrifices not yet made.
//!
//! A pair of pawns is nearly a rook already. Counting it so keeps the score from swinging by three
//! pawns with every sacrifice that the search happens to see, and lets the engine choose its moment.

use super::Tally;
use super::terms::Term;
use crate::board::{Bitboard, Color, Position, Role};

/// `barred` holds the squares to which a pawn cannot safely step.
#[inline(always)]
pub(super) fn count_pairs(us: Color, pawns: Bitboard, barred: Bitboard, tally: &mut impl Tally) {
    let singles = pawns & !pawns.beside();
    tally.add(us, Term::PairInOneStep, 0, (singles.forward(us) & singles.beside() & !barred).len());
    let ready = pawns.pairs();
    for (term, pairs) in [(Term::ReadyPairs, ready), (Term::FuturePairs, possible_pairs(pawns) - ready)] {
        if pairs > 0 {
            tally.add(us, term, pairs - 1, 1);
        }
    }
}

/// A pair is only worth its rook if there is time to cash it in.
#[inline(always)]
pub(super) fn count_urgency(position: &Position, us: Color, attacked: Bitboard, tally: &mut impl Tally) {
    let pawns = position.pieces_of(us, Role::Pawn);
    let has_move = position.turn() == us;
    let paired = pawns & pawns.beside();
    tally.add(us, Term::PairToMove, 0, (has_move && paired.any()).into());
    tally.add(us, Term::PairAttacked, has_move.into(), (paired & attacked).len());
}

/// How many sacrifices could be made if every pawn could draw level with one on a neighbouring file.
#[inline(always)]
fn possible_pairs(pawns: Bitboard) -> usize {
    let mut pairs = 0;
    let mut unpaired = 0;
    for file in 0..8 {
        let here = (pawns & Bitboard::file(file)).len();
        let matched = here.min(unpaired);
        pairs += matched;
        unpaired = here - matched;
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Square::{self, *};

    fn pairs(squares: &[Square]) -> (usize, usize) {
        let pawns = squares.iter().fold(Bitboard::EMPTY, |set, square| set | square.bit());
        (pawns.pairs(), possible_pairs(pawns))
    }

    #[test]
    fn each_pawn_is_spent_once() {
        assert_eq!(pairs(&[A2, B2, C2]), (1, 1));
        assert_eq!(pairs(&[A2, B2, C2, D2, E2, F2, G2, H2]), (4, 4));
    }

    #[test]
    fn pawns_on_neighbouring_files_can_pair_later() {
        assert_eq!(pairs(&[A2, B5, D4]), (0, 1));
        assert_eq!(pairs(&[B2, C2, A3, D3]), (1, 2));
    }

    #[test]
    fn the_edges_do_not_touch() {
        assert_eq!(pairs(&[H2, A3]), (0, 0));
    }
}
