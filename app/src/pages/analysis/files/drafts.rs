//! Leading the user back to unsaved work on other boards.

use leptos::prelude::*;

use crate::drafts::{Draft, Drafts};
use crate::flow::live;
use crate::pages::analysis::state::AnalysisState;
use crate::pages::analysis::whereabouts::Whereabouts;
use crate::widgets::{DialogHandle, Icon, Tool};

/// A link to the latest draft. It is shown on a new board, until the user starts work there.
#[component]
pub fn EarlierDraft(state: AnalysisState, whereabouts: Whereabouts) -> impl IntoView {
    let drafts = Drafts::current();
    let is_new = whereabouts.key() == Default::default();
    let latest = Memo::new(move |_| {
        let latest = drafts.apart_from(&whereabouts.key()).into_iter().next();
        latest.filter(|_| is_new && !state.is_changed.get() && state.annotated.read().source.is_none())
    });
    live(move || {
        latest.get().map(|draft| {
            let Draft { address, title, .. } = draft.clone();
            view! {
                <p class="caution earlier-draft">
                    "Not saved: "
                    <a href=address on:click=move |_| whereabouts.open_draft(&draft)><bdi>{title}</bdi></a>
                </p>
            }
        })
    })
}

/// The list of the other drafts, in the "Open" dialog.
#[component]
pub fn DraftList(whereabouts: Whereabouts, dialog: DialogHandle) -> impl IntoView {
    let drafts = Drafts::current();
    let row = move |draft: Draft| {
        let Draft { address, title, .. } = draft.clone();
        let opened = draft.clone();
        let open = move |_| {
            dialog.close();
            whereabouts.open_draft(&opened);
        };
        view! {
            <li>
                <a href=address on:click=open><bdi>{title}</bdi></a>
                <Tool icon=Icon::Bin label="Discard" action=move || drafts.remove(&draft) />
            </li>
        }
    };
    live(move || {
        let others = drafts.apart_from(&whereabouts.key());
        (!others.is_empty()).then(|| {
            view! { <div class="drafts"><h3>"Other unsaved work"</h3><ul>{others.into_iter().map(row).collect_view()}</ul></div> }
        })
    })
}
