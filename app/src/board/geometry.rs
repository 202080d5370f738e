//! Where squares are on the screen. Lengths are measured in squares, from the board's top left corner.

use engine::{Color, Square};

/// A point on the board, in squares from its top left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl Point {
    /// Returns the CSS variables that the style sheet turns into a position.
    pub fn style(self) -> String {
        format!("--x:{:.3};--y:{:.3}", self.x, self.y)
    }

    pub fn shifted(self, by: f64) -> Point {
        Point { x: self.x + by, y: self.y + by }
    }
}

/// Which way up the board is. It holds the side at the bottom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orientation(pub Color);

impl Orientation {
    /// A square's column and row.
    pub fn cell(self, square: Square) -> (i8, i8) {
        model::cell(square, self.0)
    }

    pub fn square(self, column: i8, row: i8) -> Option<Square> {
        // Turning a file and rank into a column and row also turns them back.
        let (file, rank) = self.cell(Square::at(column, row)?);
        Square::at(file, rank)
    }

    pub fn corner(self, square: Square) -> Point {
        let (column, row) = self.cell(square);
        Point { x: column.into(), y: row.into() }
    }

    pub fn centre(self, square: Square) -> Point {
        self.corner(square).shifted(0.5)
    }

    pub fn square_under(self, point: Point) -> Option<Square> {
        let index = |length: f64| length.floor().clamp(-1.0, 8.0) as i8;
        self.square(index(point.x), index(point.y))
    }
}
