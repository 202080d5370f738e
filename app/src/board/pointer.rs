//! Mouse, pen and touch: telling clicks from drags, and drawing with the right button.

use engine::Square;
use leptos::html::Div;
use leptos::prelude::*;
use model::{Pen, Shape};
use web_sys::PointerEvent;

use super::geometry::Point;
use super::input::BoardInput;
use super::selection::Selection;

const DRAG_THRESHOLD_PIXELS: i32 = 3;
const LEFT_BUTTON: i16 = 0;
const RIGHT_BUTTON: i16 = 2;

/// The keys that are held down choose a shape's colour, as on lichess.
fn pen_for_keys(event: &PointerEvent) -> Pen {
    match (event.shift_key() || event.ctrl_key(), event.alt_key() || event.meta_key()) {
        (false, false) => Pen::Green,
        (true, false) => Pen::Red,
        (false, true) => Pen::Blue,
        (true, true) => Pen::Yellow,
    }
}

/// A press that may become a click or a drag.
#[derive(Clone, Copy)]
struct Press {
    square: Square,
    pixel: (i32, i32),
    /// The selection before the press. A press that ends on its own square is a click with this selection,
    /// even if the pointer moved a little.
    selection_before: Selection,
    has_dragged: bool,
}

/// Turns the pointer events on the grid into clicks, drags and drawn shapes.
#[derive(Clone, Copy)]
pub struct Pointer {
    input: BoardInput,
    grid: NodeRef<Div>,
    press: StoredValue<Option<Press>>,
}

impl Pointer {
    pub fn new(input: BoardInput, grid: NodeRef<Div>) -> Pointer {
        Pointer { input, grid, press: StoredValue::new(None) }
    }

    /// Returns where an event is on the board, or `None` if it is not from the primary pointer.
    fn locate(self, event: &PointerEvent) -> Option<(Point, Option<Square>)> {
        let bounds = self.grid.get()?.get_bounding_client_rect();
        let point = Point {
            x: 8.0 * (f64::from(event.client_x()) - bounds.left()) / bounds.width(),
            y: 8.0 * (f64::from(event.client_y()) - bounds.top()) / bounds.height(),
        };
        event.is_primary().then(|| (point, self.input.orientation.get().square_under(point)))
    }

    pub fn down(self, event: &PointerEvent) {
        let input = self.input;
        let Some((_, Some(square))) = self.locate(event) else { return };
        if let Some(grid) = self.grid.get() {
            _ = grid.set_pointer_capture(event.pointer_id());
        }
        match event.button() {
            RIGHT_BUTTON if input.selection.get() != Selection::Nothing => input.cancel(),
            RIGHT_BUTTON | LEFT_BUTTON if event.button() == RIGHT_BUTTON || input.pen().is_some() => {
                input.cancel();
                let pen = input.pen().unwrap_or_else(|| pen_for_keys(event));
                input.drawing.set(Some(Shape { from: square, to: square, pen }));
            }
            LEFT_BUTTON => self.press(square, event),
            _ => {}
        }
    }

    fn press(self, square: Square, event: &PointerEvent) {
        let input = self.input;
        input.shapes.set(Vec::new());
        input.cursor.set(square);
        // A finger on an empty square may be starting to scroll, so only a mouse acts at once.
        if !input.can_pick_up(square) && event.pointer_type() == "mouse" {
            return input.click(square);
        }
        let selection_before = input.selection.get();
        let pixel = (event.client_x(), event.client_y());
        self.press.set_value(Some(Press { square, pixel, selection_before, has_dragged: false }));
        if input.can_pick_up(square) && !input.is_target(square) && selection_before.origin() != Some(square)
        {
            input.selection.set(Selection::Piece(square));
        }
    }

    pub fn moved(self, event: &PointerEvent) {
        let input = self.input;
        let Some((point, square)) = self.locate(event) else { return };
        if input.hover.get() != square {
            input.hover.set(square);
        }
        if let (Some(drawing), Some(to)) = (input.drawing.get(), square) {
            input.drawing.set(Some(Shape { to, ..drawing }));
        }
        let Some(press) = self.press.get_value() else { return };
        // A second button pressed during a drag arrives as a move, not as a new press.
        if event.button() == RIGHT_BUTTON {
            self.cancel_press();
            return input.cancel();
        }
        let travelled =
            (event.client_x() - press.pixel.0).abs().max((event.client_y() - press.pixel.1).abs());
        if !press.has_dragged && travelled > DRAG_THRESHOLD_PIXELS && input.can_pick_up(press.square) {
            self.press.set_value(Some(Press { has_dragged: true, ..press }));
            input.selection.set(Selection::Piece(press.square));
        } else if input.drag.get().is_none() {
            return;
        }
        input.drag.set(Some((press.square, point)));
    }

    pub fn up(self, event: &PointerEvent) {
        let input = self.input;
        let Some((_, square)) = self.locate(event) else { return };
        let press = self.press.get_value();
        let is_dragging = input.drag.get().is_some();
        let drawing = input.drawing.get();
        self.cancel_press();
        if event.pointer_type() == "mouse" {
            input.hover.set(square);
        }
        if let Some(shape) = drawing {
            input.finish_shape(shape);
        }
        match press {
            // Escape, or a capture of the piece, has ended the drag already.
            Some(Press { has_dragged: true, .. }) if !is_dragging => {}
            Some(press) if square == Some(press.square) => {
                if input.can_pick_up(press.square) {
                    input.selection.set(press.selection_before);
                }
                input.click(press.square);
            }
            Some(press) if is_dragging => input.drop(press.square, square),
            _ => {}
        }
    }

    /// Forgets the press, as when the browser takes the pointer for scrolling.
    pub fn cancel_press(self) {
        self.press.set_value(None);
        self.input.drag.set(None);
        self.input.drawing.set(None);
        self.input.hover.set(None);
    }
}
