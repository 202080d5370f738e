//! A line chart of one figure, game by game.

use leptos::prelude::*;

/// Returns the smallest round grid step that covers `span` in at most four steps.
fn step(span: f64) -> f64 {
    [5.0, 10.0, 25.0, 50.0, 100.0, 200.0].into_iter().find(|step| span <= 4.0 * step).unwrap_or(500.0)
}

/// Draws `values`, which must not be empty. `ends` are the labels of the first and the last value.
pub fn trend(title: &str, values: &[f64], unit: &'static str, ends: [String; 2]) -> AnyView {
    let least = values.iter().copied().fold(f64::MAX, f64::min);
    let most = values.iter().copied().fold(f64::MIN, f64::max);
    let step = step(most - least);
    let top = (most / step).ceil() * step;
    let rows = ((top - least) / step).ceil().max(1.0);
    let y_of = |value: f64| 100.0 * (top - value) / (rows * step);
    let x_of = |index: usize| {
        if values.len() > 1 { 100.0 * index as f64 / (values.len() - 1) as f64 } else { 100.0 }
    };
    let points =
        values.iter().enumerate().map(|(index, &value)| format!("L{:.2} {:.2}", x_of(index), y_of(value)));
    let line = format!("M0 {:.2}{}", y_of(values[0]), points.collect::<String>());
    let last = values[values.len() - 1];
    let label = format!(
        "{title}: from {:.0}{unit} to {last:.0}{unit}, between {least:.0}{unit} and {most:.0}{unit}",
        values[0]
    );
    let grid_lines = (0..=rows as u32)
        .map(|row| view! { <span>{format!("{:.0}{unit}", top - f64::from(row) * step)}</span> });
    let [first_end, last_end] = ends;
    view! {
        <div class="trend" role="img" aria-label=label>
            <div class="rules">{grid_lines.collect_view()}</div>
            <div class="plot">
                <svg viewBox="0 0 100 100" preserveAspectRatio="none">
                    <path class="under" d=format!("{line}V100H0z") />
                    <path class="curve" d=line />
                </svg>
                <i style=format!("top:{:.2}%", y_of(last)) />
            </div>
            <p><span>{first_end}</span><span>{last_end}</span></p>
        </div>
    }
    .into_any()
}
