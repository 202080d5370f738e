//! Arrows and circles: the user's own, and a hint.

use leptos::prelude::*;

use super::geometry::{Orientation, Point};
use super::hand::{Hand, Shape};
use crate::model::Gesture;

#[component]
pub fn Shapes(hand: Hand, hint: Signal<Option<Gesture>>) -> impl IntoView {
    let shapes = move || {
        let drawn = hand.shapes.get().into_iter().chain(hand.sketch.get()).map(|shape| (shape, "drawn"));
        let hint = hint.get().map(|hint| (Shape { from: hint.from, to: hint.to }, "hint"));
        let orientation = hand.orientation.get();
        drawn.chain(hint).map(|(shape, kind)| draw(shape, kind, orientation)).collect_view()
    };
    view! { <svg class="shapes" viewBox="0 0 8 8" aria-hidden="true">{shapes}</svg> }
}

fn draw(shape: Shape, kind: &'static str, orientation: Orientation) -> impl IntoView + use<> {
    let (from, to) = (orientation.centre(shape.from), orientation.centre(shape.to));
    let (form, outline) = if from == to { ("circle", CIRCLE.into()) } else { ("arrow", arrow(from, to)) };
    let degrees = (to.y - from.y).atan2(to.x - from.x).to_degrees();
    let place = format!("translate({} {}) rotate({degrees:.1})", from.x, from.y);
    view! { <path class=format!("{kind} {form}") d=outline transform=place /> }
}

const CIRCLE: &str = "M-.45 0a.45 .45 0 1 0 .9 0a.45 .45 0 1 0-.9 0";

/// An arrow of the right length that points along the x axis.
fn arrow(from: Point, to: Point) -> String {
    let neck = (to.x - from.x).hypot(to.y - from.y) - 0.42;
    format!("M.2-.08H{neck:.2}v-.17l.38 .25l-.38 .25v-.17H.2z")
}
