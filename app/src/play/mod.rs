//! The page on which games are played: `/`, `/checkers` and `/game/ID`.

mod actions;
mod clock;
mod clock_choice;
mod commentary;
mod controls;
mod details;
mod engine_choice;
mod evaluation;
mod friend;
mod history;
mod invitation;
mod new_game;
mod player_bar;
mod session;
mod share;
mod status;
mod table;

use engine::search::Level;
use leptos::prelude::*;
use leptos_router::NavigateOptions;
use leptos_router::hooks::{use_location, use_navigate};
use model::{ApiError, Player, Sides, Snapshot, Variant};

pub use new_game::{NewGame, Origin};

use crate::api;
use crate::flow::For;
use crate::resource::resource;
use crate::site::failed_page;
use table::Table;

#[component]
pub fn PlayPage() -> impl IntoView {
    let path = use_location().pathname;
    // The path whose game is on the table. It runs ahead of `path` when the first move stores a game.
    let shown = StoredValue::new(path.get_untracked());
    let visits = RwSignal::new(0);
    Effect::new(move || {
        let path = path.get();
        if path != shown.get_value() && is_play_path(&path) {
            shown.set_value(path);
            *visits.write() += 1;
        }
    });
    let opening =
        resource(move || visits.get(), move |visit| async move { (visit, open(shown.get_value()).await) });

    let navigate = use_navigate();
    let on_stored = Callback::new(move |id: String| {
        shown.set_value(game_path(&id));
        navigate(&game_path(&id), NavigateOptions { replace: true, scroll: false, ..Default::default() });
    });
    let page = move |(_, opening): (u32, Result<Snapshot, ApiError>)| match opening {
        Ok(snapshot) => view! { <Table snapshot on_stored /> }.into_any(),
        Err(error) => failed_page(error, move || *visits.write() += 1),
    };
    // Keyed by the visit, so that each game gets a new table and none inherits another's state.
    view! {
        <Transition>
            <For each=move || opening.get() key=|(visit, _)| *visit children=page />
        </Transition>
    }
}

pub const CHECKERS_PATH: &str = "/checkers";

pub fn is_play_path(path: &str) -> bool {
    path == "/" || path.trim_end_matches('/') == CHECKERS_PATH || path.starts_with("/game/")
}

pub fn download_path(id: &str, format: &str) -> String {
    format!("/game/{id}/{}", format.to_lowercase())
}

pub fn game_path(id: &str) -> String {
    format!("/game/{id}")
}

/// The game at a path. A fresh one is not stored until its first move, so visits leave no litter.
async fn open(path: String) -> Result<Snapshot, ApiError> {
    if let Some(id) = path.strip_prefix("/game/") {
        return api::game(id.trim_end_matches('/').into()).await;
    }
    let variant = if path.starts_with(CHECKERS_PATH) { Variant::Checkers } else { Variant::default() };
    let start = api::inspect(variant, None, None).await?;
    let Sides { white, black } =
        Sides::from_fn(
            |color| if color == start.turn { Player::Human } else { Player::Level(Level::MIDDLE) },
        );
    Ok(Snapshot { white, black, seats: vec![start.turn], ..start })
}
