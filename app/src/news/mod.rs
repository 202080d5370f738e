//! Telling the user, on whatever page they are, that a game has begun, or that a rematch or a challenge is on offer.

mod club;

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos_router::hooks::use_location;
use model::{News, NewsKind};

use self::club::ClubToasts;
use crate::arena::{Inbox, connect_for_news};
use crate::flow::{For, Show};
use crate::paths;
use crate::sound::Sounds;
use crate::storage::Storage;
use crate::task::{on_change, spawn_for};

/// The key of the tab's list of the news that the user has seen on its game's page, or put off.
const SEEN_KEY: &str = "hoplite-seen-news";
/// How long a page has to open a socket of its own, before one is opened for the news.
const SOCKET_DELAY_MILLIS: u32 = 400;

/// The toasts for the user's news.
#[component]
pub fn NewsToasts() -> impl IntoView {
    let inbox: Inbox = expect_context();
    let path = use_location().pathname;
    let seen = RwSignal::new(Vec::<News>::new());
    Effect::new(move || seen.set(Storage::Tab.load(SEEN_KEY).unwrap_or_default()));
    let mark_seen = move |news: News| {
        seen.write().push(news);
        Storage::Tab.store(SEEN_KEY, &seen.get_untracked());
    };
    let is_on_screen = move |news: &News| paths::game_id(&path.read()).as_ref() == Some(&news.game);
    let unseen = Memo::new(move |_| {
        Vec::from_iter(inbox.news.get().into_iter().filter(|news| !seen.read().contains(news)))
    });
    // A game's own page tells its news.
    Effect::new(move || unseen.get().into_iter().filter(is_on_screen).for_each(mark_seen));
    // An offer that is withdrawn and made again is news again.
    on_change(move || inbox.news.get(), move |now, _| seen.write().retain(|news| now.contains(news)));
    let shown =
        Memo::new(move |_| Vec::from_iter(unseen.get().into_iter().filter(|news| !is_on_screen(news))));
    let sounds = Sounds::current();
    on_change(
        move || shown.get(),
        move |now, before| {
            if now.iter().any(|news| !before.contains(news)) {
                sounds.play_notification();
            }
        },
    );

    let needs_socket = RwSignal::new(false);
    Effect::new(move || {
        if inbox.page_sockets.get() > 0 {
            return needs_socket.set(false);
        }
        spawn_for(StoredValue::new(()), async move {
            TimeoutFuture::new(SOCKET_DELAY_MILLIS).await;
            needs_socket.set(true);
        });
    });

    let toast = move |news: News| {
        let friend = news.friend.clone();
        let words = match news.kind {
            NewsKind::Begun => {
                format!("Your game with {} has begun.", friend.as_deref().unwrap_or("your friend"))
            }
            NewsKind::RematchOffered => {
                format!("{} offers a rematch.", friend.as_deref().unwrap_or("Your friend"))
            }
        };
        let address = paths::game(&news.game);
        view! {
            <div class="prompt card">
                <span>{words}</span>
                <a class="button primary" href=address>"Go to it"</a>
                <button type="button" class="button" on:click=move |_| mark_seen(news.clone())>"Later"</button>
            </div>
        }
    };
    view! {
        <Show when=needs_socket>{connect_for_news()}</Show>
        <aside class="toast" aria-label="News" aria-live="polite">
            <For each=move || shown.get() key=News::clone children=toast />
            <ClubToasts />
        </aside>
    }
}
