//! The position editor: `/editor`, with an optional `fen` and `variant`.

mod panel;
mod setup;
mod state;

use engine::{Color, Square};
use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::hooks::use_query_map;
use model::{ApiError, EditedPosition, EditorInput, Gesture, Piece, Role};

use crate::api;
use crate::board::{Board, MoveOptions, Timing};
use crate::flow::live;
use crate::paths::variant_named;
use crate::resource::resource;
use crate::task::on_change;
use crate::widgets::failed_page;
use crate::widgets::{Icon, piece_class};
use panel::Panel;
use state::EditorState;

/// What a click on the board does.
#[derive(Clone, Copy, PartialEq)]
enum Brush {
    Move,
    Put(Piece),
    Erase,
}

#[component]
pub fn EditorPage() -> impl IntoView {
    let query = use_query_map().get_untracked();
    let variant = query.get("variant");
    let fen = query.get("fen");
    let start = resource(
        move || (variant.clone(), fen.clone()),
        |(variant, fen)| async move {
            api::edit_position(variant_named(variant)?, fen.map_or(EditorInput::Start, EditorInput::Fen))
                .await
        },
    );
    let page = move |loaded: Result<EditedPosition, ApiError>| match loaded {
        Ok(start) => view! { <Editor start /> }.into_any(),
        Err(error) => failed_page(error, move || start.refetch()),
    };
    view! {
        <Title text="Set up a position: Hoplite" />
        <Transition>{live(move || start.get().map(page))}</Transition>
    }
}

#[component]
fn Editor(start: EditedPosition) -> impl IntoView {
    let bottom = RwSignal::new(start.variant.style().first_mover);
    let state = EditorState::new(start);
    let brush = RwSignal::new(Brush::Move);
    let roles = Memo::new(move |_| state.variant.get().style().roles);
    on_change(
        move || state.variant.get(),
        move |&now, &before| {
            if !now.shares_board_with(before) {
                brush.set(Brush::Move);
                bottom.set(now.style().first_mover);
            }
        },
    );
    let options = Memo::new(move |_| MoveOptions {
        timing: if brush.get() == Brush::Move { Timing::Free } else { Timing::Now },
        ..MoveOptions::default()
    });
    let paint = move |square: Square| match brush.get() {
        Brush::Move => {}
        // A second click with the same piece takes it off again.
        Brush::Put(piece) => state
            .edit(|setup| setup.put(square, Some(piece).filter(|_| setup.piece_at(square) != Some(piece)))),
        Brush::Erase => state.edit(|setup| setup.put(square, None)),
    };
    let dragged = StoredValue::new(None::<Piece>);
    let drop = move |event: leptos::ev::DragEvent| {
        event.prevent_default();
        let cell = event_target::<web_sys::Element>(&event).closest("[data-square]").ok().flatten();
        let square = cell.and_then(|cell| cell.get_attribute("data-square")?.parse().ok());
        if let (Some(square), Some(piece)) = (square, dragged.write_value().take()) {
            state.edit(|setup| setup.put(square, Some(piece)));
        }
    };
    view! {
        <main class="board-page editor">
            <h1 class="unseen">"Set up a position"</h1>
            <div class="arena" on:dragover=|event| event.prevent_default() on:drop=drop>
                <Palette roles brush dragged color=move || !bottom.get() />
                <Board
                    label="Position editor"
                    scene=Memo::new(move |_| state.setup().read().scene(state.board_fen()))
                    options
                    bottom
                    on_move=move |gesture: Gesture| state.edit(|setup| setup.shift(gesture.from, gesture.to))
                    on_square=paint
                />
                <Palette roles brush dragged color=bottom />
            </div>
            <Panel state bottom />
        </main>
    }
}

#[component]
fn Palette(
    roles: Memo<&'static [Role]>,
    brush: RwSignal<Brush>,
    dragged: StoredValue<Option<Piece>>,
    #[prop(into)] color: Signal<Color>,
) -> impl IntoView {
    let button = move |choice: Brush, label: String, face: AnyView| {
        view! {
            <button type="button" class="tool" title=label.clone() aria-label=label aria-pressed=move || (brush.get() == choice).to_string() on:click=move |_| brush.set(choice)>
                {face}
            </button>
        }
    };
    let piece = move |piece: Piece| {
        button(
            Brush::Put(piece),
            format!("{} {}", piece.color.title(), piece.role),
            view! { <i class=piece_class(piece) draggable="true" on:dragstart=move |_| dragged.set_value(Some(piece)) /> }.into_any(),
        )
    };
    view! {
        <div class="palette" role="group" aria-label=move || format!("{}'s pieces", color.get().title())>
            {button(Brush::Move, "Move pieces".into(), Icon::Pointer.view().into_any())}
            {live(move || roles.get().iter().map(|role| piece(role.of(color.get()))).collect_view())}
            {button(Brush::Erase, "Remove pieces".into(), Icon::Bin.view().into_any())}
        </div>
    }
}
