//! Playing by keyboard: the arrow keys move a cursor over the squares, and Enter or Space is a click.

use leptos::prelude::*;
use web_sys::{Element, KeyboardEvent};

use super::input::BoardInput;
use crate::widgets::focus;

pub fn on_key(input: BoardInput, event: &KeyboardEvent, board: &Element) {
    let orientation = input.orientation.get();
    let cursor = input.cursor.get();
    let (column, row) = orientation.cell(cursor);
    let (column, row) = match event.key().as_str() {
        _ if event.alt_key() || event.ctrl_key() || event.meta_key() => return,
        "ArrowLeft" => (column - 1, row),
        "ArrowRight" => (column + 1, row),
        "ArrowUp" => (column, row - 1),
        "ArrowDown" => (column, row + 1),
        "Home" => (0, row),
        "End" => (7, row),
        "Enter" | " " => {
            event.prevent_default();
            return input.click(cursor);
        }
        _ => return,
    };
    // This also tells the page's own shortcuts to leave the key alone.
    event.prevent_default();
    if let Some(square) = orientation.square(column, row) {
        input.cursor.set(square);
        focus_cursor(input, board);
    }
}

pub fn focus_cursor(input: BoardInput, board: &Element) {
    focus(board.query_selector(&format!("[data-square={}]", input.cursor.get())).ok().flatten());
}
