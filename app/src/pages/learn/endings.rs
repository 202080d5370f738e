//! The endings that can be played out: `/learn/endings`, with an optional `ending`.

use leptos::html::Div;
use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::hooks::use_query_map;
use model::{ApiError, EndingSummary, Practice, Subject};

use super::Tabs;
use crate::arena::{PracticeBoard, keep_current_move_in_view};
use crate::flow::{For, live};
use crate::resource::resource;
use crate::widgets::{Icon, failed_page};
use crate::{api, paths};

/// All the endings, and the id and the start of the one to play.
type Opened = (Vec<EndingSummary>, String, Practice);

/// Loads the ending that is asked for, or else the first unsolved one.
async fn open(asked: Option<String>) -> Result<Opened, ApiError> {
    let endings = api::endings().await?;
    let unsolved = endings.iter().find(|ending| !ending.is_solved).or(endings.first());
    let id = asked.or(unsolved.map(|ending| ending.id.clone())).unwrap_or_default();
    let first = api::begin_practice(Subject::Ending(id.clone())).await?;
    Ok((endings, id, first))
}

#[component]
pub fn EndingsPage() -> impl IntoView {
    let query = use_query_map();
    let opened = resource(move || query.read().get("ending"), open);
    let page = move |found: Result<Opened, ApiError>| match found {
        Ok((endings, id, first)) => view! { <EndingView endings id first /> }.into_any(),
        Err(error) => failed_page(error, move || opened.refetch()),
    };
    view! {
        <Title text="Endings: learn with Hoplite" />
        <Transition>
            <For each=move || opened.get() key=|found| found.as_ref().ok().map(|opened| opened.1.clone()) children=page />
        </Transition>
    }
}

#[component]
fn EndingView(endings: Vec<EndingSummary>, id: String, first: Practice) -> impl IntoView {
    let index = endings.iter().position(|ending| ending.id == id).unwrap_or(0);
    let caption = format!("Ending {} of {} · {}", index + 1, endings.len(), first.position.variant.title());
    let next = endings.get(index + 1).map(|next| (paths::ending(&next.id), "Next ending"));
    let is_solved_now = RwSignal::new(false);
    let list = NodeRef::<Div>::new();
    keep_current_move_in_view(list, || ());
    let entry = |ending: &EndingSummary| {
        let (is_current, was_solved) = (ending.id == id, ending.is_solved);
        let is_solved = move || was_solved || is_current && is_solved_now.get();
        view! {
            <li>
                <a href=paths::ending(&ending.id) class:finished=is_solved aria-current=is_current.then_some("step")>
                    {Icon::Tick.view()}
                    {ending.title.clone()}
                    <span class="unseen">{live(move || is_solved().then_some(", finished"))}</span>
                </a>
            </li>
        }
    };
    let group = |group: &[EndingSummary]| view! { <h3>{group[0].group.clone()}</h3><ol>{group.iter().map(entry).collect_view()}</ol> };
    let contents = endings.chunk_by(|one, other| one.group == other.group).map(group).collect_view();
    let above = Some(view! { <Tabs current=paths::LEARN_ENDINGS /> }.into_any());
    view! {
        <PracticeBoard subject=Subject::Ending(id) first caption above next on_solved=move || is_solved_now.set(true)>
            <div class="contents" role="navigation" aria-label="Endings" node_ref=list>{contents}</div>
        </PracticeBoard>
    }
}
