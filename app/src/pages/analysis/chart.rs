//! The chart of winning chances. An invisible range input lies over it, and provides clicking, dragging,
//! keyboard control and a screen reader's label.

use leptos::prelude::*;

use super::review::Reviewer;
use crate::flow::live;

/// White's winning chances through the game. The chart fills in from the left while the review runs.
#[component]
pub fn Chart(reviewer: Reviewer) -> impl IntoView {
    let Reviewer { state, report, .. } = reviewer;
    let last = state.game.read_value().len();
    let x_of = move |ply: usize| 100.0 * ply as f64 / last as f64;
    let area = move || {
        let report = report.read();
        let points = report.iter().flat_map(|report| &report.chances).enumerate();
        let points = points.map(|(ply, chances)| format!("L{:.2} {:.1}", x_of(ply), 100.0 - chances));
        format!("M0 100{}V100z", points.collect::<String>())
    };
    let dots = move || {
        let report = report.read();
        let report = report.as_ref()?;
        let dots = report.faults.iter().map(|fault| {
            let position = format!(
                "left:{:.2}%;bottom:{:.1}%",
                x_of(fault.ply + 1),
                report.chances[fault.ply + 1].clamp(5.0, 95.0)
            );
            view! { <i data-glyph=fault.severity.glyph() style=position /> }
        });
        Some(dots.collect_view())
    };
    let ply = move || state.scene.read().ply.min(last);
    let spoken = move || {
        Some(format!(
            "After half-move {}, White has {:.0}%",
            ply(),
            report.read().as_ref()?.chances.get(ply())?
        ))
    };
    view! {
        <div class="chart">
            <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
                <path class="area" d=area />
                <path class="middle" d="M0 50H100" />
                <path class="cursor" d=move || format!("M{:.2} 0V100", x_of(ply())) />
            </svg>
            {live(dots)}
            <input
                type="range"
                aria-label="Winning chances through the game"
                aria-valuetext=spoken
                min="0"
                max=last
                prop:value=ply
                on:input=move |event| state.go_to_ply(event_target_value(&event).parse().unwrap_or(0))
            />
        </div>
    }
}
