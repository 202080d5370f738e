//! The library as a table, with one game in each row.

use engine::Color;
use leptos::prelude::*;
use model::{Outcome, Summary};

use super::card::{address, display_date};
use super::selection::Selection;

/// The games as a table. Its rows have no buttons: the selection bar downloads, reviews and deletes games.
#[component]
pub fn GameTable(games: Vec<Summary>, selection: Selection) -> impl IntoView {
    view! {
        <div class="game-table card">
            <table>
                <thead>
                    <tr>
                        <th><span class="unseen">"Selected"</span></th>
                        <th>"Players"</th>
                        <th>"Result"</th>
                        <th class="wide">"Opening"</th>
                        <th class="wide">"Event"</th>
                        <th class="wide figure">"Moves"</th>
                        <th>"Date"</th>
                    </tr>
                </thead>
                <tbody>{games.into_iter().map(|game| row(&game, selection)).collect_view()}</tbody>
            </table>
        </div>
    }
}

fn row(game: &Summary, selection: Selection) -> impl IntoView + use<> {
    let id = StoredValue::new(game.id.clone());
    let is_selected = Memo::new(move |_| selection.has(&id.read_value()));
    let player = |color: Color| {
        view! {
            <span class="side" data-color=color.name()>
                <b class:winner=game.winner == Some(color)><bdi>{game.names[color].clone()}</bdi></b>
                {game.ratings[color].map(|rating| view! { " "<small>{rating}</small> })}
            </span>
        }
    };
    let heading = if game.is_headed_by_name() {
        game.title().into_any()
    } else {
        game.variant.sides().map(player).into_any()
    };
    let result = match game.outcome {
        Outcome::Ongoing => "Playing",
        outcome => outcome.score(game.winner, game.variant).unwrap_or_default(),
    };
    view! {
        <tr class:selected=is_selected>
            <td>
                <input type="checkbox" aria-label=format!("Select {}", game.title()) prop:checked=is_selected on:change=move |_| selection.toggle(id.get_value()) />
            </td>
            <td><a href=address(game)>{heading}</a></td>
            <td class="result" data-fate=game.own_result().map(str::to_ascii_lowercase)>{result}</td>
            <td class="wide">
                {game.opening.as_ref().map(ToString::to_string)}
                <small>{game.variant.title()}</small>
            </td>
            <td class="wide">{game.event.clone().filter(|_| !game.is_headed_by_name())}</td>
            <td class="wide figure">{game.ply.div_ceil(2)}</td>
            <td class="date">{display_date(&game.date)}</td>
        </tr>
    }
}
