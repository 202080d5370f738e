//! The parts that the club's forms share.

use leptos::prelude::*;
use model::{Terms, TimeControl, Variant};

use crate::flow::{Show, live};
use crate::new_game::ClockChoice;
use crate::widgets::{NameField, Requests, RulesChoice, is_hydrated, on_submit};

/// The fields that make up [`Terms`].
#[derive(Clone, Copy)]
pub struct TermsForm {
    variant: RwSignal<Variant>,
    clock: RwSignal<Option<TimeControl>>,
    level_start: RwSignal<bool>,
}

impl TermsForm {
    pub fn new() -> TermsForm {
        let blitz = TimeControl { base: 300, increment: 3 };
        TermsForm {
            variant: RwSignal::default(),
            clock: RwSignal::new(Some(blitz)),
            level_start: RwSignal::default(),
        }
    }

    pub fn terms(self) -> Terms {
        let variant = self.variant.get();
        Terms {
            variant,
            clock: self.clock.get(),
            level_start: self.level_start.get() && variant.style().has_ballots,
        }
    }

    pub fn view(self) -> impl IntoView {
        let label = move || match self.variant.get() {
            Variant::Checkers => "Start from a three-move ballot, drawn at random",
            Variant::Sacrifice | Variant::Chess => "Start from a random balanced position",
        };
        view! {
            <RulesChoice variant=self.variant />
            <ClockChoice clock=self.clock />
            <Show when=move || self.variant.get().style().has_ballots>
                <label class="tick"><input type="checkbox" bind:checked=self.level_start />{live(label)}</label>
            </Show>
        }
    }
}

/// The form in which a newcomer types their name.
#[component]
pub fn JoinForm(
    label: &'static str,
    requests: Requests,
    #[prop(into)] on_join: Callback<String>,
) -> impl IntoView {
    let name = RwSignal::new(String::new());
    let is_hydrated = is_hydrated();
    view! {
        <form class="join" method="dialog" on:submit=on_submit(move || on_join.run(name.get()))>
            <NameField name required=true />
            <button type="submit" class="button primary" disabled=move || !is_hydrated.get() aria-busy=move || requests.busy()>{label}</button>
        </form>
    }
}
