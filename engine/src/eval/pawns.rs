//! The terms that depend on pawns and kings alone, and so can be cached.

use super::pieces::count_placement;
use super::terms::Term;
use super::{Tally, sacrifices};
use crate::board::{Bitboard, Color, Position, Role, Square, attacks};

/// Counts both sides' features, and returns their passed pawns.
#[inline(always)]
pub(super) fn count(position: &Position, tally: &mut impl Tally) -> Bitboard {
    count_side(position, Color::White, tally) | count_side(position, Color::Black, tally)
}

#[inline(always)]
fn count_side(position: &Position, us: Color, tally: &mut impl Tally) -> Bitboard {
    let (ours, theirs) = (position.pieces_of(us, Role::Pawn), position.pieces_of(!us, Role::Pawn));
    let rank = |square: Square| square.relative_to(us).rank() as usize;

    count_placement(Role::King.of(us), position.king(us), tally);
    tally.add(us, Term::Material, Role::Pawn.index(), ours.len());
    for pawn in ours {
        count_placement(Role::Pawn.of(us), pawn, tally);
    }

    let behind_ours = ours.ahead(!us);
    let our_files = ours | behind_ours | ours.ahead(us);
    tally.add(us, Term::Isolated, 0, (ours & !our_files.beside()).len());
    tally.add(us, Term::Doubled, 0, (ours & behind_ours).len());
    for pawn in ours & ours.beside() {
        tally.add(us, Term::Phalanx, rank(pawn), 1);
    }
    for pawn in ours & attacks::pawns(us, ours) {
        tally.add(us, Term::Supported, rank(pawn), 1);
    }

    let their_paths = theirs.ahead(!us);
    let passed = ours & !(their_paths | their_paths.beside() | behind_ours);
    for pawn in passed {
        let steps_to_king = |color: Color| position.king(color).distance(pawn.offset(us.pawn_step())).into();
        tally.add(us, Term::Passed, rank(pawn), 1);
        tally.add(us, Term::PassedOwnKing, rank(pawn), steps_to_king(us));
        tally.add(us, Term::PassedEnemyKing, rank(pawn), steps_to_king(!us));
    }

    count_shelter(us, position.king(us), ours, tally);
    if position.variant().allows_sacrifice() {
        sacrifices::count(us, ours, tally);
    }
    passed
}

#[inline(always)]
fn count_shelter(us: Color, king: Square, pawns: Bitboard, tally: &mut impl Tally) {
    let in_front = Bitboard::relative_rank(Color::White, king.rank()).ahead(us) & pawns;
    let nearest = in_front & !in_front.ahead(us);
    let centre = king.file().clamp(1, 6);
    for file in centre - 1..centre + 2 {
        let shield = (nearest & Bitboard::file(file)).first();
        tally.add(us, Term::Shelter, shield.map_or(0, |pawn| pawn.rank().abs_diff(king.rank()).into()), 1);
    }
}
