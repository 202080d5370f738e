//! The values of the New game dialog's fields.

use engine::Color;
use engine::search::Level;
use leptos::prelude::*;
use model::{Choices, Odds, Player, Sides, TimeControl, Variant};

use crate::api;
use crate::task::spawn_for;

const USUAL_OPPONENT: Player = Player::Level(Level::MIDDLE);

/// Who plays the new game.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    AgainstEngine,
    Friend,
    TwoPeople,
    TwoEngines,
}

/// A position to play from.
#[derive(Clone, PartialEq)]
pub struct StartPosition {
    pub variant: Variant,
    pub fen: String,
    pub turn: Color,
}

#[derive(Clone, Copy)]
pub struct Form {
    pub mode: RwSignal<Mode>,
    /// The user's colour against the engine or a friend; `None` for a random one.
    pub color: RwSignal<Option<Color>>,
    pub opponent: RwSignal<Player>,
    /// White's engine when two play; `opponent` is then Black's.
    pub white_engine: RwSignal<Player>,
    /// The rating at which the engine matches the user, once the server has said.
    pub matched_rating: RwSignal<Option<i32>>,
    pub variant: RwSignal<Variant>,
    pub clock: RwSignal<Option<TimeControl>>,
    pub is_coached: RwSignal<bool>,
    pub odds: RwSignal<Option<Odds>>,
    pub name: RwSignal<String>,
    pub fen: RwSignal<String>,
}

impl Form {
    pub fn new() -> Form {
        Form {
            mode: RwSignal::new(Mode::AgainstEngine),
            color: RwSignal::new(Some(Color::White)),
            opponent: RwSignal::new(USUAL_OPPONENT),
            white_engine: RwSignal::new(USUAL_OPPONENT),
            matched_rating: RwSignal::default(),
            variant: RwSignal::default(),
            clock: RwSignal::default(),
            is_coached: RwSignal::default(),
            odds: RwSignal::default(),
            name: RwSignal::default(),
            fen: RwSignal::default(),
        }
    }

    /// Fills in the form from an earlier game's choices.
    pub fn fill_from(self, Choices { variant, players, clock, is_coached, odds }: Choices, is_random: bool) {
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
        self.odds.set(odds);
    }

    pub fn start_from(self, StartPosition { variant, fen, turn }: StartPosition) {
        self.variant.set(variant);
        self.fen.set(fen);
        self.color.set(Some(turn));
    }

    /// Asks the server for the user's rating in the chosen variant. With `selects_last_level`, it also selects the
    /// level that the user last played, unless they choose another before the server answers.
    pub fn fetch_opponents(self, selects_last_level: bool) {
        spawn_for(self.opponent, async move {
            let variant = self.variant.get();
            let Ok(home) = api::home(Some(variant)).await else { return };
            if variant != self.variant.get() {
                return;
            }
            self.matched_rating.set(Some(home.matched_rating));
            for engine in [self.opponent, self.white_engine] {
                if matches!(engine.get(), Player::Matched(_)) {
                    engine.set(Player::Matched(home.matched_rating));
                }
            }
            if let Some(level) =
                home.last_level.filter(|_| selects_last_level && self.opponent.get() == USUAL_OPPONENT)
            {
                self.opponent.set(Player::Level(level));
            }
        });
    }

    /// The engines that will play, each with the word for its side if there are two.
    pub fn engines(self) -> Vec<(Option<Color>, RwSignal<Player>)> {
        let of = |color| (Some(color), if color == Color::White { self.white_engine } else { self.opponent });
        match self.mode.get() {
            Mode::AgainstEngine => vec![(None, self.opponent)],
            Mode::TwoEngines => self.variant.get().sides().map(of).into(),
            Mode::Friend | Mode::TwoPeople => Vec::new(),
        }
    }

    pub fn start_fen(self) -> Option<String> {
        Some(self.fen.get()).filter(|fen| !fen.trim().is_empty())
    }

    /// Whether the engine could give odds, if the game began at the usual start.
    pub fn offers_odds(self) -> bool {
        self.mode.get() == Mode::AgainstEngine && self.variant.get() != Variant::Checkers
    }

    /// Whether a field under "Advanced" has a value, which must then not be hidden.
    pub fn is_advanced(self) -> bool {
        self.start_fen().is_some()
            || self.mode.get() == Mode::TwoEngines
            || self.engines().iter().any(|(_, engine)| matches!(engine.get(), Player::Custom { .. }))
    }

    pub fn choices(self) -> Choices {
        let random_color = || if js_sys::Math::random() < 0.5 { Color::White } else { Color::Black };
        let (white, black) = match (self.mode.get(), self.color.get().unwrap_or_else(random_color)) {
            (Mode::AgainstEngine, Color::White) => (Player::Human, self.opponent.get()),
            (Mode::AgainstEngine, Color::Black) => (self.opponent.get(), Player::Human),
            (Mode::Friend, Color::White) => (Player::Human, Player::Open),
            (Mode::Friend, Color::Black) => (Player::Open, Player::Human),
            (Mode::TwoPeople, _) => (Player::Human, Player::Human),
            (Mode::TwoEngines, _) => (self.white_engine.get(), self.opponent.get()),
        };
        Choices {
            variant: self.variant.get(),
            players: Sides { white, black },
            clock: self.clock.get(),
            is_coached: self.is_coached.get() && self.mode.get() == Mode::AgainstEngine,
            odds: self.odds.get().filter(|_| self.offers_odds() && self.start_fen().is_none()),
        }
    }
}
