//! One game in the library.

use engine::Color;
use leptos::prelude::*;
use model::{Date, GameKind, Outcome, Summary, counted};

use super::selection::Selection;
use crate::api;
use crate::board::diagram;
use crate::flow::{Show, live};
use crate::paths;
use crate::task::spawn_for;
use crate::widgets::{Confirmation, Icon, Tool};

/// A stored game's diagram, players and result, with controls to select, download and delete it.
#[component]
pub fn GameCard(game: Summary, selection: Selection, on_deleted: Callback<()>) -> impl IntoView {
    let is_asking = RwSignal::new(false);
    let error = RwSignal::new(None::<String>);
    let id = StoredValue::new(game.id.clone());
    let is_deleting = StoredValue::new(false);
    let delete = move || {
        if std::mem::replace(&mut is_deleting.write_value(), true) {
            return;
        }
        spawn_for(error, async move {
            match api::delete(id.get_value()).await {
                Ok(()) => on_deleted.run(()),
                Err(failure) => {
                    error.set(Some(failure.message));
                    is_deleting.set_value(false);
                }
            }
        });
    };
    let player = |color: Color| {
        let accuracy = game.accuracy.and_then(|accuracy| accuracy[color]);
        view! {
            <span class="side" data-color=color.name()>
                <b class:winner=game.winner == Some(color)><bdi>{game.names[color].clone()}</bdi>{game.ratings[color].map(|rating| view! { " "<small>{rating}</small> })}</b>
                {accuracy.map(|percent| view! { <small title="Accuracy">{format!("{percent:.0}%")}<span class="unseen">" accuracy"</span></small> })}
            </span>
        }
    };
    let title = game.title();
    let question = StoredValue::new(format!("Delete {title} permanently?"));
    let is_selected = Memo::new(move |_| selection.has(&id.read_value()));
    let terms = [
        Some(game.variant.title().into()),
        game.clock.map(|clock| clock.to_string()),
        Some(counted(game.ply.div_ceil(2), "move")),
    ];
    let event = game.event.clone().filter(|_| !game.is_headed_by_name());
    let setting = event.or((game.kind == GameKind::Imported).then(|| "Imported".into()));
    let line = |parts: &[Option<String>]| parts.iter().flatten().cloned().collect::<Vec<_>>().join(" · ");
    let is_ongoing = game.outcome == Outcome::Ongoing;
    let format = game.variant.style().format;
    view! {
        <li class="game card" class:selected=is_selected>
            <a href=address(&game)>
                {diagram(&game)}
                <span class="about">
                    {game.is_headed_by_name().then(|| view! { <strong><bdi>{title.clone()}</bdi></strong> })}
                    {game.has_players().then(|| game.variant.sides().map(player))}
                    {game.opening.as_ref().map(|opening| view! { <span class="opening" >{opening.to_string()}</span> })}
                    <span>{line(&terms)}</span>
                    <span>{line(&[display_date(&game.date), setting, game.is_replay.then(|| "Continued after it ended".into()), game.accuracy.map(|_| "Reviewed".into()), game.has_notes.then(|| "With your notes".into())])}</span>
                    <span class="standing">
                        {game.guest.as_deref().map(|name| {
                            let label = if name.is_empty() { "Guest".into() } else { format!("Guest: {name}") };
                            view! { <span class="tag" data-guest=""><bdi>{label}</bdi></span>" " }
                        })}
                        {game.own_result().map(|result| view! { <span class="tag" data-fate=result.to_ascii_lowercase()>{result}</span>" " })}
                        <span class:ongoing=is_ongoing>{describe_result(&game)}</span>
                    </span>
                </span>
            </a>
            <label class="select">
                <input type="checkbox" aria-label=format!("Select {title}") prop:checked=is_selected on:change=move |_| selection.toggle(id.get_value()) />
            </label>
            <div class="game-tools">
                <a class="tool" href=paths::download(&game.id, format) download="" title=format!("Download {format}")>
                    {Icon::Download.view()}
                    <span>{format!("Download {format}")}</span>
                </a>
                {game.can_delete.then(|| view! { <Tool icon=Icon::Bin label="Delete" action=move || is_asking.set(true) /> })}
            </div>
            <Show when=move || is_asking.get()>
                <Confirmation question=question.get_value() answer="Yes, delete" on_confirm=delete on_close=move || is_asking.set(false) />
            </Show>
            {live(move || error.get().map(|message| view! { <p class="notice" role="alert">{message}</p> }))}
        </li>
    }
}

/// Where a game opens: on the analysis board if there are notes or a review to see, and otherwise on the play page.
pub fn address(game: &Summary) -> String {
    let is_studied = (game.has_notes || game.accuracy.is_some()) && game.outcome != Outcome::Ongoing;
    if game.kind == GameKind::Analysis || is_studied {
        paths::analysis(&game.id)
    } else {
        paths::game(&game.id)
    }
}

/// Describes how a game ended. The text follows the "Won", "Lost" or "Drawn" tag if the user played, and
/// otherwise starts with the score.
fn describe_result(game: &Summary) -> String {
    let how = match game.outcome {
        Outcome::Ongoing => return "Resume".into(),
        _ if game.kind == GameKind::Analysis => return "Analysis".into(),
        Outcome::Unfinished => return "No result".into(),
        Outcome::Aborted => return "Aborted".into(),
        Outcome::Checkmate => "by checkmate",
        Outcome::Stalemate => "by stalemate",
        Outcome::Repetition => "by repetition",
        Outcome::FiftyMove => "by the fifty-move rule",
        Outcome::InsufficientMaterial => "by insufficient material",
        Outcome::NoMoves => "with no move left",
        Outcome::FortyMove => "by the forty-move rule",
        Outcome::Resignation => "by resignation",
        Outcome::Timeout => "on time",
        Outcome::Agreement => "by agreement",
        Outcome::Abandonment => "by abandonment",
        Outcome::Forfeit => "by forfeit",
        Outcome::Adjudication => "by the organiser's decision",
        Outcome::Recorded => "",
    };
    if game.own_result().is_some() && !how.is_empty() {
        return how.into();
    }
    format!("{} {how}", game.outcome.score(game.winner, game.variant).unwrap_or_default())
}

/// Formats a PGN date for display. A date that cannot be parsed is shown as it is.
pub fn display_date(date: &str) -> Option<String> {
    Date::read(date)
        .map(|date| date.to_string())
        .or_else(|| date.contains(char::is_alphanumeric).then(|| date.into()))
}
