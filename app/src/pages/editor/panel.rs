//! The editor's panel: the rest of the position, the server's verdict on it, and the ways onward.

use engine::Color;
use leptos::prelude::*;
use leptos_router::NavigateOptions;
use leptos_router::hooks::use_navigate;
use model::{ApiError, Outcome, Snapshot, Variant};

use super::setup::{CASTLES, Setup};
use crate::flow::live;
use crate::new_game::{NewGame, StartPosition};
use crate::task::{retry_if_unreachable, spawn_for};
use crate::widgets::{Icon, RulesChoice, Segments, Tool};
use crate::{api, paths};

#[component]
pub fn Panel(setup: RwSignal<Setup>, bottom: RwSignal<Color>, variant: Variant) -> impl IntoView {
    let (variant, fen) = (RwSignal::new(variant), Memo::new(move |_| setup.read().fen()));
    let (verdict, retries) = (RwSignal::new(None::<Result<Snapshot, ApiError>>), Trigger::new());
    // The question that the verdict answers, which lags behind the board by a moment.
    let (judged, navigate) = (RwSignal::new(None), use_navigate());
    Effect::new(move || {
        retries.track();
        let navigate = navigate.clone();
        let asked = (variant.get(), fen.get());
        spawn_for(verdict, async move {
            let answer = api::inspect(asked.0, Some(asked.1.clone()), None).await;
            if asked == (variant.get(), fen.get()) {
                match &answer {
                    // With the position in the address, a reload or the back button returns to it.
                    Ok(_) => navigate(
                        &paths::position(paths::EDITOR, asked.0, &asked.1),
                        NavigateOptions { replace: true, scroll: false, ..Default::default() },
                    ),
                    Err(error) => retry_if_unreachable(error, move || retries.notify()),
                }
                judged.set(Some(asked));
                verdict.set(Some(answer));
            }
        });
    });
    let load = move |fen: Option<String>| {
        spawn_for(verdict, async move {
            match api::inspect(variant.get(), fen, None).await {
                Ok(position) => {
                    setup.set(Setup::of(&position));
                    verdict.set(Some(Ok(position)));
                }
                Err(error) => verdict.set(Some(Err(error))),
            }
        });
    };
    let origin = Memo::new(move |_| {
        let position = verdict.get().filter(|_| judged.get() == Some((variant.get(), fen.get())))?.ok()?;
        Some(StartPosition { variant: position.variant, fen: position.fen, turn: position.turn })
    });
    let is_valid = Memo::new(move |_| origin.read().is_some());
    let last_valid =
        Memo::new(move |last: Option<&StartPosition>| origin.get().or(last.cloned()).unwrap_or_default());
    let words = move || match verdict.get()? {
        Ok(position) => Some(view! { <p class="sound">{remark(&position, &setup.read())}</p> }.into_any()),
        Err(error) => Some(
            view! { <p class="notice">{error.message.replace("That FEN", "This position")}</p> }.into_any(),
        ),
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
                <fieldset class="castling">
                    <legend>"May still castle"</legend>
                    {CASTLES.into_iter().enumerate().map(castle).collect_view()}
                </fieldset>
                <RulesChoice variant offered=|variant| variant.style().has_analysis />
                <label class="field">
                    "FEN"
                    <input type="text" spellcheck="false" autocapitalize="off" prop:value=fen on:change=move |event| load(Some(event_target_value(&event))) />
                </label>
            </div>
            <div class="tools">
                <Tool icon=Icon::Restart label="Start" action=move || load(None) />
                <Tool icon=Icon::Bin label="Clear" action=move || setup.write().clear() />
                <Tool icon=Icon::Flip label="Flip" action=move || bottom.update(|bottom| *bottom = !*bottom) />
                <a
                    class="tool"
                    role="link"
                    aria-disabled=move || (!is_valid.get()).then_some("true")
                    href=move || origin.get().map(|origin| paths::position(paths::ANALYSIS, origin.variant, &origin.fen))
                >
                    {Icon::Lens.view()}
                    <span>"Analyse"</span>
                </a>
                <NewGame origin=Signal::from(last_valid) enabled=Signal::from(is_valid) />
            </div>
        </section>
    }
}

fn remark(position: &Snapshot, setup: &Setup) -> &'static str {
    match position.outcome {
        Outcome::Ongoing if Setup::of(position).castling != setup.castling => {
            "The position is valid. A castling right whose king or rook is not at home will be dropped."
        }
        Outcome::Ongoing => "The position is valid.",
        Outcome::Checkmate => "The position is valid, and is checkmate.",
        _ => "The position is valid, and is already a draw.",
    }
}
