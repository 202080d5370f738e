//! Mouse, pen and touch: telling clicks from drags, and drawing with the right button.

use engine::Square;
use leptos::html::Div;
use leptos::prelude::*;
use web_sys::PointerEvent;

use super::geometry::Point;
use super::hand::{Hand, Shape};
use super::selection::Selection;

const DRAG_THRESHOLD_PIXELS: i32 = 3;
const LEFT_BUTTON: i16 = 0;
const RIGHT_BUTTON: i16 = 2;

/// A press whose meaning is not known until it ends.
#[derive(Clone, Copy)]
struct Press {
    square: Square,
    pixel: (i32, i32),
    /// Ending where it began makes it a click on this selection, even if the pointer shook.
    selection_before: Selection,
    has_dragged: bool,
}

#[derive(Clone, Copy)]
pub struct Pointer {
    hand: Hand,
    grid: NodeRef<Div>,
    press: StoredValue<Option<Press>>,
}

impl Pointer {
    pub fn new(hand: Hand, grid: NodeRef<Div>) -> Pointer {
        Pointer { hand, grid, press: StoredValue::new(None) }
    }

    fn locate(self, event: &PointerEvent) -> Option<(Point, Option<Square>)> {
        let bounds = self.grid.get()?.get_bounding_client_rect();
        let point = Point {
            x: 8.0 * (f64::from(event.client_x()) - bounds.left()) / bounds.width(),
            y: 8.0 * (f64::from(event.client_y()) - bounds.top()) / bounds.height(),
        };
        event.is_primary().then(|| (point, self.hand.orientation.get().square_under(point)))
    }

    pub fn down(self, event: &PointerEvent) {
        let (hand, Some((_, Some(square)))) = (self.hand, self.locate(event)) else { return };
        if let Some(grid) = self.grid.get() {
            _ = grid.set_pointer_capture(event.pointer_id());
        }
        match event.button() {
            RIGHT_BUTTON if hand.selection.get() != Selection::Nothing => hand.cancel(),
            RIGHT_BUTTON => {
                hand.cancel();
                hand.sketch.set(Some(Shape { from: square, to: square }));
            }
            LEFT_BUTTON => self.press(square, event),
            _ => {}
        }
    }

    fn press(self, square: Square, event: &PointerEvent) {
        let hand = self.hand;
        hand.shapes.set(Vec::new());
        hand.cursor.set(square);
        // A finger on an empty square may be starting to scroll, so only a mouse acts at once.
        if !hand.can_hold(square) && event.pointer_type() == "mouse" {
            return hand.click(square);
        }
        let selection_before = hand.selection.get();
        let pixel = (event.client_x(), event.client_y());
        self.press.set_value(Some(Press { square, pixel, selection_before, has_dragged: false }));
        if hand.can_hold(square) && !hand.is_target(square) && selection_before.origin() != Some(square) {
            hand.selection.set(Selection::Piece(square));
        }
    }

    pub fn moved(self, event: &PointerEvent) {
        let (hand, Some((point, square))) = (self.hand, self.locate(event)) else { return };
        if hand.hover.get() != square {
            hand.hover.set(square);
        }
        if let (Some(sketch), Some(to)) = (hand.sketch.get(), square) {
            hand.sketch.set(Some(Shape { to, ..sketch }));
        }
        let Some(press) = self.press.get_value() else { return };
        // A second button pressed during a drag arrives as a move, not as a new press.
        if event.button() == RIGHT_BUTTON {
            self.abandon();
            return hand.cancel();
        }
        let travelled =
            (event.client_x() - press.pixel.0).abs().max((event.client_y() - press.pixel.1).abs());
        if !press.has_dragged && travelled > DRAG_THRESHOLD_PIXELS && hand.can_hold(press.square) {
            self.press.set_value(Some(Press { has_dragged: true, ..press }));
            hand.selection.set(Selection::Piece(press.square));
        } else if hand.drag.get().is_none() {
            return;
        }
        hand.drag.set(Some((press.square, point)));
    }

    pub fn up(self, event: &PointerEvent) {
        let (hand, Some((_, square))) = (self.hand, self.locate(event)) else { return };
        let press = self.press.get_value();
        let is_dragging = hand.drag.get().is_some();
        let sketch = hand.sketch.get();
        self.abandon();
        if event.pointer_type() == "mouse" {
            hand.hover.set(square);
        }
        if let Some(shape) = sketch {
            hand.shapes.update(|shapes| match shapes.iter().position(|&drawn| drawn == shape) {
                Some(index) => _ = shapes.remove(index),
                None => shapes.push(shape),
            });
        }
        match press {
            // Escape, or a capture of the piece, has ended the drag already.
            Some(Press { has_dragged: true, .. }) if !is_dragging => {}
            Some(press) if square == Some(press.square) => {
                if hand.can_hold(press.square) {
                    hand.selection.set(press.selection_before);
                }
                hand.click(press.square);
            }
            Some(press) if is_dragging => hand.drop(press.square, square),
            _ => {}
        }
    }

    /// Forgets the press, as when the browser takes the pointer for scrolling.
    pub fn abandon(self) {
        self.press.set_value(None);
        self.hand.drag.set(None);
        self.hand.sketch.set(None);
        self.hand.hover.set(None);
    }
}
