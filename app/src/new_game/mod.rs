//! The dialog that starts a game. It opens with the choices of the game on the board, or with a position to play on from.

mod clock_choice;
mod engine_choice;

use engine::Color;
use engine::search::Level;
use leptos::prelude::*;
use leptos_router::hooks::use_navigate;
use model::{Player, Snapshot, TimeControl, Variant};

use crate::api;
use crate::flow::{For, Show, live};
use crate::paths;
use crate::settings::{NameField, PlayerName};
use crate::task::{on_change, spawn_for};
use crate::widgets::{DialogHandle, Icon, Modal, RulesChoice, Segments, Tool};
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

    fn copy(self, game: &Snapshot) {
        let engine = |color: Color| Some(game.player(color)).filter(|player| player.is_engine());
        self.mode.set(match (game.white.is_human(), game.black.is_human()) {
            _ if game.friends.is_some() => Mode::Friend,
            (true, true) if game.is_host => Mode::TwoPeople,
            (false, false) => Mode::TwoEngines,
            _ => Mode::AgainstEngine,
        });
        self.color.set(game.own_side().or(Some(game.variant.style().first_mover)));
        engine(Color::Black).or(engine(Color::White)).inspect(|&player| self.opponent.set(player));
        engine(Color::White).inspect(|&player| self.white_engine.set(player));
        self.variant.set(game.variant);
        self.clock.set(game.clock.map(|clock| clock.control));
    }

    fn start_from(self, StartPosition { variant, fen, turn }: StartPosition) {
        self.variant.set(variant);
        self.fen.set(fen);
        self.color.set(Some(turn));
    }

    /// White, then Black.
    fn players(self) -> (Player, Player) {
        let toss = || if js_sys::Math::random() < 0.5 { Color::White } else { Color::Black };
        match (self.mode.get(), self.color.get().unwrap_or_else(toss)) {
            (Mode::AgainstEngine, Color::White) => (Player::Human, self.opponent.get()),
            (Mode::AgainstEngine, Color::Black) => (self.opponent.get(), Player::Human),
            (Mode::Friend, Color::White) => (Player::Human, Player::Open),
            (Mode::Friend, Color::Black) => (Player::Open, Player::Human),
            (Mode::TwoPeople, _) => (Player::Human, Player::Human),
            (Mode::TwoEngines, _) => (self.white_engine.get(), self.opponent.get()),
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

#[component]
pub fn NewGame(
    #[prop(optional)] like: Option<RwSignal<Snapshot>>,
    #[prop(optional)] origin: Option<Signal<StartPosition>>,
    #[prop(default = true.into())] enabled: Signal<bool>,
) -> impl IntoView {
    let (dialog, form) = (DialogHandle::default(), Form::new());
    like.inspect(|game| form.copy(&game.read_untracked()));
    // Whoever was to move first in one game expects to in the other.
    on_change(
        move || form.variant.get().style().first_mover,
        move |now, before| {
            form.color.update(|color| *color = color.map(|own| if now == before { own } else { !own }));
        },
    );
    let (error, is_sending) = (RwSignal::new(None::<String>), StoredValue::new(false));

    let navigate = StoredValue::new(use_navigate());
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        if std::mem::replace(&mut is_sending.write_value(), true) {
            return;
        }
        let (navigate, (white, black)) = (navigate.get_value(), form.players());
        let fen = Some(form.fen.get()).filter(|fen| !fen.trim().is_empty());
        let name = (form.mode.get() == Mode::Friend).then(|| form.name.keep());
        spawn_for(error, async move {
            match api::new_game(form.variant.get(), fen, white, black, form.clock.get(), name).await {
                Ok(game) => {
                    dialog.close();
                    navigate(&paths::game(&game.id.unwrap_or_default()), Default::default());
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
        origin.inspect(|origin| form.start_from(origin.get()));
        dialog.open();
    };
    view! {
        {match origin {
            Some(_) => view! { <Tool icon=Icon::Resume label="Play on" action=open enabled /> }.into_any(),
            None => view! { <button type="button" class="button primary" on:click=move |_| open()>"New game"</button> }.into_any(),
        }}
        <Modal dialog title="new-game-title">
            <form on:submit=submit>
                <h2 id="new-game-title">"New game"</h2>
                <RulesChoice variant=form.variant offered=if origin.is_some() { |own| own.style().has_analysis } else { |_| true } />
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
                <label class="field">
                    "Start from a FEN (optional)"
                    <input type="text" placeholder="The usual start" spellcheck="false" autocapitalize="off" bind:value=form.fen />
                </label>
                <div role="alert">{live(move || error.get().map(|message| view! { <p class="notice">{message}</p> }))}</div>
                <div class="actions">
                    <button type="button" class="button" on:click=move |_| dialog.close()>"Cancel"</button>
                    <button type="submit" class="button primary">"Start game"</button>
                </div>
            </form>
        </Modal>
    }
}
