//! The front page's suggestions for a returning player, beside the fresh board.

use leptos::prelude::*;
use model::{Choices, Home, PuzzleSet, StudySummary, Summary, Variant, counted};

use crate::board::diagram;
use crate::course::CHAPTERS;
use crate::new_game::StartGameButton;
use crate::paths;
use crate::widgets::{Icon, portrait};

/// Links to the player's unfinished games, last review, next opponent, puzzles and next lesson.
#[component]
pub fn Overview(home: Home, variant: Variant) -> impl IntoView {
    let Home { name, rating, next_level, ongoing, ongoing_total, last_finished, .. } = &home;
    let greeting = name.as_ref().map_or("Welcome back".into(), |name| format!("Welcome back, {name}"));
    let more = (*ongoing_total > ongoing.len()).then(|| {
        let title = counted(ongoing_total - ongoing.len(), "more game");
        suggestion(
            format!("{}?standing=ongoing", paths::LIBRARY),
            symbol(Icon::Folder),
            title,
            "In progress".into(),
        )
    });
    let daily = if home.is_daily_done { "Done for today" } else { "A new one each day" };
    let mistakes = (home.mistakes_due > 0).then(|| {
        let due = counted(home.mistakes_due, "position") + " due";
        suggestion(
            paths::puzzles(variant, Some(PuzzleSet::Mistakes), None),
            symbol(Icon::Restart),
            "My mistakes".into(),
            due,
        )
    });
    let level = *next_level;
    view! {
        <nav class="overview" aria-label="For you">
            <header>
                <h2><bdi>{greeting}</bdi></h2>
                {rating.map(|rating| view! { <a href=paths::progress(variant) aria-label=format!("Your rating: {rating}")>{rating}</a> })}
            </header>
            {ongoing.iter().map(resume).collect_view()}
            {more}
            {last_finished.as_ref().map(review)}
            <StartGameButton choices=Choices::against(level, variant) button_class="offer">
                {portrait(level)}
                <b>{format!("Beat {}", level.name())}</b>
                <small>{format!("Level {}, your next opponent", level.number())}</small>
            </StartGameButton>
            {suggestion(paths::puzzles(variant, Some(PuzzleSet::Daily), None), symbol(Icon::Target), "Today's puzzle".into(), daily.into())}
            {mistakes}
            {home.repertoires_due.iter().map(repertoire).collect_view()}
            {next_lesson(&home.finished_lessons, variant)}
        </nav>
    }
}

fn symbol(icon: Icon) -> AnyView {
    view! { <span class="symbol">{icon.view()}</span> }.into_any()
}

fn suggestion(address: String, picture: AnyView, title: String, detail: String) -> AnyView {
    view! { <a class="offer" href=address>{picture}<b>{title}</b><small>{detail}</small></a> }.into_any()
}

fn repertoire(study: &StudySummary) -> AnyView {
    let detail = format!("{} · {}", study.practice.unwrap_or_default(), study.name);
    suggestion(paths::repertoire(&study.id), symbol(Icon::List), "Your lines".into(), detail)
}

fn opponent(game: &Summary) -> String {
    game.side.map_or("Two at this board".into(), |own| game.names[!own].clone())
}

fn resume(game: &Summary) -> AnyView {
    let detail = format!("Move {} · {} · {}", game.ply / 2 + 1, opponent(game), game.variant.title());
    suggestion(paths::game(&game.id), diagram(game).into_any(), "Continue".into(), detail)
}

fn review(game: &Summary) -> AnyView {
    let accuracy = game.side.zip(game.accuracy).and_then(|(own, accuracy)| accuracy[own]);
    let facts = [
        game.own_result().map(String::from),
        accuracy.map(|percent| format!("{percent:.0}%")),
        Some(opponent(game)),
    ];
    let detail = Vec::from_iter(facts.into_iter().flatten()).join(" · ");
    suggestion(paths::review(&game.id), symbol(Icon::Lens), "Review last game".into(), detail)
}

/// Links to the first unfinished lesson in the chapters that use this variant's board.
fn next_lesson(finished: &[String], variant: Variant) -> Option<AnyView> {
    let mut chapters = CHAPTERS.iter().filter(|chapter| chapter.variant.shares_board_with(variant));
    chapters.find_map(|chapter| {
        let lesson = chapter.lessons().nth(chapter.first_unfinished(finished)?)?;
        Some(suggestion(
            chapter.address_of(lesson),
            symbol(Icon::Book),
            "Next lesson".into(),
            lesson.title.into(),
        ))
    })
}
