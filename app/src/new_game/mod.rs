//! The dialog that starts a game. It opens with the choices of the game on the board, or else with the last ones.

mod ballot_choice;
mod challenge;
mod clock_choice;
mod engine_choice;

use engine::Color;
use engine::search::Level;
use leptos::prelude::*;
use leptos_router::hooks::use_navigate;
use model::{Choices, Player, Sides, TimeControl, Variant};

use crate::api;
use crate::flow::{For, Show, live};
use crate::settings::{NameField, PlayerName, Settings};
use crate::task::{on_change, spawn_for};
use crate::widgets::{DialogHandle, Icon, Modal, RulesChoice, Segments, Tool};
use ballot_choice::BallotChoice;
pub use challenge::Challenge;
use clock_choice::ClockChoice;
use engine_choice::EngineChoice;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    AgainstEngine,
    Friend,
    TwoPeople,
    TwoEngines,
}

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
    name: PlayerName,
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
            name: PlayerName::new(),
            fen: RwSignal::default(),
        }
    }

    fn copy(self, Choices { variant, players, clock }: Choices, is_random: bool) {
        let engine = |color: Color| Some(players[color]).filter(|player| player.is_engine());
        self.mode.set(match (players.white, players.black) {
            (Player::Open, _) | (_, Player::Open) => Mode::Friend,
            (Player::Human, Player::Human) => Mode::TwoPeople,
            (Player::Human, _) | (_, Player::Human) => Mode::AgainstEngine,
            _ => Mode::TwoEngines,
        });
        let own = variant.sides().into_iter().find(|&color| players[color].is_human());
        self.color.set(own.or(Some(variant.style().first_mover)).filter(|_| !is_random));
        engine(Color::Black).or(engine(Color::White)).inspect(|&player| self.opponent.set(player));
        engine(Color::White).inspect(|&player| self.white_engine.set(player));
        self.variant.set(variant);
        self.clock.set(clock);
    }

    fn start_from(self, StartPosition { variant, fen, turn }: StartPosition) {
        self.variant.set(variant);
        self.fen.set(fen);
        self.color.set(Some(turn));
    }

    /// Offers the level that they last played, unless they have chosen another by then.
    fn recall_opponent(self) {
        spawn_for(self.opponent, async move {
            let last = api::home(Some(self.variant.get())).await.ok().and_then(|home| home.last_level);
            if let Some(level) = last.filter(|_| self.opponent.get() == Player::Level(Level::MIDDLE)) {
                self.opponent.set(Player::Level(level));
            }
        });
    }

    fn choices(self) -> Choices {
        let toss = || if js_sys::Math::random() < 0.5 { Color::White } else { Color::Black };
        let (white, black) = match (self.mode.get(), self.color.get().unwrap_or_else(toss)) {
            (Mode::AgainstEngine, Color::White) => (Player::Human, self.opponent.get()),
            (Mode::AgainstEngine, Color::Black) => (self.opponent.get(), Player::Human),
            (Mode::Friend, Color::White) => (Player::Human, Player::Open),
            (Mode::Friend, Color::Black) => (Player::Open, Player::Human),
            (Mode::TwoPeople, _) => (Player::Human, Player::Human),
            (Mode::TwoEngines, _) => (self.white_engine.get(), self.opponent.get()),
        };
        Choices { variant: self.variant.get(), players: Sides { white, black }, clock: self.clock.get() }
    }
}

/// A position to play on from.
#[derive(Clone, PartialEq)]
pub struct StartPosition {
    pub variant: Variant,
    pub fen: String,
    pub turn: Color,
}

#[component]
pub fn NewGame(
    #[prop(optional)] like: Option<Choices>,
    #[prop(optional)] origin: Option<Signal<StartPosition>>,
    #[prop(default = true.into())] enabled: Signal<bool>,
) -> impl IntoView {
    let dialog = DialogHandle::default();
    let form = Form::new();
    let settings = Settings::current();
    like.inspect(|&choices| form.copy(choices, settings.get_untracked().random_color));
    // Whoever was to move first in one game expects to in the other.
    on_change(
        move || form.variant.get().style().first_mover,
        move |now, before| {
            form.color.update(|color| *color = color.map(|own| if now == before { own } else { !own }));
        },
    );
    let error = RwSignal::new(None::<String>);
    let is_sending = StoredValue::new(false);

    let navigate = StoredValue::new(use_navigate());
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        if std::mem::replace(&mut is_sending.write_value(), true) {
            return;
        }
        let navigate = navigate.get_value();
        let choices = form.choices();
        settings.change(|own| own.random_color = form.color.get().is_none());
        let fen = Some(form.fen.get()).filter(|fen| !fen.trim().is_empty());
        let name = (form.mode.get() == Mode::Friend).then(|| form.name.keep());
        spawn_for(error, async move {
            match challenge::start(choices, fen, name).await {
                Ok(address) => {
                    dialog.close();
                    navigate(&address, Default::default());
                }
                Err(refusal) => error.set(Some(refusal.message)),
            }
            is_sending.set_value(false);
        });
    };
    let engine_of = move |color: Color| match color {
        Color::White => view! { <EngineChoice label="White's level" player=form.white_engine /> },
        Color::Black => view! { <EngineChoice label="Black's level" player=form.opponent /> },
    };
    let open = move || {
        error.set(None);
        if let Some(origin) = origin {
            form.start_from(origin.get());
            form.recall_opponent();
        }
        dialog.open();
    };
    let origin_variant = Memo::new(move |_| origin.map(|origin| origin.read().variant));
    let (icon, label) = if origin.is_some() { (Icon::Resume, "Play on") } else { (Icon::Plus, "New game") };
    view! {
        <Tool icon label action=open enabled />
        <Modal dialog title="new-game-title">
            <form on:submit=submit>
                <h2 id="new-game-title">"New game"</h2>
                {live(move || view! { <RulesChoice variant=form.variant like=origin_variant.get() /> })}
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
                <Show when=move || form.variant.get().style().has_ballots && origin.is_none()>
                    <BallotChoice variant=form.variant.get_untracked() fen=form.fen />
                </Show>
                <label class="field">
                    "Start from a FEN (optional)"
                    <input type="text" placeholder="The usual start" spellcheck="false" autocapitalize="off" bind:value=form.fen />
                </label>
                <div class="actions">
                    <div role="alert">{live(move || error.get().map(|message| view! { <p class="notice">{message}</p> }))}</div>
                    <button type="button" class="button" on:click=move |_| dialog.close()>"Cancel"</button>
                    <button type="submit" class="button primary">"Start game"</button>
                </div>
            </form>
        </Modal>
    }
}
