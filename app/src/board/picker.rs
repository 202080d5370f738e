//! The picker, in which the user chooses a pawn's new piece for a promotion or a sacrifice. It lists the
//! offered moves that share the two chosen squares.

use engine::Square;
use leptos::html::Div;
use leptos::prelude::*;
use model::{Gesture, MoveKind};
use web_sys::{HtmlElement, KeyboardEvent};

use super::geometry::{Orientation, Point};
use super::input::BoardInput;
use super::keyboard::{self, focus_cursor};
use crate::flow::For;
use crate::widgets::{capitalized, focus, piece_class};

/// The sacrifice picker's width, in squares. The style sheet reads it from `--width`.
const SACRIFICE_WIDTH: f64 = 4.0;

/// Shows the picker while the selection is waiting for a choice of piece.
#[component]
pub fn Picker(input: BoardInput, board: NodeRef<Div>) -> impl IntoView {
    let choices = Memo::new(move |_| match input.selection.get().choosing() {
        Some((from, to)) => input.options.read().between(from, to).cloned().collect(),
        None => Vec::new(),
    });
    // Keyed, so that each opening is a new dialog that takes the focus.
    view! {
        <For each=move || choices.read().first().cloned() key=|first| first.code.clone() let:first>
            <Dialog input board first choices=choices.get_untracked() />
        </For>
    }
}

/// The open picker, with one button for each choice.
#[component]
fn Dialog(input: BoardInput, board: NodeRef<Div>, first: Gesture, choices: Vec<Gesture>) -> impl IntoView {
    let Gesture { from, to, .. } = first;
    let is_sacrifice = first.kind == MoveKind::Sacrifice;
    let dialog = NodeRef::<Div>::new();
    let previewed = RwSignal::new(first.becomes);

    // If the picker was opened by keyboard, it takes the focus and later gives it back to the board.
    let by_keyboard =
        board.get_untracked().is_some_and(|board| board.matches(":focus-within").unwrap_or(false));
    dialog.on_load(move |dialog| {
        if by_keyboard {
            request_animation_frame(move || focus(dialog.first_element_child()));
        }
    });
    let return_focus = move || {
        if let Some(board) = board.get().filter(|_| by_keyboard) {
            focus_cursor(input, &board);
        }
    };
    let on_key = move |event: KeyboardEvent| {
        let button: HtmlElement = event_target(&event);
        match event.key().as_str() {
            "ArrowRight" => focus(button.next_element_sibling()),
            "ArrowLeft" => focus(button.previous_element_sibling()),
            "ArrowDown" if !is_sacrifice => focus(button.next_element_sibling()),
            "ArrowUp" if !is_sacrifice => focus(button.previous_element_sibling()),
            // The picker is not modal: these keys move the board's cursor, to reach the other pawn's ordinary
            // moves.
            "ArrowUp" | "ArrowDown" => {
                return_focus();
                if let Some(board) = board.get() {
                    keyboard::on_key(input, &event, &board);
                }
            }
            "Escape" => return return_focus(),
            _ => return,
        }
        event.prevent_default();
    };

    // A button acts when it gets both a press and a release. `click` is unreliable on touch screens: the tap
    // that opens the picker ends in a click, and a tap just after a quick drag does not.
    let is_pressed = StoredValue::new(false);
    let button = move |choice: Gesture| {
        let piece = choice.becomes?;
        let choice = StoredValue::new(choice);
        let choose = move || {
            return_focus();
            input.play(choice.get_value());
        };
        Some(view! {
            <button
                type="button"
                on:pointerdown=move |event| is_pressed.set_value(event.button() == 0)
                on:pointerup=move |_| {
                    if is_pressed.get_value() {
                        choose();
                    }
                }
                on:pointerenter=move |_| previewed.set(Some(piece))
                on:focus=move |_| previewed.set(Some(piece))
                on:click=move |event| {
                    if event.detail() == 0 {
                        choose();
                    }
                }
            >
                <i class=piece_class(piece) />
                <span>{capitalized(&piece.role.to_string())}</span>
            </button>
        })
    };

    let orientation = move || input.orientation.get();
    let mover = first.becomes.map(|piece| piece.color);
    let is_upward = move || Some(orientation().0) == mover;
    let (kind, label) = if is_sacrifice {
        ("sacrifice", format!("Sacrifice: the pawn on {from} takes the pawn on {to} and becomes"))
    } else {
        ("promotion", format!("Promotion: the pawn on {to} becomes"))
    };
    let position = move || {
        if is_sacrifice {
            format!(
                "{};--width:{SACRIFICE_WIDTH}",
                behind_the_pawns(from, to, orientation(), is_upward()).style()
            )
        } else {
            orientation().corner(to).style()
        }
    };
    let preview = is_sacrifice.then(|| {
        view! {
            <div
                class="sacrifice-preview"
                class:leftward=move || orientation().cell(to) < orientation().cell(from)
                style=move || orientation().corner(to).style()
            >
                <i class=move || previewed.get().map(piece_class) />
            </div>
        }
    });
    view! {
        {preview}
        <div
            role="dialog"
            class=move || format!("picker {kind} {}", if is_upward() { "upward" } else { "downward" })
            aria-label=label
            style=position
            node_ref=dialog
            on:keydown=on_key
            on:contextmenu=move |event| {
                event.prevent_default();
                input.cancel();
            }
        >
            {choices.into_iter().map(button).collect_view()}
        </div>
    }
}

/// Returns the sacrifice picker's position, in the row behind the two pawns. That row always exists, is not
/// under the pointer, and holds none of the pawns' destinations.
fn behind_the_pawns(from: Square, to: Square, orientation: Orientation, is_upward: bool) -> Point {
    let from = orientation.centre(from);
    let to = orientation.corner(to);
    let middle = (from.x + to.x + 0.5) / 2.0;
    Point {
        x: (middle - SACRIFICE_WIDTH / 2.0).clamp(0.0, 8.0 - SACRIFICE_WIDTH),
        y: to.y + if is_upward { 1.0 } else { -1.0 },
    }
}
