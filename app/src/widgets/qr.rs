//! A link as a QR code.

use leptos::prelude::*;
use model::QrCode;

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
