//! The player's progress in one variant: `/progress`, with an optional `variant`.

mod opponents;
mod profile;
mod statistics;
mod trend;

use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::hooks::use_query_map;
use model::{ApiError, Choices, Date, Progress, Variant, counted};

use crate::flow::live;
use crate::new_game::StartGameButton;
use crate::resource::resource;
use crate::widgets::failed_page;
use crate::{api, paths};
use opponents::Opponents;
use profile::{LinkOutcome, ProfileCard};
use trend::trend;

/// The progress page. It loads the player's progress in the variant that the address names.
#[component]
pub fn ProgressPage() -> impl IntoView {
    let query = use_query_map();
    let loaded = resource(
        move || query.read().get("variant"),
        |variant| async move { api::progress(Some(paths::variant_named(variant)?)).await },
    );
    let page = move |progress: Result<Progress, ApiError>| match progress {
        Ok(progress) => view! { <Page progress /> }.into_any(),
        Err(error) => failed_page(error, move || loaded.refetch()),
    };
    view! {
        <Title text="Your progress: Hoplite" />
        <Transition>{live(move || loaded.get().map(page))}</Transition>
    }
}

/// The page's cards.
#[component]
fn Page(progress: Progress) -> impl IntoView {
    let tab = |variant: Variant| {
        view! { <a href=paths::progress(variant) aria-current=(variant == progress.variant).then_some("page")>{variant.title()}</a> }
    };
    view! {
        <main class="page progress">
            <header>
                <h1>"Your progress"</h1>
                <nav class="tabs" aria-label="Variant">{Variant::ALL.map(tab)}</nav>
            </header>
            <LinkOutcome />
            {rating(&progress)}
            <Opponents opponents=progress.opponents.clone() next=progress.next_level variant=progress.variant />
            {(statistics::accuracy(&progress.accuracies), statistics::mistakes(progress.variant, &progress.mistakes), statistics::openings(&progress.openings))}
            <ProfileCard profile=progress.profile.clone() is_guest=progress.is_guest />
        </main>
    }
}

fn rating(progress: &Progress) -> impl IntoView + use<> {
    let Progress { variant, rating, is_provisional, history, opponents, next_level: level, .. } =
        progress.clone();
    let games = opponents.iter().map(|opponent| opponent.tally.games()).sum::<usize>();
    let ratings = history
        .first()
        .map(|first| first.before)
        .into_iter()
        .chain(history.iter().map(|change| change.after));
    let day = |date: &str| Date::read(date).map(|date| date.to_string()).unwrap_or_default();
    let chart = match (history.first(), history.last()) {
        (Some(first), Some(last)) => trend("Your rating", &Vec::from_iter(ratings.map(f64::from)), "", [day(&first.date), day(&last.date)]),
        _ => view! { <p class="empty">"To start your chart, finish a game against an engine level without undo, hints or the evaluation bar."</p> }.into_any(),
    };
    view! {
        <section class="card rating" aria-labelledby="rating-title">
            <div>
                <h2 id="rating-title">"Rating"</h2>
                <p class="figure">{rating}</p>
                <p>{format!("{}{}", counted(games, "rated game"), if is_provisional { " · provisional" } else { "" })}</p>
                <StartGameButton choices=Choices::against(level, variant) button_class="button primary">{format!("Challenge {}", level.name())}</StartGameButton>
                <p class="aside">"This rating uses Hoplite's own scale, based on how its levels score against each other. It cannot be compared with a club or online rating."</p>
            </div>
            {chart}
        </section>
    }
}
