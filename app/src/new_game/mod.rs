//! The dialog that starts a game. It opens with the choices of the game on the board, or else with those of
//! the last game.

mod advanced;
mod ballot_choice;
mod clock_choice;
mod form;
mod opponent_choice;
mod start_button;

use engine::Color;
use leptos::prelude::*;
use leptos_router::hooks::use_navigate;
use model::Choices;

use crate::flow::{For, Show, live};
use crate::settings::Settings;
use crate::task::{on_change, spawn_for};
use crate::widgets::{DialogHandle, Icon, Modal, NameField, RulesChoice, Segments, Tool, busy};
use advanced::Advanced;
use ballot_choice::BallotChoice;
pub use clock_choice::ClockChoice;
pub use form::StartPosition;
use form::{Form, Mode};
use opponent_choice::{OddsChoice, OpponentChoice};
pub use start_button::StartGameButton;

/// The "New game" button and its dialog. With an `origin`, the button is "Play from here" and the game starts from
/// that position.
#[component]
pub fn NewGame(
    #[prop(optional)] defaults: Option<Choices>,
    #[prop(optional)] origin: Option<Signal<StartPosition>>,
    #[prop(default = true.into())] enabled: Signal<bool>,
) -> impl IntoView {
    let dialog = DialogHandle::default();
    let form = Form::new();
    let settings = Settings::current();
    if let Some(choices) = defaults {
        form.fill_from(choices, settings.get_untracked().random_color);
    }
    // Black moves first in checkers. Swapping the colour lets a user who chose to move first still do so.
    on_change(
        move || form.variant.get().style().first_mover,
        move |now, before| {
            form.color.update(|color| *color = color.map(|own| if now == before { own } else { !own }));
        },
    );
    on_change(move || form.variant.get(), move |_, _| form.fetch_opponents(false));
    let error = RwSignal::new(None::<String>);
    let is_sending = RwSignal::new(false);

    let navigate = StoredValue::new(use_navigate());
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        if std::mem::replace(&mut is_sending.write(), true) {
            return;
        }
        let navigate = navigate.get_value();
        let choices = form.choices();
        settings.change(|own| {
            own.random_color = form.color.get().is_none();
            own.coach |= choices.is_coached;
        });
        let fen = form.start_fen();
        let name = (form.mode.get() == Mode::Friend).then(|| form.name.get());
        spawn_for(error, async move {
            error.set(None);
            match start_button::start(choices, fen, name).await {
                Ok(address) => {
                    dialog.close();
                    navigate(&address, Default::default());
                }
                Err(failure) => {
                    error.set(Some(failure.message));
                    dialog.scroll_to_end();
                }
            }
            is_sending.set(false);
        });
    };
    let is_open = RwSignal::new(false);
    let open = move || {
        error.set(None);
        is_open.set(true);
        if let Some(origin) = origin {
            form.start_from(origin.get());
        }
        form.fetch_opponents(origin.is_some());
        dialog.open();
    };
    let origin_variant = Memo::new(move |_| origin.map(|origin| origin.read().variant));
    let icon = if origin.is_some() { Icon::Resume } else { Icon::Plus };
    let label = if origin.is_some() { "Play from here" } else { "New game" };
    view! {
        <Tool icon label action=open enabled />
        <Modal dialog title="new-game-title">
            <form class="new-game" on:submit=submit>
                <h2 id="new-game-title">"New game"</h2>
                <div>
                    {live(move || view! { <RulesChoice variant=form.variant same_board_as=origin_variant.get() /> })}
                    <Segments
                        legend="Play against"
                        options=vec![
                            (Mode::AgainstEngine, "The engine"),
                            (Mode::Friend, "A friend, by link"),
                            (Mode::TwoPeople, "Two at this board"),
                        ]
                        chosen=form.mode
                        choose=move |mode| form.mode.set(mode)
                    />
                    <For each=move || form.engines() key=|(side, _)| *side children=move |(side, player)| view! { <OpponentChoice form side player /> } />
                    <Show when=move || form.mode.get() == Mode::Friend>
                        <NameField name=form.name />
                    </Show>
                </div>
                <div>
                    <Show when=move || matches!(form.mode.get(), Mode::AgainstEngine | Mode::Friend)>
                        <Segments
                            legend="Your colour"
                            options=vec![(Some(Color::White), "White"), (None, "Random"), (Some(Color::Black), "Black")]
                            chosen=form.color
                            choose=move |color| form.color.set(color)
                        />
                    </Show>
                    <div class="terms">
                        <ClockChoice clock=form.clock />
                        <Show when=move || form.offers_odds() && origin.is_none()>
                            <OddsChoice form />
                        </Show>
                    </div>
                    {live(move || {
                        let variant = form.variant.get();
                        (variant.style().has_ballots && origin.is_none()).then(|| view! { <BallotChoice variant fen=form.fen is_open /> })
                    })}
                    <Show when=move || form.mode.get() == Mode::AgainstEngine>
                        <label class="tick coached">
                            <input type="checkbox" bind:checked=form.is_coached />
                            "With the coach (unrated)"
                        </label>
                    </Show>
                    <Advanced form />
                </div>
                <div role="alert">{live(move || error.get().map(|message| view! { <p class="notice">{message}</p> }))}</div>
                <div class="actions" >
                    <button type="button" class="button" on:click=move |_| dialog.close()>"Cancel"</button>
                    <button type="submit" class="button primary" aria-busy=move || busy(is_sending.get())>"Start game"</button>
                </div>
            </form>
        </Modal>
    }
}
