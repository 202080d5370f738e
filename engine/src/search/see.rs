//! Static exchange evaluation (SEE): the material won or lost if both sides keep capturing on one square,
//! each with its cheapest piece, and each stopping when that is better.

use crate::board::{Move, MoveKind, Position, Role, Square};
use crate::cpu;

/// Rough values in centipawns, for ordering moves and judging exchanges.
pub(super) const fn value(role: Role) -> i32 {
    100 * role.points()
}

/// The extra value of two pawns that stand side by side, since they can become a rook.
const PAIR_VALUE: i32 = 150;

/// Whether capturing this enemy pawn leaves its side one sacrifice fewer. It does if the unbroken row of
/// pawns to its left or to its right has an odd length, since one of those pawns is then left without a
/// partner.
#[inline(always)]
fn splits_pair(position: &Position, pawn: Square) -> bool {
    let rank = (position.pieces_of(!position.turn(), Role::Pawn).0 >> (8 * pawn.rank())) as u8;
    let left = (rank << (7 - pawn.file())).leading_ones() - 1;
    let right = (rank >> pawn.file()).trailing_ones() - 1;
    (left | right) % 2 == 1
}

/// The material that a move gains before any reply.
#[inline(always)]
pub(super) fn gain(position: &Position, mv: Move) -> i32 {
    let captured = match position.captured_by(mv) {
        Some(Role::Pawn)
            if position.variant().allows_sacrifice() && splits_pair(position, position.victim_square(mv)) =>
        {
            value(Role::Pawn) + PAIR_VALUE
        }
        captured => captured.map_or(0, value),
    };
    if mv.is_plain() {
        return captured;
    }
    match mv.kind() {
        MoveKind::Normal | MoveKind::DoubleStep | MoveKind::Castle | MoveKind::EnPassant => captured,
        MoveKind::Promotion(choice) => captured + value(choice.role()) - value(Role::Pawn),
        MoveKind::Sacrifice(choice) => value(choice.role()) - 2 * value(Role::Pawn),
    }
}

/// Whether the exchange after a move loses more than `margin`, not counting what the move itself gains. That
/// gain is left out because the evaluation counts a sacrifice's gain before it is made.
#[inline(always)]
pub(super) fn loses_more_than(position: &Position, mv: Move, margin: i32) -> bool {
    !gains_at_least(position, mv, gain(position, mv) - margin)
}

/// Whether the exchange that a move begins gains at least `threshold`. Pins are ignored.
#[inline(always)]
pub(super) fn gains_at_least(position: &Position, mv: Move, threshold: i32) -> bool {
    // `surplus` is how far the side that captured last is above the result that it needs.
    let surplus = gain(position, mv) - threshold;
    let exposed = mv.new_role().unwrap_or(position.mover(mv));
    if surplus < 0 || surplus >= value(exposed) {
        return surplus >= 0;
    }
    cpu::dispatch(
        #[inline(always)]
        || survives_replies(position, mv, surplus, exposed),
    )
}

/// Plays out the captures on the move's destination, and returns whether the mover keeps its `surplus`.
/// `exposed` is the piece that stands on the square.
#[inline(always)]
fn survives_replies(position: &Position, mv: Move, mut surplus: i32, mut exposed: Role) -> bool {
    let us = position.turn();
    let to = mv.to();
    let mut occupied = position.occupied() & !(mv.from().bit() | position.victim_square(mv).bit());
    let mut last_to_capture = us;
    loop {
        let side = !last_to_capture;
        let attackers = position.attackers(to, side, occupied) & occupied;
        if attackers.is_empty() {
            break;
        }
        let attacks_by_role = Role::ALL.map(|role| (attackers & position.all(role)).any());
        let cheapest = attacks_by_role
            .iter()
            .rev()
            .fold(0_u32, |bits, &attacks| bits << 1 | u32::from(attacks))
            .trailing_zeros();
        let role = Role::ALL[cheapest as usize];
        occupied ^= (attackers & position.all(role)).lowest();
        // A king cannot capture onto a defended square.
        if role == Role::King && (position.attackers(to, !side, occupied) & occupied).any() {
            break;
        }
        last_to_capture = side;
        // The mover only has to reach the threshold, so its opponent has to beat it. Hence the extra 1.
        surplus = value(exposed) - surplus - 1;
        exposed = role;
        if surplus >= value(exposed) {
            break;
        }
    }
    last_to_capture == us
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Variant;

    #[track_caller]
    fn assert_exchange(fen: &str, text: &str, expected: i32) {
        let position = Position::from_fen(fen, Variant::Sacrifice).unwrap();
        let mv = position.parse_move(text).unwrap();
        assert!(gains_at_least(&position, mv, expected));
        assert!(!gains_at_least(&position, mv, expected + 1));
    }

    #[test]
    fn captures_are_followed_to_the_end() {
        assert_exchange("4k3/8/8/3p4/8/8/8/3RK3 w", "Rxd5", 100);
        assert_exchange("4k3/8/4p3/3p4/8/8/8/3RK3 w", "Rxd5", -400);
        assert_exchange("3rk3/8/8/3p4/8/8/3R4/3RK3 w", "Rxd5", 100);
        assert_exchange("8/8/4k3/3p4/8/8/3R4/3RK3 w", "Rxd5", 100);
    }

    #[test]
    fn a_pawn_is_worth_more_when_its_loss_costs_a_sacrifice() {
        assert_exchange("4k3/8/8/2pp4/8/8/8/3RK3 w", "Rxd5", 100 + PAIR_VALUE);
        assert_exchange("4k3/8/8/2ppp3/8/8/8/3RK3 w", "Rxd5", 100 + PAIR_VALUE);
        assert_exchange("4k3/8/8/1ppp4/8/8/8/3RK3 w", "Rxd5", 100);
        assert_exchange("4k3/8/p7/7p/8/8/8/4K2R w", "Rxh5", 100);
    }

    #[test]
    fn a_sacrifice_costs_two_pawns_and_exposes_the_new_piece() {
        assert_exchange("4k3/8/8/8/3PP3/8/8/4K3 w", "exd4=R", 300);
        assert_exchange("4k3/8/8/2p5/3PP3/8/8/4K3 w", "exd4=R", -200);
        assert_exchange("4k3/8/8/2p5/3PP3/2P5/8/4K3 w", "exd4=B", -100);
    }
}
