//! Moves in words, since `exd2=R` is gibberish when read aloud.

use model::{Change, Move, MoveKind, Numbering};

pub fn speak_move(mv: &Move, numbering: &Numbering) -> String {
    let side = mv.piece.color.title();
    let role = mv.piece.role;
    let from = numbering.name(mv.from);
    let to = numbering.name(mv.to);
    let victim = mv.changes.iter().find_map(|change| match change {
        Change::Remove(victim) => Some(victim.piece.role),
        Change::Slide { .. } | Change::Become(_) => None,
    });
    let hops =
        mv.hops.iter().map(|hop| format!("over {} to {}", numbering.name(hop.over), numbering.name(hop.to)));
    let action = match (mv.kind, victim) {
        _ if !mv.hops.is_empty() => format!("{side} {role} {from} jumps {}", Vec::from_iter(hops).join(", ")),
        (MoveKind::Pass, _) => format!("{side} passes"),
        (MoveKind::Castle, _) => format!("{side} castles, king to {to}"),
        (MoveKind::Sacrifice, _) => format!("{side} sacrifices: pawn {from} takes its own pawn on {to}"),
        (MoveKind::EnPassant, _) => format!("{side} pawn {from} takes en passant on {to}"),
        (_, Some(victim)) => format!("{side} {role} {from} takes {victim} on {to}"),
        (_, None) => format!("{side} {role} {from} to {to}"),
    };
    let promotion = mv.becomes.map(|piece| format!(" and becomes a {}", piece.role)).unwrap_or_default();
    format!("{action}{promotion}{}.", if mv.after.check.is_some() { ", check" } else { "" })
}
