//! The settings menu in the header.

use leptos::prelude::*;
use strum::VariantArray;

use super::{BoardColors, PieceSet, Settings, Theme};
use crate::widgets::{Icon, Segments};

/// Returns every value of a setting, with its label.
fn options<T: VariantArray + Copy + Into<&'static str>>() -> Vec<(T, &'static str)> {
    T::VARIANTS.iter().map(|&value| (value, value.into())).collect()
}

/// The "Settings" button and its popover, which also lists the keyboard shortcuts.
#[component]
pub fn SettingsMenu() -> impl IntoView {
    let settings = Settings::current();
    let switch = move |label: &'static str, setting: fn(&mut Settings) -> &mut bool| {
        view! {
            <label class="switch">
                {label}
                <input
                    type="checkbox"
                    prop:checked=move || *setting(&mut settings.get())
                    on:change=move |event| settings.change(|own| *setting(own) = event_target_checked(&event))
                />
            </label>
        }
    };
    view! {
        <button type="button" class="tool" popovertarget="settings" title="Settings">
            {Icon::Sliders.view()}
            <span>"Settings"</span>
        </button>
        <div id="settings" class="settings card" popover="auto">
            <Segments
                legend="Theme"
                options={options::<Theme>()}
                chosen=move || settings.get().theme
                choose=move |theme| settings.change(|own| own.theme = theme)
            />
            <div class="swatches">
                <Segments
                    legend="Board"
                    options={options::<BoardColors>()}
                    chosen=move || settings.get().board
                    choose=move |board| settings.change(|own| own.board = board)
                />
            </div>
            <div class="piece-sets">
                <Segments
                    legend="Pieces"
                    options={options::<PieceSet>()}
                    chosen=move || settings.get().pieces
                    choose=move |pieces| settings.change(|own| own.pieces = pieces)
                />
            </div>
            <label class="field">
                "Board size"
                <input
                    type="range"
                    min=*Settings::SIZES.start()
                    max=*Settings::SIZES.end()
                    prop:value=move || settings.get().size
                    on:input=move |event| {
                        if let Ok(percent) = event_target_value(&event).parse() {
                            settings.change(|own| own.resize(percent));
                        }
                    }
                />
            </label>
            {switch("Sound", |own| &mut own.sound)}
            {switch("Drag pawn onto pawn to make a rook", |own| &mut own.quick_rook)}
            {switch("Square numbers in checkers", |own| &mut own.numbers)}
            <dl class="keys">
                <dt><kbd>"←"</kbd><kbd>"→"</kbd></dt>
                <dd>"Step through the moves"</dd>
                <dt><kbd>"B"</kbd></dt>
                <dd>"Play on the board with the arrow keys"</dd>
                <dt><kbd>"M"</kbd></dt>
                <dd>"Type a move"</dd>
                <dt><kbd>"F"</kbd></dt>
                <dd>"Flip the board"</dd>
            </dl>
        </div>
    }
}
