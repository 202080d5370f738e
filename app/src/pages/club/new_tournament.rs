//! The dialog that makes a tournament.

use engine::search::Level;
use leptos::prelude::*;
use leptos_router::hooks::use_navigate;
use model::{System, Terms, Tournament, TournamentSettings};

use super::forms::TermsForm;
use crate::flow::Show;
use crate::widgets::{DialogActions, DialogHandle, Modal, Requests, Segments, entered_number, on_submit};
use crate::{api, paths};

const PAUSES: [(Option<u32>, &str); 5] = [
    (None, "When I start it"),
    (Some(10), "10 seconds after the last game"),
    (Some(30), "30 seconds after the last game"),
    (Some(120), "2 minutes after the last game"),
    (Some(300), "5 minutes after the last game"),
];
const FIRST_MOVES: [(u32, &str); 4] = [
    (30, "30 seconds"),
    (60, "1 minute"),
    (TournamentSettings::USUAL_FIRST_MOVE, "2 minutes"),
    (600, "10 minutes"),
];

/// A drop-down list of `options`, which sets `chosen`.
fn choice<T: Copy + PartialEq + Send + Sync + 'static>(
    label: &'static str,
    options: Vec<(T, String)>,
    chosen: RwSignal<T>,
) -> impl IntoView {
    let values = Vec::from_iter(options.iter().map(|(value, _)| *value));
    let choose = move |event| {
        if let Some(&value) =
            event_target_value(&event).parse().ok().and_then(|place: usize| values.get(place))
        {
            chosen.set(value);
        }
    };
    let option = |(place, (value, text)): (usize, (T, String))| view! { <option value=place selected=value == chosen.get_untracked()>{text}</option> };
    view! { <label class="field">{label}<select on:change=choose>{options.into_iter().enumerate().map(option).collect_view()}</select></label> }
}

fn named<T: Copy>(options: &[(T, &str)]) -> Vec<(T, String)> {
    options.iter().map(|&(value, text)| (value, text.into())).collect()
}

/// The "New tournament" button and its dialog.
#[component]
pub fn NewTournament() -> impl IntoView {
    let dialog = DialogHandle::default();
    let requests = Requests::default();
    let name = RwSignal::new(String::from("Club night"));
    let terms = TermsForm::new();
    let system = RwSignal::new(System::Swiss);
    let rounds = RwSignal::new(5);
    let pause = RwSignal::new(None);
    let first_move = RwSignal::new(Some(TournamentSettings::USUAL_FIRST_MOVE));
    let filler = RwSignal::new(None::<u32>);
    let over_the_board = RwSignal::new(false);

    let navigate = StoredValue::new(use_navigate());
    let create = move || {
        let Terms { variant, clock, level_start } = terms.terms();
        let level =
            Level::all().find(|level| Some(level.number().into()) == filler.get() && !over_the_board.get());
        let request = api::new_tournament(
            name.get(),
            variant,
            system.get(),
            Some(rounds.get()),
            clock,
            Some(level_start),
            pause.get(),
            first_move.get(),
            level,
            Some(over_the_board.get()),
        );
        requests.send(async move {
            request.await.map(|made| navigate.get_value()(&paths::tournament(&made.id), Default::default()))
        });
    };
    let fillers = || {
        let plays = |level: Level| {
            (Some(level.number().into()), format!("{} (level {}) plays", level.name(), level.number()))
        };
        Vec::from_iter([(None, "One player has a bye".into())].into_iter().chain(Level::all().map(plays)))
    };
    view! {
        <button type="button" class="button" on:click=move |_| dialog.open()>"New tournament"</button>
        <Modal dialog title="tournament-title">
            <form class="new-game" on:submit=on_submit(create)>
                <h2 id="tournament-title">"New tournament"</h2>
                <div>
                    <label class="field">"Name"<input type="text" required maxlength=Tournament::MAX_NAME_LETTERS bind:value=name /></label>
                    {terms.view()}
                    <label class="tick"><input type="checkbox" bind:checked=over_the_board />"Played on real boards: I enter the results"</label>
                </div>
                <div>
                    <div class="system">
                        <Segments legend="System" options=[System::Swiss, System::RoundRobin].map(|own| (own, own.title())).into() chosen=system choose=move |own| system.set(own) />
                        <Show when=move || system.get() == System::Swiss>
                            <label class="field">
                                "Rounds"
                                <input
                                    type="number"
                                    required
                                    min=*TournamentSettings::ROUNDS.start()
                                    max=*TournamentSettings::ROUNDS.end()
                                    value=rounds.get_untracked()
                                    on:input=move |event| rounds.set(entered_number(&event, 1.0))
                                />
                            </label>
                        </Show>
                    </div>
                    {choice("Each round starts", named(&PAUSES), pause)}
                    <Show when=move || !over_the_board.get()>
                        {choice("With an odd number of players", fillers(), filler)}
                        {choice("Time for the first move", named(&FIRST_MOVES.map(|(seconds, text)| (Some(seconds), text))), first_move)}
                    </Show>
                </div>
                <DialogActions dialog requests label="Create the tournament" />
            </form>
        </Modal>
    }
}
