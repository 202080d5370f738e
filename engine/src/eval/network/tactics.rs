//! The inputs that come from attacks. One hidden layer cannot trace a line across the board, so the
//! network is told which pieces are in danger and where a check may come from.

use crate::board::{AttackMap, Bitboard, Color, Position, Role, attacks};

pub(super) const PLANES_PER_GROUP: usize = 8;
/// The planes that describe one side. A plane is a set of squares, each of which is one input.
pub(super) type Group = [Bitboard; PLANES_PER_GROUP];

/// Returns White's tactical planes and Black's. `passed` holds the passed pawns of both sides.
#[inline(always)]
pub(super) fn planes(position: &Position, [white, black]: &[AttackMap; 2], passed: Bitboard) -> [Group; 2] {
    [
        side_planes(position, Color::White, passed, white, black),
        side_planes(position, Color::Black, passed, black, white),
    ]
}

#[inline(always)]
fn side_planes(
    position: &Position,
    us: Color,
    passed: Bitboard,
    ours: &AttackMap,
    theirs: &AttackMap,
) -> Group {
    let own = |role: Role| position.pieces_of(us, role);
    let non_pawn_pieces = position.non_pawn_pieces(us);
    let pawns = own(Role::Pawn);
    let [by_pawn, by_knight, by_bishop, by_rook, ..] = theirs.by_role;
    let attacked_by_cheaper = non_pawn_pieces & by_pawn
        | (own(Role::Rook) | own(Role::Queen)) & (by_knight | by_bishop)
        | own(Role::Queen) & by_rook;
    // A king cannot take back where a second attacker waits.
    let defended = ours.twice | ours.once & !(ours.by_role[Role::King.index()] & theirs.twice);
    let hanging = theirs.once & !defended;
    let outnumbered = theirs.twice & defended & !ours.twice & !ours.by_role[Role::Pawn.index()];
    let [other_checks, queen_checks] = checks_against(position, us, theirs);
    let unblocked = (!position.occupied() & !theirs.once).forward(!us);
    [
        attacked_by_cheaper,
        non_pawn_pieces & hanging,
        pawns & hanging,
        (non_pawn_pieces | pawns) & outnumbered & !attacked_by_cheaper,
        blockers(position, us),
        other_checks & !defended,
        queen_checks & !defended,
        passed & pawns & unblocked,
    ]
}

/// The squares from which the enemy could give check next move: with anything but a queen, and with a queen.
#[inline(always)]
fn checks_against(position: &Position, us: Color, theirs: &AttackMap) -> [Bitboard; 2] {
    let king = position.king(us);
    let occupied = position.occupied();
    let open = !position.side(!us);
    let diagonal = attacks::bishop(king, occupied);
    let straight = attacks::rook(king, occupied);
    let [_, by_knight, by_bishop, by_rook, by_queen, _] = theirs.by_role;
    let pawns = position.pieces_of(!us, Role::Pawn);
    let paired = if position.variant().allows_sacrifice() { pawns & pawns.beside() } else { Bitboard::EMPTY };
    let by_move = attacks::knight(king) & by_knight | diagonal & by_bishop | straight & by_rook;
    [by_move & open | (diagonal | straight) & paired, (diagonal | straight) & by_queen & open]
}

/// The pieces that stand alone between the king and an enemy slider: pinned, or ready to uncover a check.
#[inline(always)]
fn blockers(position: &Position, us: Color) -> Bitboard {
    let sliders = |role: Role| position.pieces_of(!us, role) | position.pieces_of(!us, Role::Queen);
    let king = position.king(us);
    let mut blockers = Bitboard::EMPTY;
    for slider in attacks::bishop(king, Bitboard::EMPTY) & sliders(Role::Bishop)
        | attacks::rook(king, Bitboard::EMPTY) & sliders(Role::Rook)
    {
        let between = attacks::between(king, slider) & position.occupied();
        blockers |= if between.has_several() { Bitboard::EMPTY } else { between };
    }
    blockers
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Variant;
    use crate::eval::pawns;

    const ATTACKED_BY_CHEAPER: usize = 0;
    const HANGING_PIECES: usize = 1;
    const HANGING_PAWNS: usize = 2;
    const OUTNUMBERED: usize = 3;
    const BLOCKERS: usize = 4;
    const CHECKS: usize = 5;
    const QUEEN_CHECKS: usize = 6;
    const FREE_PASSED_PAWNS: usize = 7;

    fn whites(plane: usize, board: &str, variant: Variant) -> String {
        let position = Position::from_fen(&format!("{board} w"), variant).unwrap();
        let [white, _] =
            planes(&position, &AttackMap::of_both_sides(&position), pawns::passed(&position, Color::White));
        white[plane].into_iter().map(|square| square.to_string()).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_plane_holds_the_squares_that_it_is_for() {
        for (plane, board, squares) in [
            (ATTACKED_BY_CHEAPER, "k7/8/8/3p4/2N1P3/1P6/8/7K", "c4"),
            (HANGING_PIECES, "k2r4/8/8/8/3N4/8/8/7K", "d4"),
            (HANGING_PIECES, "k2r4/8/8/8/3N4/2P5/8/7K", ""),
            (HANGING_PAWNS, "k4r2/8/8/8/8/8/5P2/6K1", ""),
            (HANGING_PAWNS, "k4r2/8/8/2b5/8/8/5P2/6K1", "f2"),
            (OUTNUMBERED, "k2r4/b7/8/8/3N4/8/8/3R3K", "d4"),
            (BLOCKERS, "k3r3/8/8/b7/4N3/2n5/8/4K3", "c3 e4"),
            (CHECKS, "k2r4/8/8/8/8/8/6PP/7K", "d1"),
            (CHECKS, "k2r4/8/8/8/8/8/2B3PP/7K", ""),
            (QUEEN_CHECKS, "k2q4/8/8/8/8/8/6PP/7K", "d1"),
            (FREE_PASSED_PAWNS, "k7/8/1P4P1/8/8/8/8/7K", "g6"),
        ] {
            assert_eq!(whites(plane, board, Variant::Chess), squares, "{board}");
        }
    }

    #[test]
    fn a_pair_of_pawns_threatens_check_only_where_it_may_sacrifice() {
        assert_eq!(whites(CHECKS, "k7/6pp/8/8/8/8/8/7K", Variant::Sacrifice), "h7");
        assert_eq!(whites(CHECKS, "k7/6pp/8/8/8/8/8/7K", Variant::Chess), "");
    }
}
