//! The club's news on any page: a member's new game opens by itself, and a challenge asks for an answer.

use leptos::prelude::*;
use leptos_router::hooks::{use_location, use_navigate};
use model::{Challenge, ClubNotice, GameId};

use crate::arena::Inbox;
use crate::flow::{For, live};
use crate::sound::Sounds;
use crate::storage::Storage;
use crate::task::on_change;
use crate::widgets::Requests;
use crate::{api, paths};

/// The key of the tab's list of the games that it has opened, and the challenges that the user has put off.
const SEEN_KEY: &str = "hoplite-seen-in-club";
/// The list keeps this many of its latest ids.
const MAX_SEEN: usize = 50;

#[component]
pub fn ClubToasts() -> impl IntoView {
    let news = expect_context::<Inbox>().club;
    let path = use_location().pathname;
    let sounds = Sounds::current();
    let seen = RwSignal::new(Vec::<String>::new());
    Effect::new(move || seen.set(Storage::Tab.load(SEEN_KEY).unwrap_or_default()));
    let is_seen = move |id: &str| seen.read().iter().any(|own| own == id);
    let mark_seen = move |id: &str| {
        seen.write().insert(0, id.into());
        seen.write().truncate(MAX_SEEN);
        Storage::Tab.store(SEEN_KEY, &seen.get_untracked());
    };
    // The projector's page must stay where it is, even if the same browser also plays.
    let is_projecting = move || paths::is_wall(&path.read());

    let navigate = use_navigate();
    on_change(
        move || news.get().games,
        move |games, _| {
            for game in games.iter().filter(|game| !is_projecting() && !is_seen(game.as_str())) {
                mark_seen(game.as_str());
                sounds.play_notification();
                if paths::game(game) != *path.read() {
                    navigate(&paths::game(game), Default::default());
                }
            }
        },
    );
    let left_game = Memo::new(move |_| {
        let is_elsewhere =
            |game: &GameId| is_seen(game.as_str()) && paths::game(game) != *path.read() && !is_projecting();
        news.get().games.into_iter().find(is_elsewhere)
    });
    let reminder = |game: GameId| {
        view! {
            <div class="prompt card">
                <span>"Your game is under way."</span>
                <a class="button primary" href=paths::game(&game)>"Go to it"</a>
            </div>
        }
    };

    // One challenge is shown at a time, and one that is made to the user by name comes first.
    let challenge = Memo::new(move |_| {
        let is_listed = *path.read() == paths::CLUB;
        let is_news = |challenge: &Challenge| {
            !is_seen(&challenge.id) && !is_projecting() && (challenge.to.is_some() || !is_listed)
        };
        news.get().challenges.into_iter().filter(is_news).min_by_key(|challenge| challenge.to.is_none())
    });
    on_change(
        move || challenge.get(),
        move |now, before| {
            if now.as_ref().is_some_and(|challenge| challenge.to.is_some()) && now != before {
                sounds.play_notification();
            }
        },
    );
    let toast = move |challenge: Challenge| view! { <ChallengeToast challenge on_ignore=move |id: String| mark_seen(&id) /> };
    let notices = Memo::new(move |_| {
        Vec::from_iter(
            news.get().notices.into_iter().filter(|notice| !is_seen(&notice.id) && !is_projecting()),
        )
    });
    on_change(
        move || notices.read().len(),
        move |now, before| {
            if now > before {
                sounds.play_notification();
            }
        },
    );
    // The page that a notice leads to says the same itself.
    let shown_notices = move || notices.get().into_iter().filter(move |notice| notice.page != *path.read());
    let notice = move |ClubNotice { id, text, page }| {
        view! {
            <div class="prompt card">
                <a href=page>{text}</a>
                <button type="button" class="button" on:click=move |_| mark_seen(&id)>"OK"</button>
            </div>
        }
    };
    view! {
        {live(move || left_game.get().map(reminder))}
        <For each=move || Vec::from_iter(shown_notices()) key=|notice| notice.id.clone() children=notice />
        <For each=move || challenge.get() key=|challenge| challenge.id.clone() children=toast />
    }
}

#[component]
fn ChallengeToast(challenge: Challenge, #[prop(into)] on_ignore: Callback<String>) -> impl IntoView {
    let Challenge { id, from_name, to, terms, .. } = challenge;
    let id = StoredValue::new(id);
    let requests = Requests::default();
    let answer = move |accept: bool| requests.send(api::answer_challenge(id.get_value(), accept));
    let refuse = move |_| if to.is_some() { answer(false) } else { on_ignore.run(id.get_value()) };
    view! {
        <div class="prompt card">
            <span>
                <bdi>{from_name}</bdi>{if to.is_some() { " challenges you" } else { " wants a game" }}
                <small>{terms.summary()}</small>
                {terms.variant.style().rule.map(|rule| view! { <small>{rule}</small> })}
            </span>
            <button type="button" class="button primary" aria-busy=move || requests.busy() on:click=move |_| answer(true)>"Accept"</button>
            <button type="button" class="button" on:click=refuse>{if to.is_some() { "Decline" } else { "Not now" }}</button>
            {requests.notice()}
        </div>
    }
}
