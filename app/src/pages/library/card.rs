//! One game in the library.

use engine::Color;
use leptos::prelude::*;
use model::{GameKind, Outcome, Summary};

use crate::api;
use crate::board::Diagram;
use crate::flow::{Show, live};
use crate::paths;
use crate::task::spawn_for;
use crate::widgets::{Confirmation, Icon, Tool};

#[component]
pub fn GameCard(game: Summary, on_deleted: Callback<()>) -> impl IntoView {
    let (is_asking, error) = (RwSignal::new(false), RwSignal::new(None::<String>));
    let id = StoredValue::new(game.id.clone());
    let is_deleting = StoredValue::new(false);
    let delete = move || {
        if std::mem::replace(&mut is_deleting.write_value(), true) {
            return;
        }
        spawn_for(error, async move {
            match api::delete(id.get_value()).await {
                Ok(()) => on_deleted.run(()),
                Err(refusal) => {
                    error.set(Some(refusal.message));
                    is_deleting.set_value(false);
                }
            }
        });
    };
    let player = |color: Color| {
        view! { <b class:winner=game.winner == Some(color) data-color=color.name()><bdi>{game.names[color].clone()}</bdi></b> }
    };
    let moves = game.ply.div_ceil(2);
    let terms = [
        Some(game.variant.title().into()),
        game.clock.map(|clock| clock.to_string()),
        Some(format!("{moves} move{}", if moves == 1 { "" } else { "s" })),
    ];
    let setting = game.event.clone().or((game.kind == GameKind::Imported).then(|| "Imported".into()));
    let line = |parts: &[Option<String>]| parts.iter().flatten().cloned().collect::<Vec<_>>().join(" · ");
    let analysis = paths::analysis(&game.id);
    let (is_ongoing, format) = (game.outcome == Outcome::Ongoing, game.variant.style().format);
    view! {
        <li class="game card">
            <a href=if game.kind == GameKind::Analysis { analysis } else { paths::game(&game.id) }>
                <Diagram pieces=game.pieces.clone() />
                <span class="about">
                    {game.variant.sides().map(player)}
                    <span>{line(&terms)}</span>
                    <span>{line(&[spoken_date(&game.date), setting])}</span>
                    <span class="standing" class:ongoing=is_ongoing>{standing(&game)}</span>
                </span>
            </a>
            <div class="game-tools">
                <a class="tool" href=paths::download(&game.id, format) download="" title=format!("Download {format}")>
                    {Icon::Download.view()}
                    <span>{format!("Download {format}")}</span>
                </a>
                {game.can_delete.then(|| view! { <Tool icon=Icon::Bin label="Delete" action=move || is_asking.set(true) /> })}
            </div>
            <Show when=move || is_asking.get()>
                <Confirmation question="Delete this game for good?" answer="Yes, delete" on_confirm=delete on_close=move || is_asking.set(false) />
            </Show>
            {live(move || error.get().map(|message| view! { <p class="notice" role="alert">{message}</p> }))}
        </li>
    }
}

fn standing(game: &Summary) -> String {
    let how = match game.outcome {
        Outcome::Ongoing => return "Resume".into(),
        _ if game.kind == GameKind::Analysis => return "Analysis".into(),
        Outcome::Unfinished => return "No result".into(),
        Outcome::Aborted => return "Aborted".into(),
        Outcome::Checkmate => "mate",
        Outcome::Stalemate => "stalemate",
        Outcome::Repetition => "repetition",
        Outcome::FiftyMove => "fifty moves",
        Outcome::InsufficientMaterial => "no mate left",
        Outcome::NoMoves => "no move left",
        Outcome::FortyMove => "forty moves",
        Outcome::Resignation => "resigned",
        Outcome::Timeout => "on time",
        Outcome::Agreement => "agreed",
        Outcome::Abandonment => "abandoned",
        Outcome::Recorded => "",
    };
    format!("{} {how}", game.outcome.score(game.winner, game.variant).unwrap_or_default())
}

/// `2026.12.25` as `25 Dec 2026`, without the parts that are not known. Any other form stays as it is.
fn spoken_date(date: &str) -> Option<String> {
    const MONTHS: [&str; 12] =
        ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
    let parts: Vec<Option<usize>> = date.split('.').map(|part| part.parse().ok()).collect();
    match parts[..] {
        [Some(year @ 100..), Some(month @ 1..=12), Some(day)] => {
            Some(format!("{day} {} {year}", MONTHS[month - 1]))
        }
        [Some(year @ 100..), Some(month @ 1..=12), None] => Some(format!("{} {year}", MONTHS[month - 1])),
        [Some(year @ 100..), None, None] => Some(year.to_string()),
        _ => date.contains(char::is_alphanumeric).then(|| date.into()),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_date_says_only_what_is_known() {
        let spoken = ["2026.12.05", "1997.??.??", "????.??.??", "05.12.2026"]
            .map(|date| super::spoken_date(date).unwrap_or_default());
        assert_eq!(spoken, ["5 Dec 2026", "1997", "", "05.12.2026"]);
    }
}
