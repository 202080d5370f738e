//! Telling the user that their rematch has been accepted, on whatever page they have gone to meanwhile.

use leptos::prelude::*;
use leptos_router::hooks::use_location;
use model::{GameId, Snapshot, Subscription, Update};

use crate::arena::connect;
use crate::flow::{For, live};
use crate::sound::Sounds;
use crate::task::on_change;
use crate::{paths, tab_storage};

const STORAGE_KEY: &str = "hoplite-rematch";

/// The id of the finished game in which the user has offered a rematch, if any.
#[derive(Clone, Copy)]
pub struct AwaitedRematch(RwSignal<Option<GameId>>);

impl AwaitedRematch {
    pub fn provide() {
        let awaited = RwSignal::new(None);
        Effect::new(move || {
            if let Some(id) = tab_storage::load(STORAGE_KEY).flatten() {
                awaited.set(Some(id));
            }
        });
        on_change(move || awaited.get(), |id, _| tab_storage::store(STORAGE_KEY, id));
        provide_context(AwaitedRematch(awaited));
    }

    pub fn current() -> AwaitedRematch {
        expect_context()
    }

    /// Starts waiting if the user has an open rematch offer in this game, and otherwise stops waiting for it.
    pub fn update_from(self, game: &Snapshot) {
        let offer =
            game.friends.as_ref().and_then(|friends| friends.offers.last()).filter(|_| game.is_over());
        let is_awaited = offer.is_some_and(|offer| game.own_side() == Some(offer.by));
        if is_awaited != (self.0.get_untracked() == game.id) {
            self.0.set(game.id.clone().filter(|_| is_awaited));
        }
    }
}

/// The toast that appears on any page when a friend accepts the user's rematch offer.
#[component]
pub fn RematchNotice() -> impl IntoView {
    let awaited = AwaitedRematch::current();
    let path = use_location().pathname;
    let sounds = Sounds::current();
    let accepted = RwSignal::new(None::<GameId>);
    // The game's own page is already subscribed to the game, so this only follows it from other pages.
    let elsewhere = move || awaited.0.get().filter(|id| paths::game_id(&path.read()).as_ref() != Some(id));
    let follow = move |id: GameId| {
        let subscription = Subscription { game: Some(id), echoes: true, ..Subscription::default() };
        connect(Memo::new(move |_| subscription.clone()), RwSignal::new(true), move |update| match update {
            Update::Snapshot(game) => {
                if let Some(next) = game.friends.as_ref().and_then(|friends| friends.rematch.clone()) {
                    accepted.set(Some(next));
                    sounds.play_notification();
                }
                awaited.update_from(&game);
            }
            Update::Error(_) => awaited.0.set(None),
            Update::Heartbeat | Update::Analysis(_) => {}
        });
    };
    on_change(
        move || path.get(),
        move |path, _| _ = accepted.write().take_if(|id| paths::game_id(path).as_ref() == Some(id)),
    );
    let notice = move |id: GameId| {
        view! {
            <div class="prompt card">
                <span>"Your friend accepted the rematch."</span>
                <a class="button primary" href=paths::game(&id)>"Go to it"</a>
                <button type="button" class="button" on:click=move |_| accepted.set(None)>"Later"</button>
            </div>
        }
    };
    view! {
        <For each=elsewhere key=GameId::clone children=follow />
        <aside class="toast" aria-label="Rematch" aria-live="polite">{live(move || accepted.get().map(notice))}</aside>
    }
}
