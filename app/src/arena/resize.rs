//! The grip at the board's corner. The settings menu has the same control for the keyboard.

use leptos::prelude::*;
use web_sys::{Element, PointerEvent};

use crate::settings::Settings;

#[derive(Clone, Copy)]
struct Grip {
    /// The pointer's x plus y when the drag began.
    diagonal: i32,
    size: f64,
    board_width: f64,
}

#[component]
pub fn ResizeHandle() -> impl IntoView {
    let settings = Settings::current();
    let grip = StoredValue::new(None::<Grip>);
    let take = move |event: PointerEvent| {
        let handle: Element = event_target(&event);
        _ = handle.set_pointer_capture(event.pointer_id());
        grip.set_value(handle.parent_element().map(|frame| Grip {
            diagonal: event.client_x() + event.client_y(),
            size: settings.get().size.into(),
            board_width: frame.client_width().into(),
        }));
    };
    let pull = move |event: PointerEvent| {
        if let Some(grip) = grip.get_value() {
            // The board is centred, so its corner moves half as far across as it does down.
            let growth = f64::from(event.client_x() + event.client_y() - grip.diagonal) / 1.5;
            settings.change(|own| own.resize((grip.size * (1.0 + growth / grip.board_width)).round() as u32));
        }
    };
    view! {
        <div
            class="resize"
            title="Drag to resize the board"
            on:pointerdown=take
            on:pointermove=pull
            on:lostpointercapture=move |_| grip.set_value(None)
        />
    }
}
