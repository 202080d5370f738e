//! Which table a position belongs to, and which tables depend on each other.

use std::cmp::Reverse;
use std::fmt;

use super::MAX_PIECES;
use crate::board::{Color, Piece, Position, Promotion, Role, Square, Variant};

/// The pieces of one table, besides the kings. It displays as the table's name, such as `KQvKR`.
///
/// White always has the strongest piece. A position in which Black has it is looked up with the colours
/// swapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Material {
    /// The strongest piece comes first, so pawns come last.
    pieces: [Option<Piece>; 2],
    /// A sacrifice takes two pawns of one side. All other material uses the table of standard chess.
    variant: Variant,
}

impl Material {
    /// The number of different [`Material::code`]s.
    pub(super) const CODES: usize = 2 * Material::PIECE_CODES * Material::PIECE_CODES;
    /// Five roles in two colours, or no piece.
    const PIECE_CODES: usize = 11;
    const BARE_KINGS: Material = Material { pieces: [None; 2], variant: Variant::Chess };

    fn new(mut pieces: [Option<Piece>; 2], variant: Variant) -> Material {
        if strength(pieces[0]) < strength(pieces[1]) {
            pieces.swap(0, 1);
        }
        if pieces[0].is_some_and(|piece| piece.color == Color::Black) {
            pieces = pieces.map(|piece| piece.map(|piece| piece.role.of(!piece.color)));
        }
        let can_sacrifice = pieces == [Some(Role::Pawn.of(Color::White)); 2];
        Material { pieces, variant: if can_sacrifice { variant } else { Variant::Chess } }
    }

    /// Returns a position's material, the side that plays White in its table, and the squares of the pieces
    /// in the table's order. Returns `None` if there are too many pieces.
    pub(super) fn of(position: &Position) -> Option<(Material, Color, [Square; 2])> {
        let mut others = (position.occupied() ^ position.all(Role::King)).into_iter();
        let mut squares = [others.next(), others.next()];
        if others.next().is_some() {
            return None;
        }
        let pieces = squares.map(|square| position.piece_at(square?));
        let strongest = usize::from(strength(pieces[0]) < strength(pieces[1]));
        squares.swap(0, strongest);
        let white = pieces[strongest].map_or(Color::White, |piece| piece.color);
        let squares = squares.map(|square| square.unwrap_or(Square::A1));
        Some((Material::new(pieces, position.variant()), white, squares))
    }

    /// Every table of both variants, each after those that it depends on.
    pub fn all() -> Vec<Material> {
        let mut all = Vec::new();
        for variant in Variant::ALL {
            for color in Color::ALL {
                // Promotions and captures lead from two pawns to everything else.
                let pawns = [Color::White, color].map(|color| Some(Role::Pawn.of(color)));
                Material::new(pawns, variant).add_with_dependencies(&mut all);
            }
        }
        all
    }

    /// The tables of up to `max_pieces` pieces that a game could reach from this position, each after those
    /// that it depends on.
    pub fn reachable_from(position: &Position, max_pieces: u32) -> Vec<Material> {
        let pieces = position.pieces().map(|(_, piece)| piece).filter(|piece| piece.role != Role::King);
        let pieces = Vec::from_iter(pieces.map(Some).chain([None]));
        let mut reachable = Vec::new();
        for (index, &first) in pieces.iter().enumerate() {
            for &second in &pieces[index + 1..] {
                Material::new([first, second], position.variant()).add_with_dependencies(&mut reachable);
            }
        }
        reachable.retain(|material| material.piece_count() <= max_pieces);
        reachable
    }

    /// Adds the tables that captures and promotions lead to, and then this one. A sacrifice leads to a lone
    /// rook or bishop, which a capture and a promotion also reach.
    fn add_with_dependencies(self, list: &mut Vec<Material>) {
        if self.is_bare_kings() || list.contains(&self) {
            return;
        }
        let [first, second] = self.pieces;
        for (changed, kept) in [(first, second), (second, first)] {
            let Some(changed) = changed else { continue };
            Material::new([kept, None], self.variant).add_with_dependencies(list);
            if changed.role == Role::Pawn {
                for choice in Promotion::ALL {
                    let promoted = Some(choice.role().of(changed.color));
                    Material::new([kept, promoted], self.variant).add_with_dependencies(list);
                }
            }
        }
        list.push(self);
    }

    /// The number of pieces, kings included.
    pub fn piece_count(self) -> u32 {
        MAX_PIECES - self.pieces.iter().filter(|piece| piece.is_none()).count() as u32
    }

    /// Two bare kings need no table.
    pub(super) fn is_bare_kings(self) -> bool {
        self == Material::BARE_KINGS
    }

    /// The pieces besides the kings, in the table's order.
    pub(super) fn pieces(self) -> impl Iterator<Item = Piece> {
        self.pieces.into_iter().flatten()
    }

    pub(super) fn variant(self) -> Variant {
        self.variant
    }

    /// A small number that tells this material from all others.
    pub(super) fn code(self) -> usize {
        let piece_code = |piece: Piece| 1 + 2 * piece.role.index() + piece.color.index();
        let [first, second] = self.pieces.map(|piece| piece.map_or(0, piece_code));
        2 * (first * Material::PIECE_CODES + second) + usize::from(self.variant.allows_sacrifice())
    }
}

/// Orders pieces by role. Of two with the same role, White's counts as the stronger.
fn strength(piece: Option<Piece>) -> Option<(Role, Reverse<usize>)> {
    piece.map(|piece| (piece.role, Reverse(piece.color.index())))
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [white, black] = Color::ALL.map(|color| {
            let own = self.pieces().filter(|piece| piece.color == color);
            String::from_iter(own.map(|piece| ['P', 'N', 'B', 'R', 'Q'][piece.role.index()]))
        });
        let suffix = if self.variant.allows_sacrifice() { "-sacrifice" } else { "" };
        write!(f, "K{white}vK{black}{suffix}")
    }
}
