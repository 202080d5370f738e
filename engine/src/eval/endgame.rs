//! Knowledge that a sum of features cannot hold: which endings are drawn, and how to win the rest.

use super::terms::{Pair, p};
use crate::board::{Bitboard, Color, Position, Role, Square};

const PER_STEP_TO_THE_EDGE: i32 = 25;
const PER_STEP_BETWEEN_KINGS: i32 = 15;
/// A lead that cannot be turned into mate is worth this fraction of itself.
const DRAWISH_DIVISOR: i32 = 8;

pub(super) const FULL_CHANCES: i32 = 16;

/// Shrinks the endgame half of White's sum when the lead would be hard to turn into a win.
#[inline(always)]
pub(super) fn discount(position: &Position, sum: Pair) -> Pair {
    p(sum.middlegame(), sum.endgame() * winning_chances(position, sum.endgame()) / FULL_CHANCES)
}

/// A lead is worth less with few pawns left to promote, and with bishops of opposite colours.
#[inline(always)]
pub(super) fn winning_chances(position: &Position, lead: i32) -> i32 {
    let leader = if lead >= 0 { Color::White } else { Color::Black };
    let pawns = position.pieces_of(leader, Role::Pawn).len() as i32;
    let ours = position.officers(leader);
    let theirs = position.officers(!leader);
    let bishops = position.all(Role::Bishop);
    let has_opposite_bishops = ours | theirs == bishops
        && (ours.len(), theirs.len(), (bishops & Bitboard::LIGHT_SQUARES).len()) == (1, 1, 1);
    match has_opposite_bishops {
        true => 4 + pawns,
        // With an officer more, the pawns matter less.
        false => FULL_CHANCES.min(10 + 3 * pawns / 2 + 2 * i32::from(ours.len() > theirs.len())),
    }
}

/// Adjusts White's score when the leading side has no pawns, or its opponent a bare king.
#[inline(always)]
pub(super) fn adjust(position: &Position, score: i32) -> i32 {
    let leader = if score >= 0 { Color::White } else { Color::Black };
    if position.pieces_of(leader, Role::Pawn).is_empty() && !can_win_without_pawns(position, leader) {
        score / DRAWISH_DIVISOR
    } else if !position.side(!leader).has_several() {
        score + leader.sign() * cornering(position, leader)
    } else {
        score
    }
}

/// It takes more than a minor piece of extra material, and more than two knights.
fn can_win_without_pawns(position: &Position, leader: Color) -> bool {
    let points = |color: Color| -> i32 {
        position
            .officers(color)
            .into_iter()
            .filter_map(|square| position.role_at(square))
            .map(Role::points)
            .sum()
    };
    let officers = position.officers(leader);
    let two_knights = officers.len() == 2 && officers == position.pieces_of(leader, Role::Knight);
    points(leader) - points(!leader) > Role::Bishop.points() && !two_knights
}

/// Rewards driving a bare king to the edge and following it there, so that mate comes into sight.
fn cornering(position: &Position, leader: Color) -> i32 {
    let hunter = position.king(leader);
    let prey = position.king(!leader);
    let bishops = position.pieces_of(leader, Role::Bishop);
    let has_major = (position.side(leader) & position.straight_sliders()).any();
    let progress = match bishops.first() {
        // A single bishop mates only in a corner of its own colour.
        Some(bishop) if !has_major && !bishops.has_several() => {
            let corners = if bishop.is_light() { [Square::H1, Square::A8] } else { [Square::A1, Square::H8] };
            2 * (7 - walk(prey, corners[0]).min(walk(prey, corners[1])))
        }
        _ => [prey.file(), prey.rank()].into_iter().map(|line| i32::from((3 - line).max(line - 4))).sum(),
    };
    PER_STEP_TO_THE_EDGE * progress + PER_STEP_BETWEEN_KINGS * (14 - walk(hunter, prey))
}

/// The distance along files and ranks.
fn walk(a: Square, b: Square) -> i32 {
    i32::from(a.file().abs_diff(b.file()) + a.rank().abs_diff(b.rank()))
}
