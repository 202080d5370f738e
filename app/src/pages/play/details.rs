//! The tags of an imported game.

use leptos::prelude::*;

#[component]
pub fn Details(tags: Vec<(String, String)>) -> impl IntoView {
    let is_known = |(_, value): &(String, String)| !value.trim_matches(['?', '.', '-', ' ']).is_empty();
    let row = |(name, value): (String, String)| view! { <dt>{name}</dt><dd>{value}</dd> };
    let rows: Vec<_> = tags.into_iter().filter(is_known).map(row).collect();
    (!rows.is_empty()).then(|| {
        view! {
            <details class="details">
                <summary>"About this game"</summary>
                <dl tabindex="0">{rows}</dl>
            </details>
        }
    })
}
