//! A button that starts a game at once.

use leptos::prelude::*;
use leptos_router::hooks::use_navigate;
use model::{ApiError, Choices};

use crate::flow::live;
use crate::task::spawn_for;
use crate::widgets::busy;
use crate::{api, paths};

/// Creates a game, and returns its address.
pub async fn start(choices: Choices, fen: Option<String>, name: Option<String>) -> Result<String, ApiError> {
    let Choices { variant, players, clock, is_coached, odds } = choices;
    let game = api::new_game(variant, fen, players.white, players.black, clock, name, Some(is_coached), odds)
        .await?;
    Ok(paths::game(&game.id.unwrap_or_default()))
}

/// A button that starts a game with the given choices, without opening the dialog.
#[component]
pub fn StartGameButton(
    choices: Choices,
    #[prop(optional_no_strip)] fen: Option<String>,
    button_class: &'static str,
    children: Children,
) -> impl IntoView {
    let error = RwSignal::new(None::<String>);
    let is_sending = RwSignal::new(false);
    let navigate = use_navigate();
    let begin = move |_| {
        if std::mem::replace(&mut is_sending.write(), true) {
            return;
        }
        let navigate = navigate.clone();
        let fen = fen.clone();
        spawn_for(error, async move {
            match start(choices, fen, None).await {
                Ok(address) => navigate(&address, Default::default()),
                Err(failure) => error.set(Some(failure.message)),
            }
            is_sending.set(false);
        });
    };
    view! {
        <button type="button" class=button_class aria-busy=move || busy(is_sending.get()) on:click=begin>{children()}</button>
        {live(move || error.get().map(|message| view! { <p class="notice" role="alert">{message}</p> }))}
    }
}
