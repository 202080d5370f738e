//! The handle at the board's corner that resizes it. Keyboard users have a slider in the settings menu.

use leptos::prelude::*;
use web_sys::{Element, PointerEvent};

use crate::settings::Settings;

/// The measurements taken when a drag begins.
#[derive(Clone, Copy)]
struct DragStart {
    /// The pointer's x plus y when the drag began.
    diagonal: i32,
    size: f64,
    board_width: f64,
}

/// A handle that changes the board size setting as it is dragged.
#[component]
pub fn ResizeHandle() -> impl IntoView {
    let settings = Settings::current();
    let start = StoredValue::new(None::<DragStart>);
    let start_drag = move |event: PointerEvent| {
        let handle: Element = event_target(&event);
        _ = handle.set_pointer_capture(event.pointer_id());
        start.set_value(handle.parent_element().map(|frame| DragStart {
            diagonal: event.client_x() + event.client_y(),
            size: settings.get().size.into(),
            board_width: frame.client_width().into(),
        }));
    };
    let drag = move |event: PointerEvent| {
        if let Some(start) = start.get_value() {
            // The board is centred, so its corner moves half as far across as it does down.
            let growth = f64::from(event.client_x() + event.client_y() - start.diagonal) / 1.5;
            settings.change(|settings| {
                settings.resize((start.size * (1.0 + growth / start.board_width)).round() as u32);
            });
        }
    };
    view! {
        <div
            class="resize"
            title="Drag to resize the board"
            on:pointerdown=start_drag
            on:pointermove=drag
            on:lostpointercapture=move |_| start.set_value(None)
        />
    }
}
