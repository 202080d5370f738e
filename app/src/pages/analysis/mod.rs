//! The analysis board: `/analysis`, with an optional `variant`, `fen` and `moves`, and `/analysis/ID`.

mod chart;
mod comment;
mod draft;
mod drill;
mod engine;
mod explorer;
mod files;
mod moves;
mod place;
mod players;
mod review;
mod sheet;
mod state;
mod summary;
mod view;
mod walk;
mod why;

use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::hooks::use_location;
use leptos_router::params::ParamsMap;
use model::{ApiError, ErrorKind, Study};

use self::place::Place;
use self::view::AnalysisView;
use crate::drafts::{self, Subject, Unsaved};
use crate::flow::For;
use crate::resource::resource;
use crate::task::on_change;
use crate::widgets::failed_page;
use crate::{api, paths};

/// What the address asks for.
#[derive(Clone, Default, PartialEq)]
struct Visit {
    subject: Subject,
    place: Place,
    wants_review: bool,
    wants_explorer: bool,
}

impl Visit {
    fn read(path: &str, query: &ParamsMap) -> Option<Visit> {
        let id = path.strip_prefix(paths::ANALYSIS)?.trim_matches('/');
        Some(Visit {
            subject: Subject {
                id: Some(id.to_owned()).filter(|id| !id.is_empty()),
                variant: query.get("variant"),
                fen: query.get("fen"),
                moves: query.get("moves"),
                board: query.get("board"),
            },
            place: Place::read(query),
            wants_review: query.get("review").is_some(),
            wants_explorer: query.get("explore").is_some(),
        })
    }

    /// How many moves of the game are on the board at first. A line opens at its end.
    fn first_ply(&self) -> usize {
        self.place.branch().unwrap_or(if self.subject.moves.is_some() { usize::MAX } else { 0 })
    }

    async fn open(self) -> Result<Study, ApiError> {
        let Subject { id, variant, fen, moves, .. } = self.subject;
        let moves = moves
            .map(|moves| moves.split([',', ' ']).filter(|mv| !mv.is_empty()).map(String::from).collect());
        api::study(id, None, Some(paths::variant_named(variant)?), fen, moves).await
    }
}

#[component]
pub fn AnalysisPage() -> impl IntoView {
    let location = use_location();
    // While the router leaves for another page, the address is briefly not ours.
    let visit = Memo::new(move |last: Option<&Visit>| {
        Visit::read(&location.pathname.read(), &location.query.read()).or(last.cloned()).unwrap_or_default()
    });
    // The subject on the board. It runs ahead of the address when saving gives the work an id.
    let subject = StoredValue::new(visit.read_untracked().subject.clone());
    let openings = RwSignal::new(0);
    let reopen = Callback::new(move |()| *openings.write() += 1);
    on_change(
        move || visit.read().subject.clone(),
        move |now, _| {
            if *now != subject.get_value() {
                subject.set_value(now.clone());
                reopen.run(());
            }
        },
    );
    let opened = resource(
        move || openings.get(),
        move |count| async move { (count, visit.get_untracked().open().await) },
    );
    let unsaved = Unsaved::current();
    let page = move |(_, study): (u32, Result<Study, ApiError>)| match study {
        Ok(study) => view! { <WithDraft study visit=visit.get_untracked() subject reopen /> }.into_any(),
        Err(error) => {
            // Work on a game that has been deleted must not keep the header's link pointing here.
            let is_gone = error.kind == ErrorKind::NotFound;
            Effect::new(move || _ = is_gone.then(|| unsaved.discard(&subject.read_value())));
            failed_page(error, move || reopen.run(()))
        }
    };
    view! {
        <Title text="Analysis board: Hoplite" />
        <Transition>
            <For each=move || opened.get() key=|(count, _)| *count children=page />
        </Transition>
    }
}

/// Shows what the server sent, and then any draft, which only the browser knows of.
#[component]
fn WithDraft(
    study: Study,
    visit: Visit,
    subject: StoredValue<Subject>,
    reopen: Callback<()>,
) -> impl IntoView {
    let restored = RwSignal::new(None);
    Effect::new(move || _ = drafts::load(&subject.read_value()).map(|draft| restored.set(Some(draft))));
    let board = move |_| {
        let opened = draft::Opened::new(study.clone(), restored.get_untracked());
        view! { <AnalysisView opened visit=visit.clone() subject reopen /> }
    };
    view! { <For each=move || [restored.read().is_some()] key=|is_draft| *is_draft children=board /> }
}
