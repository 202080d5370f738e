//! The settings menu in the header.

use leptos::prelude::*;

use super::{BoardColors, Settings, Theme};
use crate::widgets::{Icon, Segments};

#[component]
pub fn SettingsMenu() -> impl IntoView {
    let settings = Settings::current();
    view! {
        <button type="button" class="tool" popovertarget="settings" title="Settings">
            {Icon::Sliders.view()}
            <span>"Settings"</span>
        </button>
        <div id="settings" class="settings card" popover="auto">
            <Segments
                legend="Theme"
                options=Theme::ALL.to_vec()
                chosen=move || settings.get().theme
                choose=move |theme| settings.change(|own| own.theme = theme)
            />
            <div class="swatches">
                <Segments
                    legend="Board"
                    options=BoardColors::ALL.to_vec()
                    chosen=move || settings.get().board
                    choose=move |board| settings.change(|own| own.board = board)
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
            <label class="switch">
                "Sound"
                <input
                    type="checkbox"
                    prop:checked=move || settings.get().sound
                    on:change=move |event| settings.change(|own| own.sound = event_target_checked(&event))
                />
            </label>
            <dl class="keys">
                <dt><kbd>"←"</kbd><kbd>"→"</kbd></dt>
                <dd>"Step through the moves"</dd>
                <dt><kbd>"B"</kbd></dt>
                <dd>"Walk the board with the arrow keys"</dd>
                <dt><kbd>"M"</kbd></dt>
                <dd>"Type a move"</dd>
                <dt><kbd>"F"</kbd></dt>
                <dd>"Flip the board"</dd>
            </dl>
        </div>
    }
}
