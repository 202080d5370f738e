//! A modal dialog. Its contents are made when it is first opened, so a page is playable without them.

use leptos::html::Dialog;
use leptos::prelude::*;

use crate::flow::Show;

/// Opens and closes one [`Modal`].
#[derive(Clone, Copy, Default)]
pub struct DialogHandle {
    element: NodeRef<Dialog>,
    has_opened: RwSignal<bool>,
}

impl DialogHandle {
    pub fn open(self) {
        self.has_opened.set(true);
        // By the next frame the contents exist, so a field can take the focus.
        request_animation_frame(move || {
            if let Some(dialog) = self.element.try_get_untracked().flatten() {
                _ = dialog.show_modal();
            }
        });
    }

    /// Brings the end of the dialog into view, once any message that has just been added there is drawn.
    pub fn scroll_to_end(self) {
        request_animation_frame(move || {
            if let Some(dialog) = self.element.try_get_untracked().flatten() {
                dialog.set_scroll_top(dialog.scroll_height());
            }
        });
    }

    pub fn close(self) {
        if let Some(dialog) = self.element.get_untracked() {
            dialog.close();
        }
    }
}

/// A modal dialog. `title` is the id of the heading among its children.
#[component]
pub fn Modal(dialog: DialogHandle, title: &'static str, children: ChildrenFn) -> impl IntoView {
    view! {
        <dialog class="dialog card" aria-labelledby=title node_ref=dialog.element>
            <Show when=dialog.has_opened>{children()}</Show>
        </dialog>
    }
}

/// A dialog's last row: any failure, "Cancel", and the button that submits its form.
#[component]
pub fn DialogActions(dialog: DialogHandle, requests: super::Requests, label: &'static str) -> impl IntoView {
    view! {
        <div class="actions">
            {requests.notice()}
            <button type="button" class="button" on:click=move |_| dialog.close()>"Cancel"</button>
            <button type="submit" class="button primary" aria-busy=move || requests.busy()>{label}</button>
        </div>
    }
}
