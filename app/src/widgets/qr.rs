//! A link as a QR code.

use leptos::prelude::*;
use model::{Invitation, QrCode};

use super::CopyField;
use crate::flow::live;

/// A link for other people, with its QR code. On a private server, it says how to share instead.
#[component]
pub fn SharedLink(label: &'static str, invitation: RwSignal<Option<Invitation>>) -> impl IntoView {
    let qr_or_warning = move || {
        invitation.get().map(|invitation| match invitation.qr {
            Some(code) => view! { <Qr code /> }.into_any(),
            None => view! {
                <p class="caution">
                    "This link works only on this computer. To let other devices in, start Hoplite with "
                    <code>"--share"</code>"."
                </p>
            }
            .into_any(),
        })
    };
    view! {
        <CopyField label text=move || invitation.get().map(|invitation| invitation.url).unwrap_or_default() />
        {live(qr_or_warning)}
    }
}

/// Draws a QR code that the server has made.
#[component]
pub fn Qr(code: QrCode) -> impl IntoView {
    const QUIET_ZONE: usize = 4;
    let frame = format!("-{QUIET_ZONE} -{QUIET_ZONE} {0} {0}", code.size + 2 * QUIET_ZONE);
    view! {
        <svg class="qr" viewBox=frame role="img" aria-label="The link as a QR code" shape-rendering="crispEdges">
            <path d=code.path />
        </svg>
    }
}
