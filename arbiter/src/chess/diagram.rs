//! Converts between FEN and the editor's diagrams of chess, which need not be valid positions.

use engine::{Color, Role, Square};
use model::{Diagram, Right};

use super::describe::placement;

/// A castling right, as a FEN writes it and as the editor labels it.
struct Castling {
    letter: char,
    /// Some programs write the rook's file instead of `letter`.
    rook_file: char,
    label: &'static str,
}

/// The castling rights, in a FEN's order.
const CASTLINGS: [Castling; 4] = [
    Castling { letter: 'K', rook_file: 'H', label: "White O-O" },
    Castling { letter: 'Q', rook_file: 'A', label: "White O-O-O" },
    Castling { letter: 'k', rook_file: 'h', label: "Black O-O" },
    Castling { letter: 'q', rook_file: 'a', label: "Black O-O-O" },
];

/// Reads as much of a FEN as a diagram can show. Only the first field, the board, has to make sense.
pub fn read_diagram(fen: &str) -> Option<Diagram> {
    let mut fields = fen
        .trim_start_matches('\u{feff}')
        .split(|c: char| c.is_whitespace() || c == '_')
        .filter(|field| !field.is_empty());
    let board = engine::read_fen_board(fields.next()?).ok()?;
    let pieces = Square::ALL.into_iter().zip(board).filter_map(|(square, piece)| Some((square, piece?)));
    let turn = match fields.next().map(|field| field.trim_end_matches(';')) {
        Some("b") => Color::Black,
        _ => Color::White,
    };
    let castling_field = fields.next().unwrap_or_default();
    let rights = CASTLINGS.map(|castling| Right {
        label: castling.label.into(),
        is_held: castling_field.contains([castling.letter, castling.rook_file]),
    });
    let history = Vec::from_iter(fields).join(" ");
    Some(Diagram {
        pieces: pieces.map(placement).collect(),
        turn,
        rights: rights.into(),
        history: Some(history).filter(|history| !history.is_empty()),
    })
}

/// Whether a FEN gives a castling right that only Chess960 has: the king and the rook are on their first rank,
/// but not both on their usual squares.
pub fn has_chess960_castling(fen: &str) -> bool {
    let Some(Diagram { pieces, rights, .. }) = read_diagram(fen) else { return false };
    let mut held = CASTLINGS.iter().zip(rights).filter(|(_, right)| right.is_held);
    held.any(|(castling, _)| {
        let (color, rank) =
            if castling.letter.is_uppercase() { (Color::White, '1') } else { (Color::Black, '8') };
        let files = |role: Role| {
            let own = pieces.iter().filter(move |placed| placed.piece == role.of(color).into());
            own.filter(move |placed| placed.square.rank_digit() == rank)
                .map(|placed| placed.square.file_letter())
        };
        let corner = castling.rook_file.to_ascii_lowercase();
        files(Role::King).any(|king| {
            let is_usual = king == 'e' && files(Role::Rook).any(|rook| rook == corner);
            !is_usual && files(Role::Rook).any(|rook| (rook > king) == (corner == 'h'))
        })
    })
}

/// Writes the FEN of a diagram whose pieces are all chess pieces.
pub fn diagram_fen(diagram: &Diagram) -> String {
    let board = engine::fen_board(|square| {
        let piece = diagram.pieces.iter().find(|placement| placement.square == square)?.piece;
        Role::ALL.into_iter().map(|role| role.of(piece.color)).find(|&candidate| piece == candidate.into())
    });
    let turn = if diagram.turn == Color::White { 'w' } else { 'b' };
    let is_held = |castling: &&Castling| {
        diagram.rights.iter().any(|right| right.is_held && right.label == castling.label)
    };
    let letters = String::from_iter(CASTLINGS.iter().filter(is_held).map(|castling| castling.letter));
    let castling_field = if letters.is_empty() { "-" } else { &letters };
    let history = diagram.history.as_deref().unwrap_or("- 0 1");
    format!("{board} {turn} {castling_field} {history}")
}
