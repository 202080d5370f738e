//! The worth of sacrifices not yet made.
//!
//! A pair of pawns is nearly a rook already. Counting it so keeps the score from swinging by three
//! pawns with every sacrifice that the search happens to see, and lets the engine choose its moment.

use super::Tally;
use super::terms::Term;
use crate::board::{Bitboard, Color};

#[inline(always)]
pub(super) fn count(us: Color, pawns: Bitboard, tally: &mut impl Tally) {
    let ready = ready_pairs(pawns);
    for (term, pairs) in [(Term::ReadyPairs, ready), (Term::FuturePairs, possible_pairs(pawns) - ready)] {
        if pairs > 0 {
            tally.add(us, term, pairs - 1, 1);
        }
    }
}

/// How many sacrifices could be made one after another, with no pawn moving up.
fn ready_pairs(mut pawns: Bitboard) -> usize {
    let mut pairs = 0;
    while let Some(left) = (pawns & pawns.west()).first() {
        pawns ^= left.bit() | left.bit().east();
        pairs += 1;
    }
    pairs
}

/// How many could be made if every pawn could draw level with one on a neighbouring file.
#[inline(always)]
fn possible_pairs(pawns: Bitboard) -> usize {
    let (mut pairs, mut unpaired) = (0, 0);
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
        (ready_pairs(pawns), possible_pairs(pawns))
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
