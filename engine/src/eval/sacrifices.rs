//! The terms for sacrifices that a side could still make.
//!
//! Two pawns side by side are already worth nearly a rook. Counting that value in advance keeps the score
//! from jumping by three pawns whenever the search sees a sacrifice, so the engine can wait for the best
//! moment.

use super::Tally;
use super::terms::Term;
use crate::board::{Bitboard, Color, Position, Role};

/// Counts the pawn pairs that a side has or could form. `unsafe_squares` holds the squares to which its pawns
/// cannot safely step.
#[inline(always)]
pub(super) fn count_pairs(us: Color, pawns: Bitboard, unsafe_squares: Bitboard, tally: &mut impl Tally) {
    let singles = pawns & !pawns.beside();
    tally.add(us, Term::PairInOneStep, 0, (singles.forward(us) & singles.beside() & !unsafe_squares).len());
    let ready = pawns.pairs();
    for (term, pairs) in [(Term::ReadyPairs, ready), (Term::FuturePairs, possible_pairs(pawns) - ready)] {
        if pairs > 0 {
            tally.add(us, term, pairs - 1, 1);
        }
    }
}

/// Counts whether a side can sacrifice right now, and whether its paired pawns are attacked. A pair is only
/// worth a rook if there is time to make the sacrifice.
#[inline(always)]
pub(super) fn count_timing(position: &Position, us: Color, attacked: Bitboard, tally: &mut impl Tally) {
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
    fn each_pawn_counts_in_one_pair_at_most() {
        assert_eq!(pairs(&[A2, B2, C2]), (1, 1));
        assert_eq!(pairs(&[A2, B2, C2, D2, E2, F2, G2, H2]), (4, 4));
    }

    #[test]
    fn pawns_on_neighbouring_files_can_pair_later() {
        assert_eq!(pairs(&[A2, B5, D4]), (0, 1));
        assert_eq!(pairs(&[B2, C2, A3, D3]), (1, 2));
    }

    #[test]
    fn pairs_do_not_wrap_around_the_board() {
        assert_eq!(pairs(&[H2, A3]), (0, 0));
    }
}
