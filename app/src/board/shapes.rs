//! Arrows and circles: the user's own, and those that the page asks for.

use engine::Square;
use leptos::prelude::*;
use model::{Gesture, MoveKind, sign};

use super::geometry::{Orientation, Point};
use super::hand::{Hand, Shape};
use crate::flow::live;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ArrowStyle {
    Best,
    /// Nearly as good.
    Rival,
    FaultyMove,
    /// What should have been played in place of a fault.
    Better,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Arrow {
    pub gesture: Gesture,
    pub style: ArrowStyle,
}

impl Arrow {
    pub fn hint(gesture: Option<Gesture>) -> Vec<Arrow> {
        Vec::from_iter(gesture.map(|gesture| Arrow { gesture, style: ArrowStyle::Best }))
    }
}

#[component]
pub fn Shapes(hand: Hand, arrows: Signal<Vec<Arrow>>) -> impl IntoView {
    let arrows = Memo::new(move |_| arrows.get());
    let asked =
        move || arrows.read().iter().map(|arrow| point_out(arrow, hand.orientation.get())).collect_view();
    let drawn = move || {
        let shapes = hand.shapes.get().into_iter().chain(hand.sketch.get());
        shapes.map(|shape| draw(shape, "drawn", hand.orientation.get())).collect_view()
    };
    view! { <svg class="shapes" viewBox="0 0 8 8" aria-hidden="true">{asked}{live(drawn)}</svg> }
}

#[component]
pub fn Badge(hand: Hand, badge: Signal<Option<(Square, u8)>>) -> impl IntoView {
    live(move || {
        let (square, glyph) = badge.get()?;
        let at = hand.orientation.get().centre(square);
        // It sits on the square's corner, but stays on the board.
        let place =
            format!("left:{:.1}%;top:{:.1}%", 12.5 * (at.x + 0.42).min(7.76), 12.5 * (at.y - 0.42).max(0.24));
        Some(
            view! { <i class="verdict-badge" data-glyph=glyph style=place aria-hidden="true">{sign(glyph)}</i> },
        )
    })
}

/// An arrow alone would not say that a sacrifice is meant, or for which piece. So its pawn gets the
/// diamond, with the new piece in it.
fn point_out(Arrow { gesture, style }: &Arrow, orientation: Orientation) -> impl IntoView + use<> {
    let at = orientation.centre(gesture.to);
    let stops = gesture.hops.iter().map(|hop| hop.to).take(gesture.hops.len().saturating_sub(1));
    let path = Vec::from_iter([gesture.from].into_iter().chain(stops).chain([gesture.to]));
    let is_sacrifice = gesture.kind == MoveKind::Sacrifice;
    let badge = gesture.becomes.filter(|_| is_sacrifice).map(|piece| {
        view! {
            // Browsers draw nothing for an image that is less than one unit wide.
            <g transform=format!("translate({} {}) scale(.008)", at.x + 0.2, at.y - 0.2)>
                <path class="badge" d="M0-36l36 36l-36 36l-36-36z" />
                <image href=format!("/pieces/{}-{}.svg", piece.color, piece.role.name()) x="-22" y="-24" width="44" height="44" />
            </g>
        }
    });
    let kind = match style {
        ArrowStyle::Best => "hint",
        ArrowStyle::Rival => "rival",
        ArrowStyle::FaultyMove => "fault",
        ArrowStyle::Better => "better",
    };
    let legs =
        path.windows(2).map(|leg| draw(Shape { from: leg[0], to: leg[1] }, kind, orientation)).collect_view();
    view! { <g class=format!("by-{kind}") class:sacrifice=is_sacrifice>{legs}{badge}</g> }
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
