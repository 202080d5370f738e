//! Arrows and circles: the user's own, and those that the page asks for.

use leptos::prelude::*;
use model::{Gesture, MoveKind, Pen, Shape};

use super::geometry::Orientation;
use super::input::BoardInput;
use crate::flow::live;
use crate::settings::{PieceSet, Settings};

/// What an arrow means, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ArrowStyle {
    Best,
    /// A move that is nearly as good as the best.
    Alternative,
    FaultyMove,
    /// What should have been played in place of a fault.
    Better,
}

/// A move that the page points out on the board.
#[derive(Clone, Debug, PartialEq)]
pub struct Arrow {
    pub gesture: Gesture,
    pub style: ArrowStyle,
}

impl Arrow {
    /// Returns a best-move arrow for the gesture, or no arrow.
    pub fn hint(gesture: Option<Gesture>) -> Vec<Arrow> {
        Vec::from_iter(gesture.map(|gesture| Arrow { gesture, style: ArrowStyle::Best }))
    }

    fn is_sacrifice(&self) -> bool {
        self.gesture.kind == MoveKind::Sacrifice
    }

    /// Whether both arrows are sacrifices that share a pawn. They run along the same rank, so they would
    /// overlap.
    fn collides_with(&self, other: &Arrow) -> bool {
        let own = &self.gesture;
        let theirs = &other.gesture;
        self.is_sacrifice()
            && other.is_sacrifice()
            && [own.from, own.to].iter().any(|end| [theirs.from, theirs.to].contains(end))
    }
}

/// Returns the arrows to draw, each with whether to draw it lower. Later arrows take priority: an earlier one
/// that overlaps is left out if it is only an alternative, and is otherwise lowered.
fn arrange(arrows: &[Arrow]) -> Vec<(&Arrow, bool)> {
    let mut kept: Vec<(&Arrow, bool)> = Vec::new();
    for arrow in arrows.iter().rev() {
        let collides = kept.iter().any(|(later, _)| arrow.collides_with(later));
        if !(collides && arrow.style == ArrowStyle::Alternative) {
            kept.insert(0, (arrow, collides));
        }
    }
    kept
}

/// The SVG layer that holds the page's arrows and the user's drawn shapes.
#[component]
pub fn Shapes(input: BoardInput, arrows: Signal<Vec<Arrow>>, shapes: Signal<Vec<Shape>>) -> impl IntoView {
    let arrows = Memo::new(move |_| arrows.get());
    let settings = Settings::current();
    let page_arrows = move || {
        let arrows = arrows.read();
        let orientation = input.orientation.get();
        let pieces = settings.get().pieces;
        arrange(&arrows)
            .into_iter()
            .map(|(arrow, is_lowered)| draw_arrow(arrow, is_lowered, orientation, pieces))
            .collect_view()
    };
    let drawn = move || {
        let shapes = shapes.get().into_iter().chain(input.shapes.get()).chain(input.drawing.get());
        shapes.map(|shape| draw(shape, DRAWN, input.orientation.get())).collect_view()
    };
    view! { <svg class="shapes" viewBox="0 0 8 8" aria-hidden="true">{page_arrows}{live(drawn)}</svg> }
}

/// Draws one of the page's arrows. A sacrifice also gets a diamond with the new piece in it, since an arrow
/// alone would not show that the move is a sacrifice.
fn draw_arrow(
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
        ArrowStyle::Alternative => "rival",
        ArrowStyle::FaultyMove => "fault",
        ArrowStyle::Better => "better",
    };
    let legs = path
        .windows(2)
        .map(|leg| draw(Shape { from: leg[0], to: leg[1], pen: Pen::Green }, kind, orientation))
        .collect_view();
    view! { <g class=format!("by-{kind}") class:sacrifice=is_sacrifice transform=is_lowered.then_some("translate(0 .5)")>{legs}{badge}</g> }
}

/// The kind of shape that has its pen's colour. The style sheet colours the other kinds.
const DRAWN: &str = "drawn";

fn draw(shape: Shape, kind: &'static str, orientation: Orientation) -> impl IntoView + use<> {
    let class = format!("{kind} {}", if shape.is_circle() { "circle" } else { "arrow" });
    let (outline, transform) = shape.outline(orientation.0);
    view! { <path class=class d=outline transform=transform color=(kind == DRAWN).then(|| shape.pen.ink()) /> }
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
            (B2, A2, ArrowStyle::Alternative),
            (F2, G2, ArrowStyle::Alternative),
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
