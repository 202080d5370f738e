//! Pieces, material and tactics in English.

use std::fmt;

use engine::eval::Topic;
use engine::{Color, Position, Role};

use super::board::exchange_gain;
use super::sequence::Sequence;
use super::tactic::{PlacedPiece, Tactic};
use super::win::Win;
use crate::phrases::{self, counted};

impl fmt::Display for PlacedPiece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.role {
            Role::King => f.write_str("the king"),
            role => write!(f, "the {role} on {}", self.square),
        }
    }
}

/// Lists pieces, such as "a queen, a rook and two pawns". Returns `None` if no role has a count above zero.
fn listed(count: impl Fn(Role) -> i32) -> Option<String> {
    let named = |role: Role| {
        usize::try_from(count(role)).ok().filter(|&count| count > 0).map(|count| counted(count, role.name()))
    };
    phrases::listed(Role::ALL.into_iter().rev().filter_map(named).collect())
}

/// Says how the sides differ in a topic of the evaluation, if that can be counted on the board.
pub fn difference(position: &Position, topic: Topic) -> Option<String> {
    let [white, black] = Color::ALL.map(|color| position.pawn_pairs(color));
    match topic {
        Topic::Material => material_lead(position),
        Topic::Sacrifices if white != black => Some(format!(
            "White has {} of pawns, and Black has {}.",
            counted(white, "pair"),
            counted(black, "pair")
        )),
        _ => None,
    }
}

/// Says which pieces each side has that the other lacks.
fn material_lead(position: &Position) -> Option<String> {
    let surplus = |color: Color| {
        listed(|role| {
            let of_role = position.pieces().filter(|(_, piece)| piece.role == role);
            of_role.map(|(_, piece)| piece.color.sign() * color.sign()).sum()
        })
    };
    match Color::ALL.map(surplus) {
        [Some(white), Some(black)] => Some(format!("White has {white} against {black}.")),
        [Some(white), None] => Some(format!("White is {white} up.")),
        [None, Some(black)] => Some(format!("Black is {black} up.")),
        [None, None] => None,
    }
}

/// Says what `winner` takes in a line's first `plies`, such as "a rook for a knight".
pub fn material_won(line: &Sequence, plies: usize, winner: Color) -> String {
    let balance = |color: Color, role: Role| -> i32 {
        let captures = (0..plies).filter(|&ply| line.taken(ply) == Some(role));
        captures.map(|ply| line.at(ply).turn().sign() * color.sign()).sum()
    };
    let taken_by = |color: Color| {
        // A knight for a bishop is an even trade, which would only hide what is won.
        let minors = balance(color, Role::Knight) + balance(color, Role::Bishop);
        let net = |role: Role| match role {
            Role::Knight | Role::Bishop => balance(color, role).min(minors),
            _ => balance(color, role),
        };
        listed(net).map(|pieces| pieces.replace("a queen", "the queen"))
    };
    match (taken_by(winner).filter(|_| promotion(line, plies).is_none()), taken_by(!winner)) {
        (Some(won), Some(given)) => format!("{won} for {given}"),
        (Some(won), None) => won,
        (None, _) => "material".into(),
    }
}

/// The ply of the first promotion in a line's first `plies`.
pub fn promotion(line: &Sequence, plies: usize) -> Option<usize> {
    line.moves()[..plies].iter().position(|mv| mv.new_role().is_some() && !mv.is_sacrifice())
}

/// Writes the first moves of a line. A single sacrifice is called one, because its notation is easy to
/// misread.
pub fn moves(line: &Sequence, plies: usize) -> String {
    let is_sacrifice = plies == 1 && line.moves().first().is_some_and(|mv| mv.is_sacrifice());
    format!("{}{}", if is_sacrifice { "the sacrifice " } else { "" }, line.numbered(0..plies))
}

/// Describes a mate by the line's first mover, as a noun phrase.
pub fn mate(line: &Sequence, in_moves: i32) -> String {
    match in_moves {
        _ if line.moves().is_empty() => "a forced mate".into(),
        1 => format!("checkmate by {}", moves(line, 1)),
        2 | 3 if line.moves().len() == 2 * in_moves as usize - 1 => {
            format!("mate in {in_moves}, as in {}", line.numbered(0..line.moves().len()))
        }
        _ => format!("mate in {in_moves}, beginning with {}", moves(line, 1)),
    }
}

/// Describes how a line wins material, as a noun phrase: the moves, and then what they do.
pub fn win(line: &Sequence, win: Win, tactic: Option<(Tactic, usize)>) -> String {
    let won = material_won(line, win.plies, line.at(0).turn());
    let Some((tactic, ply)) = tactic else {
        return match promotion(line, win.plies).filter(|ply| ply % 2 == 0) {
            Some(ply) => format!("{}, which promotes a pawn", moves(line, ply + 1)),
            None => {
                format!("{}, which wins {won}{}", moves(line, win.plies), no_recapture(line, win.plies, 0))
            }
        };
    };
    let effect = match tactic {
        Tactic::Undefended(PlacedPiece { role, square }) => {
            format!("which wins the undefended {role} on {square}")
        }
        Tactic::DefenderIsPinned { victim, defender } => {
            format!("which wins {victim}, since {defender} is pinned")
        }
        Tactic::TakenByCheaper(victim) => format!("which takes {victim} with a {}", line.mover(0)),
        Tactic::Outnumbered(victim) => {
            format!("which wins {won}, since {victim} has more attackers than defenders")
        }
        Tactic::Fork([one, other]) => format!("a fork of {one} and {other}"),
        Tactic::Pin { pinned, behind } => format!("which pins {pinned} to {behind}"),
        Tactic::AttackOnPinned { pinned, behind } => {
            format!("which attacks {pinned} while it is pinned to {behind}")
        }
        Tactic::Skewer { front, behind } => format!("a skewer through {front} to {behind}"),
        Tactic::Discovery { attacker, target } => {
            format!("a discovered attack by {attacker} against {target}, which wins {won}")
        }
        Tactic::Trap(victim) => format!("which traps {victim}"),
        Tactic::Promotion => "which promotes a pawn".into(),
    };
    let is_a_pattern = matches!(tactic, Tactic::Fork(_) | Tactic::Skewer { .. } | Tactic::Pin { .. });
    let taken = line.taken(ply).filter(|&role| is_a_pattern && role != Role::Pawn && ply == 0);
    let besides = taken.map(|role| format!(", after taking a {role}")).unwrap_or_default();
    format!("{}, {effect}{besides}", moves(line, ply + 1))
}

/// A clause for a line that ends in a capture which seems to be only a trade. The winner first moves at ply
/// `first`.
pub fn no_recapture(line: &Sequence, plies: usize, first: usize) -> &'static str {
    let last = plies - 1;
    let seems_even =
        last % 2 == first && exchange_gain(line.at(last), line.moves()[last]) < line.won_by(last);
    if seems_even { ", since taking back would cost more" } else { "" }
}
