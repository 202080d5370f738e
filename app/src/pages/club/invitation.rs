//! The QR code that brings people into the club or into a tournament.

use leptos::prelude::*;
use model::Invitation;

use crate::api;
use crate::flow::live;
use crate::task::{retry_if_unreachable, spawn_for};
use crate::widgets::Qr;

/// The code and the address of the club, or of one of its tournaments. On a private server, it says how to share.
#[component]
pub fn JoinCode(#[prop(optional)] tournament: Option<String>) -> impl IntoView {
    let link = RwSignal::new(None::<Invitation>);
    let retries = RwSignal::new(0);
    Effect::new(move || {
        retries.track();
        let tournament = tournament.clone();
        spawn_for(link, async move {
            match api::club_link(tournament).await {
                Ok(answer) => link.set(Some(answer)),
                Err(error) => {
                    retry_if_unreachable(&error, move || _ = retries.try_update(|count| *count += 1));
                }
            }
        });
    });
    view! { <div class="join-code">{live(move || link.get().map(code))}</div> }
}

pub fn code(Invitation { url, qr }: Invitation) -> AnyView {
    match qr {
        Some(code) => view! { <Qr code /><p class="address">{url}</p> }.into_any(),
        None => view! {
            <p class="caution">
                "Other devices cannot reach this server. To let them in, stop Hoplite and start it with "
                <code>"hoplite --share --open"</code>". A QR code for them to scan then appears here."
            </p>
        }
        .into_any(),
    }
}
