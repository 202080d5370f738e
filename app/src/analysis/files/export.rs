//! The board as a link, a FEN and a PGN.

use leptos::prelude::*;
use leptos_router::location::Url;

use crate::analysis::PATH;
use crate::analysis::desk::Desk;
use crate::api;
use crate::task::spawn_for;
use crate::widgets::{CopyField, Door, Icon, Modal, Tool};

#[component]
pub fn Export(desk: Desk, query: Signal<String>) -> impl IntoView {
    let (door, pgn, link) = (Door::default(), RwSignal::new(String::new()), RwSignal::new(String::new()));
    let open = move || {
        spawn_for(pgn, async move {
            match futures::try_join!(api::study_pgn(desk.manuscript()), api::origin()) {
                Ok((text, origin)) => {
                    pgn.set(text);
                    link.set(format!("{origin}{PATH}{}", query.get()));
                    door.open();
                }
                Err(error) => desk.complain(&error),
            }
        });
    };
    view! {
        <Tool icon=Icon::Share label="Export" action=open />
        <Modal door title="export-title">
            <form method="dialog">
                <h2 id="export-title">"Export"</h2>
                <CopyField label="A link to this position" text=link />
                <CopyField label="This position as FEN" text=move || desk.scene.read().frame.fen.clone() />
                <label class="field">"Everything as PGN" <textarea rows="7" readonly prop:value=pgn /></label>
                <div class="actions">
                    <a
                        class="button"
                        href=move || format!("data:application/x-chess-pgn;charset=utf-8,{}", Url::escape(&pgn.read()))
                        download="hoplite-analysis.pgn"
                    >
                        "Download PGN"
                    </a>
                    <button class="button primary">"Close"</button>
                </div>
            </form>
        </Modal>
    }
}
