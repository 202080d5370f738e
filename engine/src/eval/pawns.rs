//! The terms that depend on pawns and kings alone, and so can be cached.

use super::pieces::Viewpoint;
use super::terms::Term;
use super::{Tally, sacrifices};
use crate::board::{Bitboard, Color, Position, Role, Square, attacks};

/// Counts both sides' features, and returns their passed pawns.
#[inline(always)]
pub(super) fn count(position: &Position, tally: &mut impl Tally) -> Bitboard {
    count_side(position, Color::White, tally) | count_side(position, Color::Black, tally)
}

/// A side's passed pawns, which no enemy pawn can block or capture. Of doubled pawns, only the front one
/// counts.
#[inline(always)]
pub(super) fn passed(position: &Position, us: Color) -> Bitboard {
    let ours = position.pieces_of(us, Role::Pawn);
    let theirs = position.pieces_of(!us, Role::Pawn);
    ours & !(ours | theirs | theirs.beside()).ahead(!us)
}

#[inline(always)]
fn count_side(position: &Position, us: Color, tally: &mut impl Tally) -> Bitboard {
    let ours = position.pieces_of(us, Role::Pawn);
    let theirs = position.pieces_of(!us, Role::Pawn);
    let rank = |square: Square| square.relative_to(us).rank() as usize;

    let viewpoint = Viewpoint::of(position, us);
    tally.add(us, Term::PieceSquare, viewpoint.piece_square_index(Role::King, position.king(us)), 1);
    tally.add(us, Term::Material, Role::Pawn.index(), ours.len());
    for pawn in ours {
        tally.add(us, Term::PieceSquare, viewpoint.piece_square_index(Role::Pawn, pawn), 1);
    }

    let behind_ours = ours.ahead(!us);
    let our_files = ours | behind_ours | ours.ahead(us);
    let their_paths = theirs.ahead(!us);
    let they_guard = attacks::pawns(!us, theirs);
    let isolated = ours & !our_files.beside();
    let backward = ours & !isolated & !(ours | ours.ahead(us)).beside() & they_guard.forward(!us);
    tally.add(us, Term::Isolated, 0, isolated.len());
    tally.add(us, Term::Backward, 0, backward.len());
    tally.add(us, Term::Exposed, 0, ((isolated | backward) & !their_paths).len());
    tally.add(us, Term::Doubled, 0, (ours & behind_ours).len());
    for pawn in ours & ours.beside() {
        tally.add(us, Term::Phalanx, rank(pawn), 1);
    }
    for pawn in ours & attacks::pawns(us, ours) {
        tally.add(us, Term::Supported, rank(pawn), 1);
    }

    let passed = passed(position, us);
    for pawn in ours & !their_paths & !passed {
        tally.add(us, Term::Unopposed, rank(pawn), 1);
    }
    for pawn in passed {
        let steps_to_king = |color: Color| position.king(color).distance(pawn.offset(us.pawn_step())).into();
        tally.add(us, Term::Passed, rank(pawn), 1);
        tally.add(us, Term::PassedOwnKing, rank(pawn), steps_to_king(us));
        tally.add(us, Term::PassedEnemyKing, rank(pawn), steps_to_king(!us));
    }

    count_shelter(us, position.king(us), [ours, theirs], tally);
    if position.variant().allows_sacrifice() {
        sacrifices::count_pairs(us, ours, they_guard | theirs, tally);
    }
    passed
}

/// Counts the pawn shelter and the enemy pawn storm on the three files around a king. `pawns` holds ours,
/// then theirs.
#[inline(always)]
fn count_shelter(us: Color, king: Square, pawns: [Bitboard; 2], tally: &mut impl Tally) {
    let in_front = Bitboard::relative_rank(Color::White, king.rank()).ahead(us);
    let [shields, stormers] = pawns.map(|pawns| pawns & in_front & !(pawns & in_front).ahead(us));
    let centre = king.file().clamp(1, 6);
    let inwards = if king.file() < 4 { 1 } else { -1 };
    for (index, file) in [centre - inwards, centre, centre + inwards].into_iter().enumerate() {
        let distance = |pawns: Bitboard| -> usize {
            (pawns & Bitboard::file(file)).first().map_or(0, |pawn| pawn.rank().abs_diff(king.rank()).into())
        };
        tally.add(us, Term::Shelter, 8 * index + distance(shields), 1);
        tally.add(us, Term::Storm, distance(stormers), 1);
    }
}
