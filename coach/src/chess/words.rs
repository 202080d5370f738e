//! Pieces, material and tactics in English.

use std::fmt;

use engine::eval::Topic;
use engine::{Color, Position, Role};

use super::sequence::Sequence;
use super::tactic::{PlacedPiece, Tactic};

impl fmt::Display for PlacedPiece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.role {
            Role::King => f.write_str("the king"),
            role => write!(f, "the {role} on {}", self.square),
        }
    }
}

/// Writes a count in words, such as "a rook" or "two pairs".
pub fn counted(count: usize, noun: &str) -> String {
    const NUMBERS: [&str; 9] = ["no", "a", "two", "three", "four", "five", "six", "seven", "eight"];
    let number = NUMBERS.get(count).map_or_else(|| count.to_string(), |&word| word.into());
    format!("{number} {noun}{}", if count > 1 { "s" } else { "" })
}

/// Lists pieces, such as "a queen, a rook and two pawns". Returns `None` if no role has a count above zero.
fn listed(count: impl Fn(Role) -> i32) -> Option<String> {
    let named = |role: Role| {
        usize::try_from(count(role)).ok().filter(|&count| count > 0).map(|count| counted(count, role.name()))
    };
    let mut items = Vec::from_iter(Role::ALL.into_iter().rev().filter_map(named));
    let last = items.pop()?;
    Some(if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) })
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

/// Says what `winner` takes in the plies that show a line's gain, such as "a rook for a knight".
pub fn material_won(line: &Sequence, winner: Color) -> String {
    let taken_by = |color: Color| {
        listed(|role| {
            let captures = (0..line.plies_to_show()).filter(|&ply| line.taken(ply) == Some(role));
            captures.map(|ply| line.at(ply).turn().sign() * color.sign()).sum()
        })
    };
    let promotes =
        line.moves()[..line.plies_to_show()].iter().any(|mv| mv.new_role().is_some() && !mv.is_sacrifice());
    match (taken_by(winner).filter(|_| !promotes), taken_by(!winner)) {
        (Some(won), Some(given)) => format!("{won} for {given}"),
        (Some(won), None) => won,
        (None, _) => "material".into(),
    }
}

/// Writes the first moves of a line. A single sacrifice is called one, because its notation is easy to
/// misread.
pub fn moves(line: &Sequence, plies: usize) -> String {
    let is_sacrifice = plies == 1 && line.moves().first().is_some_and(|mv| mv.is_sacrifice());
    format!("{}{}", if is_sacrifice { "the sacrifice " } else { "" }, line.written(plies))
}

/// Describes a mate by the line's first mover, as a noun phrase.
pub fn mate(line: &Sequence, in_moves: i32) -> String {
    match in_moves {
        _ if line.moves().is_empty() => "a forced mate".into(),
        1 => format!("checkmate by {}", moves(line, 1)),
        _ => format!("mate in {in_moves}, beginning with {}", moves(line, 1)),
    }
}

/// Describes how a line wins material, as a noun phrase: the moves, and then what they do.
pub fn win(line: &Sequence) -> String {
    let Some((tactic, ply)) = Tactic::of(line) else {
        return format!(
            "{}, which wins {}",
            moves(line, line.plies_to_show()),
            material_won(line, line.at(0).turn())
        );
    };
    let effect = match tactic {
        Tactic::Undefended(PlacedPiece { role, square }) => {
            format!("which wins the undefended {role} on {square}")
        }
        Tactic::DefenderIsPinned { victim, defender } => {
            format!("which wins {victim}, since {defender} is pinned")
        }
        Tactic::TakenByCheaper(victim) => format!("which takes {victim} with a cheaper piece"),
        Tactic::Outnumbered(victim) => format!("since {victim} has more attackers than defenders"),
        Tactic::Fork([one, other]) => format!("a fork of {one} and {other}"),
        Tactic::Pin { pinned, behind } => format!("which pins {pinned} to {behind}"),
        Tactic::AttackOnPinned { pinned, behind } => {
            format!("which attacks {pinned} while it is pinned to {behind}")
        }
        Tactic::Skewer { front, behind } => format!("a skewer through {front} to {behind}"),
        Tactic::Discovery { attacker, target } => {
            format!("a discovered attack by {attacker} against {target}")
        }
        Tactic::Trap(victim) => format!("which traps {victim}"),
        Tactic::Promotion => "which promotes a pawn".into(),
    };
    format!("{}, {effect}", moves(line, ply + 1))
}

/// Returns two phrases about a topic of the evaluation: one for a move that makes it worse, and one for a
/// move that makes it better.
pub fn changes(topic: Topic) -> Option<[&'static str; 2]> {
    Some(match topic {
        Topic::Placement => ["your pieces stand worse", "puts your pieces on better squares"],
        Topic::Mobility => ["your share of the free squares is smaller", "gains room for your pieces"],
        Topic::Pawns => ["the pawn structure suits you less", "turns the pawn structure your way"],
        Topic::KingSafety => {
            ["the safety of the kings favours you less", "makes your king safer, or the other less safe"]
        }
        Topic::Threats => ["more of the threats are your opponent's", "leaves more of the threats with you"],
        Topic::Sacrifices => ["the pawn pairs favour you less", "turns the balance of pawn pairs your way"],
        _ => return None,
    })
}
