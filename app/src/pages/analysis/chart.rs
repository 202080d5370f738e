//! The chart of winning chances. A range input lies unseen over it, which gives it clicking,
//! dragging, keys and a voice.

use leptos::prelude::*;
use model::Report;

use super::state::AnalysisState;

#[component]
pub fn Chart(state: AnalysisState, report: Report) -> impl IntoView {
    let last = report.chances.len() - 1;
    let across = move |ply: usize| 100.0 * ply as f64 / last as f64;
    let points = report
        .chances
        .iter()
        .enumerate()
        .map(|(ply, chances)| format!("L{:.2} {:.1}", across(ply), 100.0 - chances));
    let area = format!("M0 100{}V100z", points.collect::<String>());
    let dots = report.faults.iter().map(|fault| {
        let place = format!(
            "left:{:.2}%;bottom:{:.1}%",
            across(fault.ply + 1),
            report.chances[fault.ply + 1].clamp(5.0, 95.0)
        );
        view! { <i data-glyph=fault.severity.glyph() style=place /> }
    });
    let dots = dots.collect_view();
    let ply = move || state.scene.read().ply.min(last);
    view! {
        <div class="chart">
            <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
                <path class="area" d=area />
                <path class="middle" d="M0 50H100" />
                <path class="cursor" d=move || format!("M{:.2} 0V100", across(ply())) />
            </svg>
            {dots}
            <input
                type="range"
                aria-label="Winning chances through the game"
                aria-valuetext=move || format!("After half-move {}, White has {:.0}%", ply(), report.chances[ply()])
                min="0"
                max=last
                prop:value=ply
                on:input=move |event| state.go_to_ply(event_target_value(&event).parse().unwrap_or(0))
            />
        </div>
    }
}
