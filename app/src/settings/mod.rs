//! The user's preferences. They live in a cookie, so that the server renders the first page in the
//! right theme and size, and nothing flashes or shifts when it hydrates.

mod cookie;
mod menu;
mod name;

use std::ops::RangeInclusive;

use leptos::prelude::*;
pub use menu::SettingsMenu;
use model::Analysis;
pub use name::{NameField, PlayerName};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Theme {
    System,
    Light,
    Dark,
}

impl Theme {
    const ALL: [(Theme, &str); 3] =
        [(Theme::System, "System"), (Theme::Light, "Light"), (Theme::Dark, "Dark")];

    pub fn name(self) -> String {
        Theme::ALL[self as usize].1.to_ascii_lowercase()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BoardColors {
    Walnut,
    Olive,
    Aegean,
    Marble,
}

impl BoardColors {
    const ALL: [(BoardColors, &str); 4] = [
        (BoardColors::Walnut, "Walnut"),
        (BoardColors::Olive, "Olive"),
        (BoardColors::Aegean, "Aegean"),
        (BoardColors::Marble, "Marble"),
    ];

    pub fn name(self) -> String {
        BoardColors::ALL[self as usize].1.to_ascii_lowercase()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PieceSet {
    Classic,
    Modern,
}

impl PieceSet {
    const ALL: [(PieceSet, &str); 2] = [(PieceSet::Classic, "Classic"), (PieceSet::Modern, "Modern")];

    pub fn name(self) -> String {
        PieceSet::ALL[self as usize].1.to_ascii_lowercase()
    }

    pub fn folder(self) -> &'static str {
        ["/pieces", "/pieces/modern"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub theme: Theme,
    pub board: BoardColors,
    pub pieces: PieceSet,
    /// The board's width, as a percentage of the largest that fits the window.
    pub size: u32,
    pub sound: bool,
    pub evaluation: bool,
    /// Whether the engine runs on the analysis board, and how many lines it shows.
    pub engine: bool,
    pub lines: usize,
    /// Whether a pawn that is dragged onto its neighbour becomes a rook without asking.
    pub quick_rook: bool,
    /// Whether the last new game had a random colour, which the game itself does not show.
    pub random_color: bool,
    /// Whether a checkers board shows the numbers of its squares.
    pub numbers: bool,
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

/// The settings of this tab. Every tab writes the one cookie.
#[derive(Clone, Copy)]
pub struct SharedSettings(RwSignal<Settings>);

impl SharedSettings {
    pub fn get(self) -> Settings {
        self.0.get()
    }

    pub fn get_untracked(self) -> Settings {
        self.0.get_untracked()
    }

    /// It starts from the cookie, which another tab may have changed.
    pub fn change(self, change: impl FnOnce(&mut Settings)) {
        let mut settings = cookie::load(self.get_untracked());
        change(&mut settings);
        cookie::save(settings);
        self.0.set(settings);
    }
}
