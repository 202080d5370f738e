//! A modal dialog. Its contents are made when it is first opened, so a page is playable without them.

use leptos::html::Dialog;
use leptos::prelude::*;

use crate::flow::Show;

#[derive(Clone, Copy, Default)]
pub struct Door {
    dialog: NodeRef<Dialog>,
    has_opened: RwSignal<bool>,
}

impl Door {
    pub fn open(self) {
        self.has_opened.set(true);
        // By then there is a field to take the focus.
        request_animation_frame(move || {
            _ = self.dialog.try_get_untracked().flatten().map(|dialog| dialog.show_modal());
        });
    }

    pub fn close(self) {
        self.dialog.get_untracked().inspect(|dialog| dialog.close());
    }
}

/// `title` is the id of the heading among its children.
#[component]
pub fn Modal(door: Door, title: &'static str, children: ChildrenFn) -> impl IntoView {
    view! {
        <dialog class="dialog card" aria-labelledby=title node_ref=door.dialog>
            <Show when=door.has_opened>{children()}</Show>
        </dialog>
    }
}
