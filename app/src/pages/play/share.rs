//! Sharing a game: its link, the position's FEN, and its PGN.

use leptos::prelude::*;
use model::{Invitation, Picture};

use super::session::Session;
use crate::api;
use crate::flow::{Show, live};
use crate::paths;
use crate::task::{retry_if_unreachable, spawn_for};
use crate::widgets::{CopyField, DialogHandle, Icon, Modal, PictureLinks, SharedLink, Tool};

/// The "Share and export" button and its dialog.
#[component]
pub fn Share(session: Session) -> impl IntoView {
    let dialog = DialogHandle::default();
    let id = Memo::new(move |_| session.confirmed.read().id.clone());
    let variant = session.confirmed.read_untracked().variant;
    let format = variant.style().format;
    // The picture is taken as the dialog opens, so that a closed dialog fetches nothing during the game.
    let picture = RwSignal::new(None);
    let open = move || {
        let fen = session.scene.read().frame.fen.clone();
        picture.set(Some(Picture { variant, fen, side: session.bottom.get(), shapes: Vec::new() }));
        dialog.open();
    };
    view! {
        <Tool icon=Icon::Share label="Share and export" action=open />
        <Modal dialog title="share-title">
            <form method="dialog">
                <h2 id="share-title">"Share and export"</h2>
                <CopyField label="This position as FEN" text=move || session.scene.read().frame.fen.clone() />
                <Show when=move ||  id.get().is_some()>
                    <GameLink session label="A link for watching" to_watch=true />
                </Show>
                <Show when=move || id.get().is_some() && session.is_rating_at_stake() && session.confirmed.read().allows_advice()>
                    <p class="caution">"If you use the engine on this game before it is over, it will be unrated."</p>
                </Show>
                <PictureLinks picture />
                <div class="actions">
                    <Show when=move || id.get().is_some() && session.confirmed.read().allows_advice()>
                        <a class="button" href=move || session.analysis_path() >"Analyse"</a>
                    </Show>
                    {live(move || id.get().map(|id| view! { <a class="button" href=paths::download(&id, format) download="">{format!("Download {format}")}</a> }))}
                    <button class="button primary">"Close"</button>
                </div>
            </form>
        </Modal>
    }
}

/// The game's link, with a QR code. The server supplies it, since only the server knows the address that
/// other devices must use.
#[component]
pub fn GameLink(session: Session, label: &'static str, #[prop(optional)] to_watch: bool) -> impl IntoView {
    let invitation = RwSignal::new(None::<Invitation>);
    let retries = RwSignal::new(0);
    Effect::new(move || {
        retries.track();
        let id = session.confirmed.read_untracked().id.clone().unwrap_or_default();
        spawn_for(invitation, async move {
            match api::invitation(id, Some(to_watch)).await {
                Ok(answer) => invitation.set(Some(answer)),
                Err(error) => {
                    session.show_error(&error);
                    retry_if_unreachable(&error, move || _ = retries.try_update(|count| *count += 1));
                }
            }
        });
    });
    view! { <SharedLink label invitation /> }
}
