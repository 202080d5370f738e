//! Arrows and circles on the board. PGN keeps them in a move's comment, as `[%cal Ge2e4]` and `[%csl Rd5]`.

use std::fmt;

use engine::{Color, Square};
use serde::{Deserialize, Serialize};

use crate::annotation::segments;

/// The colour of a shape.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pen {
    Green,
    Red,
    Yellow,
    Blue,
}

impl Pen {
    pub const ALL: [Pen; 4] = [Pen::Green, Pen::Red, Pen::Yellow, Pen::Blue];

    pub fn name(self) -> &'static str {
        ["green", "red", "yellow", "blue"][self as usize]
    }

    /// The colour as CSS and SVG write it.
    pub fn ink(self) -> &'static str {
        ["#1b7a34", "#c0271a", "#e09a00", "#1d5bd1"][self as usize]
    }

    fn letter(self) -> char {
        ['G', 'R', 'Y', 'B'][self as usize]
    }
}

/// An arrow, or a circle if both ends are the same square. It is displayed as PGN writes it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shape {
    pub from: Square,
    pub to: Square,
    pub pen: Pen,
}

const CIRCLES: &str = "[%csl";
const ARROWS: &str = "[%cal";

/// The list in a command that holds shapes.
fn list_in(command: &str) -> Option<&str> {
    command.strip_prefix(CIRCLES).or(command.strip_prefix(ARROWS))?.strip_suffix(']')
}

impl Shape {
    /// A position shows at most this many shapes.
    pub const MAX: usize = 128;

    pub fn is_circle(self) -> bool {
        self.from == self.to
    }

    /// Reads one shape, such as `Ge2e4` or `Rd5`.
    pub fn read(text: &str) -> Option<Shape> {
        let text = text.trim();
        let pen = Pen::ALL
            .into_iter()
            .find(|pen| text.starts_with([pen.letter(), pen.letter().to_ascii_lowercase()]))?;
        let square = |name: &str| name.to_ascii_lowercase().parse().ok();
        let from = square(text.get(1..3)?)?;
        Some(Shape { from, to: if text.len() == 3 { from } else { square(text.get(3..)?)? }, pen })
    }

    /// Writes shapes with commas between them.
    pub fn list(shapes: impl IntoIterator<Item = Shape>) -> String {
        Vec::from_iter(shapes.into_iter().map(|shape| shape.to_string())).join(",")
    }

    /// The shapes in a comment.
    pub fn all_in(comment: &str) -> Vec<Shape> {
        let lists = segments(comment).filter(|part| part.is_command).filter_map(|part| list_in(part.text));
        lists.flat_map(|list| list.split(',')).filter_map(Shape::read).take(Shape::MAX).collect()
    }

    /// Returns a comment with `shapes` in place of those that it had.
    pub fn replace_in(comment: &str, shapes: &[Shape]) -> String {
        let command = |(start, is_circle): (&str, bool)| {
            let list = Shape::list(shapes.iter().copied().filter(|shape| shape.is_circle() == is_circle));
            (!list.is_empty()).then(|| format!("{start} {list}]"))
        };
        let commands = String::from_iter([(CIRCLES, true), (ARROWS, false)].into_iter().filter_map(command));
        let kept = segments(comment).filter(|part| !part.is_command || list_in(part.text).is_none());
        format!("{commands} {}", String::from_iter(kept.map(|part| part.text)).trim()).trim().into()
    }

    /// Draws this shape over `shapes`. Drawing one again rubs it out, or changes its colour.
    pub fn toggle_in(self, shapes: &mut Vec<Shape>) {
        let is_new = !shapes.contains(&self);
        shapes.retain(|other| (other.from, other.to) != (self.from, self.to));
        shapes.extend((is_new && shapes.len() < Shape::MAX).then_some(self));
    }

    /// The shape as the `d` and the `transform` of an SVG path, on a board that is 8 units wide and has the side
    /// `bottom` below. An arrow is meant to be filled, and a circle to be stroked.
    pub fn outline(self, bottom: Color) -> (String, String) {
        let [(x, y), (end_x, end_y)] = [self.from, self.to].map(|square| {
            let (column, row) = cell(square, bottom);
            (f64::from(column) + 0.5, f64::from(row) + 0.5)
        });
        let shaft_end = (end_x - x).hypot(end_y - y) - 0.42;
        let path = if self.is_circle() {
            "M-.45 0a.45 .45 0 1 0 .9 0a.45 .45 0 1 0-.9 0".into()
        } else {
            format!("M.2-.08H{shaft_end:.2}v-.17l.38 .25l-.38 .25v-.17H.2z")
        };
        (path, format!("translate({x} {y}) rotate({:.1})", (end_y - y).atan2(end_x - x).to_degrees()))
    }
}

/// A square's column and row, counted from the top left, on a board that has the side `bottom` below.
pub fn cell(square: Square, bottom: Color) -> (i8, i8) {
    match bottom {
        Color::White => (square.file(), 7 - square.rank()),
        Color::Black => (7 - square.file(), square.rank()),
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.pen.letter(), self.from)?;
        if self.is_circle() { Ok(()) } else { write!(f, "{}", self.to) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shapes_are_read_from_a_comment_and_replaced_without_touching_the_rest() {
        let comment = "[%clk 0:05:00] Aim at g7 [%csl Gg7][%cal Gg3g7, rD4g7,Xa1a2,Ga9,Gé1]";
        let mut shapes = Shape::all_in(comment);
        assert_eq!(Shape::list(shapes.clone()), "Gg7,Gg3g7,Rd4g7");
        for drawn in ["Gg7", "Bg3g7", "Ya1"] {
            Shape::read(drawn).unwrap().toggle_in(&mut shapes);
        }
        assert_eq!(
            Shape::replace_in(comment, &shapes),
            "[%csl Ya1][%cal Rd4g7,Bg3g7] [%clk 0:05:00] Aim at g7"
        );
        assert_eq!(Shape::replace_in("[%csl Ga1]", &[]), "");
    }
}
