//! The editor's panel: the rest of the position, the server's verdict on it, and the ways onward.

use engine::Color;
use leptos::prelude::*;
use leptos_router::NavigateOptions;
use leptos_router::hooks::{use_location, use_navigate};
use model::{ApiError, Outcome, Snapshot, Variant};

use super::setup::{CASTLES, Setup};
use crate::flow::{Show, live};
use crate::new_game::{NewGame, StartPosition};
use crate::task::{on_change, retry_if_unreachable, spawn_for};
use crate::widgets::{Icon, RulesChoice, Segments, Tool, bind_text};
use crate::{api, paths};

#[component]
pub fn Panel(setup: RwSignal<Setup>, bottom: RwSignal<Color>) -> impl IntoView {
    // The field is the one source of the position. The board follows it, and rewrites it when it is edited.
    let variant = RwSignal::new(setup.read_untracked().variant);
    let fen = RwSignal::new(setup.read_untracked().fen());
    let shown = StoredValue::new(fen.get_untracked());
    on_change(
        move || fen.get(),
        move |typed, _| {
            // A pasted FEN may be of the other game.
            let mut variants = [variant.get_untracked()].into_iter().chain(Variant::ALL);
            if let Some(read) =
                variants.find_map(|own| Setup::read(own, typed)).filter(|_| *typed != shown.get_value())
            {
                variant.set(read.variant);
                shown.set_value(read.fen());
                setup.set(read);
            }
        },
    );
    on_change(
        move || setup.read().fen(),
        move |edited, _| {
            if *edited != shown.get_value() {
                shown.set_value(edited.clone());
                fen.set(edited.clone());
            }
        },
    );
    on_change(
        move || variant.get(),
        move |&now, &before| {
            setup.update(|own| {
                if own.variant.shares_board_with(now) { own.variant = now } else { *own = Setup::start(now) }
            });
            if !now.shares_board_with(before) {
                bottom.set(now.style().first_mover);
            }
        },
    );
    let verdict = judge(variant, fen);
    // Until its verdict comes, a position can be used: whoever is given it asks the server too.
    let is_usable = Signal::derive(move || !matches!(verdict.get(), Some(Err(_))));
    let origin = Signal::derive(move || StartPosition {
        variant: variant.get(),
        fen: fen.get(),
        turn: setup.read().turn,
    });
    let words = move || match verdict.get() {
        None => view! { <p class="sound checking">"Checking the position…"</p> }.into_any(),
        Some(Ok(position)) => view! { <p class="sound">{remark(&position, &setup.read())}</p> }.into_any(),
        Some(Err(error)) => {
            view! { <p class="notice">{error.message.replace("That FEN", "This position")}</p> }.into_any()
        }
    };
    let castle = move |(index, (_, label)): (usize, (char, &'static str))| {
        view! {
            <label>
                <input type="checkbox" prop:checked=move || setup.read().castling[index] on:change=move |event| setup.write().castling[index] = event_target_checked(&event) />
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
                    choose=move |color| setup.write().turn = color
                />
                <Show when=move || variant.get() != Variant::Checkers>
                    <fieldset class="castling">
                        <legend>"May still castle"</legend>
                        {CASTLES.into_iter().enumerate().map(castle).collect_view()}
                    </fieldset>
                </Show>
                <RulesChoice variant />
                <label class="field">
                    "FEN"
                    <input type="text" spellcheck="false" autocapitalize="off" value=fen.get_untracked() node_ref=bind_text(fen) />
                </label>
            </div>
            <div class="tools">
                <Tool icon=Icon::Restart label="Start" action=move || fen.set(Setup::start(variant.get()).fen()) />
                <Tool icon=Icon::Bin label="Clear" action=move || setup.write().clear() />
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
                <NewGame origin enabled=is_usable />
            </div>
        </section>
    }
}

/// The server's word on a position, or `None` while it is still about an earlier one.
fn judge(variant: RwSignal<Variant>, fen: RwSignal<String>) -> Memo<Option<Result<Snapshot, ApiError>>> {
    let judged = RwSignal::new(None);
    let retries = Trigger::new();
    let navigate = use_navigate();
    let question = move || (variant.get(), fen.get());
    let path = use_location().pathname;
    Effect::new(move || {
        retries.track();
        let asked = question();
        let navigate = navigate.clone();
        spawn_for(judged, async move {
            let answer = api::inspect(asked.0, Some(asked.1.clone()), None).await;
            if asked == question() && path.read().starts_with(paths::EDITOR) {
                match &answer {
                    // With the position in the address, a reload or the back button returns to it.
                    Ok(_) => navigate(
                        &paths::position(paths::EDITOR, asked.0, &asked.1),
                        NavigateOptions { replace: true, scroll: false, ..Default::default() },
                    ),
                    Err(error) => retry_if_unreachable(error, move || retries.notify()),
                }
                judged.set(Some((asked, answer)));
            }
        });
    });
    Memo::new(move |_| judged.get().filter(|(asked, _)| *asked == question()).map(|(_, answer)| answer))
}

fn remark(position: &Snapshot, setup: &Setup) -> &'static str {
    match position.outcome {
        Outcome::Ongoing
            if Setup::read(position.variant, &position.fen)
                .is_some_and(|kept| kept.castling != setup.castling) =>
        {
            "The position is valid. A castling right whose king or rook is not at home will be dropped."
        }
        Outcome::Ongoing => "The position is valid.",
        Outcome::Checkmate => "The position is valid, and is checkmate.",
        Outcome::NoMoves => "The position is valid, and the side to move has lost.",
        _ => "The position is valid, and is already a draw.",
    }
}
