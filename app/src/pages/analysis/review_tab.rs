//! The "Review" tab of the analysis board.

use leptos::prelude::*;

use super::departure::DepartureNote;
use super::review::Reviewer;
use super::summary::Summary;
use crate::flow::live;

/// Shows the button that starts a review, and then its progress and its summary.
#[component]
pub fn ReviewTab(reviewer: Reviewer) -> impl IntoView {
    let has_report = Memo::new(move |_| reviewer.report.read().is_some());
    let is_running = Memo::new(move |_| reviewer.progress.read().is_some());
    let counts = move || reviewer.progress.get().unwrap_or((0, 1));
    let progress = move || {
        is_running.get().then(|| {
            view! {
                <label class="reviewing">
                    {live(move || if reviewer.awaits_tables.get() {
                        "Hoplite is building its endgame tables first. It does that only once…"
                    } else {
                        "The engine is going through the game…"
                    })}
                    <progress value=move || counts().0 max=move || counts().1 />
                </label>
            }
        })
    };
    let content = move || {
        if has_report.get() {
            view! { {live(move || (!is_running.get()).then(|| view! { <DepartureNote state=reviewer.state /> }))}<Summary reviewer /> }.into_any()
        } else if is_running.get() {
            ().into_any()
        } else {
            view! {
                <div class="waiting">
                    <p>"The engine checks every move, shows where the game turned, and says why."</p>
                    <button type="button" class="button primary" on:click=move |_| reviewer.start(false)>"Review this game"</button>
                </div>
            }
            .into_any()
        }
    };
    view! { <div class="review">{live(progress)}{live(content)}</div> }
}
