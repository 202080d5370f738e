//! The terms that involve knights, bishops, rooks and queens: material, placement, mobility, king attacks and
//! threats.

use super::terms::Term;
use super::{Tally, sacrifices};
use crate::board::{Bitboard, Color, Position, Role, Square, attacks};

const PIECE_ROLES: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// Maps squares to one side's point of view: flipped for Black, and mirrored if the side's king is on the
/// queenside. Mirroring lets the piece-square weights tell the king's wing from the other.
#[derive(Clone, Copy)]
pub(super) struct Viewpoint(usize);

impl Viewpoint {
    #[inline(always)]
    pub fn of(position: &Position, us: Color) -> Viewpoint {
        let corner = if position.king(us).file() < 4 { Square::H1 } else { Square::A1 };
        Viewpoint(corner.relative_to(us).index())
    }

    /// The index into the piece-square weights.
    #[inline(always)]
    pub fn piece_square_index(self, role: Role, square: Square) -> usize {
        role.index() * 64 + (square.index() ^ self.0)
    }
}

/// The squares that one side attacks.
struct AttackedSquares {
    by_role: [Bitboard; 6],
    /// The squares attacked by any piece but the king.
    by_non_king: Bitboard,
    all: Bitboard,
}

#[inline(always)]
pub(super) fn count_material(position: &Position, tally: &mut impl Tally) {
    count_pieces(position, Color::White, tally);
    count_pieces(position, Color::Black, tally);
    tally.add(position.turn(), Term::Tempo, 0, 1);
}

#[inline(always)]
fn count_pieces(position: &Position, us: Color, tally: &mut impl Tally) {
    let pawns = position.pieces_of(us, Role::Pawn).len();
    for role in PIECE_ROLES {
        let count = position.pieces_of(us, role).len();
        tally.add(us, Term::Material, role.index(), count);
        tally.add(us, Term::PieceValuePerPawn, role.index() - 1, count * pawns);
    }
}

#[inline(always)]
pub(super) fn count_activity(position: &Position, passed: Bitboard, tally: &mut impl Tally) {
    let white = count_placement(position, Color::White, tally);
    let black = count_placement(position, Color::Black, tally);
    count_threats(position, Color::White, passed, [&white, &black], tally);
    count_threats(position, Color::Black, passed, [&black, &white], tally);
}

/// Counts the placement, mobility and king attacks of one side's pieces, a role at a time.
struct PieceCounter<'a> {
    position: &'a Position,
    us: Color,
    viewpoint: Viewpoint,
    /// The squares that count for mobility.
    mobility_area: Bitboard,
    king_zone: Bitboard,
    king_attackers: usize,
}

impl PieceCounter<'_> {
    /// Counts the pieces of one role, and returns the squares that they attack.
    #[inline(always)]
    fn count_role(&mut self, role: Role, mobility: Term, tally: &mut impl Tally) -> Bitboard {
        let us = self.us;
        let mut reach = Bitboard::EMPTY;
        for square in self.position.pieces_of(us, role) {
            let attacked = attacks::of(role.of(us), square, self.position.occupied());
            reach |= attacked;
            tally.add(us, Term::PieceSquare, self.viewpoint.piece_square_index(role, square), 1);
            tally.add(us, mobility, (attacked & self.mobility_area).len(), 1);
            self.king_attackers += usize::from((attacked & self.king_zone).any());
        }
        tally.add(us, Term::KingAttack, role.index() - 1, (reach & self.king_zone).len());
        reach
    }
}

#[inline(always)]
fn count_placement(position: &Position, us: Color, tally: &mut impl Tally) -> AttackedSquares {
    let our_pawns = position.pieces_of(us, Role::Pawn);
    let their_pawns = position.pieces_of(!us, Role::Pawn);
    let we_guard = attacks::pawns(us, our_pawns);
    let they_guard = attacks::pawns(!us, their_pawns);
    let blocked_pawns = our_pawns & position.occupied().forward(!us);
    let mut counter = PieceCounter {
        position,
        us,
        viewpoint: Viewpoint::of(position, us),
        mobility_area: !(they_guard | blocked_pawns | position.king(us).bit()),
        king_zone: attacks::king(position.king(!us)),
        king_attackers: 0,
    };
    let by_role = [
        we_guard,
        counter.count_role(Role::Knight, Term::KnightMobility, tally),
        counter.count_role(Role::Bishop, Term::BishopMobility, tally),
        counter.count_role(Role::Rook, Term::RookMobility, tally),
        counter.count_role(Role::Queen, Term::QueenMobility, tally),
        attacks::king(position.king(us)),
    ];
    tally.add(us, Term::KingAttackers, king_danger_index(position, us, counter.king_attackers), 1);

    let knights = position.pieces_of(us, Role::Knight);
    let bishops = position.pieces_of(us, Role::Bishop);
    let [light, dark] = [Bitboard::LIGHT_SQUARES, !Bitboard::LIGHT_SQUARES]
        .map(|squares| if (bishops & squares).any() { squares } else { Bitboard::EMPTY });
    tally.add(us, Term::BishopPair, 0, (light | dark == Bitboard::ALL).into());
    tally.add(us, Term::BishopPawns, 0, (our_pawns & (light | dark)).len());

    let far_half = Bitboard::relative_rank(us, 2).ahead(us);
    let outposts = far_half & we_guard & !(they_guard | they_guard.ahead(!us));
    tally.add(us, Term::Outpost, 0, (outposts & knights).len());
    tally.add(us, Term::Outpost, 1, (outposts & bishops).len());
    let behind_pawns = position.all(Role::Pawn).forward(!us);
    tally.add(us, Term::MinorBehindPawn, 0, ((knights | bishops) & behind_pawns).len());

    let free_rooks = position.pieces_of(us, Role::Rook) & !our_pawns.ahead(!us);
    let their_files = their_pawns.ahead(!us);
    tally.add(us, Term::RookFile, 0, (free_rooks & their_files).len());
    tally.add(us, Term::RookFile, 1, (free_rooks & !their_files).len());

    let [non_king @ .., king] = by_role;
    let by_non_king = non_king.into_iter().fold(Bitboard::EMPTY, |all, reach| all | reach);
    AttackedSquares { by_role, by_non_king, all: by_non_king | king }
}

/// The index for `count` in a table of 16 weights, whose second half applies when `us` has a queen.
#[inline(always)]
fn king_danger_index(position: &Position, us: Color, count: usize) -> usize {
    8 * usize::from(position.pieces_of(us, Role::Queen).any()) + count.min(7)
}

/// Counts the checks, captures and pawn advances that `us` threatens. `attacked` holds our attacks, then
/// theirs.
#[inline(always)]
fn count_threats(
    position: &Position,
    us: Color,
    passed: Bitboard,
    attacked: [&AttackedSquares; 2],
    tally: &mut impl Tally,
) {
    let [ours, theirs] = attacked;
    let turn = usize::from(position.turn() == us);
    let by = |role: Role| ours.by_role[role.index()];
    let enemy = |role: Role| position.pieces_of(!us, role);

    let safe = !(theirs.all | position.side(us));
    let king = position.king(!us);
    let occupied = position.occupied();
    let diagonal = attacks::bishop(king, occupied);
    let straight = attacks::rook(king, occupied);
    let checks = [attacks::knight(king), diagonal, straight, diagonal | straight];
    for (index, role) in PIECE_ROLES.into_iter().enumerate() {
        tally.add(us, Term::SafeCheck, 4 * turn + index, (checks[index] & by(role) & safe).any().into());
    }
    let holes = theirs.by_role[Role::King.index()] & ours.all & !theirs.by_non_king;
    tally.add(us, Term::KingHoles, king_danger_index(position, us, holes.len()), 1);

    let enemy_pieces = position.non_pawn_pieces(!us);
    let by_minors = by(Role::Knight) | by(Role::Bishop);
    let majors = enemy(Role::Queen) | enemy(Role::Rook);
    tally.add(us, Term::Threat, 3 * turn, (by(Role::Pawn) & enemy_pieces).len());
    tally.add(us, Term::Threat, 3 * turn + 1, (by_minors & majors).len());
    tally.add(us, Term::Threat, 3 * turn + 2, (by(Role::Rook) & enemy(Role::Queen)).len());
    tally.add(us, Term::Contested, 0, (by_minors & enemy_pieces & !majors).len());
    let loose = ours.all & !theirs.all;
    tally.add(us, Term::Hanging, 2 * turn, (loose & enemy(Role::Pawn)).len());
    tally.add(us, Term::Hanging, 2 * turn + 1, (loose & enemy_pieces).len());

    let pawns = position.pieces_of(us, Role::Pawn);
    let empty = !position.occupied();
    let steps = pawns.forward(us) & empty & !theirs.by_role[Role::Pawn.index()] & (ours.all | !theirs.all);
    tally.add(us, Term::PawnPush, 0, (attacks::pawns(us, steps) & enemy_pieces).len());
    for pawn in passed & pawns {
        let rank = pawn.relative_to(us).rank() as usize;
        let next = pawn.offset(us.pawn_step());
        tally.add(us, Term::PassedBlocked, rank, (!empty.contains(next)).into());
        tally.add(us, Term::PassedFree, rank, (empty & !theirs.all).contains(next).into());
    }
    if position.variant().allows_sacrifice() {
        sacrifices::count_timing(position, us, theirs.all, tally);
    }
}
