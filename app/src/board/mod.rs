//! The board component. It is given a [`Scene`] to draw and the [`MoveOptions`], and reports the
//! move chosen. It knows nothing of how pieces move.

mod badges;
mod diagram;
mod geometry;
mod input;
mod jump_animation;
mod keyboard;
mod marks;
mod picker;
mod pieces;
mod pointer;
mod scene;
mod selection;
mod shapes;
mod speech;
mod squares;

use engine::{Color, Square};
use leptos::html::Div;
use leptos::prelude::*;
use model::{Gesture, Pen, Shape};

pub use badges::Badge;
pub use diagram::{diagram, small_board};
pub use jump_animation::HOP_MILLIS;
pub use scene::{Scene, Token};
pub use selection::{MoveOptions, Timing};
pub use shapes::{Arrow, ArrowStyle};
pub use speech::speak_move;

use crate::task::on_change;
use badges::Badges;
use geometry::Orientation;
use input::{BoardInput, Listeners};
use picker::Picker;
use pieces::Pieces;
use shapes::Shapes;
use squares::Squares;

/// An interactive board. It draws `scene`, offers the moves in `options`, and calls `on_move` with the one
/// that the user makes.
#[component]
pub fn Board(
    #[prop(into)] label: String,
    scene: Memo<Scene>,
    options: Memo<MoveOptions>,
    /// The side at the bottom.
    #[prop(into)]
    bottom: Signal<Color>,
    #[prop(into, optional)] arrows: Signal<Vec<Arrow>>,
    /// The arrows and circles that belong to the position.
    #[prop(into, optional)]
    shapes: Signal<Vec<Shape>>,
    /// Called with each shape that the user draws. Without it, a shape lasts until the next click.
    #[prop(into, optional)]
    on_draw: Option<Callback<Shape>>,
    /// While this is a pen, the left button and a finger draw too.
    #[prop(into, optional)]
    pen: Signal<Option<Pen>>,
    #[prop(into, optional)] badges: Signal<Vec<(Square, Badge)>>,
    /// Whether a pawn that is dragged onto its neighbour becomes a rook without the picker.
    #[prop(into, optional)]
    quick_rook: Signal<bool>,
    #[prop(into, optional)] premove: Signal<Option<Gesture>>,
    #[prop(into)] on_move: Callback<Gesture>,
    /// Called on a click that selects nothing, on a right click, and on Escape.
    #[prop(into, optional)]
    on_cancel: Option<Callback<()>>,
    /// Called on every click, for a page that does something else with squares.
    #[prop(into, optional)]
    on_square: Option<Callback<Square>>,
    /// Called with the reason when the user tries a move that the rules forbid.
    #[prop(into, optional)]
    on_refusal: Option<Callback<String>>,
    /// Whether a click on a square that the piece could never reach gets a reason too, as a drop there does.
    #[prop(optional)]
    explains_clicks: bool,
    /// Called with true when a jump is partly made, and with false when it is finished or cancelled.
    #[prop(into, optional)]
    on_jumping: Option<Callback<bool>>,
) -> impl IntoView {
    let board = NodeRef::<Div>::new();
    let input = BoardInput::new(
        scene,
        options,
        Memo::new(move |_| Orientation(bottom.get())),
        quick_rook,
        Listeners { on_move, on_cancel, on_square, on_refusal, explains_clicks, on_draw, pen },
    );
    if let Some(on_jumping) = on_jumping {
        on_change(move || input.is_jumping(), move |&is_jumping, _| on_jumping.run(is_jumping));
    }
    let is_ready = RwSignal::new(false);
    Effect::new(move || {
        let escape = window_event_listener(leptos::ev::keydown, move |event| {
            if event.key() == "Escape" {
                input.cancel();
            }
        });
        let press_elsewhere = window_event_listener(leptos::ev::pointerdown, move |event| {
            let target: web_sys::Node = event_target(&event);
            if board.get().is_some_and(|board| !board.contains(Some(&target))) && !input.is_jumping() {
                input.selection.set(selection::Selection::Nothing);
            }
        });
        on_cleanup(move || {
            escape.remove();
            press_elsewhere.remove();
        });
        is_ready.set(true);
    });
    view! {
        <div
            class="board"
            class:numbered=move || !scene.read().numbering.0.is_empty()
            class:premoving=move || options.read().timing == Timing::Premove
            class:drawing=move || pen.get().is_some()
            class:dragging=move || input.drag.read().is_some()
            data-fen=move || scene.read().frame.fen.clone()
            data-ready=move || is_ready.get().then_some("true")
            node_ref=board
        >
            <Squares input premove label />
            <Pieces input shown=jump_animation::animated_scene(input, scene) premove />
            <Shapes input arrows shapes />
            <Badges input badges />
            <Picker input board />
        </div>
    }
}
