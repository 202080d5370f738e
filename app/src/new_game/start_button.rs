//! A button that starts a game at once.

use leptos::prelude::*;
use leptos_router::hooks::use_navigate;
use model::{ApiError, Choices};

use crate::widgets::Requests;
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
    let requests = Requests::default();
    let navigate = use_navigate();
    let begin = move |_| {
        let navigate = navigate.clone();
        let fen = fen.clone();
        requests.send(async move {
            start(choices, fen, None).await.map(|address| navigate(&address, Default::default()))
        });
    };
    view! {
        <button type="button" class=button_class aria-busy=move || requests.busy() on:click=begin>{children()}</button>
        {requests.notice()}
    }
}
