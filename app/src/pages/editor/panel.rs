//! The editor's panel: the rest of the position, whether it is valid, and the buttons that use it.

use engine::Color;
use leptos::prelude::*;
use model::{GameText, Outcome, Validity};

use super::setup::Setup;
use super::state::EditorState;
use crate::arena::AddToStudy;
use crate::flow::{Show, live};
use crate::new_game::{NewGame, StartPosition};
use crate::paths;
use crate::widgets::{Icon, RulesChoice, Segments, Tool, bind_text};

#[component]
pub fn Panel(state: EditorState, bottom: RwSignal<Color>) -> impl IntoView {
    let EditorState { variant, field: fen, .. } = state;
    let setup = state.setup();
    let is_usable = Signal::derive(move || state.outcome().is_some());
    let is_playable = Signal::derive(move || state.outcome() == Some(Outcome::Ongoing));
    let origin = Signal::derive(move || StartPosition {
        variant: variant.get(),
        fen: fen.get(),
        turn: setup.read().turn,
    });
    let as_chapter = move || {
        let text = GameText {
            variant: variant.get(),
            fen: Some(fen.get()),
            tags: Vec::new(),
            result: None,
            items: Vec::new(),
        };
        (text, setup.read().turn)
    };
    let problem = |text: String| view! { <p class="notice">{text}</p> }.into_any();
    let words = move || match state.validity() {
        None => view! { <p class="sound checking">"Checking the position…"</p> }.into_any(),
        Some(Ok(Validity::Valid { outcome, drops_a_right })) => {
            view! { <p class="sound">{remark(outcome, drops_a_right)}</p> }.into_any()
        }
        Some(Ok(Validity::Invalid(cause))) => problem(format!("This position cannot be used: {cause}.")),
        Some(Err(error)) => problem(error.message),
    };
    let labels =
        Memo::new(move |_| Vec::from_iter(setup.read().rights.iter().map(|right| right.label.clone())));
    let checkbox = move |(index, label): (usize, String)| {
        let is_held = move || setup.read().rights.get(index).is_some_and(|right| right.is_held);
        view! {
            <label>
                <input type="checkbox" prop:checked=is_held on:change=move |event| state.edit(|setup| setup.rights[index].is_held = event_target_checked(&event)) />
                {label}
            </label>
        }
    };
    view! {
        <section class="panel card" aria-label="Position">
            <div class="fields">
                <div class="verdict" role="status">{live(words)}</div>
                <Segments
                    legend="To move"
                    options=Color::ALL.map(|color| (color, color.title())).to_vec()
                    chosen=Signal::derive(move || setup.read().turn)
                    choose=move |color| state.edit(|setup| setup.turn = color)
                />
                <Show when=move || !labels.read().is_empty()>
                    <fieldset class="castling">
                        <legend>"May still castle"</legend>
                        {live(move || labels.get().into_iter().enumerate().map(checkbox).collect_view())}
                    </fieldset>
                </Show>
                <RulesChoice variant />
                <label class="field">
                    "FEN"
                    <input type="text" spellcheck="false" autocapitalize="off" value=fen.get_untracked() node_ref=bind_text(fen) />
                </label>
            </div>
            <div class="tools">
                <Tool icon=Icon::Restart label="Reset" action=move || state.reset() />
                <Tool icon=Icon::Bin label="Clear" action=move || state.edit(Setup::clear) />
                <Tool icon=Icon::Flip label="Flip" action=move || bottom.update(|bottom| *bottom = !*bottom) />
                <a
                    class="tool"
                    role="link"
                    aria-disabled=move || (!is_usable.get()).then_some("true")
                    href=move || is_usable.get().then(|| paths::position(paths::ANALYSIS, variant.get(), &fen.read()))
                >
                    {Icon::Lens.view()}
                    <span>"Analyse"</span>
                </a>
                <AddToStudy chapter=as_chapter enabled=is_usable />
                <NewGame origin enabled=is_playable />
            </div>
        </section>
    }
}

fn remark(outcome: Outcome, drops_a_right: bool) -> &'static str {
    match outcome {
        Outcome::Ongoing if drops_a_right => {
            "The position is valid. Castling is dropped if the king or rook is off its starting square."
        }
        Outcome::Ongoing => "The position is valid.",
        Outcome::Checkmate => "The position is valid, and is checkmate.",
        Outcome::NoMoves => "The position is valid, and the side to move has lost.",
        _ => "The position is valid, and is already a draw.",
    }
}
