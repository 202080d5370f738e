//! The terms that involve officers: material, placement, mobility, king attacks and threats.

use super::Tally;
use super::terms::Term;
use crate::board::{Bitboard, Color, Piece, Position, Role, Square, attacks};

const OFFICERS: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// The squares that one side attacks.
struct Reach {
    by_role: [Bitboard; 6],
    all: Bitboard,
}

#[inline(always)]
pub(super) fn count(position: &Position, passed: Bitboard, tally: &mut impl Tally) {
    let white = count_officers(position, Color::White, tally);
    let black = count_officers(position, Color::Black, tally);
    count_pressure(position, Color::White, &white, &black, tally);
    count_pressure(position, Color::Black, &black, &white, tally);
    for us in Color::ALL {
        for pawn in passed & position.side(us) & position.occupied().forward(!us) {
            tally.add(us, Term::PassedBlocked, pawn.relative_to(us).rank() as usize, 1);
        }
    }
    tally.add(position.turn(), Term::Tempo, 0, 1);
}

#[inline(always)]
pub(super) fn count_placement(piece: Piece, square: Square, tally: &mut impl Tally) {
    let square = square.relative_to(piece.color);
    let index = square.rank() * 4 + square.file().min(7 - square.file());
    tally.add(piece.color, Term::PieceSquare, piece.role.index() * 32 + index as usize, 1);
}

/// One side's walk over its officers.
struct Survey<'a> {
    position: &'a Position,
    us: Color,
    /// The squares that count for mobility.
    useful: Bitboard,
    king_zone: Bitboard,
    king_attackers: usize,
}

impl Survey<'_> {
    /// Counts the pieces of one role, and returns the squares that they attack.
    #[inline(always)]
    fn visit(&mut self, role: Role, mobility: Term, tally: &mut impl Tally) -> Bitboard {
        let us = self.us;
        let mut reach = Bitboard::EMPTY;
        for square in self.position.pieces_of(us, role) {
            let attacked = attacks::of(role.of(us), square, self.position.occupied());
            reach |= attacked;
            tally.add(us, Term::Material, role.index(), 1);
            count_placement(role.of(us), square, tally);
            tally.add(us, mobility, (attacked & self.useful).len(), 1);
            tally.add(us, Term::KingAttack, role.index() - 1, (attacked & self.king_zone).len());
            self.king_attackers += usize::from((attacked & self.king_zone).any());
        }
        reach
    }
}

#[inline(always)]
fn count_officers(position: &Position, us: Color, tally: &mut impl Tally) -> Reach {
    let (our_pawns, their_pawns) = (position.pieces_of(us, Role::Pawn), position.pieces_of(!us, Role::Pawn));
    let (we_guard, they_guard) = (attacks::pawns(us, our_pawns), attacks::pawns(!us, their_pawns));
    let mut survey = Survey {
        position,
        us,
        useful: !(they_guard | our_pawns | position.king(us).bit()),
        king_zone: attacks::king(position.king(!us)),
        king_attackers: 0,
    };
    let by_role = [
        we_guard,
        survey.visit(Role::Knight, Term::KnightMobility, tally),
        survey.visit(Role::Bishop, Term::BishopMobility, tally),
        survey.visit(Role::Rook, Term::RookMobility, tally),
        survey.visit(Role::Queen, Term::QueenMobility, tally),
        attacks::king(position.king(us)),
    ];
    tally.add(us, Term::KingAttackers, survey.king_attackers.min(5), 1);

    let bishops = position.pieces_of(us, Role::Bishop);
    let on_both_colors =
        (bishops & Bitboard::LIGHT_SQUARES).any() && (bishops & !Bitboard::LIGHT_SQUARES).any();
    tally.add(us, Term::BishopPair, 0, on_both_colors.into());

    let far_half = Bitboard::relative_rank(us, 2).ahead(us);
    let outposts = far_half & we_guard & !(they_guard | they_guard.ahead(!us));
    tally.add(us, Term::Outpost, 0, (outposts & position.pieces_of(us, Role::Knight)).len());
    tally.add(us, Term::Outpost, 1, (outposts & bishops).len());

    let free_rooks = position.pieces_of(us, Role::Rook) & !our_pawns.ahead(!us);
    let their_files = their_pawns.ahead(!us);
    tally.add(us, Term::RookFile, 0, (free_rooks & their_files).len());
    tally.add(us, Term::RookFile, 1, (free_rooks & !their_files).len());

    Reach { by_role, all: by_role.into_iter().fold(Bitboard::EMPTY, |all, reach| all | reach) }
}

/// Counts the checks and captures with which `us` menaces the enemy.
#[inline(always)]
fn count_pressure(position: &Position, us: Color, ours: &Reach, theirs: &Reach, tally: &mut impl Tally) {
    let by = |role: Role| ours.by_role[role.index()];
    let safe = !(theirs.all | position.side(us));
    for role in OFFICERS {
        let checks = attacks::of(role.of(us), position.king(!us), position.occupied()) & by(role);
        tally.add(us, Term::SafeCheck, role.index() - 1, (checks & safe).any().into());
    }

    let queens = position.pieces_of(!us, Role::Queen);
    let majors = queens | position.pieces_of(!us, Role::Rook);
    tally.add(us, Term::Threat, 0, (by(Role::Pawn) & position.officers(!us)).len());
    tally.add(us, Term::Threat, 1, ((by(Role::Knight) | by(Role::Bishop)) & majors).len());
    tally.add(us, Term::Threat, 2, (by(Role::Rook) & queens).len());
    tally.add(us, Term::Hanging, 0, (position.side(!us) & ours.all & !theirs.all).len());
}
