//! The grid of squares. It takes all input, and is the board as a screen reader sees it.

use engine::Square;
use leptos::html::Div;
use leptos::prelude::*;
use model::Gesture;

use super::input::BoardInput;
use super::keyboard;
use super::marks::{Mark, marks};
use super::pointer::Pointer;

/// The 8 by 8 grid, which handles the pointer and keyboard events.
#[component]
pub fn Squares(input: BoardInput, premove: Signal<Option<Gesture>>, label: String) -> impl IntoView {
    let grid = NodeRef::<Div>::new();
    let pointer = Pointer::new(input, grid);
    let marks = Memo::new(move |_| marks(input, premove.read().as_ref()));
    let row = move |row: i8| {
        let cells = (0..8).map(|column| view! { <Cell input marks column row /> });
        view! { <div role="row">{cells.collect_view()}</div> }
    };
    view! {
        <div
            class="squares"
            role="grid"
            aria-label=label
            node_ref=grid
            on:pointerdown=move |event| pointer.down(&event)
            on:pointermove=move |event| pointer.moved(&event)
            on:pointerup=move |event| pointer.up(&event)
            on:pointercancel=move |_| pointer.cancel_press()
            on:pointerleave=move |_| input.hover.set(None)
            on:contextmenu=|event| event.prevent_default()
            // A click takes no focus, so the arrow keys go on stepping through the history.
            on:mousedown=|event| event.prevent_default()
            on:keydown=move |event| {
                if let Some(grid) = grid.get() {
                    keyboard::on_key(input, &event, &grid);
                }
            }
        >
            {(0..8).map(row).collect_view()}
        </div>
    }
}

/// One square, with its marks and its label for screen readers.
#[component]
fn Cell(input: BoardInput, marks: Memo<Vec<(Square, Mark)>>, column: i8, row: i8) -> impl IntoView {
    let square = move || input.orientation.get().square(column, row).unwrap_or(Square::A1);
    let marks = Memo::new(move |_| {
        let here = square();
        marks.read().iter().filter(|(at, _)| *at == here).map(|&(_, mark)| mark).collect::<Vec<_>>()
    });
    let class = move || {
        let base = if square().is_light() { "square light" } else { "square dark" };
        marks.read().iter().fold(base.to_owned(), |classes, mark| classes + " " + mark.class())
    };
    let speech = move || {
        let scene = input.scene.read();
        let square = square();
        let content = match scene.piece_at(square) {
            Some(piece) => format!("{}, {} {}", scene.numbering.name(square), piece.color, piece.role),
            None if scene.numbering.0.is_empty() || scene.numbering.number(square).is_some() => {
                format!("{}, empty", scene.numbering.name(square))
            }
            None => "not in play".into(),
        };
        marks.read().iter().filter_map(|mark| mark.speech()).fold(content, |text, mark| text + ", " + mark)
    };
    view! {
        <div
            role="gridcell"
            class=class
            data-square=move || square().name()
            data-number=move || input.scene.read().numbering.number(square())
            aria-label=speech
            aria-selected=move || marks.read().contains(&Mark::Selected).then_some("true")
            tabindex=move || if input.cursor.get() == square() { "0" } else { "-1" }
            on:focus=move |_| input.cursor.set(square())
            // A screen reader sends a click with no pointer events.
            on:click=move |event| {
                if event.detail() == 0 {
                    input.click(square());
                }
            }
        >
            {(column == 0).then(|| view! { <i class="rank" data-label=move || square().rank_digit().to_string() /> })}
            {(row == 7).then(|| view! { <i class="file" data-label=move || square().file_letter().to_string() /> })}
        </div>
    }
}
