//! What a checkers move does, in words that follow "it": for example "takes the centre square 15".

use checkers::{Game, Move, Position, Square};
use engine::Color;

use super::line::{numbered, passed, plies_to_crown};
use crate::phrases::listed;

pub fn is_central(square: Square) -> bool {
    [14, 15, 18, 19].contains(&square.number())
}

pub fn is_on_the_side(square: Square) -> bool {
    [0, 7].contains(&square.place().file())
}

/// A square's row as one side counts it, from 1 to 8.
pub fn row_for(color: Color, square: Square) -> u8 {
    let row = (square.number() - 1) / 4;
    if color == Color::Black { row + 1 } else { 8 - row }
}

pub fn is_king(position: &Position, square: Square) -> bool {
    position.piece_at(square).is_some_and(|piece| piece.is_king)
}

/// Names a piece, as in "the man on 15".
pub fn named(position: &Position, square: Square) -> String {
    format!("the {} on {square}", if is_king(position, square) { "king" } else { "man" })
}

/// The moves of the side to move after which the opponent has no jump.
pub fn safe_moves(position: &Position) -> Vec<Move> {
    let is_safe = |mv: &Move| position.play(*mv).is_ok_and(|next| !next.must_jump());
    position.legal_moves().into_iter().filter(is_safe).collect()
}

/// The square of a piece that the waiting side could jump if it were its turn.
fn attacked(position: &Position) -> Option<Square> {
    Some(passed(position)?.legal_moves().first()?.hops().next()?.over)
}

/// Says what a line's first move does, and what it prepares. Returns `None` if nothing can be pointed to.
pub fn purpose(line: &Game) -> Option<String> {
    let (&mv, [before, after, ..]) = (line.moves().first()?, line.positions()) else { return None };
    let (us, from, to) = (before.turn(), mv.from(), mv.to());
    let crowning = plies_to_crown(line, us);
    let jumped = listed(mv.hops().map(|hop| named(before, hop.over)).collect());
    let distance = |a: Square, b: Square| {
        (a.place().file() - b.place().file()).abs().max((a.place().rank() - b.place().rank()).abs())
    };
    let nearest_enemy = after
        .pieces()
        .filter(|(_, piece)| piece.color != us)
        .map(|(square, _)| square)
        .min_by_key(|&square| distance(square, to));
    let backed = after.pieces().find(|&(square, piece)| {
        piece.color == us
            && distance(square, to) == 1
            && row_for(us, square) > row_for(us, to)
            && row_for(us, square) >= 4
    });
    let is_trade = after.must_jump() && line.moves().get(2).is_some_and(|next| next.is_jump());
    Some(match (jumped, attacked(before).filter(|_| !after.must_jump())) {
        (Some(jumped), _) if crowning == Some(1) => format!("takes {jumped}, and crowns"),
        (Some(jumped), _) => format!("takes {jumped}"),
        _ if crowning == Some(1) => "crowns a man".into(),
        (_, Some(square)) if square == from => format!("moves {} out of the jump", named(before, square)),
        (_, Some(square)) => format!("protects {}", named(before, square)),
        _ if is_trade => format!("forces an exchange, by {}", numbered(line, 1..3)),
        _ if after.must_jump() => return None,
        _ if attacked(after).is_some() => format!("attacks {}", named(after, attacked(after)?)),
        _ if crowning.is_some_and(|plies| plies <= 5 && line.moves()[2].from() == to) => {
            format!("runs for the king row, to crown by {}", numbered(line, crowning? - 1..crowning?))
        }
        _ if is_central(to) && !is_central(from) => format!("takes the centre square {to}"),
        _ if is_king(before, from) => {
            let enemy = nearest_enemy.filter(|&enemy| distance(to, enemy) < distance(from, enemy))?;
            format!("brings the king nearer to {}", named(after, enemy))
        }
        _ if backed.is_some() => format!("backs up {}", named(after, backed?.0)),
        _ if line.moves().get(2).is_some_and(|&next| before.play(next).is_err() && !next.is_jump()) => {
            format!("prepares {}", numbered(line, 2..3))
        }
        _ if is_on_the_side(from) => "brings a man in from the side".into(),
        _ => return None,
    })
}
