//! The user's preferences. They live in a cookie, so that the server renders the first page in the
//! right theme and size, and nothing flashes or shifts when it hydrates.

mod cookie;
mod menu;

use std::ops::RangeInclusive;

use leptos::prelude::*;
use model::Analysis;
use strum::{EnumString, IntoStaticStr, VariantArray};

pub use menu::SettingsMenu;

/// The site's colour scheme.
#[derive(Clone, Copy, Debug, PartialEq, EnumString, IntoStaticStr, VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum Theme {
    System,
    Light,
    Dark,
}

impl Theme {
    /// The name used in the cookie and the style sheet.
    pub fn name(self) -> String {
        <&str>::from(self).to_ascii_lowercase()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, EnumString, IntoStaticStr, VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum BoardColors {
    Walnut,
    Olive,
    Aegean,
    Marble,
}

impl BoardColors {
    /// The name used in the cookie and the style sheet.
    pub fn name(self) -> String {
        <&str>::from(self).to_ascii_lowercase()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, EnumString, IntoStaticStr, VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum PieceSet {
    Classic,
    Modern,
}

impl PieceSet {
    /// The name used in the cookie and the style sheet.
    pub fn name(self) -> String {
        <&str>::from(self).to_ascii_lowercase()
    }

    pub fn folder(self) -> &'static str {
        match self {
            PieceSet::Classic => "/pieces",
            PieceSet::Modern => "/pieces/modern",
        }
    }
}

/// The user's preferences in this browser.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub theme: Theme,
    pub board: BoardColors,
    pub pieces: PieceSet,
    /// The board's width, as a percentage of the largest that fits the window.
    pub size: u32,
    pub sound: bool,
    /// Whether the play page shows the evaluation bar.
    pub evaluation: bool,
    /// Whether the engine runs on the analysis board.
    pub engine: bool,
    /// How many lines the engine shows on the analysis board.
    pub lines: usize,
    /// Whether a pawn that is dragged onto its neighbour becomes a rook without asking.
    pub quick_rook: bool,
    /// Whether the user chose a random colour for their last new game. The game itself does not record that.
    pub random_color: bool,
    /// Whether a checkers board shows the numbers of its squares.
    pub numbers: bool,
    /// Whether the coach speaks in a coached game, and coaches a newcomer's first game.
    pub coach: bool,
    /// Whether the library lists its games in a table, and not as cards.
    pub table: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            theme: Theme::System,
            board: BoardColors::Walnut,
            pieces: PieceSet::Classic,
            size: 100,
            sound: true,
            evaluation: false,
            engine: true,
            lines: 3,
            quick_rook: false,
            random_color: false,
            numbers: true,
            coach: true,
            table: false,
        }
    }
}

impl Settings {
    const SIZES: RangeInclusive<u32> = 50..=100;

    /// Loads the settings into context.
    pub fn provide() -> SharedSettings {
        let settings = RwSignal::new(cookie::load(Settings::default()));
        let settings = SharedSettings(settings);
        // Saving on every visit keeps the cookie from expiring.
        Effect::new(move || cookie::save(cookie::load(settings.get_untracked())));
        provide_context(settings);
        settings
    }

    pub fn current() -> SharedSettings {
        expect_context()
    }

    pub fn set_lines(&mut self, text: &str) {
        self.lines = text.parse().unwrap_or(self.lines).clamp(1, Analysis::MAX_LINES);
    }

    pub fn resize(&mut self, percent: u32) {
        self.size = percent.clamp(*Settings::SIZES.start(), *Settings::SIZES.end());
    }
}

/// The settings of this tab, as a signal. All tabs share one cookie.
#[derive(Clone, Copy)]
pub struct SharedSettings(RwSignal<Settings>);

impl SharedSettings {
    pub fn get(self) -> Settings {
        self.0.get()
    }

    pub fn get_untracked(self) -> Settings {
        self.0.get_untracked()
    }

    /// Changes the settings and saves them. The cookie is read again first, since another tab may have
    /// changed it.
    pub fn change(self, change: impl FnOnce(&mut Settings)) {
        let mut settings = cookie::load(self.get_untracked());
        change(&mut settings);
        cookie::save(settings);
        self.0.set(settings);
    }
}
