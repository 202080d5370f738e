//! The dialog that starts a game. It opens with the choices of the game on the board, or else with those of
//! the last game.

mod ballot_choice;
mod clock_choice;
mod engine_choice;
mod start_button;

use engine::Color;
use engine::search::Level;
use leptos::prelude::*;
use leptos_router::hooks::use_navigate;
use model::{Choices, Player, Sides, TimeControl, Variant};

use crate::api;
use crate::flow::{For, Show, live};
use crate::settings::Settings;
use crate::task::{on_change, spawn_for};
use crate::widgets::{DialogHandle, Icon, Modal, NameField, RulesChoice, Segments, Tool, busy};
use ballot_choice::BallotChoice;
use clock_choice::ClockChoice;
use engine_choice::EngineChoice;
pub use start_button::StartGameButton;

/// Who plays the new game.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    AgainstEngine,
    Friend,
    TwoPeople,
    TwoEngines,
}

/// The values of the dialog's fields.
#[derive(Clone, Copy)]
struct Form {
    mode: RwSignal<Mode>,
    /// The user's colour against the engine or a friend; `None` for a random one.
    color: RwSignal<Option<Color>>,
    opponent: RwSignal<Player>,
    /// White's engine when two play; `opponent` is then Black's.
    white_engine: RwSignal<Player>,
    variant: RwSignal<Variant>,
    clock: RwSignal<Option<TimeControl>>,
    is_coached: RwSignal<bool>,
    name: RwSignal<String>,
    fen: RwSignal<String>,
}

impl Form {
    fn new() -> Form {
        Form {
            mode: RwSignal::new(Mode::AgainstEngine),
            color: RwSignal::new(Some(Color::White)),
            opponent: RwSignal::new(Player::Level(Level::MIDDLE)),
            white_engine: RwSignal::new(Player::Level(Level::MIDDLE)),
            variant: RwSignal::default(),
            clock: RwSignal::default(),
            is_coached: RwSignal::default(),
            name: RwSignal::default(),
            fen: RwSignal::default(),
        }
    }

    /// Fills in the form from an earlier game's choices.
    fn fill_from(self, Choices { variant, players, clock, is_coached }: Choices, is_random: bool) {
        let engine = |color: Color| Some(players[color]).filter(|player| player.is_engine());
        self.mode.set(match (players.white, players.black) {
            (Player::Open, _) | (_, Player::Open) => Mode::Friend,
            (Player::Human, Player::Human) => Mode::TwoPeople,
            (Player::Human, _) | (_, Player::Human) => Mode::AgainstEngine,
            _ => Mode::TwoEngines,
        });
        let own = variant.sides().into_iter().find(|&color| players[color].is_human());
        self.color.set(own.or(Some(variant.style().first_mover)).filter(|_| !is_random));
        if let Some(player) = engine(Color::Black).or(engine(Color::White)) {
            self.opponent.set(player);
        }
        if let Some(player) = engine(Color::White) {
            self.white_engine.set(player);
        }
        self.variant.set(variant);
        self.clock.set(clock);
        self.is_coached.set(is_coached);
    }

    fn start_from(self, StartPosition { variant, fen, turn }: StartPosition) {
        self.variant.set(variant);
        self.fen.set(fen);
        self.color.set(Some(turn));
    }

    /// Selects the level that the user last played, unless they choose another before the server answers.
    fn select_last_level(self) {
        spawn_for(self.opponent, async move {
            let last = api::home(Some(self.variant.get())).await.ok().and_then(|home| home.last_level);
            if let Some(level) = last.filter(|_| self.opponent.get() == Player::Level(Level::MIDDLE)) {
                self.opponent.set(Player::Level(level));
            }
        });
    }

    fn choices(self) -> Choices {
        let random_color = || if js_sys::Math::random() < 0.5 { Color::White } else { Color::Black };
        let (white, black) = match (self.mode.get(), self.color.get().unwrap_or_else(random_color)) {
            (Mode::AgainstEngine, Color::White) => (Player::Human, self.opponent.get()),
            (Mode::AgainstEngine, Color::Black) => (self.opponent.get(), Player::Human),
            (Mode::Friend, Color::White) => (Player::Human, Player::Open),
            (Mode::Friend, Color::Black) => (Player::Open, Player::Human),
            (Mode::TwoPeople, _) => (Player::Human, Player::Human),
            (Mode::TwoEngines, _) => (self.white_engine.get(), self.opponent.get()),
        };
        let is_coached = self.is_coached.get() && self.mode.get() == Mode::AgainstEngine;
        Choices {
            variant: self.variant.get(),
            players: Sides { white, black },
            clock: self.clock.get(),
            is_coached,
        }
    }
}

/// A position to play on from.
#[derive(Clone, PartialEq)]
pub struct StartPosition {
    pub variant: Variant,
    pub fen: String,
    pub turn: Color,
}

/// The "New game" button and its dialog. With an `origin`, the button is "Play on" and the game starts from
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
        let fen = Some(form.fen.get()).filter(|fen| !fen.trim().is_empty());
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
    let engine_of = move |color: Color| match color {
        Color::White => view! { <EngineChoice label="White's level" player=form.white_engine /> },
        Color::Black => view! { <EngineChoice label="Black's level" player=form.opponent /> },
    };
    let is_open = RwSignal::new(false);
    let open = move || {
        error.set(None);
        is_open.set(true);
        if let Some(origin) = origin {
            form.start_from(origin.get());
            form.select_last_level();
        }
        dialog.open();
    };
    let origin_variant = Memo::new(move |_| origin.map(|origin| origin.read().variant));
    let icon = if origin.is_some() { Icon::Resume } else { Icon::Plus };
    let label = if origin.is_some() { "Play on" } else { "New game" };
    view! {
        <Tool icon label action=open enabled />
        <Modal dialog title="new-game-title">
            <form class="new-game" on:submit=submit>
                <h2 id="new-game-title">"New game"</h2>
                {live(move || view! { <RulesChoice variant=form.variant same_board_as=origin_variant.get() /> })}
                <Segments
                    legend="Players"
                    options=vec![
                        (Mode::AgainstEngine, "The engine"),
                        (Mode::Friend, "A friend, by link"),
                        (Mode::TwoPeople, "Two at this board"),
                        (Mode::TwoEngines, "Two engines"),
                    ]
                    chosen=form.mode
                    choose=move |mode| form.mode.set(mode)
                />
                <Show when=move || matches!(form.mode.get(), Mode::AgainstEngine | Mode::Friend)>
                    <Segments
                        legend="Your colour"
                        options=vec![(Some(Color::White), "White"), (None, "Random"), (Some(Color::Black), "Black")]
                        chosen=form.color
                        choose=move |color| form.color.set(color)
                    />
                </Show>
                <Show when=move || form.mode.get() == Mode::AgainstEngine>
                    <EngineChoice label="Difficulty" player=form.opponent />
                </Show>
                <Show when=move || form.mode.get() == Mode::Friend>
                    <NameField name=form.name />
                </Show>
                <Show when=move || form.mode.get() == Mode::TwoEngines>
                    <For each=move || form.variant.get().sides() key=|color| *color children=engine_of />
                </Show>
                <ClockChoice clock=form.clock />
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
                <label class="field fen">
                    "Start from a FEN (optional)"
                    <input type="text" placeholder="The usual start" spellcheck="false" autocapitalize="off" bind:value=form.fen />
                </label>
                <div role="alert">{live(move || error.get().map(|message| view! { <p class="notice">{message}</p> }))}</div>
                <div class="actions" >
                    <button type="button" class="button" on:click=move |_| dialog.close()>"Cancel"</button>
                    <button type="submit" class="button primary" aria-busy=move || busy(is_sending.get())>"Start game"</button>
                </div>
            </form>
        </Modal>
    }
}
