//! The page on which games are played: `/`, `/checkers` and `/game/ID`.

mod actions;
mod announcer;
mod clock;
mod coach;
mod confirm;
mod controls;
mod details;
mod ending;
mod evaluation;
mod friend;
mod history;
mod introduction;
mod invitation;
mod outbox;
mod overview;
mod player_bar;
mod post_game;
mod requests;
mod session;
mod share;
mod status;
mod view;

use leptos::prelude::*;
use leptos_router::hooks::use_location;
use model::{ApiError, Choices, GameId, Home, Sides, Snapshot, Variant};

use self::view::GameView;
use crate::address::Address;
use crate::flow::For;
use crate::resource::resource;
use crate::widgets::failed_page;
use crate::{api, paths};

/// The play page. It loads the game at the address, or sets up a fresh one.
#[component]
pub fn PlayPage() -> impl IntoView {
    let path = use_location().pathname;
    // The path of the game on the board. It changes before `path` does when the first move stores a game.
    let shown = StoredValue::new(path.get_untracked());
    let visits = RwSignal::new(0);
    Effect::new(move || {
        let path = path.get();
        if path != shown.get_value() && paths::is_play(&path) {
            shown.set_value(path);
            *visits.write() += 1;
        }
    });
    let opening =
        resource(move || visits.get(), move |visit| async move { (visit, open(shown.get_value()).await) });

    let address = Address::of_this_page();
    let on_stored = Callback::new(move |id: GameId| {
        shown.set_value(paths::game(&id));
        address.replace(paths::game(&id));
    });
    let page = move |(_, opening): (u32, Result<(Snapshot, Option<Home>), ApiError>)| match opening {
        Ok((snapshot, home)) => view! { <GameView snapshot home on_stored /> }.into_any(),
        Err(error) => failed_page(error, move || *visits.write() += 1),
    };
    // Keyed by the visit, so that each game gets a new view and none inherits another's state.
    view! {
        <Transition>
            <For each=move || opening.get() key=|(visit, _)| *visit children=page />
        </Transition>
    }
}

/// Loads the game at a path. A fresh game is not stored until its first move, so a mere visit leaves nothing
/// in the library.
async fn open(path: String) -> Result<(Snapshot, Option<Home>), ApiError> {
    if let Some(id) = paths::game_id(&path) {
        return Ok((api::game(id).await?, None));
    }
    let variant = if path.starts_with(paths::CHECKERS) { Variant::Checkers } else { Variant::default() };
    let start = api::inspect(variant, None, None).await?;
    let home = api::home(Some(variant)).await?;
    let level = home.last_level.unwrap_or(home.next_level);
    let Sides { white, black } = Choices::against(level, variant).players;
    let names = Sides::from_fn(|color| home.name.clone().filter(|_| color == start.turn));
    Ok((Snapshot { white, black, names, seats: vec![start.turn], is_rated: true, ..start }, Some(home)))
}
