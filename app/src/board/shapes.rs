//! Arrows and circles: the user's own, and those that the page asks for.

use leptos::prelude::*;
use model::{Gesture, MoveKind};

use super::geometry::{Orientation, Point};
use super::hand::{Hand, Shape};
use crate::flow::live;
use crate::settings::{PieceSet, Settings};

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

    fn is_sacrifice(&self) -> bool {
        self.gesture.kind == MoveKind::Sacrifice
    }

    /// Sacrifices run along a rank for one square, so two that share a pawn would lie on each other.
    fn collides_with(&self, other: &Arrow) -> bool {
        let own = &self.gesture;
        let theirs = &other.gesture;
        self.is_sacrifice()
            && other.is_sacrifice()
            && [own.from, own.to].iter().any(|end| [theirs.from, theirs.to].contains(end))
    }
}

/// The last arrow matters most. One that collides with a later one is left out if it is only a rival, and
/// is otherwise marked to be drawn lower.
fn arrange(arrows: &[Arrow]) -> Vec<(&Arrow, bool)> {
    let mut kept: Vec<(&Arrow, bool)> = Vec::new();
    for arrow in arrows.iter().rev() {
        let collides = kept.iter().any(|(later, _)| arrow.collides_with(later));
        if !(collides && arrow.style == ArrowStyle::Rival) {
            kept.insert(0, (arrow, collides));
        }
    }
    kept
}

#[component]
pub fn Shapes(hand: Hand, arrows: Signal<Vec<Arrow>>) -> impl IntoView {
    let arrows = Memo::new(move |_| arrows.get());
    let settings = Settings::current();
    let asked = move || {
        let arrows = arrows.read();
        let orientation = hand.orientation.get();
        let pieces = settings.get().pieces;
        arrange(&arrows)
            .into_iter()
            .map(|(arrow, is_lowered)| point_out(arrow, is_lowered, orientation, pieces))
            .collect_view()
    };
    let drawn = move || {
        let shapes = hand.shapes.get().into_iter().chain(hand.sketch.get());
        shapes.map(|shape| draw(shape, "drawn", hand.orientation.get())).collect_view()
    };
    view! { <svg class="shapes" viewBox="0 0 8 8" aria-hidden="true">{asked}{live(drawn)}</svg> }
}

/// An arrow alone would not say that a sacrifice is meant, or for which piece. So its pawn gets the
/// diamond, with the new piece in it.
fn point_out(
    arrow: &Arrow,
    is_lowered: bool,
    orientation: Orientation,
    pieces: PieceSet,
) -> impl IntoView + use<> {
    let Arrow { gesture, style } = arrow;
    let is_sacrifice = arrow.is_sacrifice();
    let at = orientation.centre(gesture.to);
    let stops = gesture.hops.iter().map(|hop| hop.to).take(gesture.hops.len().saturating_sub(1));
    let path = Vec::from_iter([gesture.from].into_iter().chain(stops).chain([gesture.to]));
    let badge = gesture.becomes.filter(|_| is_sacrifice).map(|piece| {
        view! {
            // Browsers draw nothing for an image that is less than one unit wide.
            <g transform=format!("translate({} {}) scale(.008)", at.x + 0.2, at.y - 0.2)>
                <path class="badge" d="M0-36l36 36l-36 36l-36-36z" />
                <image href=format!("{}/{}-{}.svg", pieces.folder(), piece.color, piece.role.name()) x="-22" y="-24" width="44" height="44" />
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
    view! { <g class=format!("by-{kind}") class:sacrifice=is_sacrifice transform=is_lowered.then_some("translate(0 .5)")>{legs}{badge}</g> }
}

fn draw(shape: Shape, kind: &'static str, orientation: Orientation) -> impl IntoView + use<> {
    let from = orientation.centre(shape.from);
    let to = orientation.centre(shape.to);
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

#[cfg(test)]
mod tests {
    use engine::Square::{self, *};

    use super::*;

    #[test]
    fn neighbouring_sacrifices_do_not_pile_up() {
        let arrow = |(from, to, style): (Square, Square, ArrowStyle)| Arrow {
            gesture: Gesture { kind: MoveKind::Sacrifice, ..Gesture::plain(from, to) },
            style,
        };
        let arrows = [
            (B2, A2, ArrowStyle::Rival),
            (F2, G2, ArrowStyle::Rival),
            (H2, G2, ArrowStyle::FaultyMove),
            (G2, H2, ArrowStyle::Best),
        ]
        .map(arrow);
        let drawn = Vec::from_iter(
            arrange(&arrows).iter().map(|(arrow, is_lowered)| (arrow.gesture.from, *is_lowered)),
        );
        assert_eq!(drawn, [(B2, false), (H2, true), (G2, false)]);
    }
}
