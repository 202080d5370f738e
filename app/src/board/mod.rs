//! The board component. It is given a [`Scene`] to draw and the [`MoveOptions`], and reports the
//! move chosen. It knows nothing of how pieces move.

mod badges;
mod diagram;
mod flight;
mod geometry;
mod hand;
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
use model::Gesture;

pub use badges::Badge;
pub use diagram::diagram;
pub use flight::HOP_MILLIS;
pub use scene::{Scene, Token};
pub use selection::{MoveOptions, Timing};
pub use shapes::{Arrow, ArrowStyle};
pub use speech::speak_move;

use crate::task::on_change;
use badges::Badges;
use geometry::Orientation;
use hand::{Hand, Listeners};
use picker::Picker;
use pieces::Pieces;
use shapes::Shapes;
use squares::Squares;

#[component]
pub fn Board(
    #[prop(into)] label: String,
    scene: Memo<Scene>,
    options: Memo<MoveOptions>,
    /// The side at the bottom.
    #[prop(into)]
    bottom: Signal<Color>,
    #[prop(into, optional)] arrows: Signal<Vec<Arrow>>,
    #[prop(into, optional)] badges: Signal<Vec<(Square, Badge)>>,
    /// Whether a pawn that is dragged onto its neighbour becomes a rook without the picker.
    #[prop(into, optional)]
    quick_rook: Signal<bool>,
    #[prop(into, optional)] premove: Signal<Option<Gesture>>,
    #[prop(into)] on_move: Callback<Gesture>,
    /// Called on a click at nothing, a right click or Escape.
    #[prop(into, optional)]
    on_cancel: Option<Callback<()>>,
    /// Called on every click, for a page that does something else with squares.
    #[prop(into, optional)]
    on_square: Option<Callback<Square>>,
    /// Called with the reason when a move is tried that the options rule out.
    #[prop(into, optional)]
    on_refusal: Option<Callback<String>>,
    /// Called with the two squares when a piece is sent where it cannot go.
    #[prop(into, optional)]
    on_miss: Option<Callback<(Square, Square)>>,
    /// Told when a jump is left half made, and when it no longer is.
    #[prop(into, optional)]
    on_jumping: Option<Callback<bool>>,
) -> impl IntoView {
    let board = NodeRef::<Div>::new();
    let hand = Hand::new(
        scene,
        options,
        Memo::new(move |_| Orientation(bottom.get())),
        quick_rook,
        Listeners { on_move, on_cancel, on_square, on_refusal, on_miss },
    );
    if let Some(on_jumping) = on_jumping {
        on_change(move || hand.is_jumping(), move |&is_jumping, _| on_jumping.run(is_jumping));
    }
    let is_ready = RwSignal::new(false);
    Effect::new(move || {
        let escape = window_event_listener(leptos::ev::keydown, move |event| {
            if event.key() == "Escape" {
                hand.cancel();
            }
        });
        let press_elsewhere = window_event_listener(leptos::ev::pointerdown, move |event| {
            let target: web_sys::Node = event_target(&event);
            if board.get().is_some_and(|board| !board.contains(Some(&target))) && !hand.is_jumping() {
                hand.selection.set(selection::Selection::Nothing);
            }
        });
        on_cleanup(move || [escape, press_elsewhere].into_iter().for_each(WindowListenerHandle::remove));
        is_ready.set(true);
    });
    view! {
        <div
            class="board"
            class:numbered=move || !scene.read().numbering.0.is_empty()
            class:premoving=move || options.read().timing == Timing::Premove
            class:dragging=move || hand.drag.read().is_some()
            data-fen=move || scene.read().frame.fen.clone()
            data-ready=move || is_ready.get().then_some("true")
            node_ref=board
        >
            <Squares hand premove label />
            <Pieces hand shown=flight::shown(hand, scene) premove />
            <Shapes hand arrows />
            <Badges hand badges />
            <Picker hand board />
        </div>
    }
}
