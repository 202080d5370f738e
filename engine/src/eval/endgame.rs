//! Endgame knowledge that a sum of features cannot express: which endings are drawish, and how to mate a bare
//! king.

use super::terms::{Pair, p};
use crate::board::{Bitboard, Color, Position, Role, Square};

const PER_STEP_TO_THE_EDGE: i32 = 25;
const PER_STEP_BETWEEN_KINGS: i32 = 15;
/// A lead in material that is too small to force mate is divided by this.
const DRAWISH_DIVISOR: i32 = 8;

/// The value of [`winning_chances`] that leaves a score unscaled.
pub(super) const FULL_CHANCES: i32 = 16;

/// Scales down the endgame part of White's score when the lead would be hard to turn into a win.
#[inline(always)]
pub(super) fn discount(position: &Position, sum: Pair) -> Pair {
    p(sum.middlegame(), sum.endgame() * winning_chances(position, sum.endgame()) / FULL_CHANCES)
}

/// The scale factor for White's endgame `lead`, out of [`FULL_CHANCES`]. A lead is worth less when the
/// leading side has few pawns to promote, and with bishops of opposite colours.
#[inline(always)]
pub(super) fn winning_chances(position: &Position, lead: i32) -> i32 {
    let leader = if lead >= 0 { Color::White } else { Color::Black };
    let pawns = position.pieces_of(leader, Role::Pawn).len() as i32;
    let ours = position.non_pawn_pieces(leader);
    let theirs = position.non_pawn_pieces(!leader);
    let bishops = position.all(Role::Bishop);
    let has_opposite_bishops = ours | theirs == bishops
        && (ours.len(), theirs.len(), (bishops & Bitboard::LIGHT_SQUARES).len()) == (1, 1, 1);
    if has_opposite_bishops {
        4 + pawns
    } else {
        // A side with an extra piece depends less on its pawns.
        FULL_CHANCES.min(10 + 3 * pawns / 2 + 2 * i32::from(ours.len() > theirs.len()))
    }
}

/// Adjusts White's score when the leading side has no pawns, or when its opponent has a bare king.
#[inline(always)]
pub(super) fn adjust(position: &Position, score: i32) -> i32 {
    let leader = if score >= 0 { Color::White } else { Color::Black };
    if position.pieces_of(leader, Role::Pawn).is_empty() && !can_win_without_pawns(position, leader) {
        score / DRAWISH_DIVISOR
    } else if !position.side(!leader).has_several() {
        score + leader.sign() * mop_up_bonus(position, leader)
    } else {
        score
    }
}

/// Whether a side with no pawns can expect to win. It must lead by more than a minor piece, and have
/// something other than just two knights.
fn can_win_without_pawns(position: &Position, leader: Color) -> bool {
    let points = |color: Color| -> i32 {
        position
            .non_pawn_pieces(color)
            .into_iter()
            .filter_map(|square| position.role_at(square))
            .map(Role::points)
            .sum()
    };
    let pieces = position.non_pawn_pieces(leader);
    let two_knights = pieces.len() == 2 && pieces == position.pieces_of(leader, Role::Knight);
    points(leader) - points(!leader) > Role::Bishop.points() && !two_knights
}

/// A bonus for driving a bare king to the edge and following it with the other king, until the search can see
/// the mate.
fn mop_up_bonus(position: &Position, leader: Color) -> i32 {
    let strong_king = position.king(leader);
    let bare_king = position.king(!leader);
    let bishops = position.pieces_of(leader, Role::Bishop);
    let has_major = (position.side(leader) & position.straight_sliders()).any();
    let progress = match bishops.first() {
        // A single bishop mates only in a corner of its own colour.
        Some(bishop) if !has_major && !bishops.has_several() => {
            let corners = if bishop.is_light() { [Square::H1, Square::A8] } else { [Square::A1, Square::H8] };
            2 * (7 - manhattan_distance(bare_king, corners[0]).min(manhattan_distance(bare_king, corners[1])))
        }
        _ => [bare_king.file(), bare_king.rank()]
            .into_iter()
            .map(|line| i32::from((3 - line).max(line - 4)))
            .sum(),
    };
    PER_STEP_TO_THE_EDGE * progress
        + PER_STEP_BETWEEN_KINGS * (14 - manhattan_distance(strong_king, bare_king))
}

fn manhattan_distance(a: Square, b: Square) -> i32 {
    i32::from(a.file().abs_diff(b.file()) + a.rank().abs_diff(b.rank()))
}
