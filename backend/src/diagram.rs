//! Drawing a position as an SVG file that needs nothing else.

use std::fmt::Write;

use arbiter::Game;
use engine::{Color, Square};
use model::{ApiError, Line, Picture, Piece, Role, Shape, cell};

const LIGHT: &str = "#eed9b6";
const DARK: &str = "#b48a64";
const INK: &str = "#3f2d1c";
/// The picture's width and height in pixels.
const SIZE: u32 = 800;

/// The SVG file of a piece.
fn artwork(Piece { color, role }: Piece) -> &'static str {
    macro_rules! files {
        ($role:literal) => {
            (
                include_str!(concat!("../../public/pieces/white-", $role, ".svg")),
                include_str!(concat!("../../public/pieces/black-", $role, ".svg")),
            )
        };
    }
    let (white, black) = match role {
        Role::Pawn => files!("pawn"),
        Role::Knight => files!("knight"),
        Role::Bishop => files!("bishop"),
        Role::Rook => files!("rook"),
        Role::Queen => files!("queen"),
        Role::King => files!("king"),
        Role::Man => files!("man"),
        Role::Crowned => files!("crowned"),
    };
    if color == Color::White { white } else { black }
}

pub fn svg(Picture { variant, fen, side, shapes }: Picture) -> Result<String, ApiError> {
    let start = Game::replay(&Line { variant, fen: Some(fen), moves: Vec::new() })?.start();
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{SIZE}" height="{SIZE}" viewBox="0 0 800 800" font-family="sans-serif" font-size="20" font-weight="bold" fill="{INK}"><path d="M0 0h800v800H0z" fill="{LIGHT}"/>"#
    );
    let corner = |square: Square| {
        let (column, row) = cell(square, side);
        (100 * i32::from(column), 100 * i32::from(row))
    };
    for square in Square::ALL {
        let (x, y) = corner(square);
        if (square.file() + square.rank()) % 2 == 0 {
            _ = write!(svg, r#"<path d="M{x} {y}h100v100H{x}z" fill="{DARK}"/>"#);
        }
        let name = square.to_string();
        let is_lettered = start.numbering.0.is_empty();
        let number = start.numbering.number(square).map(|number| number.to_string());
        let top_left = number.as_deref().or((is_lettered && x == 0).then_some(&name[1..]));
        let bottom_right = (is_lettered && y == 700).then_some(&name[..1]);
        for (label, right, down) in [(top_left, 3, 19), (bottom_right, 85, 95)] {
            svg.extend(
                label.map(|label| format!(r#"<text x="{}" y="{}">{label}</text>"#, x + right, y + down)),
            );
        }
    }
    let mut defined = Vec::new();
    for placement in &start.pieces {
        let id = format!("{}-{}-piece", placement.piece.color, placement.piece.role.name());
        if !defined.contains(&id) {
            let sized = format!(r#"<defs><svg id="{id}" width="100" height="100" "#);
            svg += &(artwork(placement.piece).replacen("<svg ", &sized, 1) + "</defs>");
        }
        let (x, y) = corner(placement.square);
        _ = write!(svg, r##"<use href="#{id}" x="{x}" y="{y}" fill="#000"/>"##);
        defined.push(id);
    }
    for shape in shapes.into_iter().take(Shape::MAX) {
        let (path, transform) = shape.outline(side);
        let paint = if shape.is_circle() { r#"fill="none" stroke-width=".07" stroke"# } else { "fill" };
        let ink = shape.pen.ink();
        _ = write!(
            svg,
            r#"<path d="{path}" transform="scale(100) {transform}" {paint}="{ink}" opacity=".72"/>"#
        );
    }
    Ok(svg + "</svg>\n")
}
