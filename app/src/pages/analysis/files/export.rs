//! Exports the board as a link, a FEN, a PGN or a picture.

use leptos::prelude::*;
use leptos_router::location::Url;
use model::tree::Purpose;
use model::{Line, Picture};

use crate::api;
use crate::pages::analysis::state::AnalysisState;
use crate::task::spawn_for;
use crate::widgets::{CopyField, CopyText, DialogHandle, Icon, Modal, PictureLinks, Tool};

/// The "Export" button and its dialog.
#[component]
pub fn Export(state: AnalysisState, #[prop(into)] path: Signal<String>) -> impl IntoView {
    let dialog = DialogHandle::default();
    let pgn = RwSignal::new(String::new());
    let link = RwSignal::new(String::new());
    let picture = RwSignal::new(None);
    let open = move || {
        let Line { variant, .. } = state.line.get();
        let fen = state.scene.read().frame.fen.clone();
        picture.set(Some(Picture { variant, fen, side: state.bottom.get(), shapes: state.shapes() }));
        spawn_for(pgn, async move {
            match futures::try_join!(api::analysis_pgn(state.game_text(Purpose::Export)), api::origin()) {
                Ok((text, origin)) => {
                    pgn.set(text);
                    link.set(origin + &path.get());
                    dialog.open();
                }
                Err(error) => state.show_error(&error),
            }
        });
    };
    let style = state.annotated.read_untracked().variant.style();
    view! {
        <Tool icon=Icon::Share label="Export" action=open />
        <Modal dialog title="export-title">
            <form method="dialog">
                <h2 id="export-title">"Export"</h2>
                <CopyField label="A link to this position" text=link />
                <CopyField label="This position as FEN" text=move || state.scene.read().frame.fen.clone() />
                <CopyText label=format!("All moves and notes as {}", style.format) format=style.format text=pgn />
                <PictureLinks picture />
                <div class="actions">
                    <a
                        class="button"
                        href=move || format!("data:{};charset=utf-8,{}", style.media_type, Url::escape(&pgn.read()))
                        download=move || state.annotated.read().file_name()
                    >
                        {format!("Download {}", style.format)}
                    </a>
                    <button class="button primary">"Close"</button>
                </div>
            </form>
        </Modal>
    }
}
